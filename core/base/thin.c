/* Guo and Hall's parallel thinning (1989, algorithm A1), on 64 pixels at a time. */
#include "bitmap.h"

#include <limits.h>
#include <stdatomic.h>

/* A pass peels two of the four sides, so this thins shapes 256 pixels wide, and bounds the time on wider ones. */
enum { MOST_PASSES = 320 };

typedef struct {
    const ErGrid *grid;
    ErBitmap frame, from, to;
    ErBitmap changes[3]; /* a bit for each word that a pass changed, taken in turn */
    int pass;
    atomic_bool changed;
} Thinning;

static uint64_t exactly_one(const uint64_t *four)
{
    return (four[0] ^ four[1] ^ four[2] ^ four[3]) & ~(four[0] & four[1]) & ~(four[2] & four[3]);
}

static uint64_t at_least_two(const uint64_t *four)
{
    return (four[0] & four[1]) | (four[2] & four[3]) | ((four[0] | four[1]) & (four[2] | four[3]));
}

static uint64_t all(const uint64_t *four)
{
    return four[0] & four[1] & four[2] & four[3];
}

static uint64_t removable(const Thinning *thinning, int place)
{
    uint64_t around[ER_DIRECTIONS + 1], crossings[4], pairs[4], other_pairs[4];
    for (int i = 0; i < ER_DIRECTIONS; i++)
        around[i] = er_bits_at(&thinning->from, place + er_step(thinning->grid, i ^ thinning->pass % 2 * 4));
    around[ER_DIRECTIONS] = around[0];
    for (int i = 0; i < 4; i++) {
        pairs[i] = around[2 * i] | around[2 * i + 1];
        other_pairs[i] = around[2 * i + 1] | around[2 * i + 2];
        crossings[i] = ~around[2 * i] & other_pairs[i];
    }
    uint64_t sheltered = (around[1] | around[2] | ~around[7]) & around[0];
    return exactly_one(crossings) & at_least_two(pairs) & at_least_two(other_pairs) & ~(all(pairs) & all(other_pairs)) &
           ~sheltered;
}

/* Of 64 words, those with a change beside them since the same sides were last peeled. */
static uint64_t unsettled(const Thinning *thinning, int word)
{
    uint64_t near = thinning->pass < 2 ? UINT64_MAX : 0;
    int row = thinning->grid->stride / 64;
    const int offsets[] = {-row - 1, -row, -row + 1, -1, 0, 1, row - 1, row, row + 1};
    for (int age = 1; age <= 2; age++)
        for (int i = 0; i < ER_COUNT(offsets); i++)
            near |= er_bits_at(&thinning->changes[(thinning->pass + age) % 3], word + offsets[i]);
    return near;
}

/* A settled word is the same in both bitmaps. */
static ErStatus peel(void *data, int first, int end)
{
    Thinning *thinning = data;
    for (int group = first / 64; group < end / 64; group += 64) {
        uint64_t changes = 0;
        for (uint64_t left = unsettled(thinning, group); left && group + er_lowest_bit(left) < end / 64;
             left &= left - 1) {
            int i = group + er_lowest_bit(left);
            uint64_t word = thinning->from.words[i];
            uint64_t removed = word ? word & ~thinning->frame.words[i] & removable(thinning, i * 64) : 0;
            thinning->to.words[i] = word ^ removed;
            changes |= (uint64_t)(removed != 0) << (i - group);
        }
        thinning->changes[thinning->pass % 3].words[group / 64] = changes;
        if (changes)
            thinning->changed = true;
    }
    return ER_OK;
}

static ErStatus toggle_frame(void *data, int first, int end)
{
    Thinning *thinning = data;
    for (int i = first / 64; i < end / 64; i++)
        thinning->from.words[i] ^= thinning->frame.words[i];
    return ER_OK;
}

/* If `framed`, the frame counts as a shape meanwhile, so that a line that reaches the border keeps hold of it. */
static ErStatus thin(ErJob *job, double share, const ErGrid *grid, bool framed, int most_passes, ErBitmap *bitmap)
{
    Thinning thinning = {.grid = grid, .from = *bitmap};
    ErStatus status = (framed ? er_bitmap_frame : er_bitmap_new)(grid, &thinning.frame);
    if (status == ER_OK)
        status = er_bitmap_new(grid, &thinning.to);
    if (status == ER_OK)
        status = er_sweep(job, 0, grid, toggle_frame, &thinning);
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
    if (status == ER_OK)
        status = er_sweep(job, share, grid, toggle_frame, &thinning);
    *bitmap = thinning.from;
    for (int i = 0; i < ER_COUNT(thinning.changes); i++)
        er_bitmap_free(&thinning.changes[i]);
    er_bitmap_free(&thinning.to);
    er_bitmap_free(&thinning.frame);
    return status;
}

ErStatus er_thin(ErJob *job, double share, const ErGrid *grid, ErBitmap *bitmap)
{
    return thin(job, share, grid, true, MOST_PASSES, bitmap);
}

ErStatus er_skeletonise(ErJob *job, double share, const ErGrid *grid, ErBitmap *bitmap)
{
    return thin(job, share, grid, false, INT_MAX, bitmap);
}
