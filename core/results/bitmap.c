#include "bitmap.h"

#include "method.h"

#include <stdlib.h>
#include <string.h>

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
    int places;
    ErSweep sweep;
    void *data;
} Sweep;

static int sweep_count(const ErGrid *grid)
{
    return (grid->words * 64 + SWEEP_PLACES - 1) / SWEEP_PLACES;
}

static ErStatus sweep_part(void *data, int index, void *scratch)
{
    (void)scratch;
    const Sweep *sweep = data;
    return sweep->sweep(sweep->data, index * SWEEP_PLACES, ER_MIN((index + 1) * SWEEP_PLACES, sweep->places));
}

ErStatus er_sweep(ErJob *job, double share, const ErGrid *grid, ErSweep sweep, void *data)
{
    return er_parallel(job, share, sweep_count(grid), 0, sweep_part, &(Sweep){grid->words * 64, sweep, data});
}

ErStatus er_sweep_in_order(ErJob *job, double share, const ErGrid *grid, ErSweep sweep, void *data)
{
    ErStatus status = ER_OK;
    for (int i = 0, count = sweep_count(grid); i < count && status == ER_OK; i++) {
        status = sweep_part(&(Sweep){grid->words * 64, sweep, data}, i, NULL);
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

/* The top bits of 64 levels. One product gathers four of them. */
static uint64_t top_bits(const uint16_t *levels)
{
    const uint64_t tops = 0x8000800080008000U;
    uint64_t fours[16], any = 0, bits = 0;
    memcpy(fours, levels, sizeof fours);
    for (int i = 0; i < 16; i++)
        any |= fours[i];
    if (!(any & tops))
        return 0;
    for (int i = 0; i < 16; i++, levels += 4) {
        uint64_t four = levels[0] | (uint64_t)levels[1] << 16 | (uint64_t)levels[2] << 32 | (uint64_t)levels[3] << 48;
        bits |= (four & tops) * 0x0000200040008001U >> 60 << 4 * i;
    }
    return bits;
}

/* A word past the span may be another thread's, so only words that gain a bit are touched. */
static void set_bits_at(ErBitmap *bitmap, int place, uint64_t bits)
{
    uint64_t spilled = bits >> 1 >> (63 - place % 64);
    if (bits)
        bitmap->words[place / 64] |= bits << place % 64;
    if (spilled)
        bitmap->words[place / 64 + 1] |= spilled;
}

void er_bitmap_mark(ErBitmap *bitmap, const ErSpan *span, const uint16_t *levels)
{
    int whole = span->count / 64 * 64;
    for (int i = 0; i < whole; i += 64)
        set_bits_at(bitmap, span->place + i, top_bits(levels + i));
    if (whole < span->count) {
        uint16_t rest[64] = {0};
        memcpy(rest, levels + whole, (span->count - whole) * sizeof *rest);
        set_bits_at(bitmap, span->place + whole, top_bits(rest));
    }
}
