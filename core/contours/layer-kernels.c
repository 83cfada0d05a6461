#include "model.h"

#include <math.h>

/* The sums of a group of outputs fill eight registers, and each load feeds several of them. */
enum { GROUP = 8 * ER_VECTOR_BYTES / sizeof(float[ER_LANES]) };

ER_INLINE void apply_group(const float *restrict weights, int outputs, int group, const float *restrict in, int inputs,
                           int in_stride, float floor, float *restrict out, int out_stride)
{
    float sums[GROUP][ER_LANES];
    for (int o = 0; o < group; o++)
        for (int i = 0; i < ER_LANES; i++)
            sums[o][i] = weights[inputs * outputs + o];
    for (int k = 0; k < inputs; k++, weights += outputs, in += in_stride)
#pragma GCC unroll 8
        for (int o = 0; o < group; o++)
#pragma GCC unroll 4
            for (int i = 0; i < ER_LANES; i++)
                sums[o][i] += weights[o] * in[i];
    for (int o = 0; o < group; o++)
#pragma GCC unroll 4
        for (int i = 0; i < ER_LANES; i++)
            out[o * out_stride + i] = ER_MAX(sums[o][i], floor);
}

static void apply(const float *weights, ErSamples in, ErSamples out, int count, bool rectify)
{
    float floor = rectify ? 0 : -INFINITY;
    for (int i = 0; i < count; i += ER_LANES) {
        int o = 0;
        for (; o + GROUP <= out.depth; o += GROUP)
            apply_group(weights + o, out.depth, GROUP, in.planes + i, in.depth, in.stride, floor,
                        out.planes + o * out.stride + i, out.stride);
        for (; o + GROUP / 2 <= out.depth; o += GROUP / 2)
            apply_group(weights + o, out.depth, GROUP / 2, in.planes + i, in.depth, in.stride, floor,
                        out.planes + o * out.stride + i, out.stride);
        for (; o < out.depth; o++)
            apply_group(weights + o, out.depth, 1, in.planes + i, in.depth, in.stride, floor,
                        out.planes + o * out.stride + i, out.stride);
    }
}

const ErLayerKernels ER_KERNELS(er_layer_kernels) = {apply};
