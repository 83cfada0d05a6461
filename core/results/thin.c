/* Guo and Hall's parallel thinning (1989, algorithm A1), on 64 pixels at a time. */
#include "bitmap.h"

#include <stdatomic.h>

/* A pass peels two of the four sides, so this thins shapes 256 pixels wide, and bounds the time on wider ones. */
enum { MOST_PASSES = 320 };

typedef struct {
    const ErGrid *grid;
    ErBitmap frame, from, to;
    int turn; /* 0 or 4: which sides this pass peels */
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
        around[i] = er_bits_at(&thinning->from, place + er_step(thinning->grid, i ^ thinning->turn));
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

static ErStatus peel(void *data, int first, int end)
{
    Thinning *thinning = data;
    uint64_t changed = 0;
    for (int i = first / 64; i < end / 64; i++) {
        uint64_t word = thinning->from.words[i];
        uint64_t removed = word ? word & ~thinning->frame.words[i] & removable(thinning, i * 64) : 0;
        thinning->to.words[i] = word ^ removed;
        changed |= removed;
    }
    if (changed)
        thinning->changed = true;
    return ER_OK;
}

static ErStatus toggle_frame(void *data, int first, int end)
{
    Thinning *thinning = data;
    for (int i = first / 64; i < end / 64; i++)
        thinning->from.words[i] ^= thinning->frame.words[i];
    return ER_OK;
}

/* The frame counts as a shape meanwhile, so that a line that reaches the border keeps hold of it. */
ErStatus er_thin(ErJob *job, double share, const ErGrid *grid, ErBitmap *bitmap)
{
    Thinning thinning = {.grid = grid, .from = *bitmap};
    ErStatus status = er_bitmap_frame(grid, &thinning.frame);
    if (status == ER_OK)
        status = er_bitmap_new(grid, &thinning.to);
    if (status == ER_OK)
        status = er_sweep(job, 0, grid, toggle_frame, &thinning);
    for (int pass = 0, idle = 0; status == ER_OK && idle < 2 && pass < MOST_PASSES; pass++) {
        thinning.turn = pass % 2 * 4;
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
    er_bitmap_free(&thinning.to);
    er_bitmap_free(&thinning.frame);
    return status;
}
