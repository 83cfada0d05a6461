#include "colour.h"

#include "light.h"

static gboolean is_cmyk(const VipsImage *image)
{
    return image->Type == VIPS_INTERPRETATION_CMYK && image->Bands >= 4;
}

static gboolean transform(VipsImage **image)
{
    VipsImage *next;
    int depth = (*image)->BandFmt == VIPS_FORMAT_UCHAR ? 8 : 16;
    return STEP(image, vips_icc_transform(*image, &next, "srgb", "embedded", TRUE, "depth", depth,
                                          "black_point_compensation", is_cmyk(*image), NULL));
}

/* Most profiles are one of the many spellings of sRGB. Applying those would only cost time and add rounding,
 * so a small chart of colours is tried first. */
static gboolean changes_colours(const void *profile, size_t length, int bands)
{
    enum { STEPS = 6, COLOURS = STEPS * STEPS * STEPS };
    static const VipsPel levels[STEPS] = {16, 48, 96, 144, 192, 240};
    VipsPel chart[COLOURS * 3];
    for (int i = 0; i < COLOURS; i++)
        for (int band = 0, rest = i; band < bands; band++, rest /= STEPS)
            chart[i * bands + band] = levels[rest % STEPS];

    g_autoptr(VipsImage) before = vips_image_new_from_memory(chart, sizeof chart, COLOURS, 1, bands, VIPS_FORMAT_UCHAR);
    before->Type = bands == 1 ? VIPS_INTERPRETATION_B_W : VIPS_INTERPRETATION_sRGB;
    vips_image_set_blob_copy(before, VIPS_META_ICC_NAME, profile, length);
    g_autoptr(VipsImage) after = g_object_ref(before);
    VipsImage *next;
    double change;
    return transform(&after) && STEP(&after, vips_subtract(after, before, &next, NULL)) &&
           STEP(&after, vips_abs(after, &next, NULL)) && !vips_max(after, &change, NULL) && change > 2;
}

/* A profile that is damaged, or is for another colour model, is ignored, as viewers do. */
static gboolean needs_profile(VipsImage *image)
{
    const void *profile;
    size_t length;
    if (!vips_image_get_typeof(image, VIPS_META_ICC_NAME) ||
        vips_image_get_blob(image, VIPS_META_ICC_NAME, &profile, &length) ||
        !vips_icc_is_compatible_profile(image, profile, length))
        return FALSE;
    return is_cmyk(image) || changes_colours(profile, length, image->Bands < 3 ? 1 : 3);
}

static gboolean has_highlights(VipsImage *image)
{
    g_autoptr(VipsImage) above = NULL;
    double any = 0;
    return image->BandFmt == VIPS_FORMAT_FLOAT && image->Bands <= 4 && !is_cmyk(image) &&
           !vips_more_const1(image, &above, 1, NULL) && !vips_max(above, &any, NULL) && any > 0;
}

static gboolean apply_profile(VipsImage **image)
{
    if (has_highlights(*image))
        return apply_profile_unclipped(image);
    VipsImage *next;
    VipsInterpretation deep = is_cmyk(*image)       ? VIPS_INTERPRETATION_CMYK
                              : (*image)->Bands < 3 ? VIPS_INTERPRETATION_GREY16
                                                    : VIPS_INTERPRETATION_RGB16;
    if ((*image)->BandFmt == VIPS_FORMAT_FLOAT &&
        !(STEP(image, vips_linear1(*image, &next, 65535, 0.5, NULL)) &&
          STEP(image, vips_cast_ushort(*image, &next, NULL)) &&
          STEP(image, vips_copy(*image, &next, "interpretation", deep, NULL))))
        return FALSE;
    return transform(image);
}

/* With no profile, each ink takes away its share of the light, as in GIMP and in browsers. */
static gboolean mix_inks(VipsImage **image)
{
    VipsBandFormat format = (*image)->BandFmt;
    gboolean floats = format == VIPS_FORMAT_FLOAT;
    double full = floats ? 1 : vips_image_get_format_max(format);
    g_autoptr(VipsImage) inks = g_object_ref(*image), black = NULL, alpha = NULL;
    VipsImage *next;
    return STEP(image, vips_linear1(*image, &next, -1, full, NULL)) && !vips_extract_band(*image, &black, 3, NULL) &&
           STEP(image, vips_extract_band(*image, &next, 0, "n", 3, NULL)) &&
           STEP(image, vips_multiply(*image, black, &next, NULL)) &&
           STEP(image, vips_linear1(*image, &next, 1 / full, floats ? 0 : 0.5, NULL)) &&
           STEP(image, vips_cast(*image, &next, format, NULL)) &&
           (inks->Bands == 4 ||
            (!vips_extract_band(inks, &alpha, 4, NULL) && STEP(image, vips_bandjoin2(*image, alpha, &next, NULL))));
}

/* libvips would scale the alpha as if it were a colour. Beside signed colours it is unsigned all the same. */
static gboolean convert_lab(VipsImage **image)
{
    g_autoptr(VipsImage) alpha = NULL;
    VipsImage *next;
    if ((*image)->Bands > 3) {
        gboolean is_short = (*image)->BandFmt == VIPS_FORMAT_SHORT;
        if (vips_extract_band(*image, &alpha, 3, NULL) ||
            !(is_short ? STEP(&alpha, vips_copy(alpha, &next, "format", VIPS_FORMAT_USHORT, NULL))
                       : STEP(&alpha, vips_linear1(alpha, &next, 257, 0, NULL)) &&
                             STEP(&alpha, vips_cast_ushort(alpha, &next, NULL))) ||
            !STEP(image, vips_extract_band(*image, &next, 0, "n", 3, NULL)))
            return FALSE;
    }
    return STEP(image, vips_colourspace(*image, &next, VIPS_INTERPRETATION_RGB16, NULL)) &&
           (!alpha || STEP(image, vips_bandjoin2(*image, alpha, &next, NULL)));
}

static gboolean convert_model(VipsImage **image)
{
    VipsImage *next;
    if ((*image)->Coding == VIPS_CODING_LABQ)
        return STEP(image, vips_colourspace(*image, &next, VIPS_INTERPRETATION_sRGB, NULL));
    if ((*image)->Type == VIPS_INTERPRETATION_LAB || (*image)->Type == VIPS_INTERPRETATION_LABS)
        return convert_lab(image);
    if (needs_profile(*image))
        return apply_profile(image);
    return !is_cmyk(*image) || mix_inks(image);
}

gboolean convert_to_srgb(VipsImage **image)
{
    VipsImage *next;
    return convert_model(image) &&
           ((*image)->Bands <= 4 || STEP(image, vips_extract_band(*image, &next, 0, "n", 3, NULL)));
}
