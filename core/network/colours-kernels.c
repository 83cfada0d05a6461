#include "colours.h"

static void share_out(const float *restrict sums, const float *restrict ramps, float way, float slope, int count,
                      float *restrict before, float *restrict after)
{
    for (int i = 0; i < count; i++) {
        float share = way * sums[i] - slope * ramps[i];
        before[i] += sums[i] - share;
        after[i] += share;
    }
}

const ErColourKernels ER_KERNELS(er_colour_kernels) = {share_out};
