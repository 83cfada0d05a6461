/* Sums the picture's colours over each region. */
#include "tree.h"

#include <string.h>

enum { RECENT_REGIONS = 256, REGIONS_IN_PART = 1 << 16 };

typedef struct {
    const ErEdges *edges;
    const ErRegions *regions;
    ErTotal *totals;
} Adding;

typedef struct {
    uint32_t region;
    ErTotal total;
} Subtotal;

/* Whole numbers add up to the same in any order. */
static void hand_in(const Adding *adding, Subtotal *subtotal)
{
    for (int c = 0; c <= ER_AREA && subtotal->total.sums[ER_AREA]; c++)
        atomic_fetch_add_explicit((_Atomic uint64_t *)&adding->totals[subtotal->region].sums[c],
                                  subtotal->total.sums[c], memory_order_relaxed);
    *subtotal = (Subtotal){0};
}

static void add_pixels(uint16_t *const rows[4], int from, int to, ErTotal *total)
{
    uint32_t sums[ER_AREA] = {0};
    for (int i = from; i < to; i++)
        for (int c = 0; c < ER_AREA; c++)
            sums[c] += rows[c][i];
    for (int c = 0; c < ER_AREA; c++)
        total->sums[c] += sums[c];
    total->sums[ER_AREA] += to - from;
}

/* Subtotals keep the threads from fighting over the totals of large regions. */
static ErStatus add_up(void *data, int first, int end)
{
    const Adding *adding = data;
    Subtotal recent[RECENT_REGIONS] = {0};
    uint16_t levels[4][ER_READ_SPAN], *const rows[4] = {levels[0], levels[1], levels[2], levels[3]};
    for (ErSpan span = {.place = first}; er_next_span(&adding->regions->grid, end, &span);) {
        adding->edges->read_colours(adding->edges->source, span.x, span.y, span.count, rows);
        for (int from = 0, to; from < span.count; from = to) {
            to = er_run_end(adding->regions, &span, from);
            uint32_t region = er_region_at(adding->regions, span.place + from);
            Subtotal *subtotal = &recent[region % RECENT_REGIONS];
            if (subtotal->region != region)
                hand_in(adding, subtotal);
            subtotal->region = region;
            add_pixels(rows, from, to, &subtotal->total);
        }
    }
    for (int i = 0; i < RECENT_REGIONS; i++)
        hand_in(adding, &recent[i]);
    return ER_OK;
}

static ErStatus clear_totals(void *totals, int first, int end)
{
    memset((ErTotal *)totals + first, 0, (end - first) * sizeof(ErTotal));
    return ER_OK;
}

ErStatus er_total_regions(const ErRegions *regions, const ErEdges *edges, ErJob *job, double share, ErTotal *totals)
{
    ErStatus status = er_sweep_items(job, 0, (int)regions->count, REGIONS_IN_PART, clear_totals, totals);
    return status == ER_OK ? er_sweep(job, share, &regions->grid, add_up, &(Adding){edges, regions, totals}) : status;
}
