#include "annealing.h"
#include "base/arithmetic.h"
#include "congruency.h"

float er_temperature(int sweep, int last)
{
    const float constant = 3;
    return sweep < last ? constant / er_logarithm((float)(1 + sweep)) : 0;
}

/* The finish of SplitMix64. */
static uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

float er_chance(int seed, int sweep, size_t pixel)
{
    uint64_t stream = scramble((uint64_t)seed << 32 | (uint64_t)sweep);
    return (float)(scramble(stream + pixel * UINT64_C(0x9E3779B97F4A7C15)) >> 40) / (1 << 24);
}

int er_sample(const int *scores, int count, float temperature, float chance)
{
    int best = scores[0];
    for (int i = 1; i < count; i++)
        best = ER_MAX(best, scores[i]);
    float sums[ER_LABELS] = {0}, sum = 0;
    for (int i = 0; i < count; i++)
        sums[i] = sum += er_decay((float)(best - scores[i]) / (temperature * ER_LOG_ONE));
    int drawn = 0;
    for (int i = 0; i < count - 1; i++)
        drawn += sums[i] <= chance * sum;
    return drawn;
}
