#include "stencils.h"

enum { MIDDLE = ER_MOST_REACH + 1, TAPS = 2 * MIDDLE + 1, TERMS = 2 };

/* The weights of one component, as a sum of products of a row and a column. A second term is blind to upright steps. */
typedef struct {
    float along[TERMS][TAPS], across[TERMS][TAPS];
    float spread;
} Mask;

static const Mask MASKS[ER_STENCILS] = {[ER_FIRST_DIFFERENCES] = {{{0, 0, 0, -1, 1}}, {{0, 0, 0, 1}}, 0},
                                        [ER_CORNER_DIFFERENCES] = {{{0, 0, 0, -1, 1}}, {{0, 0, 0, 1, 1}}, 0.35f},
                                        [ER_SOBEL] = {{{0, 0, -1, 0, 1}}, {{0, 0, 1, 2, 1}}, 0.6f},
                                        [ER_FACET_FIT] = {{{0, 7, -56, 0, 56, -7}, {0, -12, -6, 0, 6, 12}},
                                                          {{0, 1, 1, 1, 1, 1}, {0, -2, 1, 2, 1, -2}},
                                                          0.9f},
                                        [ER_STEP_FIT] = {{{0}}, {{0, 1, 1, 1, 1, 1}}, 1.2f}};

/* A lens blurs by about 0.6 pixels, and tanh(0.85 x) is close to the step that a blur of 1 leaves. */
static float steepness_after(float smoothing)
{
    return 0.85f / sqrtf(0.36f + smoothing * smoothing);
}

/* Once its direction is known, the fit of a step is linear too. */
static Mask mask_of(ErStencil stencil, float smoothing)
{
    Mask mask = MASKS[stencil];
    if (stencil == ER_STEP_FIT) {
        float steepness = steepness_after(smoothing);
        float near = er_step_profile(steepness, 1), far = er_step_profile(steepness, 2);
        for (int i = -ER_MOST_REACH; i <= ER_MOST_REACH; i++)
            mask.along[0][MIDDLE + i] = er_step_profile(steepness, (float)i) / (5 * (near * near + far * far));
    }
    return mask;
}

static float smoothed(const ErGaussian *gaussian, const float *taps, int place)
{
    float sum = 0;
    for (int i = 0; i < TAPS; i++)
        sum += taps[i] * er_tap(gaussian, place + i - MIDDLE);
    return sum;
}

/* Of the outputs of two filters after the Gaussian, in noise of 1. */
static float covariance(const ErGaussian *gaussian, const float *one, const float *other)
{
    float sum = 0;
    for (int i = -gaussian->radius - MIDDLE; i <= gaussian->radius + MIDDLE; i++)
        sum += smoothed(gaussian, one, i) * smoothed(gaussian, other, i);
    return sum;
}

static float response_to_step(const ErGaussian *gaussian, const Mask *mask)
{
    float beyond = 0, along = 0, across = 0;
    for (int i = TAPS - 1; i >= 0; i--) {
        along += beyond * er_tap(gaussian, i - MIDDLE);
        beyond += mask->along[0][i];
        across += mask->across[0][i];
    }
    return along * across;
}

static ErGradientFilter filter_of(ErStencil stencil, const Mask *mask, float smoothing)
{
    ErGradientFilter filter = {.stencil = stencil,
                               .gaussian = er_gaussian(smoothing),
                               .steepness = steepness_after(smoothing),
                               .spread = sqrtf(smoothing * smoothing + mask->spread * mask->spread)};
    const ErGaussian *gaussian = &filter.gaussian;
    float variance = 0;
    for (int one = 0; one < TERMS; one++)
        for (int other = 0; other < TERMS; other++)
            variance += covariance(gaussian, mask->along[one], mask->along[other]) *
                        covariance(gaussian, mask->across[one], mask->across[other]);
    filter.step = response_to_step(gaussian, mask);
    filter.deviation = sqrtf(variance) / filter.step;
    /* Only first differences share a pixel. */
    float difference = covariance(gaussian, mask->along[0], mask->along[0]);
    filter.correlation = stencil == ER_FIRST_DIFFERENCES ? difference * difference / 4 / variance : 0;
    return filter;
}

ErGradientFilter er_gradient_filter(ErStencil stencil, float smoothing)
{
    Mask mask = mask_of(stencil, smoothing);
    return filter_of(stencil, &mask, smoothing);
}

static void sum_corners(bool centred, float *taps)
{
    for (int i = TAPS - 1; centred && i >= 0; i--)
        taps[i] = (taps[i] + (i > 0 ? taps[i - 1] : 0)) / 2;
    for (int i = 0; i < TAPS - 1; i++)
        taps[i] += taps[i + 1];
}

ErGradientFilter er_corner_sum_filter(ErStencil stencil, float smoothing)
{
    Mask mask = mask_of(stencil, smoothing);
    for (int term = 0; term < TERMS; term++) {
        sum_corners(er_is_centred(stencil), mask.along[term]);
        sum_corners(er_is_centred(stencil), mask.across[term]);
    }
    return filter_of(stencil, &mask, smoothing);
}
