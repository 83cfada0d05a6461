#include "load.h"

#include "colour.h"
#include "levels.h"
#include "light.h"
#include "memory-check.h"
#include "readers/reader.h"

#include <math.h>

gboolean picture_open(Picture *picture, Input *input, guint page, GError **error)
{
    *picture = (Picture){input, .page = g_array_index(input->pages, Page, page)};
    vips_error_clear();
    if (!input->reader->open(picture, error))
        return FALSE;
    picture->is_linear |= picture->image->Coding == VIPS_CODING_RAD || picture->image->Type == VIPS_INTERPRETATION_XYZ;
    return TRUE;
}

uint64_t picture_bytes(const Picture *picture)
{
    /* Light is held as the loader gives it, and as floats of our own. */
    return VIPS_IMAGE_SIZEOF_IMAGE(picture->image) +
           (picture->is_linear ? VIPS_IMAGE_N_PELS(picture->image) * 4 * sizeof(float) : 0);
}

gboolean picture_check(const Picture *picture, const ErSettings *settings, GError **error)
{
    return check_memory(picture->image->Xsize, picture->image->Ysize, settings, picture_bytes(picture), error);
}

/* Whole pixels to the metre cannot say 300 to the inch exactly. */
static double unrounded(double per_millimetre)
{
    double whole = round(per_millimetre * 25.4) / 25.4;
    return fabs(whole - per_millimetre) < 0.001 ? whole : per_millimetre;
}

/* Some programs write 0 or 1 to the inch where they mean none. */
static ErResolution upright_resolution(const Picture *picture)
{
    double across = unrounded(picture->resolution.across), down = unrounded(picture->resolution.down);
    if (!(MIN(across, down) > 0.11 && isfinite(across + down)))
        return (ErResolution){0, 0};
    return vips_image_get_orientation_swap(picture->image) ? (ErResolution){down, across}
                                                           : (ErResolution){across, down};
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
    return scale_levels(image) && convert_to_srgb(image) && copy_to_memory(image);
}

gboolean picture_decode(Picture *picture, GError **error)
{
    const Reader *reader = picture->input->reader;
    if (reader->prepare && !reader->prepare(picture, error))
        return FALSE;
    picture->resolution = upright_resolution(picture);
    if (!(picture->is_linear ? encode_light : convert)(&picture->image) || !turn_upright(&picture->image))
        return fail_in_libvips(error, DAMAGED);
    const VipsImage *image = picture->image;
    ErDepth depth = image->BandFmt == VIPS_FORMAT_UCHAR    ? ER_U8
                    : image->BandFmt == VIPS_FORMAT_USHORT ? ER_U16
                                                           : ER_FLOAT;
    picture->pixels = (ErImage){VIPS_IMAGE_ADDR(image, 0, 0), image->Xsize, image->Ysize, image->Bands, depth,
                                VIPS_IMAGE_SIZEOF_LINE(image)};
    return TRUE;
}

void picture_close(Picture *picture)
{
    g_clear_object(&picture->image);
}
