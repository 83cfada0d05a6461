/* The network's input: in each of three colours, a cell's four contrasts with their surroundings; then the three
 * colours of those surroundings. */
#include "layers.h"

#include <math.h>
#include <string.h>

enum { REACH = ER_NETWORK_MARGIN, STRETCH = 256, BLOCK = ER_NETWORK_BLOCK };

/* NOLINTBEGIN(clang-analyzer-core.UndefinedBinaryOperatorResult): it cannot tell that the rows are filled */
/* A tent-shaped mean of values `step` apart. */
ER_INLINE float blurred(const float *value, ptrdiff_t step)
{
    float sum = (REACH + 1) * *value;
#pragma GCC unroll 8
    for (int tap = 1; tap <= REACH; tap++)
        sum += (float)(REACH + 1 - tap) * (value[-tap * step] + value[tap * step]);
    return sum * (1.0f / ((REACH + 1) * (REACH + 1)));
}

/* Two rows share most of their loads. The last block overlaps the one before it, so that no column is left over. */
ER_INLINE void blur_down(const float *restrict pixels, int stride, int count, float *restrict upper,
                         float *restrict lower)
{
    for (int next = 0; next < count; next += BLOCK) {
        int start = ER_MIN(next, count - BLOCK);
#pragma omp simd
        for (int i = 0; i < BLOCK; i++) {
            upper[start + i] = blurred(pixels + start + i, stride);
            lower[start + i] = blurred(pixels + start + i + stride, stride);
        }
    }
}

/* Whether all that some cells see is one value, as the colour differences of a grey picture are. */
ER_INLINE bool is_even(const float *pixels, int stride, int cells)
{
    const float *top = pixels - REACH * stride - REACH;
    size_t bytes = (2 * cells + 2 * REACH) * sizeof *top;
    bool even = memcmp(top, top + 1, bytes - sizeof *top) == 0;
    for (int row = 2 * REACH + 1; even && row > 0; row--)
        even = memcmp(top, top + row * stride, bytes) == 0;
    return even;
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
    float columns[2][STRETCH + 2 * REACH], around[2][STRETCH];
    blur_down(pixels - REACH, stride, 2 * cells + 2 * REACH, columns[0], columns[1]);
    for (int row = 0; row < 2; row++)
        for (int i = 0; i < 2 * cells; i++)
            around[row][i] = blurred(columns[row] + REACH + i, 1);
    for (int i = 0; i < cells; i++) {
        uint32_t word = 0;
#pragma GCC unroll 4
        for (int k = 0; k < 4; k++)
            word |= compress(gain * (pixels[k / 2 * stride + 2 * i + k % 2] - around[k / 2][2 * i + k % 2])) << 8 * k;
        contrasts[i] = word;
        means[i] = to_byte((255 * around[0][2 * i] - (plane == 0 ? 128.0f : 0)) / 3) << 8 * plane;
    }
}

static void describe(const ErColours *colours, float gain, const ErTensor *out, int y)
{
    for (int x = 0; x < colours->width; x += STRETCH) {
        int cells = ER_MIN(STRETCH, colours->width - x) / 2;
        uint32_t words[4][STRETCH / 2], means[3][STRETCH / 2];
        for (int plane = 0; plane < 3; plane++) {
            const float *pixels = er_colour_row(colours, plane, 2 * y) + x;
            int described = is_even(pixels, colours->stride, cells) ? ER_MIN(cells, BLOCK) : cells;
            describe_colour(pixels, colours->stride, plane, described, gain, words[plane], means[plane]);
            for (int i = described; i < cells; i++) {
                words[plane][i] = words[plane][0];
                means[plane][i] = means[plane][0];
            }
        }
        for (int i = 0; i < cells; i++)
            words[3][i] = means[0][i] | means[1][i] | means[2][i] | (uint32_t)ER_FEATURE_ZERO << 24;
        uint8_t *bytes = er_cell(out, x / 2, y);
        for (int i = 0; i < cells; i++)
#pragma GCC unroll 16
            for (int c = 0; c < ER_FEATURES; c++)
                bytes[i * ER_FEATURES + c] = (uint8_t)(words[c / 4][i] >> c % 4 * 8);
    }
}

/* NOLINTEND(clang-analyzer-core.UndefinedBinaryOperatorResult) */

const ErFeatureKernels ER_KERNELS(er_feature_kernels) = {describe};
