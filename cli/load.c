#include "load.h"

#include "colour.h"
#include "levels.h"
#include "memory-check.h"
#include "pnm.h"
#include "report.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define DAMAGED "The file is damaged or cut short"

static gboolean is_pnm(VipsSource *source)
{
    const char *magic = (const char *)vips_source_sniff(source, 2);
    return magic && magic[0] == 'P' && magic[1] && strchr("123456Ff", magic[1]);
}

static gboolean map_pnm(Picture *picture, GError **error)
{
    picture->pnm = vips_source_map(picture->source, &picture->pnm_length);
    if (!picture->pnm)
        return fail_in_libvips(error, "The file needs more memory than is at hand");
    /* libvips would put 1 in place of a size that it cannot hold. */
    PnmHeader header = pnm_read_header(&(PnmText){picture->pnm, picture->pnm + picture->pnm_length});
    if (MAX(header.width, header.height) > ER_MAX_SIDE)
        return fail(error, "%s", er_status_message(ER_TOO_LARGE));
    return MIN(header.width, header.height) > 0 || fail(error, DAMAGED);
}

static gboolean read_header(Picture *picture, GError **error)
{
    if (!vips_source_sniff(picture->source, 1))
        return fail(error, "The file is empty");
    if (!vips_foreign_find_load_source(picture->source))
        return fail(error, "This is not a PNG, JPEG, TIFF, WebP, GIF or PNM picture");
    vips_error_clear();
    if (is_pnm(picture->source) && !map_pnm(picture, error))
        return FALSE;
    picture->image = vips_image_new_from_source(picture->source, "", "access", VIPS_ACCESS_SEQUENTIAL, "fail_on",
                                                VIPS_FAIL_ON_ERROR, NULL);
    return picture->image || fail_in_libvips(error, "The file is damaged, or of a kind that cannot be read");
}

gboolean picture_open(Picture *picture, const char *path, GError **error)
{
    if (!g_str_equal(path, "-") && g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail(error, "This is a folder; name the pictures in it, as in FOLDER/*.jpg");
    /* By descriptor, as libvips would take brackets in a name for options. */
    int descriptor = g_str_equal(path, "-") ? dup(STDIN_FILENO) : g_open(path, O_RDONLY, 0);
    if (descriptor < 0)
        return fail_with_errno(error);
    picture->source = vips_source_new_from_descriptor(descriptor);
    close(descriptor);
    return picture->source ? read_header(picture, error) : fail_in_libvips(error, "The file cannot be read");
}

uint64_t picture_bytes(const Picture *picture)
{
    return VIPS_IMAGE_SIZEOF_IMAGE(picture->image);
}

gboolean picture_check(const Picture *picture, const ErSettings *settings, GError **error)
{
    return check_memory(picture->image->Xsize, picture->image->Ysize, settings, picture_bytes(picture), error);
}

/* Makes up for the faults of libvips' PNM loader. */
static gboolean mend_pnm(Picture *picture)
{
    VipsImage **image = &picture->image, *next;
    PnmText text = {picture->pnm, picture->pnm + picture->pnm_length};
    if (!pnm_is_whole(&text))
        return FALSE;
    if (g_ascii_tolower(picture->pnm[1]) == 'f') /* its rows run from the bottom up */
        return STEP(image, vips_flip(*image, &next, VIPS_DIRECTION_VERTICAL, NULL));
    if (picture->pnm[1] != '1')
        return TRUE;

    next = vips_image_new_memory();
    vips_image_init_fields(next, (*image)->Xsize, (*image)->Ysize, 1, VIPS_FORMAT_UCHAR, VIPS_CODING_NONE,
                           VIPS_INTERPRETATION_B_W, 1, 1);
    if (!STEP(image, 0) || vips_image_write_prepare(*image))
        return FALSE;
    pnm_read_bits(&text, VIPS_IMAGE_N_PELS(*image), VIPS_IMAGE_ADDR(*image, 0, 0));
    return TRUE;
}

/* The pixels of an 8-bit binary PNM file are used where they lie in it. Returns NULL for any other file. */
static const void *mapped_pixels(const Picture *picture)
{
    if (!picture->pnm || picture->image->BandFmt != VIPS_FORMAT_UCHAR || !has_full_range(picture->image) ||
        (picture->pnm[1] != '5' && picture->pnm[1] != '6'))
        return NULL;
    g_autoptr(VipsRegion) corner = vips_region_new(picture->image);
    if (vips_region_prepare(corner, &(VipsRect){0, 0, 1, 1}))
        return NULL;
    uintptr_t offset = (uintptr_t)VIPS_REGION_ADDR(corner, 0, 0) - (uintptr_t)picture->pnm;
    gboolean inside =
        offset < picture->pnm_length && picture->pnm_length - offset >= VIPS_IMAGE_SIZEOF_IMAGE(picture->image);
    return inside ? picture->pnm + offset : NULL;
}

static gboolean copy_to_memory(VipsImage **image)
{
    VipsImage *next = vips_image_copy_memory(*image);
    return STEP(image, !next);
}

static gboolean turn_upright(VipsImage **image)
{
    VipsImage *next;
    return vips_image_get_orientation(*image) == 1 ||
           (STEP(image, vips_autorot(*image, &next, NULL)) && copy_to_memory(image));
}

static gboolean convert(VipsImage **image)
{
    /* Deep samples are looked at before they are converted, and the file can be read only once. */
    if (has_open_range(*image) && !copy_to_memory(image))
        return FALSE;
    return scale_levels(image) && convert_to_srgb(image) && copy_to_memory(image) && turn_upright(image);
}

gboolean picture_decode(Picture *picture, GError **error)
{
    if (picture->pnm && !mend_pnm(picture))
        return fail_in_libvips(error, DAMAGED);
    const void *pixels = mapped_pixels(picture);
    if (!pixels) {
        if (!convert(&picture->image))
            return fail_in_libvips(error, DAMAGED);
        pixels = VIPS_IMAGE_ADDR(picture->image, 0, 0);
    }
    const VipsImage *image = picture->image;
    ErDepth depth = image->BandFmt == VIPS_FORMAT_UCHAR    ? ER_U8
                    : image->BandFmt == VIPS_FORMAT_USHORT ? ER_U16
                                                           : ER_FLOAT;
    picture->pixels = (ErImage){pixels, image->Xsize, image->Ysize, image->Bands, depth, VIPS_IMAGE_SIZEOF_LINE(image)};
    return TRUE;
}

void picture_close(Picture *picture)
{
    g_clear_object(&picture->image);
    g_clear_object(&picture->source);
}
