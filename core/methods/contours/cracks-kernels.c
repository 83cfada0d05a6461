#include "cracks.h"

static void tone(const uint8_t *restrict strengths, int middle, int count, uint16_t *restrict out)
{
    for (int i = 0; i < count; i++) {
        /* Two parabolas that meet at 0.5, in integers. */
        int16_t offset = (int16_t)(2 * (strengths[i] - middle) + 1);
        int16_t rest = (int16_t)(2 * ER_HALF_RAMP - (offset < 0 ? -offset : offset));
        rest = ER_MAX(rest, 0);
        uint16_t tail = (uint16_t)(rest * rest * (32768 / (4 * ER_HALF_RAMP * ER_HALF_RAMP)));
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

const ErStrengthKernels ER_KERNELS(er_strength_kernels) = {tone, show_in_pixels};
