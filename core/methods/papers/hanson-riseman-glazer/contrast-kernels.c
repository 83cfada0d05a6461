/* The initial probabilities of cracks: equation 1 and gradient collection (II.2 and II.3). */
#include "base/arithmetic.h"
#include "crack.h"

#include <string.h>

enum { LANES = ER_STRIP_LANES, TOP = ER_STRIP_RIM };

static const float LOCATION_REACH = 4;

ER_INLINE void merge(const float *low_a, const float *low_b, const float *high_a, const float *high_b, int count,
                     float *restrict low, float *restrict high)
{
    for (int i = 0; i < count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): each pass reads what the last wrote */
        low[i] = ER_MIN(low_a[i], low_b[i]);
        high[i] = ER_MAX(high_a[i], high_b[i]);
    }
}

/* Each pass doubles the pixels that a value covers. */
static void extremes_along_row(const float *luma, int count, int radius, float *low, float *high)
{
    float lows[2][ER_STRIP_COLUMNS], highs[2][ER_STRIP_COLUMNS];
    const float *from_low = luma - radius, *from_high = from_low;
    int size = 2 * radius + 1, covered = 1;
    for (int turn = 0; 2 * covered < size; covered *= 2, turn ^= 1) {
        merge(from_low, from_low + covered, from_high, from_high + covered, count + size - 2 * covered, lows[turn],
              highs[turn]);
        from_low = lows[turn];
        from_high = highs[turn];
    }
    merge(from_low, from_low + size - covered, from_high, from_high + size - covered, count, low, high);
}

ER_INLINE void widen(float *restrict low, float *restrict high, const float *restrict other_low,
                     const float *restrict other_high, int count)
{
    for (int i = 0; i < count; i++) {
        low[i] = ER_MIN(low[i], other_low[i]);
        high[i] = ER_MAX(high[i], other_high[i]);
    }
}

/* A crack's window joins those of its two pixels. Its extremes end up in the row of the crack's own number. */
static void find_extremes(int radius, int width, int height, ErStrip *strip)
{
    int size = 2 * radius + 2;
    for (int y = 0; y < height + size - 1; y++) {
        extremes_along_row(strip->luma[TOP - radius + y] + ER_STRIP_MARGIN, width, radius, strip->low[y],
                           strip->high[y]);
        for (int covered = 1, row = y; covered < size;) {
            int step = ER_MIN(covered, size - covered);
            covered += step;
            row -= step;
            if (row >= 0)
                widen(strip->low[row], strip->high[row], strip->low[row + step], strip->high[row + step], width);
        }
    }
}

/* From the top, each run as far as this row. */
ER_INLINE void extend_runs(const float *above, const float *here, const float *below, const ErRuns *restrict before,
                           ErRuns *restrict runs)
{
    for (int i = 0; i < LANES; i++) {
        float contrast = below[i] - here[i], size = fabsf(contrast);
        bool joined = contrast * (here[i] - above[i]) > 0;
        runs->length[i] = er_if(joined, before->length[i]) + 1;
        runs->sum[i] = er_if(joined, before->sum[i]) + size;
        runs->largest[i] = ER_MAX(er_if(joined, before->largest[i]), size);
        runs->moment[i] = er_if(joined, before->moment[i] - before->sum[i]);
    }
}

/* From the bottom, each run as a whole. */
ER_INLINE void complete_runs(const ErRuns *restrict after, const ErRuns *restrict partial,
                             const float *restrict next_length, ErRuns *restrict runs)
{
    for (int i = 0; i < LANES; i++) {
        bool joined = next_length[i] > 1;
        float length = after->length[i], sum = after->sum[i], largest = after->largest[i];
        float own_length = partial->length[i], own_sum = partial->sum[i], own_largest = partial->largest[i];
        float moment = after->moment[i] + sum, own_moment = partial->moment[i];
        runs->length[i] = joined ? length : own_length;
        runs->sum[i] = joined ? sum : own_sum;
        runs->largest[i] = joined ? largest : own_largest;
        runs->moment[i] = joined ? moment : own_moment;
    }
}

ER_INLINE void encode_row(const ErContrastRule *rule, const ErRuns *restrict runs, bool sharpen, int x, int y,
                          ErStrip *restrict strip)
{
    const float *here = strip->luma[TOP + y] + ER_STRIP_MARGIN + x, *below = here + ER_STRIP_COLUMNS;
    const float *low = strip->low[y] + x, *high = strip->high[y] + x;
    float scale = rule->scale, least = rule->least, sharpening = rule->sharpening;
    for (int i = 0; i < LANES; i++) {
        float contrast = below[i] - here[i], size = fabsf(contrast);
        float certain = ER_MAX(scale * (high[i] - low[i]), least);
        float p = ER_MIN(size, certain) / certain;
        if (runs) {
            float sum = runs->sum[i], moment = runs->moment[i];
            /* A pixel that an edge cuts in half leaves two equal cracks, which would suppress each other. */
            moment -= er_if((runs->length[i] == 2) & (runs->largest[i] < 0.505f * sum), 0.15f * sum);
            float nearness = sum - fabsf(moment) / LOCATION_REACH;
            float weight = ER_MAX(nearness, 0) * size, whole = runs->largest[i] * ER_MAX(sum, certain);
            p = weight / ER_MAX(whole, 1e-30f);
            if (sharpen)
                p *= er_decay(sharpening * (1 - size / ER_MAX(runs->largest[i], 1e-30f)));
            p = runs->length[i] > ER_LONGEST_RUN ? 0 : p;
        }
        strip->codes[y][x + i] = er_encode(contrast, p);
    }
}

static uint8_t as_byte(float luma)
{
    return (uint8_t)(int32_t)ER_CLAMP(luma * 255 + 0.5f, 0, 255);
}

/* A gradient's width is its sum over its steepest step, in sixteenths; its sides are the pixels at its ends. */
static void describe_row(const ErRuns *runs, const ErRuns *partial, int x, int y, ErStrip *strip)
{
    const float *here = strip->luma[TOP + y] + ER_STRIP_MARGIN + x, *below = here + ER_STRIP_COLUMNS;
    for (int i = 0; i < LANES; i++) {
        float dark = below[i] > here[i] ? below[i] - partial->sum[i] : below[i] + partial->sum[i] - runs->sum[i];
        strip->traits[ER_WIDTH][y][x + i] = as_byte(runs->sum[i] / ER_MAX(runs->largest[i], 1e-30f) * 16 / 255);
        strip->traits[ER_DARK_SIDE][y][x + i] = as_byte(dark);
        strip->traits[ER_LIGHT_SIDE][y][x + i] = as_byte(dark + runs->sum[i]);
    }
}

static void collect_columns(const ErContrastRule *rule, int x, int height, ErStrip *strip)
{
    ErRuns *partial = strip->partial_runs, whole[2];
    int last = TOP + height + ER_LONGEST_RUN - 1;
    memset(&partial[0], 0, sizeof *partial);
    for (int row = 1; row <= last; row++) {
        const float *here = strip->luma[row] + ER_STRIP_MARGIN + x;
        extend_runs(here - ER_STRIP_COLUMNS, here, here + ER_STRIP_COLUMNS, &partial[row - 1], &partial[row]);
    }
    whole[last % 2] = partial[last];
    for (int row = last - 1; row >= TOP; row--) {
        complete_runs(&whole[(row + 1) % 2], &partial[row], partial[row + 1].length, &whole[row % 2]);
        if (row >= TOP + height)
            continue;
        if (rule->collect && rule->sharpening > 0)
            encode_row(rule, &whole[row % 2], true, x, row - TOP, strip);
        else if (rule->collect)
            encode_row(rule, &whole[row % 2], false, x, row - TOP, strip);
        if (rule->traits)
            describe_row(&whole[row % 2], &partial[row], x, row - TOP, strip);
    }
}

static void find(const ErContrastRule *rule, int width, int height, ErStrip *strip)
{
    find_extremes(rule->radius, width, height, strip);
    for (int x = 0; x < width; x += LANES) {
        if (rule->collect || rule->traits)
            collect_columns(rule, x, height, strip);
        for (int y = 0; !rule->collect && y < height; y++)
            encode_row(rule, NULL, false, x, y, strip);
    }
}

const ErContrastKernels ER_KERNELS(er_contrast_kernels) = {find};
