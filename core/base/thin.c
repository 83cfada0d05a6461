/* Guo and Hall's parallel thinning (1989, algorithm A1), on 64 pixels at a time. */
#include "thin.h"

#include <limits.h>
#include <stdatomic.h>

/* A pass peels two of the four sides, so this thins shapes 256 pixels wide, and bounds the time on wider ones. */
enum { MOST_PASSES = 320 };

typedef struct {
    const ErGrid *grid;
    const ErThinKernels *kernels;
    const ErBitmap *kept;
    ErBitmap from, to;
    /* A bit for each word: that the last pass changed it; and, taken in turn, that one of the last two did. */
    ErBitmap changes[3];
    int pass;
    atomic_bool changed;
} Thinning;

/* Of a group of 64 words, those with a change beside them since the same sides were last peeled. */
static uint64_t unsettled(const Thinning *thinning, int group)
{
    uint64_t near = thinning->pass < 2 ? UINT64_MAX : 0;
    int row = thinning->grid->stride / 64;
    const int offsets[] = {-row - 1, -row, -row + 1, -1, 0, 1, row - 1, row, row + 1};
    for (int i = 0; i < ER_COUNT(offsets); i++)
        near |= er_bits_from(thinning->changes[2 - thinning->pass % 2].words + group, offsets[i]);
    return near;
}

/* A settled word is the same in both bitmaps. */
static ErStatus peel(void *data, int first, int end)
{
    Thinning *thinning = data;
    ErPeeling peeling = {thinning->from.words, thinning->kept->words, .to = thinning->to.words};
    for (int i = 0; i < ER_DIRECTIONS; i++)
        peeling.steps[i] = er_step(thinning->grid, thinning->pass % 2 ? er_opposite(i) : i);
    for (int word = first / 64; word < end / 64; word += 64) {
        uint64_t due = unsettled(thinning, word / 64), *last = &thinning->changes[0].words[word / 64];
        uint64_t changes = due ? thinning->kernels->peel(&peeling, word, ER_MIN(end / 64 - word, 64), due) : 0;
        thinning->changes[1 + thinning->pass % 2].words[word / 64] = changes | *last;
        *last = changes;
        if (changes)
            thinning->changed = true;
    }
    return ER_OK;
}

static ErStatus add_kept(void *data, int first, int end)
{
    Thinning *thinning = data;
    for (int i = first / 64; i < end / 64; i++)
        thinning->from.words[i] |= thinning->kept->words[i];
    return ER_OK;
}

/* The pixels in `kept` are added to the shapes, and never peeled. */
static ErStatus thin(ErJob *job, double share, const ErGrid *grid, const ErBitmap *kept, int most_passes,
                     ErBitmap *bitmap)
{
    Thinning thinning = {grid, ER_PICK_KERNELS(job->cpu, er_thin_kernels), kept, .from = *bitmap};
    ErStatus status = er_bitmap_new(grid, &thinning.to);
    if (status == ER_OK)
        status = er_sweep(job, share, grid, add_kept, &thinning);
    for (int i = 0; i < ER_COUNT(thinning.changes) && status == ER_OK; i++)
        status =
            er_bitmap_new(&(ErGrid){.stride = grid->stride / 64, .words = grid->words / 64 + 1}, &thinning.changes[i]);
    for (int idle = 0; status == ER_OK && idle < 2 && thinning.pass < most_passes; thinning.pass++) {
        thinning.changed = false;
        status = er_sweep(job, 0, grid, peel, &thinning);
        idle = thinning.changed ? 0 : idle + 1;
        ErBitmap peeled = thinning.to;
        thinning.to = thinning.from;
        thinning.from = peeled;
    }
    *bitmap = thinning.from;
    for (int i = 0; i < ER_COUNT(thinning.changes); i++)
        er_bitmap_free(&thinning.changes[i]);
    er_bitmap_free(&thinning.to);
    return status;
}

/* The frame counts as a shape meanwhile, so that a line that reaches the border keeps hold of it. */
ErStatus er_thin(ErJob *job, double share, const ErGrid *grid, ErBitmap *bitmap)
{
    ErBitmap frame;
    ErStatus status = er_bitmap_frame(grid, &frame);
    if (status == ER_OK)
        status = thin(job, share, grid, &frame, MOST_PASSES, bitmap);
    for (int i = 0; i < grid->words && status == ER_OK; i++)
        bitmap->words[i] &= ~frame.words[i];
    er_bitmap_free(&frame);
    return status;
}

ErStatus er_skeletonise(ErJob *job, double share, const ErGrid *grid, ErBitmap *bitmap)
{
    ErBitmap nothing;
    ErStatus status = er_bitmap_new(grid, &nothing);
    if (status == ER_OK)
        status = thin(job, share, grid, &nothing, INT_MAX, bitmap);
    er_bitmap_free(&nothing);
    return status;
}

ErStatus er_thin_onto(ErJob *job, const ErGrid *grid, const ErBitmap *lines, ErBitmap *bitmap)
{
    return thin(job, 0, grid, lines, MOST_PASSES, bitmap);
}
