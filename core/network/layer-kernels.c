#include "dot.h"
#include "layers.h"

#include <string.h>

enum { CELLS = ER_DOT_CELLS, FOURS = ER_DOT_FOURS, ABREAST = ER_DOT_ABREAST, TAPS = ER_DOT_TAPS };
enum { BLOCK = ER_OUTPUT_BLOCK, LANES = ER_DOT_BYTES / 4 };

/* Some of a block's outputs, from `first` on, for CELLS cells in a row. The three cells of a window's row lie together
 * in memory. */
ER_INLINE void sum_abreast(const uint8_t *corner, size_t stride, int inputs, const int8_t *weights, int first,
                           int32_t out[CELLS][BLOCK])
{
    /* A path that skips the inner loop would cost the sums their places in the registers. */
    if (inputs < BLOCK)
        __builtin_unreachable();
    ErLanes sums[CELLS][ABREAST] = {0};
#pragma GCC unroll 1
    for (int row = 0; row < 3; row++, corner += stride, weights += 3 * inputs * BLOCK) {
#pragma GCC unroll 1
        for (int i = 0; i < 3 / TAPS * inputs; i += 4 * FOURS)
#pragma GCC unroll 4
            for (int v = 0; v < ABREAST; v++) {
                ErLanes lanes[TAPS][FOURS];
#pragma GCC unroll 4
                for (int k = 0; k < TAPS * FOURS; k++)
                    memcpy(&lanes[k / FOURS][k % FOURS],
                           weights + (k / FOURS * inputs + i + k % FOURS * 4) * BLOCK + 4 * (first + v * LANES),
                           ER_DOT_BYTES);
#pragma GCC unroll 64
                for (int k = 0; k < (CELLS + TAPS - 1) * TAPS; k++) {
                    int read = k / TAPS, tap = k % TAPS, cell = read - tap;
                    if (cell >= 0 && cell < CELLS)
                        sums[cell][v] = er_add_dot(sums[cell][v], corner + read * inputs + i, lanes[tap]);
                }
            }
    }
#pragma GCC unroll 64
    for (int i = 0; i < CELLS * ABREAST; i++) {
        ErLanes lanes = sums[i / ABREAST][i % ABREAST];
        memcpy(out[i / ABREAST] + first + i % ABREAST * LANES, &lanes, sizeof lanes);
    }
}

ER_INLINE void sum_windows(const uint8_t *corner, size_t stride, int inputs, const int8_t *weights,
                           int32_t out[CELLS][BLOCK])
{
#pragma GCC unroll 1
    for (int first = 0; first < BLOCK; first += ABREAST * LANES)
        sum_abreast(corner, stride, inputs, weights, first, out);
}

/* What a block of outputs makes of its sums. As a copy, it can stay in registers. */
typedef struct {
    int32_t biases[BLOCK], limits[BLOCK], multipliers[BLOCK];
} Activation;

ER_INLINE Activation activation_of(const ErLayer *layer, int first, int inputs)
{
    /* What er_add_dot() makes of nothing must be taken off again. */
    static const uint8_t nothing[(CELLS + 2) * ER_MOST_CHANNELS];
    int32_t excess[CELLS][BLOCK] = {0};
    if (ER_DOT_ZERO)
        sum_windows(nothing, 0, inputs, layer->weights + 9 * inputs * first, excess);
    Activation activation;
    for (int i = 0; i < BLOCK; i++) {
        activation.biases[i] = layer->biases[first + i] - excess[0][i];
        activation.limits[i] = layer->limits[first + i];
        activation.multipliers[i] = layer->multipliers[first + i];
    }
    return activation;
}

/* A loop that did both steps would take its vectors' length from the few bytes of one cell. */
ER_INLINE void activate(const Activation *restrict activation, int32_t sums[restrict CELLS][BLOCK],
                        uint8_t out[restrict CELLS * BLOCK])
{
    int32_t levels[CELLS * BLOCK];
#pragma GCC unroll 16
    for (int cell = 0; cell < CELLS; cell++)
#pragma omp simd simdlen(16)
        for (int i = 0; i < BLOCK; i++) {
            int32_t sum = sums[cell][i] + activation->biases[i], limit = activation->limits[i];
            sum = ER_MAX(sum, 0);
            levels[cell * BLOCK + i] = ER_MIN(sum, limit) * activation->multipliers[i] >> ER_MULTIPLIER_BITS;
        }
    for (int i = 0; i < CELLS * BLOCK; i++)
        out[i] = (uint8_t)levels[i];
}

/* Whether the windows of CELLS cells are the same as those before them, as in the flat parts of artwork. */
ER_INLINE bool repeats(const uint8_t *corner, size_t stride, int inputs)
{
    const uint8_t *before = corner - CELLS * inputs;
    bool same = memcmp(corner + stride, before + stride, BLOCK) == 0;
    for (int row = 0; same && row < 3; row++)
        same = memcmp(corner + row * stride, before + row * stride, (size_t)(CELLS + 2) * inputs) == 0;
    return same;
}

ER_INLINE void convolve_from(int inputs, const ErLayer *layer, const ErTensor *in, const ErTensor *out, int y)
{
    size_t stride = (size_t)(in->width + 2) * inputs;
    const uint8_t *above = er_cell(in, -1, y - 1);
    uint8_t *row = er_cell(out, 0, y);
    int width = in->width, outputs = layer->outputs;
    for (int first = 0; first < outputs; first += BLOCK) {
        Activation activation = activation_of(layer, first, inputs);
        uint8_t bytes[CELLS * BLOCK];
        for (int x = 0; x < width; x += CELLS) {
            if (x == 0 || !repeats(above + x * inputs, stride, inputs)) {
                int32_t sums[CELLS][BLOCK];
                sum_windows(above + x * inputs, stride, inputs, layer->weights + 9 * inputs * first, sums);
                activate(&activation, sums, bytes);
            }
#pragma GCC unroll 16
            for (int cell = 0; cell < CELLS; cell++)
                if (x + cell < width)
                    memcpy(row + (x + cell) * outputs + first, bytes + cell * BLOCK, BLOCK);
        }
    }
}

/* Where the number of inputs is a constant, the cells' addresses take no registers. Few cells do better without. */
static void convolve(const ErLayer *layer, const ErTensor *in, const ErTensor *out, int y)
{
    int constant = CELLS > 8 ? layer->inputs : 0;
    if (constant == 16)
        convolve_from(16, layer, in, out, y);
    else if (constant == 32)
        convolve_from(32, layer, in, out, y);
    else if (constant == 48)
        convolve_from(48, layer, in, out, y);
    else if (constant == 64)
        convolve_from(64, layer, in, out, y);
    else if (constant == 96)
        convolve_from(96, layer, in, out, y);
    else
        convolve_from(layer->inputs, layer, in, out, y);
}

/* Both resample with weights of 1, 3, 3, 1 each way, and see zeros beyond the border. They go down the columns of
 * STRETCH of the input's cells, and then across. A plain mean of four cells would alias, and so waver under a shift. */
enum { STRETCH = 32 };

/* NOLINTBEGIN(clang-analyzer-core.UndefinedBinaryOperatorResult): it cannot tell that the columns are filled */
static void halve(const ErTensor *in, const ErTensor *out, int y)
{
    int channels = in->channels, stride = (in->width + 2) * channels;
    uint16_t columns[(STRETCH + 2) * ER_MOST_CHANNELS];
    for (int start = 0; start < in->width; start += STRETCH) {
        int cells = ER_MIN(STRETCH, in->width - start);
        const uint8_t *top = er_cell(in, start - 1, 2 * y - 1);
        uint8_t *cell = er_cell(out, start / 2, y);
        for (int i = 0; i < (cells + 2) * channels; i++)
            columns[i] = (uint16_t)(top[i] + 3 * (top[i + stride] + top[i + 2 * stride]) + top[i + 3 * stride]);
        uint8_t means[STRETCH * ER_MOST_CHANNELS];
        for (int i = 0; i < (cells - 1) * channels; i++) {
            const uint16_t *left = columns + i;
            means[i] =
                (uint8_t)((uint16_t)(*left + 3 * (left[channels] + left[2 * channels]) + left[3 * channels] + 32) >> 6);
        }
        for (int x = 0; x < cells / 2; x++)
            for (int c = 0; c < channels; c += BLOCK)
                memcpy(cell + x * channels + c, means + 2 * x * channels + c, BLOCK);
    }
}

static void double_into(const ErTensor *in, const ErTensor *skip, int y)
{
    int channels = in->channels;
    uint16_t columns[(STRETCH + 2) * ER_MOST_CHANNELS], pairs[2 * STRETCH * ER_MOST_CHANNELS];
    for (int start = 0; start < in->width; start += STRETCH) {
        int cells = ER_MIN(STRETCH, in->width - start);
        const uint8_t *near = er_cell(in, start - 1, y / 2), *far = er_cell(in, start - 1, y / 2 + y % 2 * 2 - 1);
        uint8_t *row = er_cell(skip, 2 * start, y);
        for (int i = 0; i < (cells + 2) * channels; i++)
            columns[i] = (uint16_t)(3 * near[i] + far[i]);
        for (int x = 0; x < cells; x++)
            for (int first = 0; first < channels; first += BLOCK) {
                const uint16_t *own = columns + (x + 1) * channels + first;
                uint16_t *pair = pairs + 2 * x * channels + first;
#pragma omp simd simdlen(16)
                for (int c = 0; c < BLOCK; c++) {
                    pair[c] = (uint16_t)(3 * own[c] + own[c - channels]);
                    pair[c + channels] = (uint16_t)(3 * own[c] + own[c + channels]);
                }
            }
        for (int i = 0; i < 2 * cells * channels; i++)
            row[i] = (uint8_t)((uint16_t)(pairs[i] + 16 * row[i] + 16) >> 5);
    }
}

/* NOLINTEND(clang-analyzer-core.UndefinedBinaryOperatorResult) */

const ErLayerKernels ER_KERNELS(er_layer_kernels) = {convolve, halve, double_into};
