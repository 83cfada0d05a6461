#include "colours.h"

static void share_out(const float *restrict row, float weight, int count, float *restrict sums,
                      float *restrict other_sums)
{
    for (int i = 0; i < count; i++) {
        sums[i] += weight * row[i];
        other_sums[i] += (1 - weight) * row[i];
    }
}

const ErColourKernels ER_KERNELS(er_colour_kernels) = {share_out};
