#include "steps.h"

#include <math.h>

enum { REACH = 3, STRETCH = 256, BAND = 24, ROW = STRETCH + 2 * REACH };
enum { STEP_BONUS = 40, FLAT_PENALTY = 32, CERTAIN_BONUS = 160 };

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
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): it cannot tell that the tones are filled */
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

/* One number stands for a colour. `part` is in the colours. */
static void read_tones(const ErColours *colours, ErRect part, float *restrict tones)
{
    for (int row = 0; row < part.height + 2 * REACH - 1; row++) {
        const float *luma = er_colour_row(colours, 0, part.y + row + 1 - REACH) + part.x - REACH;
        for (int i = 0; i < part.width + 2 * REACH; i++)
            tones[row * ROW + i] =
                luma[i] + 0.53f * luma[colours->plane_stride + i] + 0.81f * luma[2 * colours->plane_stride + i];
    }
}

static void favour_steps(const ErColours *colours, ErCorner origin, bool sides, ErRect tile, const ErCracks *odds)
{
    float tones[(BAND + 2 * REACH - 1) * ROW];
    ErTiling parts = er_tiling(tile.width, tile.height, STRETCH, BAND);
    for (int index = 0; index < parts.count; index++) {
        ErRect part = er_tile(&parts, index);
        read_tones(colours, (ErRect){origin.x + part.x, origin.y + part.y, part.width, part.height}, tones);
        for (int row = 0; row < part.height; row++) {
            const float *first = tones + (row + REACH - 1) * ROW + REACH;
            uint8_t *right = er_crack_row(odds, tile.y + part.y + row, false) + tile.x + part.x;
            if (sides)
                add_gains(first, part.width, true, right, right + odds->width);
            else
                add_gains(first, part.width, false, right, right + odds->width);
        }
    }
}

const ErStepKernels ER_KERNELS(er_step_kernels) = {favour_steps};
