#include "levels.h"

#include <math.h>

enum { MOST_SAMPLES = 1 << 18 };

typedef struct {
    double black, white;
} Levels;

gboolean has_open_range(VipsImage *image)
{
    gboolean is_lab = image->Type == VIPS_INTERPRETATION_LAB || image->Type == VIPS_INTERPRETATION_LABS;
    return !is_lab && image->BandFmt != VIPS_FORMAT_UCHAR && image->BandFmt != VIPS_FORMAT_USHORT;
}

/* A PNM file names its own white, and libvips leaves it there. */
static double stated_white(VipsImage *image)
{
    double white = 0;
    if (vips_image_get_typeof(image, "ppm-max-value"))
        vips_image_get_double(image, "ppm-max-value", &white);
    return white > 0 ? white : vips_image_get_format_max(image->BandFmt);
}

static gboolean has_full_range(VipsImage *image)
{
    return !has_open_range(image) && stated_white(image) == vips_image_get_format_max(image->BandFmt);
}

static int colour_bands(VipsImage *image)
{
    return image->Bands < 3 ? 1 : image->Type == VIPS_INTERPRETATION_CMYK && image->Bands > 3 ? 4 : 3;
}

static int compare_floats(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* An even sample of some bands' values, sorted. Zero is the same in any unit, so it is left out. */
static GArray *sample_values(VipsImage *image, int first_band, int bands)
{
    /* An odd step does not fall in with a picture's own pattern. */
    int step = (int)sqrt((double)VIPS_IMAGE_N_PELS(image) * bands / MOST_SAMPLES) | 1;
    g_autoptr(VipsImage) sample = g_object_ref(image);
    VipsImage *next;
    if (!STEP(&sample, vips_subsample(sample, &next, MIN(step, image->Xsize), MIN(step, image->Ysize), NULL)) ||
        !STEP(&sample, vips_extract_band(sample, &next, first_band, "n", bands, NULL)) ||
        !STEP(&sample, vips_cast_float(sample, &next, NULL)))
        return NULL;
    size_t bytes;
    g_autofree float *values = vips_image_write_to_memory(sample, &bytes);
    if (!values)
        return NULL;

    GArray *kept = g_array_new(FALSE, FALSE, sizeof(float));
    for (size_t i = 0; i < bytes / sizeof *values; i++)
        if (isfinite(values[i]) && values[i] != 0)
            g_array_append_val(kept, values[i]);
    g_array_sort(kept, compare_floats);
    return kept;
}

static double quantile(const GArray *sorted, double share)
{
    return g_array_index(sorted, float, (guint)lround(share * (sorted->len - 1)));
}

/* Goes by the bulk of the values, so that wild ones spoil only their own pixels. */
static Levels guess_levels(const GArray *values, gboolean floats)
{
    if (!values->len)
        return (Levels){0, 1};
    double low = quantile(values, 0.002), high = quantile(values, 0.998);
    gboolean positive = quantile(values, 0.4) > 0;
    gboolean highlights_at_most = (quantile(values, 0.1) <= 1 || high > 255) && quantile(values, 0.5) < 32;
    if (floats && positive && highlights_at_most && high >= 1.0 / 255)
        return (Levels){0, 1};
    if (low > 0 && high >= 32 && high <= 65535 && high - low >= 1)
        return (Levels){0, high <= 255 ? 255 : 65535};
    if (low == high)
        return (Levels){MIN(low, 0), MAX(high, 0)};
    return (Levels){low - (high - low) / 8, high + (high - low) / 8};
}

static gboolean scale_open_range(VipsImage **image)
{
    enum { MOST_BANDS = 5 };
    VipsImage *next;
    int colours = colour_bands(*image);
    if ((*image)->Bands > colours + 1 && !STEP(image, vips_extract_band(*image, &next, 0, "n", colours, NULL)))
        return FALSE;
    int bands = (*image)->Bands;
    g_autoptr(GArray) values = sample_values(*image, 0, colours);
    g_autoptr(GArray) opacities = bands > colours ? sample_values(*image, colours, 1) : NULL;
    if (!values)
        return FALSE;
    Levels levels = guess_levels(values, vips_band_format_isfloat((*image)->BandFmt));
    double opaque = opacities && opacities->len ? fmax(quantile(opacities, 0.99), 1) : 1;
    if ((*image)->BandFmt == VIPS_FORMAT_FLOAT && levels.black == 0 && levels.white == 1 && opaque == 1)
        return TRUE;

    double gains[MOST_BANDS], offsets[MOST_BANDS];
    for (int band = 0; band < bands; band++) {
        gains[band] = 1 / (band < colours ? levels.white - levels.black : opaque);
        offsets[band] = band < colours ? -levels.black * gains[band] : 0;
    }
    return STEP(image, vips_linear(*image, &next, gains, offsets, bands, NULL)) &&
           STEP(image, vips_cast_float(*image, &next, NULL));
}

gboolean scale_levels(VipsImage **image)
{
    if (has_open_range(*image))
        return scale_open_range(image);
    if (has_full_range(*image))
        return TRUE;
    VipsImage *next;
    VipsBandFormat format = (*image)->BandFmt;
    double gain = vips_image_get_format_max(format) / stated_white(*image);
    return STEP(image, vips_linear1(*image, &next, gain, 0.5, NULL)) &&
           STEP(image, vips_cast(*image, &next, format, NULL));
}
