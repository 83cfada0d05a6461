#include "refused-types.h"

#include "formats.h"
#include "report.h"

static const struct {
    size_t offset;
    Bytes signature;
    const char *name;
} types[] = {
    {0, BYTES("%PDF-"), "a PDF document"},
    {0, BYTES("%!PS"), "a PostScript document"},
    {0, BYTES("\xC5\xD0\xD3\xC6"), "a PostScript document"},
    {0, BYTES("8BPS"), "a Photoshop document (PSD)"},
    {0, BYTES("gimp xcf"), "a GIMP document (XCF)"},
    {0, BYTES("AT&TFORM"), "a DjVu document"},
    {0, BYTES("SIMPLE  ="), "a FITS picture"},
    {128, BYTES("DICM"), "a DICOM picture"},
    {0, BYTES("\x1F\x8B"), "a gzip file, such as a compressed SVG"},
    /* Canon, Fujifilm, Minolta, Olympus, Panasonic and Sigma. The other makers' files are TIFFs. */
    {4, BYTES("ftypcrx "), CAMERA_RAW},
    {6, BYTES("HEAPCCDR"), CAMERA_RAW},
    {0, BYTES("FUJIFILM"), CAMERA_RAW},
    {0, BYTES("\0MRM"), CAMERA_RAW},
    {0, BYTES("IIRO"), CAMERA_RAW},
    {0, BYTES("IIRS"), CAMERA_RAW},
    {0, BYTES("MMOR"), CAMERA_RAW},
    {0, BYTES("IIU\0"), CAMERA_RAW},
    {0, BYTES("FOVb"), CAMERA_RAW},
};

const char *refused_type(Bytes start)
{
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (starts_with(bytes_from(start, types[i].offset), types[i].signature))
            return types[i].name;
    gboolean is_markup = find_bytes(start, 8, (Bytes)BYTES("<")) >= 0;
    return is_markup && find_bytes(start, start.length, (Bytes)BYTES("<svg")) >= 0 ? "an SVG drawing" : NULL;
}

gboolean refuse_type(const char *type, GError **error)
{
    return type ? fail(error, "This is %s, which cannot be read; export it as PNG or TIFF first", type)
                : fail(error, "This is not a " TYPES_READ("or") " picture");
}
