#include "strokes.h"

/* A stroke ends at a share of the darkest ink nearby. A ridge is a stroke beside a much darker one, unless it is as
 * faint as JPEG's ringing, and a valley parts two strokes however dark it is. */
static void find_strokes(const ErInkWindow *restrict window, int count, ErStrokeRules rules, uint16_t *restrict out)
{
    enum { MIDDLE = ER_INK_REACH, SIDE = 2 * ER_INK_REACH + 1 };
    int16_t column_peaks[ER_READ_SPAN + 2 * ER_INK_REACH] = {0};
    for (int i = 0; i < count + SIDE - 1; i++) {
        int16_t peak = 0;
        for (int row = 0; row < SIDE; row++)
            peak = ER_MAX(peak, window->rows[row][i]);
        column_peaks[i] = peak;
    }
    for (int i = 0; i < count; i++) {
        int16_t peak = 0, ink = window->rows[MIDDLE][i + MIDDLE], ridge_foot = INT16_MAX, valley_rim = INT16_MIN;
        for (int column = 0; column < SIDE; column++)
            peak = ER_MAX(peak, column_peaks[i + column]);
        for (int direction = 0; direction < 4; direction++) {
            int dx = 2 * er_step_x(direction), dy = 2 * er_step_y(direction);
            int16_t one = window->rows[MIDDLE + dy][i + MIDDLE + dx],
                    other = window->rows[MIDDLE - dy][i + MIDDLE - dx];
            int16_t higher = ER_MAX(one, other), lower = ER_MIN(one, other);
            ridge_foot = ER_MIN(ridge_foot, higher);
            valley_rim = ER_MAX(valley_rim, lower);
        }
        int16_t rim = (int16_t)(peak * rules.rim_share >> 8), ringing = (int16_t)(peak * 40 >> 8);
        int16_t notch = (int16_t)(rules.margin + (peak * rules.valley_share >> 8));
        bool ridge = (int16_t)(ink - ridge_foot) > rules.margin, valley = (int16_t)(valley_rim - ink) > notch;
        out[i] = (ink > rules.faintest) & (ink > ringing) & (ridge | ((ink >= rim) & !valley)) ? 65535 : 0;
    }
}

const ErInkKernels ER_KERNELS(er_ink_kernels) = {find_strokes};
