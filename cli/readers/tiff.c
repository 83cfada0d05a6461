/* libvips reads the pixels. It does not say which directories are pages or which band is alpha, so libtiff does. */
#include "formats.h"
#include "reader.h"
#include "refused-types.h"

#include <tiffio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TIFF, TIFFClose)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TIFFOpenOptions, TIFFOpenOptionsFree)

static gboolean recognises(Bytes start)
{
    return STARTS_WITH(start, "II*\0") || STARTS_WITH(start, "MM\0*") || STARTS_WITH(start, "II+\0") ||
           STARTS_WITH(start, "MM\0+");
}

static tmsize_t read_source(thandle_t source, void *data, tmsize_t length)
{
    return vips_source_read(source, data, length);
}

static toff_t seek_in_source(thandle_t source, toff_t offset, int whence)
{
    return vips_source_seek(source, (gint64)offset, whence);
}

static toff_t length_of_source(thandle_t source)
{
    return vips_source_length(source);
}

static int leave_open(thandle_t source)
{
    (void)source;
    return 0;
}

/* libvips meets the same faults, and reports them. */
static int ignore_message(TIFF *tiff, void *user, const char *module, const char *format, va_list arguments)
{
    (void)tiff;
    (void)user;
    (void)module;
    (void)format;
    (void)arguments;
    return 1;
}

static TIFF *open_tiff(VipsSource *source)
{
    g_autoptr(TIFFOpenOptions) options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options, ignore_message, NULL);
    TIFFOpenOptionsSetWarningHandlerExtR(options, ignore_message, NULL);
    return TIFFClientOpenExt("", "rm", source, read_source, read_source, seek_in_source, leave_open, length_of_source,
                             NULL, NULL, options);
}

static gboolean holds_sensor_data(TIFF *tiff)
{
    enum { LINEAR_RAW = 34892 };
    uint16_t photometric = 0;
    uint8_t *version;
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &photometric);
    return photometric == PHOTOMETRIC_CFA || photometric == LINEAR_RAW ||
           TIFFGetField(tiff, TIFFTAG_DNGVERSION, &version);
}

/* Thumbnails, the levels of a pyramid and masks are not. */
static gboolean is_page(TIFF *tiff)
{
    uint32_t type = 0;
    TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &type);
    return !(type & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK));
}

static Page describe(TIFF *tiff, int number, int subdirectory)
{
    uint16_t bits, count, *kinds;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds);
    Page page = {number, .tiff = {subdirectory, bits, count, .alpha = -1}};
    for (int i = count - 1; i >= 0; i--)
        if (kinds[i] == EXTRASAMPLE_ASSOCALPHA || kinds[i] == EXTRASAMPLE_UNASSALPHA)
            page.tiff.alpha = i;
    return page;
}

/* Adds the directory's page, which lies under it if it is a thumbnail. FALSE if it holds a camera's raw data. */
static gboolean add_page(TIFF *tiff, int number, GArray *pages)
{
    if (holds_sensor_data(tiff))
        return FALSE;
    Page page = describe(tiff, number, -1);
    gboolean found = is_page(tiff);
    uint16_t count = 0;
    uint64_t *listed = NULL;
    TIFFGetField(tiff, TIFFTAG_SUBIFD, &count, &listed);
    g_autofree uint64_t *offsets = g_memdup2(listed, count * sizeof *listed);
    for (int i = 0; i < count && TIFFSetSubDirectory(tiff, offsets[i]); i++) {
        if (holds_sensor_data(tiff))
            return FALSE;
        if (!found && is_page(tiff)) {
            page = describe(tiff, number, i);
            found = TRUE;
        }
    }
    if (count)
        TIFFSetDirectory(tiff, number);
    if (found)
        g_array_append_val(pages, page);
    return TRUE;
}

/* Some makers' files are too odd for libtiff to open. */
static gboolean is_named_as_raw(const char *path)
{
    static const char *const extensions[] = {"3fr", "arw", "dng", "iiq", "nef", "nrw",
                                             "pef", "sr2", "srf", "srw", NULL};
    g_autofree char *extension = g_ascii_strdown(extension_of(path), -1);
    return g_strv_contains(extensions, extension);
}

static gboolean list_pages(Input *input, GError **error)
{
    g_autoptr(VipsSource) source = vips_source_new_from_memory(input->bytes.data, input->bytes.length);
    g_autoptr(TIFF) tiff = open_tiff(source);
    if (STARTS_WITH(bytes_from(input->bytes, 8), "CR\2\0") || (!tiff && is_named_as_raw(input->path)))
        return refuse_type(CAMERA_RAW, error);
    if (!tiff)
        return fail(error, DAMAGED);
    Page first = describe(tiff, 0, -1);
    for (int number = 0;; number++) {
        if (!add_page(tiff, number, input->pages))
            return refuse_type(CAMERA_RAW, error);
        if (TIFFLastDirectory(tiff))
            break;
        if (!TIFFReadDirectory(tiff)) {
            /* A page that is announced and not there fails in its turn. */
            g_array_append_vals(input->pages, &(Page){number + 1, .tiff = {-1, 8, 0, -1}}, 1);
            break;
        }
    }
    if (!input->pages->len)
        g_array_append_val(input->pages, first);
    return TRUE;
}

static gboolean open_page(Picture *picture, GError **error)
{
    const Page *page = &picture->page;
    g_autofree char *options = g_strdup_printf("page=%d,subifd=%d", page->number, page->tiff.subdirectory);
    if (open_with(picture, options, error))
        return TRUE;
    if (page->tiff.bits == 1 || page->tiff.bits == 8 || page->tiff.bits == 16 || page->tiff.bits == 32)
        return FALSE;
    g_clear_error(error);
    return fail(error, "This TIFF has a depth of %d bits, which cannot be read; export it with 8, 16 or 32",
                page->tiff.bits);
}

/* Leaves the colours, and alpha if there is any. Grey with two spare bands and no alpha is how some write RGB. */
static gboolean drop_spare_bands(Picture *picture, GError **error)
{
    VipsImage **image = &picture->image, *next;
    int extra = picture->page.tiff.extra_bands, alpha = picture->page.tiff.alpha, colours = (*image)->Bands - extra;
    if (extra == 0 || colours < 1 || (extra == 1 && alpha == 0))
        return TRUE;
    g_autoptr(VipsImage) opacity = NULL;
    int kept = colours == 1 && extra >= 2 && alpha < 0 ? 3 : colours;
    return ((alpha < 0 || !vips_extract_band(*image, &opacity, colours + alpha, NULL)) &&
            STEP(image, vips_extract_band(*image, &next, 0, "n", kept, NULL)) &&
            (alpha < 0 || STEP(image, vips_bandjoin2(*image, opacity, &next, NULL)))) ||
           fail_in_libvips(error, DAMAGED);
}

const Reader tiff_reader = {recognises, list_pages, open_page, drop_spare_bands};
