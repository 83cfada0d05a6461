/* The network's input: in each of three colours, a cell's four contrasts with their surroundings; then the three
 * colours of those surroundings. */
#include "layers.h"

#include <math.h>

enum { REACH = ER_NETWORK_MARGIN, STRETCH = 256 };

/* A tent-shaped mean of values `step` apart. */
ER_INLINE void blur(const float *restrict values, int step, int count, float *restrict out)
{
    for (int i = 0; i < count; i++) {
        float sum = (REACH + 1) * values[i];
#pragma GCC unroll 8
        for (int tap = 1; tap <= REACH; tap++)
            sum += (float)(REACH + 1 - tap) * (values[i - tap * step] + values[i + tap * step]);
        out[i] = sum * (1.0f / ((REACH + 1) * (REACH + 1)));
    }
}

ER_INLINE uint32_t to_byte(float value)
{
    return (uint32_t)(int32_t)(value + (ER_FEATURE_ZERO + 0.5f));
}

/* Faint contrast gets most of the byte: 24 levels of 255 take half of it. */
ER_INLINE uint32_t compress(float contrast)
{
    return to_byte(127 * contrast / (fabsf(contrast) + 24.0f / 255));
}

/* Each word holds four of a cell's channels, the first in its lowest byte. */
ER_INLINE void describe_colour(const float *pixels, int stride, int plane, int cells, float gain,
                               uint32_t *restrict contrasts, uint32_t *restrict means)
{
    float columns[STRETCH + 2 * REACH] = {0}, around[2][STRETCH];
    for (int row = 0; row < 2; row++) {
        blur(pixels + row * stride - REACH, stride, 2 * cells + 2 * REACH, columns);
        blur(columns + REACH, 1, 2 * cells, around[row]);
    }
    for (int i = 0; i < cells; i++) {
        uint32_t word = 0;
#pragma GCC unroll 4
        for (int k = 0; k < 4; k++)
            word |= compress(gain * (pixels[k / 2 * stride + 2 * i + k % 2] - around[k / 2][2 * i + k % 2])) << 8 * k;
        contrasts[i] = word;
        means[i] |= to_byte((255 * around[0][2 * i] - (plane == 0 ? 128.0f : 0)) / 3) << 8 * plane;
    }
}

static void describe(const ErColours *colours, float gain, const ErTensor *out, int y)
{
    for (int x = 0; x < colours->width; x += STRETCH) {
        int cells = ER_MIN(STRETCH, colours->width - x) / 2;
        uint32_t words[4][STRETCH / 2];
        for (int i = 0; i < cells; i++)
            words[3][i] = (uint32_t)ER_FEATURE_ZERO << 24;
        for (int plane = 0; plane < 3; plane++)
            describe_colour(er_colour_row(colours, plane, 2 * y) + x, colours->stride, plane, cells, gain, words[plane],
                            words[3]);
        uint8_t *bytes = er_cell(out, x / 2, y);
        for (int i = 0; i < cells; i++)
#pragma GCC unroll 16
            for (int c = 0; c < ER_FEATURES; c++)
                bytes[i * ER_FEATURES + c] = (uint8_t)(words[c / 4][i] >> c % 4 * 8);
    }
}

const ErFeatureKernels ER_KERNELS(er_feature_kernels) = {describe};
