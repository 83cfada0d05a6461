#include "census.h"

#include <stdatomic.h>
#include <stdlib.h>

/* A cell is a kind, two bits of opacity, and five of each colour. */
enum { CELL_BITS = 17, CELLS = ER_BLEND << CELL_BITS, RECENT = 1024 };

typedef struct {
    uint32_t cell, count, sums[4];
} Subtotal;

typedef struct {
    ErWindow window;
    Subtotal recent[RECENT];
} Scratch;

typedef struct {
    const ErPicture *picture;
    int grain;
    ErTiling tiling;
    _Atomic uint32_t *counts;
    _Atomic uint64_t (*sums)[4];
    _Atomic uint32_t blends, rims;
} Counting;

static void hand_in(Counting *counting, Subtotal *subtotal)
{
    for (int c = 0; c < 4 && subtotal->count; c++)
        atomic_fetch_add_explicit(&counting->sums[subtotal->cell][c], subtotal->sums[c], memory_order_relaxed);
    if (subtotal->count)
        atomic_fetch_add_explicit(&counting->counts[subtotal->cell], subtotal->count, memory_order_relaxed);
    *subtotal = (Subtotal){0};
}

static void count_run(Counting *counting, Scratch *scratch, int index, int length)
{
    const ErWindow *window = &scratch->window;
    uint32_t cell = (uint32_t)window->kinds[index] << 2 | window->planes[3][index] >> 6;
    for (int c = 0; c < 3; c++)
        cell = cell << 5 | window->planes[c][index] >> 3;
    Subtotal *subtotal = &scratch->recent[cell % (RECENT - 3)];
    if (subtotal->cell != cell)
        hand_in(counting, subtotal);
    subtotal->cell = cell;
    subtotal->count += length;
    for (int c = 0; c < 4; c++)
        subtotal->sums[c] += length * window->planes[c][index];
}

static ErStatus count_tile(void *data, int index, void *room)
{
    Counting *counting = data;
    Scratch *scratch = room;
    const ErWindow *window = &scratch->window;
    ErRect tile = er_tile(&counting->tiling, index);
    er_read_window(counting->picture, tile, counting->grain, &scratch->window);
    for (int i = 0; i < RECENT; i++)
        scratch->recent[i] = (Subtotal){0};
    uint32_t blends = 0, rims = 0;
    for (int y = 0; y < tile.height; y++)
        for (int at = er_window_index(0, y), end = at + tile.width, length; at < end; at += length) {
            length = er_run_in_window(window, at, end);
            blends += window->kinds[at] == ER_BLEND ? length : 0;
            rims += window->kinds[at] != ER_CORE ? length : 0;
            if (window->kinds[at] < ER_BLEND)
                count_run(counting, scratch, at, length);
        }
    for (int i = 0; i < RECENT; i++)
        hand_in(counting, &scratch->recent[i]);
    counting->blends += blends;
    counting->rims += rims;
    return ER_OK;
}

static int compare_tallies(const void *first, const void *second)
{
    const ErTally *a = first, *b = second;
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    return a->count != b->count ? (a->count < b->count) - (a->count > b->count)
                                : (a->miss > b->miss) - (a->miss < b->miss);
}

static ErStatus list_tallies(const Counting *counting, ErCensus *census)
{
    size_t room = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        uint32_t count = atomic_load_explicit(&counting->counts[cell], memory_order_relaxed);
        if (count == 0)
            continue;
        ErTally *tallies = er_grow(census->tallies, census->count, &room, sizeof *tallies);
        if (!tallies)
            return ER_NO_MEMORY;
        census->tallies = tallies;
        /* The cell settles ties in the order. */
        ErTally *tally = &tallies[census->count++];
        *tally = (ErTally){.count = count, .kind = (ErPixelKind)(cell >> CELL_BITS), .miss = (float)cell};
        for (int c = 0; c < 4; c++)
            tally->mean.levels[c] = (float)((double)counting->sums[cell][c] / count);
    }
    if (census->tallies)
        qsort(census->tallies, census->count, sizeof *census->tallies, compare_tallies);
    return ER_OK;
}

ErStatus er_take_census(const ErPicture *picture, int grain, ErJob *job, double share, ErCensus *census)
{
    *census = (ErCensus){0};
    Counting counting = {picture, grain, er_tiling(picture->width, picture->height, ER_WINDOW_WIDTH, ER_WINDOW_HEIGHT),
                         .counts = er_allocate_zeroed(CELLS, sizeof *counting.counts),
                         .sums = er_allocate_zeroed(CELLS, sizeof *counting.sums)};
    ErStatus status = counting.counts && counting.sums
                          ? er_parallel(job, share, counting.tiling.count, sizeof(Scratch), count_tile, &counting)
                          : ER_NO_MEMORY;
    if (status == ER_OK)
        status = list_tallies(&counting, census);
    census->crisp = counting.blends <= counting.rims / 50;
    free((void *)counting.counts);
    free((void *)counting.sums);
    return status;
}
