#include "reduce.h"

static void add_light(const uint16_t *restrict levels, uint16_t weight, int count, uint16_t *restrict sums)
{
    for (int i = 0; i < count; i++)
        sums[i] += er_weighted_light(levels[i], weight);
}

static void mean_levels(const uint16_t *restrict light, const int *restrict columns, int count, uint8_t *restrict out)
{
    /* Running totals. They may wrap round, as only their differences count. */
    uint32_t totals[ER_READ_SPAN + 1], reached[ER_READ_SPAN + 1], total = 0;
    for (int x = 0; x <= columns[count] >> 8; x++) {
        totals[x] = total;
        total += light[x];
    }
    for (int i = 0; i <= count; i++)
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): the columns rise */
        reached[i] = 32 * totals[columns[i] >> 8] + light[columns[i] >> 8] * (uint32_t)(columns[i] & 255) / 8;
    for (int i = 0; i < count; i++) {
        float mean = (float)(int32_t)(reached[i + 1] - reached[i]) * 8 / (float)(columns[i + 1] - columns[i]);
        out[i] = (uint8_t)sqrtf(mean);
    }
}

const ErReduceKernels ER_KERNELS(er_reduce_kernels) = {add_light, mean_levels};
