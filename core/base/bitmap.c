#include "bitmap.h"

#include <stdlib.h>

enum { SWEEP_PLACES = 1 << 16 };

ErGrid er_grid(int width, int height)
{
    ErGrid grid = {.width = width, .height = height, .stride = width + 2, .words = (width + 2) * (height + 2) / 64 + 1};
    for (int i = 0; i < ER_DIRECTIONS; i++)
        grid.steps[i] = er_step_y(i) * grid.stride + er_step_x(i);
    return grid;
}

ErStatus er_bitmap_new(const ErGrid *grid, ErBitmap *bitmap)
{
    int margin = grid->stride / 64 + 3;
    *bitmap = (ErBitmap){.block = er_allocate_zeroed(grid->words + 2 * margin, sizeof *bitmap->block)};
    if (!bitmap->block)
        return ER_NO_MEMORY;
    bitmap->words = bitmap->block + margin;
    return ER_OK;
}

ErStatus er_bitmap_frame(const ErGrid *grid, ErBitmap *frame)
{
    if (er_bitmap_new(grid, frame) != ER_OK)
        return ER_NO_MEMORY;
    for (int place = 0; place < grid->stride; place++)
        er_set_bit(frame, place);
    for (int y = 0; y < grid->height; y++) {
        er_set_bit(frame, er_place(grid, -1, y));
        er_set_bit(frame, er_place(grid, grid->width, y));
    }
    for (int place = er_place(grid, -1, grid->height); place < grid->words * 64; place++)
        er_set_bit(frame, place);
    return ER_OK;
}

ErStatus er_bitmap_rank(const ErGrid *grid, ErBitmap *bitmap)
{
    bitmap->ranks = er_allocate(grid->words + 1, sizeof *bitmap->ranks);
    if (!bitmap->ranks)
        return ER_NO_MEMORY;
    uint32_t rank = 0;
    for (int i = 0; i <= grid->words; i++) {
        bitmap->ranks[i] = rank;
        rank += er_count_bits(bitmap->words[i]);
    }
    return ER_OK;
}

void er_bitmap_free(ErBitmap *bitmap)
{
    free(bitmap->block);
    free(bitmap->ranks);
    *bitmap = (ErBitmap){0};
}

typedef struct {
    int count, part;
    ErSweep sweep;
    void *data;
} Sweep;

static int parts_of(const Sweep *sweep)
{
    return (sweep->count + sweep->part - 1) / sweep->part;
}

static ErStatus sweep_part(void *data, int index, void *scratch)
{
    (void)scratch;
    const Sweep *sweep = data;
    return sweep->sweep(sweep->data, index * sweep->part, ER_MIN((index + 1) * sweep->part, sweep->count));
}

ErStatus er_sweep_items(ErJob *job, double share, int count, int part, ErSweep sweep, void *data)
{
    Sweep whole = {count, part, sweep, data};
    return er_parallel(job, share, parts_of(&whole), 0, sweep_part, &whole);
}

ErStatus er_sweep(ErJob *job, double share, const ErGrid *grid, ErSweep sweep, void *data)
{
    return er_sweep_items(job, share, grid->words * 64, SWEEP_PLACES, sweep, data);
}

ErStatus er_sweep_in_order(ErJob *job, double share, const ErGrid *grid, ErSweep sweep, void *data)
{
    Sweep whole = {grid->words * 64, SWEEP_PLACES, sweep, data};
    ErStatus status = ER_OK;
    for (int i = 0, count = parts_of(&whole); i < count && status == ER_OK; i++) {
        status = sweep_part(&whole, i, NULL);
        if (status == ER_OK)
            status = er_job_advance(job, share / count);
    }
    return status;
}

bool er_next_span(const ErGrid *grid, int end, ErSpan *span)
{
    int place = ER_MAX(span->place + span->count, er_place(grid, 0, 0));
    int x = ER_MAX(er_place_x(grid, place), 0), y = er_place_y(grid, place);
    if (x == grid->width) {
        x = 0;
        y++;
    }
    place = er_place(grid, x, y);
    *span = (ErSpan){place, x, y, ER_MIN(ER_MIN(grid->width - x, end - place), ER_READ_SPAN)};
    return y < grid->height && place < end;
}

/* One product gathers the lowest bits of eight bytes. */
static uint64_t gather_eight(const uint8_t *flags)
{
    uint64_t bytes = (uint64_t)flags[0] | (uint64_t)flags[1] << 8 | (uint64_t)flags[2] << 16 |
                     (uint64_t)flags[3] << 24 | (uint64_t)flags[4] << 32 | (uint64_t)flags[5] << 40 |
                     (uint64_t)flags[6] << 48 | (uint64_t)flags[7] << 56;
    return bytes * 0x0102040810204080U >> 56;
}

void er_bitmap_mark_bytes(ErBitmap *bitmap, int place, int count, const uint8_t *levels, uint8_t least)
{
    uint8_t flags[ER_READ_SPAN + 128] = {0};
    int shift = place % 64;
    for (int i = 0; i < count; i++)
        flags[shift + i] = levels[i] >= least;
    for (int start = 0; start < shift + count; start += 64) {
        uint64_t word = 0;
        for (int i = 0; i < 64; i += 8)
            word |= gather_eight(flags + start + i) << i;
        bitmap->words[(place + start) / 64] |= word;
    }
}

void er_bitmap_mark(ErBitmap *bitmap, const ErSpan *span, const uint16_t *levels)
{
    uint8_t bytes[ER_READ_SPAN];
    for (int i = 0; i < span->count; i++)
        bytes[i] = (uint8_t)(levels[i] >> 8);
    er_bitmap_mark_bytes(bitmap, span->place, span->count, bytes, 128);
}
