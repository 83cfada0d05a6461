#include "inking.h"

#include "base/chamfer.h"

#include <math.h>
#include <stdlib.h>

/* Steps through ink from the thing's paper. A step across is 2, and a diagonal one 3. */
enum { NO_INK = ER_BARRIER, UNREACHED = ER_FURTHEST, STEP = 2, LONGEST = UNREACHED - 4 };

/* Paper is the commonest tone, and ink what differs from that by a quarter as much as the strongest ink does. */
static void mark_ink(const ErColours *colours, int width, int height, uint8_t *steps)
{
    enum { TONES = 48 };
    int counts[TONES + 1] = {0}, commonest = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            counts[(int)ER_CLAMP((er_colour_row(colours, 0, y)[x] + 0.5f) / 1.5f * TONES, 0, TONES)]++;
    for (int tone = 0; tone <= TONES; tone++)
        commonest = counts[tone] > counts[commonest] ? tone : commonest;
    int strongest = 1;
    for (int tone = 0; tone <= TONES; tone++)
        strongest = counts[tone] ? ER_MAX(strongest, abs(tone - commonest)) : strongest;
    float paper = ((float)commonest + 0.5f) * 1.5f / TONES - 0.5f, faintest = (float)strongest * 1.5f / TONES / 4;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            *steps++ = fabsf(er_colour_row(colours, 0, y)[x] - paper) > ER_MAX(faintest, 0.05f) ? UNREACHED : NO_INK;
}

/* Twice the ink's area over the length of its sides, which a count of cracks overstates by a quarter. */
static float mean_width(const uint8_t *steps, int width, size_t count)
{
    size_t area = 0, cracks = 1;
    for (size_t i = 0; i < count; i++) {
        area += steps[i] != NO_INK;
        cracks += (i >= 1 && steps[i] != steps[i - 1]) + (i >= (size_t)width && steps[i] != steps[i - width]);
    }
    return 2.5f * (float)area / (float)cracks;
}

ErStatus er_take_in_strokes(const ErColours *colours, int width, int height, uint8_t side, ErJob *job, uint8_t *cells)
{
    size_t count = (size_t)width * height;
    uint8_t *steps = er_allocate_zeroed(count, 1);
    if (!steps)
        return ER_NO_MEMORY;
    mark_ink(colours, width, height, steps);
    float reach = STEP * (1.3f * mean_width(steps, width, count) + 1);
    for (size_t i = 0; i < count; i++)
        steps[i] = steps[i] == NO_INK && cells[i] == side ? 0 : steps[i];
    ErStatus status = ER_OK;
    for (int pass = 0; pass < 3 && status == ER_OK; pass++) {
        er_chamfer_pass((ErChamfer){steps, width, height, STEP, STEP + 1}, pass % 2 ? -1 : 1);
        status = er_job_advance(job, 0);
    }
    for (size_t i = 0; i < count; i++)
        cells[i] = (float)steps[i] <= ER_MIN(reach, LONGEST) ? side : cells[i];
    free(steps);
    return status;
}
