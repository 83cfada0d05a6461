#include "islands.h"

#include "map/regions.h"
#include "methods/contours/cracks.h"

#include <stdlib.h>

static void mark_below(const ErBytes *plane, int threshold, const ErGrid *grid, ErBitmap *below)
{
    for (ErSpan span = {0}; er_next_span(grid, 64 * grid->words, &span);) {
        const uint8_t *levels = plane->levels + (size_t)span.y * plane->width + span.x;
        uint8_t flags[ER_READ_SPAN];
        for (int i = 0, count = span.count; i < count; i++)
            flags[i] = levels[i] < (uint8_t)threshold;
        er_bitmap_mark_bytes(below, span.place, span.count, flags, 1);
    }
}

static void add_to_island(ErIslandRun *run, ErIsland *island)
{
    if (!island->runs)
        *island = (ErIsland){.left = run->left, .top = run->y};
    island->left = ER_MIN(island->left, run->left);
    island->right = ER_MAX(island->right, run->end);
    island->bottom = run->y + 1;
    island->area += (float)(run->end - run->left);
    run->next = island->runs;
    island->runs = run;
}

/* The regions are the islands and the seas between them. */
static ErStatus list_islands(const ErRegions *regions, const ErBitmap *below, ErIslands *islands)
{
    const ErGrid *grid = &regions->grid;
    uint32_t *numbers = er_allocate_zeroed(regions->count, sizeof *numbers); /* from 1 */
    ErIslandRun *run = er_allocate((regions->starts.ranks[grid->words] + grid->height) / 2, sizeof *run);
    islands->runs = run;
    islands->items = er_allocate_zeroed(regions->count, sizeof *islands->items);
    bool room = numbers && run && islands->items;
    for (int y = 0; y < grid->height && room; y++) {
        int row = er_place(grid, 0, y), end = row + grid->width;
        for (int place = row, stop; (place = er_next_bit(below, place, end)) < end; place = stop) {
            uint32_t *number = &numbers[er_region_at(regions, place)];
            *number = *number ? *number : ++islands->count;
            stop = er_next_bit(&regions->starts, place + 1, end);
            *run = (ErIslandRun){y, place - row, stop - row, NULL};
            add_to_island(run++, &islands->items[*number - 1]);
        }
    }
    free(numbers);
    return room ? ER_OK : ER_NO_MEMORY;
}

ErStatus er_find_islands(const ErBytes *plane, int threshold, ErIslands *islands)
{
    ErGrid grid = er_grid(plane->width, plane->height);
    ErBitmap below;
    if (er_bitmap_new(&grid, &below) != ER_OK)
        return ER_NO_MEMORY;
    mark_below(plane, threshold, &grid, &below);
    ErJob alone = er_job_within_task(ER_BASELINE);
    ErRegions regions;
    ErStatus status = er_label_blobs(&grid, &below, &alone, 0, &regions);
    if (status == ER_OK)
        status = list_islands(&regions, &below, islands);
    er_regions_free(&regions);
    er_bitmap_free(&below);
    return status;
}

void er_clear_islands(ErIslands *islands)
{
    free(islands->runs);
    free(islands->items);
}

int er_odds_in(const ErCracks *odds, const ErBytes *plane, ErPoint at)
{
    return er_odds_near(odds, ER_CLAMP(at.x / (float)plane->width, 0, 1), ER_CLAMP(at.y / (float)plane->height, 0, 1));
}

static void write_run(const ErBytes *plane, int threshold, const ErIslandRun *run, const ErBytes *depths)
{
    for (int y = ER_MAX(run->y - 2, 0); y < ER_MIN(run->y + 3, depths->height); y++)
        for (int x = ER_MAX(run->left - 2, 0); x < ER_MIN(run->end + 2, depths->width); x++) {
            bool inside = y == run->y && x >= run->left && x < run->end;
            int depth = ER_CLAMP(ER_RIM + threshold - er_byte_at(plane, x, y), 1, inside ? 255 : ER_RIM - 2);
            uint8_t *level = &depths->levels[(size_t)y * depths->width + x];
            *level = (uint8_t)ER_MAX(*level, depth);
        }
}

void er_write_island(const ErBytes *plane, int threshold, const ErIsland *island, const ErBytes *depths)
{
    for (const ErIslandRun *run = island->runs; run; run = run->next)
        write_run(plane, threshold, run, depths);
}
