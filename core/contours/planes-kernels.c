#include "planes.h"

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

const ErPlanesKernels ER_KERNELS(er_planes_kernels) = {add_row, sum_runs};
