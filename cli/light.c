#include "light.h"

#include <lcms2.h>
#include <math.h>

static float encode(float light)
{
    return light > 0.0031308f ? 1.055f * powf(light, 1 / 2.4f) - 0.055f : 12.92f * light;
}

gboolean encode_light(VipsImage **image)
{
    VipsImage *next;
    gboolean is_xyz = (*image)->Type == VIPS_INTERPRETATION_XYZ;
    if ((*image)->Coding == VIPS_CODING_RAD && !STEP(image, vips_rad2float(*image, &next, NULL)))
        return FALSE;
    /* libvips' white is 100. */
    if (is_xyz &&
        !(STEP(image, vips_linear1(*image, &next, 100, 0, NULL)) && STEP(image, vips_XYZ2scRGB(*image, &next, NULL))))
        return FALSE;
    if (!copy_to_memory(image))
        return FALSE;
    int bands = (*image)->Bands;
    float *pixel = (float *)VIPS_IMAGE_ADDR(*image, 0, 0);
    for (guint64 left = VIPS_IMAGE_N_PELS(*image); left; left--, pixel += bands)
        for (int c = 0; c < 3; c++)
            pixel[c] = encode(bands > 3 && pixel[3] > 0 ? pixel[c] / pixel[3] : pixel[c]);
    return TRUE;
}

static cmsHPROFILE grey_like_srgb(void)
{
    cmsToneCurve *curve =
        cmsBuildParametricToneCurve(NULL, 4, (double[]){2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045});
    cmsHPROFILE profile = cmsCreateGrayProfile(cmsD50_xyY(), curve);
    cmsFreeToneCurve(curve);
    return profile;
}

gboolean apply_profile_unclipped(VipsImage **image)
{
    const void *profile;
    size_t length;
    if (!copy_to_memory(image) || vips_image_get_blob(*image, VIPS_META_ICC_NAME, &profile, &length))
        return FALSE;
    gboolean grey = (*image)->Bands < 3;
    cmsUInt32Number format = (grey ? TYPE_GRAY_FLT : TYPE_RGB_FLT) | EXTRA_SH((*image)->Bands - (grey ? 1 : 3));
    cmsHPROFILE from = cmsOpenProfileFromMem(profile, length), to = grey ? grey_like_srgb() : cmsCreate_sRGBProfile();
    cmsHTRANSFORM transform = cmsCreateTransform(from, format, to, format, INTENT_RELATIVE_COLORIMETRIC, 0);
    cmsCloseProfile(from);
    cmsCloseProfile(to);
    if (!transform)
        return FALSE;
    for (int y = 0; y < (*image)->Ysize; y++)
        cmsDoTransform(transform, VIPS_IMAGE_ADDR(*image, 0, y), VIPS_IMAGE_ADDR(*image, 0, y), (*image)->Xsize);
    cmsDeleteTransform(transform);
    return TRUE;
}
