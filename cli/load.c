#include "load.h"

#include "colour.h"
#include "levels.h"
#include "memory-check.h"
#include "report.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define DAMAGED "The file is damaged or cut short"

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

    if (picture->source && !vips_source_sniff(picture->source, 1))
        return fail(error, "The file is empty");
    if (!picture->source || !vips_foreign_find_load_source(picture->source))
        return fail(error, "This is not a PNG, JPEG, TIFF, WebP, GIF or PNM picture");
    vips_error_clear();
    picture->image = vips_image_new_from_source(picture->source, "", "access", VIPS_ACCESS_SEQUENTIAL, "fail_on",
                                                VIPS_FAIL_ON_ERROR, NULL);
    return picture->image || fail_in_libvips(error, DAMAGED);
}

uint64_t picture_bytes(const Picture *picture, const ErSettings *settings)
{
    ErResult result = (ErResult)er_get(settings, "result");
    int drawn = result == ER_PROBABILITY || result == ER_PATHS ? 0 : er_result_channels(result);
    return VIPS_IMAGE_N_PELS(picture->image) * (VIPS_IMAGE_SIZEOF_PEL(picture->image) + drawn);
}

gboolean picture_check(const Picture *picture, const ErSettings *settings, GError **error)
{
    return check_memory(picture->image->Xsize, picture->image->Ysize, settings, picture_bytes(picture, settings),
                        error);
}

static gboolean is_pnm(VipsImage *image)
{
    return vips_image_get_typeof(image, "ppm-max-value") != 0;
}

/* libvips maps a binary PNM file, so the pixels can be used where they lie. Returns NULL if they do not lie there. */
static const void *mapped_pixels(Picture *picture)
{
    if (!is_pnm(picture->image) || picture->image->BandFmt != VIPS_FORMAT_UCHAR ||
        vips_source_is_mappable(picture->source) != TRUE)
        return NULL;
    size_t length;
    uintptr_t file = (uintptr_t)vips_source_map(picture->source, &length);
    g_autoptr(VipsRegion) corner = vips_region_new(picture->image);
    if (!file || vips_region_prepare(corner, &(VipsRect){0, 0, 1, 1}))
        return NULL;
    uintptr_t offset = (uintptr_t)VIPS_REGION_ADDR(corner, 0, 0) - file;
    gboolean inside = offset < length && length - offset >= VIPS_IMAGE_SIZEOF_IMAGE(picture->image);
    return inside ? VIPS_REGION_ADDR(corner, 0, 0) : NULL;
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
    const void *pixels = has_full_range(picture->image) ? mapped_pixels(picture) : NULL;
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
