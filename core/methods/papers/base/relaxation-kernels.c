#include "base/arithmetic.h"
#include "relaxation.h"

#include <string.h>

static void decode(const ErCode *restrict codes, int count, int16_t *restrict sign, ErLevel *restrict p)
{
    for (int i = 0; i < count; i++) {
        sign[i] = (int16_t)ER_CLAMP(codes[i], -1, 1);
        p[i] = er_decode(codes[i]);
    }
}

static void load(const ErLevel *restrict levels, int count, bool keep, ErLevel *restrict p)
{
    for (int i = 0; i < count; i++)
        p[i] = keep ? ER_MIN(p[i], levels[i]) : levels[i];
}

static uint64_t changes(const ErStateRow *before, const ErStateRow *after, const ErBlocks *blocks)
{
    uint64_t changed = 0;
    for (int block = 0; block < blocks->count; block++) {
        int x = blocks->starts[block];
        ErLevel differences[ER_BLOCK];
        for (int i = 0; i < ER_BLOCK; i++)
            differences[i] = (ErLevel)((before->p[ER_RIGHT][x + i] ^ after->p[ER_RIGHT][x + i]) |
                                       (before->p[ER_BELOW][x + i] ^ after->p[ER_BELOW][x + i]));
        uint64_t words[ER_BLOCK / 4], any = 0, bit = UINT64_C(1) << (x - ER_ROW_MARGIN) / ER_BLOCK;
        memcpy(words, differences, sizeof words);
        for (int i = 0; i < ER_COUNT(words); i++)
            any |= words[i];
        changed |=
            bit * (any != 0) | (bit >> 1) * (differences[0] != 0) | (bit << 1) * (differences[ER_BLOCK - 1] != 0);
    }
    return changed;
}

static void tally(const ErLevel *levels, const ErLevel *previous, const ErCode *initial, int count, int64_t *sums)
{
    int64_t entropy = 0, inconsistency = 0, drift = 0;
    for (int i = 0; i < count; i++) {
        float p = fabsf(er_probability(levels[i]));
        int32_t step = levels[i] - previous[i], distance = levels[i] - er_decode(initial[i]);
        entropy += (int32_t)(-p * er_logarithm(p) * ER_TALLY_ONE);
        inconsistency += step * step;
        drift += distance * distance;
    }
    sums[ER_ENTROPY] += entropy;
    sums[ER_INCONSISTENCY] += inconsistency;
    sums[ER_DRIFT] += drift;
}

const ErRelaxationKernels ER_KERNELS(er_relaxation_kernels) = {decode, load, changes, tally};
