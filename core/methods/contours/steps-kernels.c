#include "steps.h"

#include <math.h>

enum { REACH = 3, STRETCH = 256, ROW = STRETCH + 2 * REACH, STEP_BONUS = 40, FLAT_PENALTY = 32, CERTAIN_BONUS = 160 };

/* Less could be a band of a smooth gradient. */
static const float LEAST_STEP = 3.5f / 255;
/* Noise that makes such steps makes no two pixels equal. */
static const float BOLD_STEP = 16.0f / 255;

ER_INLINE bool goes_on(const float *pixel, int across, int offset)
{
    return (pixel[offset] == pixel[0]) & (pixel[offset + across] == pixel[across]);
}

/* What the crack after a pixel gains. A line up to two pixels wide is drawn along its middle, so its sides and its ends
 * gain only with `sides`. */
ER_INLINE int gain_of(const float *pixel, int across, int along, bool sides)
{
    float own = pixel[0], other = pixel[across], before = pixel[-across], after = pixel[2 * across];
    bool step = fabsf(own - other) >= LEAST_STEP;
    bool back = goes_on(pixel, across, -along), on = goes_on(pixel, across, along);
    if (sides) {
        bool clean = ((before == own) | (before == other)) & ((after == other) | (after == own));
        bool certain = (fabsf(own - other) >= BOLD_STEP) & (back | on);
        return (certain ? CERTAIN_BONUS : STEP_BONUS) * (step & clean) - FLAT_PENALTY * (own == other);
    }
    bool broad = (before == own) & (pixel[-2 * across] == own) & (after == other) & (pixel[3 * across] == other);
    bool further_back = goes_on(pixel, across, -2 * along), further_on = goes_on(pixel, across, 2 * along);
    bool runs = (back & on) | (back & further_back) | (on & further_on);
    return STEP_BONUS * (step & broad & runs);
}

ER_INLINE void add_gains(const float *restrict tones, int count, bool sides, uint8_t *restrict right,
                         uint8_t *restrict below)
{
    for (int i = 0; i < count; i++) {
        int new_right = right[i] + gain_of(tones + i, 1, ROW, sides),
            new_below = below[i] + gain_of(tones + i, ROW, 1, sides);
        right[i] = (uint8_t)ER_CLAMP(new_right, 0, UINT8_MAX);
        below[i] = (uint8_t)ER_CLAMP(new_below, 0, UINT8_MAX);
    }
}

static void favour_steps(const ErColours *colours, int x, int y, int count, bool sides, uint8_t *right, uint8_t *below)
{
    /* One number stands for a colour. */
    float tones[2 * REACH * ROW];
    for (int start = 0; start < count; start += STRETCH) {
        int length = ER_MIN(STRETCH, count - start);
        for (int row = 0; row < 2 * REACH; row++) {
            const float *luma = er_colour_row(colours, 0, y + row + 1 - REACH) + x + start - REACH;
            for (int i = 0; i < length + 2 * REACH; i++)
                tones[row * ROW + i] =
                    luma[i] + 0.53f * luma[colours->plane_stride + i] + 0.81f * luma[2 * colours->plane_stride + i];
        }
        const float *first = tones + (REACH - 1) * ROW + REACH;
        if (sides)
            add_gains(first, length, true, right + start, below + start);
        else
            add_gains(first, length, false, right + start, below + start);
    }
}

const ErStepKernels ER_KERNELS(er_step_kernels) = {favour_steps};
