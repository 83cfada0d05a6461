#include "planes.h"

#include <math.h>

static void pack(const float *restrict values, float step, int count, int16_t *restrict out)
{
    float per_step = 1 / step;
    for (int i = 0; i < count; i++) {
        float steps = ER_CLAMP(values[i] * per_step, -32767, 32767);
        out[i] = (int16_t)(int32_t)(steps + copysignf(0.5f, steps));
    }
}

static void unpack(const int16_t *restrict values, float step, int count, float *restrict out)
{
    for (int i = 0; i < count; i++)
        out[i] = (float)values[i] * step;
}

static void add_row(const float *restrict row, int count, float *restrict sums)
{
    for (int i = 0; i < count; i++)
        sums[i] += row[i];
}

ER_INLINE void sum_runs_of(const float *restrict row, int scale, float weight, int count, float *restrict out)
{
    for (int i = 0; i < count; i++) {
        float sum = row[i * scale];
        for (int k = 1; k < scale; k++)
            sum += row[i * scale + k];
        out[i] = sum * weight;
    }
}

static void sum_runs(const float *row, int scale, float weight, int count, float *out)
{
    if (scale == 2)
        sum_runs_of(row, 2, weight, count, out);
    else if (scale == 4)
        sum_runs_of(row, 4, weight, count, out);
    else
        sum_runs_of(row, scale, weight, count, out);
}

const ErPlanesKernels ER_KERNELS(er_planes_kernels) = {pack, unpack, add_row, sum_runs};
