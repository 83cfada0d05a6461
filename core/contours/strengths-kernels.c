#include "strengths.h"

static void tone(const uint8_t *restrict strengths, int middle, int count, uint16_t *restrict out)
{
    enum { HALF_RAMP = 24 };
    for (int i = 0; i < count; i++) {
        /* Two parabolas that meet at 0.5, in integers. */
        int16_t offset = (int16_t)(2 * (strengths[i] - middle) + 1);
        int16_t rest = (int16_t)(2 * HALF_RAMP - (offset < 0 ? -offset : offset));
        rest = ER_MAX(rest, 0);
        uint16_t tail = (uint16_t)(rest * rest * (32768 / (4 * HALF_RAMP * HALF_RAMP)));
        out[i] = offset < 0 ? tail : (uint16_t)(65535 - tail);
    }
}

/* A crack shows in its left or upper pixel. Where the lower pixel already shows as much, it seals the crack alone:
 * without this, falling diagonals are twice as heavy as rising ones. */
static void show_in_pixels(const uint8_t *restrict right, const uint8_t *restrict below,
                           const uint8_t *restrict next_right, int count, uint8_t *restrict out)
{
    for (int i = 0; i < count; i++) {
        uint8_t needed = below[i] > next_right[i] ? below[i] : 0;
        out[i] = ER_MAX(right[i], needed);
    }
}

ER_INLINE uint8_t best_of(uint8_t a, uint8_t b, uint8_t c)
{
    uint8_t better = ER_MAX(a, b);
    return ER_MAX(better, c);
}

ER_INLINE uint8_t worst_of(uint8_t a, uint8_t b, uint8_t c)
{
    uint8_t worse = ER_MIN(a, b);
    return ER_MIN(worse, c);
}

static void trim(const uint8_t *restrict down, const uint8_t *restrict along, int count, int stride,
                 uint8_t *restrict new_down, uint8_t *restrict new_along)
{
    for (int i = 0; i < count; i++) {
        new_down[i] = worst_of(down[i], best_of(down[i - stride], along[i - 1], along[i]),
                               best_of(down[i + stride], along[i + stride - 1], along[i + stride]));
        new_along[i] = worst_of(along[i], best_of(along[i - 1], down[i - stride], down[i]),
                                best_of(along[i + 1], down[i + 1 - stride], down[i + 1]));
    }
}

const ErStrengthKernels ER_KERNELS(er_strength_kernels) = {tone, show_in_pixels, trim};
