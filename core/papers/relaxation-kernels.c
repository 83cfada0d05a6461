#include "arithmetic.h"
#include "relaxation.h"

static void decode(const int16_t *restrict codes, int count, float *restrict sign, float *restrict p)
{
    for (int i = 0; i < count; i++) {
        float code = codes[i];
        sign[i] = code > 0 ? 1 : code < 0 ? -1 : NAN;
        p[i] = (float)er_level_of(codes[i]) / ER_ONE;
    }
}

static void load(const uint16_t *restrict levels, int count, bool keep, float *restrict p)
{
    float kept = keep;
    for (int i = 0; i < count; i++)
        p[i] = ER_MAX(kept * p[i], (float)levels[i] / ER_ONE);
}

static void store(const float *restrict p, int count, uint16_t *restrict levels)
{
    for (int i = 0; i < count; i++)
        levels[i] = (uint16_t)(int32_t)(p[i] * ER_ONE);
}

static void tally(const float *p, const float *previous, const float *initial, int count, int64_t *sums)
{
    int64_t entropy = 0, inconsistency = 0, drift = 0;
    for (int i = 0; i < count; i++) {
        entropy += (int32_t)(-p[i] * er_logarithm(p[i]) * ER_TALLY_ONE);
        inconsistency += (int32_t)((p[i] - previous[i]) * (p[i] - previous[i]) * ER_TALLY_ONE);
        drift += (int32_t)((p[i] - initial[i]) * (p[i] - initial[i]) * ER_TALLY_ONE);
    }
    sums[ER_ENTROPY] += entropy;
    sums[ER_INCONSISTENCY] += inconsistency;
    sums[ER_DRIFT] += drift;
}

const ErRelaxationKernels ER_KERNELS(er_relaxation_kernels) = {decode, load, store, tally};
