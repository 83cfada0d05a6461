#include "dot.h"
#include "layers.h"

#include <string.h>

enum { CELLS = ER_DOT_CELLS, BLOCK = ER_OUTPUT_BLOCK, VECTORS = 4 * BLOCK / ER_DOT_BYTES };

/* One block of outputs for CELLS cells in a row. The three cells of a window's row lie together in memory. */
ER_INLINE void sum_windows(const uint8_t *corner, size_t stride, int inputs, const int8_t *weights,
                           int32_t out[CELLS][BLOCK])
{
    ErLanes sums[CELLS][VECTORS] = {0};
    for (int row = 0; row < 3; row++, corner += stride) {
#pragma GCC unroll 1
        for (int i = 0; i < 3 * inputs; i += 4)
#pragma GCC unroll 4
            for (int v = 0; v < VECTORS; v++, weights += ER_DOT_BYTES) {
                ErLanes lanes;
                memcpy(&lanes, weights, sizeof lanes);
#pragma GCC unroll 16
                for (int cell = 0; cell < CELLS; cell++) {
                    int32_t four;
                    memcpy(&four, corner + cell * inputs + i, sizeof four);
                    sums[cell][v] = er_add_dot(sums[cell][v], four, lanes);
                }
            }
    }
#pragma GCC unroll 64
    for (int i = 0; i < CELLS * VECTORS; i++) {
        ErLanes lanes = sums[i / VECTORS][i % VECTORS];
        memcpy(out[i / VECTORS] + i % VECTORS * (BLOCK / VECTORS), &lanes, sizeof lanes);
    }
}

ER_INLINE void activate(const ErLayer *restrict layer, int first, const int32_t *restrict sums, uint8_t *restrict out)
{
#pragma omp simd simdlen(16)
    for (int i = 0; i < BLOCK; i++) {
        int32_t sum = sums[i] + layer->biases[first + i], limit = layer->limits[first + i];
        sum = ER_MAX(sum, 0);
        out[i] = (uint8_t)(ER_MIN(sum, limit) * layer->multipliers[first + i] >> ER_MULTIPLIER_BITS);
    }
}

ER_INLINE void convolve_from(int inputs, const ErLayer *layer, const ErTensor *in, const ErTensor *out, int y)
{
    size_t stride = (size_t)(in->width + 2) * inputs;
    const uint8_t *above = er_cell(in, -1, y - 1);
    uint8_t *row = er_cell(out, 0, y);
    int width = in->width, outputs = layer->outputs;
    for (int first = 0; first < outputs; first += BLOCK)
        for (int x = 0; x < width; x += CELLS) {
            int32_t sums[CELLS][BLOCK];
            sum_windows(above + x * inputs, stride, inputs, layer->weights + 9 * inputs * first, sums);
            for (int cell = 0; cell < ER_MIN(CELLS, width - x); cell++)
                activate(layer, first, sums[cell], row + (x + cell) * outputs + first);
        }
}

/* Where the number of inputs is a constant, the cells' addresses take no registers. */
static void convolve(const ErLayer *layer, const ErTensor *in, const ErTensor *out, int y)
{
    if (layer->inputs == 16)
        convolve_from(16, layer, in, out, y);
    else if (layer->inputs == 32)
        convolve_from(32, layer, in, out, y);
    else if (layer->inputs == 48)
        convolve_from(48, layer, in, out, y);
    else
        convolve_from(layer->inputs, layer, in, out, y);
}

static void halve(const ErTensor *in, const ErTensor *out, int y)
{
    int channels = in->channels;
    for (int x = 0; x < out->width; x++) {
        const uint8_t *top = er_cell(in, 2 * x, 2 * y), *bottom = er_cell(in, 2 * x, 2 * y + 1);
        uint8_t *cell = er_cell(out, x, y);
        for (int first = 0; first < channels; first += BLOCK)
#pragma omp simd simdlen(16)
            for (int c = first; c < first + BLOCK; c++)
                cell[c] = (uint8_t)((top[c] + top[c + channels] + bottom[c] + bottom[c + channels] + 2) >> 2);
    }
}

/* Bilinear: each new cell lies a quarter of the way from its nearest old cell to the next. */
static void double_into(const ErTensor *in, const ErTensor *skip, int y)
{
    int channels = in->channels, next_y = ER_CLAMP(y / 2 + y % 2 * 2 - 1, 0, in->height - 1);
    for (int x = 0; x < skip->width; x++) {
        int next_x = ER_CLAMP(x / 2 + x % 2 * 2 - 1, 0, in->width - 1);
        const uint8_t *near = er_cell(in, x / 2, y / 2), *beside = er_cell(in, next_x, y / 2);
        const uint8_t *over = er_cell(in, x / 2, next_y), *far = er_cell(in, next_x, next_y);
        uint8_t *cell = er_cell(skip, x, y);
        for (int first = 0; first < channels; first += BLOCK)
#pragma omp simd simdlen(16)
            for (int c = first; c < first + BLOCK; c++)
                cell[c] =
                    (uint8_t)((uint16_t)(9 * near[c] + 3 * (beside[c] + over[c]) + far[c] + 16 * cell[c] + 16) >> 5);
    }
}

const ErLayerKernels ER_KERNELS(er_layer_kernels) = {convolve, halve, double_into};
