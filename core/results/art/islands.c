#include "islands.h"

#include "base/union-find.h"

#include <stdlib.h>
#include <string.h>

/* `flags` has one more than the row's width, which is 0. */
static ErStatus add_runs(const uint8_t *flags, int width, int y, ErIslands *islands)
{
    for (const uint8_t *start = flags, *end; (start = memchr(start, 1, flags + width - start)); start = end) {
        end = memchr(start, 0, flags + width + 1 - start);
        ErIslandRun *runs = er_grow(islands->runs, islands->run_count, &islands->run_room, sizeof *runs);
        if (!runs)
            return ER_NO_MEMORY;
        islands->runs = runs;
        runs[islands->run_count++] = (ErIslandRun){y, (int32_t)(start - flags), (int32_t)(end - flags), 0};
    }
    return ER_OK;
}

static ErStatus find_runs(const ErBytes *plane, uint8_t threshold, ErIslands *islands)
{
    uint8_t *flags = er_allocate_zeroed(plane->width + 1, 1);
    ErStatus status = flags ? ER_OK : ER_NO_MEMORY;
    for (int y = 0, width = plane->width; y < plane->height && status == ER_OK; y++) {
        const uint8_t *row = plane->levels + (size_t)y * width;
        for (int x = 0; x < width; x++)
            flags[x] = row[x] < threshold;
        status = add_runs(flags, width, y, islands);
    }
    free(flags);
    return status;
}

/* Runs that touch at a corner are joined too. */
static void join_runs(const ErIslandRun *runs, uint32_t count, ErSetLink *links)
{
    for (uint32_t i = 0, above = 0; i < count; i++) {
        while (runs[above].y < runs[i].y - 1 || (runs[above].y < runs[i].y && runs[above].end < runs[i].left))
            above++;
        for (uint32_t other = above; runs[other].y < runs[i].y && runs[other].left <= runs[i].end; other++)
            er_unite(links, i, other);
    }
}

static void add_to_island(const ErIslandRun *run, uint32_t index, ErIsland *island)
{
    if (island->area == 0)
        *island = (ErIsland){run->left, run->y, .first_run = index};
    island->left = ER_MIN(island->left, run->left);
    island->right = ER_MAX(island->right, run->end);
    island->bottom = run->y + 1;
    island->area += (float)(run->end - run->left);
    island->end_run = index + 1;
}

ErStatus er_find_islands(const ErBytes *plane, int threshold, ErIslands *islands)
{
    if (find_runs(plane, (uint8_t)threshold, islands) != ER_OK)
        return ER_NO_MEMORY;
    ErSetLink *links = er_allocate_zeroed(islands->run_count, sizeof *links);
    if (!links)
        return ER_NO_MEMORY;
    uint32_t count = (uint32_t)islands->run_count;
    join_runs(islands->runs, count, links);
    er_number_sets(links, 0, count, &islands->count);
    islands->items = er_allocate_zeroed(islands->count, sizeof *islands->items);
    for (uint32_t i = 0; i < count && islands->items; i++) {
        islands->runs[i].island = links[i];
        add_to_island(&islands->runs[i], i, &islands->items[islands->runs[i].island]);
    }
    free((void *)links);
    return islands->items ? ER_OK : ER_NO_MEMORY;
}

void er_clear_islands(ErIslands *islands)
{
    free(islands->runs);
    free(islands->items);
}
