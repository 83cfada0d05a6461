#include "strokes.h"

enum { MIDDLE = ER_INK_REACH, NEAR = 4 };

/* A stroke ends at half of the darkest ink nearby. A ridge is a stroke beside a much darker one, unless it is as faint
 * as JPEG's ringing, and a valley parts two strokes however dark it is. A deep one cuts a ridge too: that is the blur
 * between the tips of two letters. Ink that lies beside darker ink, clear of the paper, and hardly above the mean
 * around it, is the shading that a stroke is drawn on. */
static void find_strokes(const ErInkWindow *restrict window, int count, ErStrokeRules rules, uint16_t *restrict out)
{
    int16_t column_peaks[ER_COUNT(window->rows[0])] = {0}, column_sums[ER_COUNT(window->rows[0])] = {0};
    ptrdiff_t step = window->step;
    int16_t deep = step == 1 ? 160 : 0; /* of 256. In a soft or grainy stroke, a dip is no gap. */
    for (int i = 0; i < count + 2 * MIDDLE * step; i++) {
        int16_t peak = 0, sum = 0;
        for (int row = 0; row <= 2 * MIDDLE; row++)
            peak = ER_MAX(peak, window->rows[row][i]);
        for (int row = MIDDLE - NEAR; row <= MIDDLE + NEAR; row++)
            sum = (int16_t)(sum + (window->rows[row][i] >> 2));
        column_peaks[i] = peak;
        column_sums[i] = (int16_t)(sum >> 3);
    }
    for (int i = 0; i < count; i++) {
        int16_t peak = 0, sum = 0, ink = window->rows[MIDDLE][i + MIDDLE * step];
        for (int column = 0; column <= 2 * MIDDLE; column++)
            peak = ER_MAX(peak, column_peaks[i + column * step]);
        for (int column = MIDDLE - NEAR; column <= MIDDLE + NEAR; column++)
            sum = (int16_t)(sum + column_sums[i + column * step]);
        int16_t ridge_foot = INT16_MAX, valley_rim = INT16_MIN, palest = INT16_MAX;
        for (int direction = 0; direction < 4; direction++) {
            int dx = 2 * er_step_x(direction), dy = 2 * er_step_y(direction);
            int16_t one = window->rows[MIDDLE + dy][i + (MIDDLE + dx) * step],
                    other = window->rows[MIDDLE - dy][i + (MIDDLE - dx) * step];
            int16_t higher = ER_MAX(one, other), lower = ER_MIN(one, other);
            ridge_foot = ER_MIN(ridge_foot, higher);
            valley_rim = ER_MAX(valley_rim, lower);
            palest = ER_MIN(palest, lower);
        }
        int16_t mean = (int16_t)(sum * 25891 >> 16); /* times 32 / 81 */
        int16_t ringing = (int16_t)(peak * 40 >> 8), notch = (int16_t)(rules.margin + (peak * 24 >> 8));
        bool ridge = (int16_t)(ink - ridge_foot) > rules.margin, valley = (int16_t)(valley_rim - ink) > notch;
        bool shading = ((int16_t)(peak - ink) > notch) & (palest > ringing) & ((int16_t)(ink - mean) < rules.lift) &
                       (ink < rules.solid);
        bool body = (ink >= peak >> 1) & !valley & !shading;
        bool saddle = valley & (ink < (int16_t)(valley_rim * deep >> 8));
        out[i] = (ink > rules.faintest) & (ink > ringing) & ((ridge & !saddle) | body) ? 65535 : 0;
    }
}

const ErInkKernels ER_KERNELS(er_ink_kernels) = {find_strokes};
