#include "ink.h"

/* Tones are above -8192, so the sum is positive, and truncating it rounds. */
ER_INLINE int16_t rounded(float tone)
{
    return (int16_t)((int32_t)(tone + 8192.5f) - 8192);
}

static void smooth_row(float *luma, int count, int radius, int16_t *out)
{
    for (int left = radius - 1; left >= 0; left--)
        for (int i = 0; i < count + 2 * left; i++)
            luma[i] = (luma[i] + luma[i + 2] + 2 * luma[i + 1]) * 0.25f;
    for (int i = 0; i < count; i++)
        out[i] = rounded(luma[i] * (255 * ER_LEVEL_OF_INK));
}

static void smooth_column(const int16_t *const *rows, int count, int radius, int16_t *out)
{
    float sums[ER_READ_SPAN], weight = 1;
    for (int i = 0; i < radius; i++)
        weight *= 1 - 0.5f / (float)(i + 1);
    for (int i = 0; i < count; i++)
        sums[i] = weight * (float)rows[radius][i];
    for (int tap = 1; tap <= radius && weight > 1e-6f; tap++) {
        weight *= (float)(radius - tap + 1) / (float)(radius + tap);
        for (int i = 0; i < count; i++)
            sums[i] += weight * (float)(rows[radius - tap][i] + rows[radius + tap][i]);
    }
    for (int i = 0; i < count; i++)
        out[i] = rounded(sums[i]);
}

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

const ErInkKernels ER_KERNELS(er_ink_kernels) = {smooth_row, smooth_column, find_strokes};
