#include "mask.h"

#include <stdlib.h>
#include <string.h>

enum { PIXELS_IN_PART = 1 << 21 };

ErStatus er_mask_new(int width, int height, ErMask *mask)
{
    *mask = (ErMask){.grid = er_grid(width, height)};
    er_bitmap_new(&mask->grid, &mask->inside);
    er_bitmap_new(&mask->grid, &mask->painted);
    return mask->inside.words && mask->painted.words ? ER_OK : ER_NO_MEMORY;
}

void er_mask_clear(ErMask *mask)
{
    er_bitmap_free(&mask->inside);
    er_bitmap_free(&mask->painted);
}

ErStatus er_mask_copy(const ErMask *from, ErMask *mask)
{
    if (er_mask_new(from->grid.width, from->grid.height, mask) != ER_OK)
        return ER_NO_MEMORY;
    mask->drops_outline = from->drops_outline;
    memcpy(mask->inside.words, from->inside.words, from->grid.words * sizeof(uint64_t));
    memcpy(mask->painted.words, from->painted.words, from->grid.words * sizeof(uint64_t));
    return ER_OK;
}

void er_mask_set_run(ErMask *mask, int x, int y, int count, bool inside)
{
    er_set_bits(&mask->inside, er_place(&mask->grid, x, y), count, inside);
}

void er_mask_combine(ErMask *mask, const ErMask *other, bool either)
{
    uint64_t *words = mask->inside.words;
    for (int i = 0; i < mask->grid.words; i++)
        words[i] = either ? words[i] | other->inside.words[i] : words[i] & other->inside.words[i];
}

ErSides er_mask_sides(const ErMask *mask, ErRect area)
{
    uint64_t inside = 0, outside = 0;
    for (int y = area.y; y < area.y + area.height && !(inside && outside); y++)
        for (int place = er_place(&mask->grid, area.x, y), end = place + area.width; place < end;
             place = (place | 63) + 1) {
            inside |= mask->inside.words[place >> 6] & er_bits_between(place, end);
            outside |= ~mask->inside.words[place >> 6] & er_bits_between(place, end);
        }
    return !inside ? ER_ALL_OUTSIDE : outside ? ER_BOTH_SIDES : ER_ALL_INSIDE;
}

/* A cell's own weight is over half, so that no cell changes sides, and thin parts stay. */
static void smooth_row(const uint8_t *cells, int width, int height, int y, float *out)
{
    const uint8_t *row = cells + (size_t)y * width, *above = y ? row - width : row;
    const uint8_t *below = y < height - 1 ? row + width : row;
    for (int x = 0; x < width; x++) {
        int left = ER_MAX(x - 1, 0), right = ER_MIN(x + 1, width - 1);
        int sides = row[left] + row[right] + above[x] + below[x];
        int corners = above[left] + above[right] + below[left] + below[right];
        out[x] = (float)(13 * row[x] + 2 * sides + corners) - 12.5f;
    }
}

/* The row is inside wherever the line through its levels is above 0. */
static void add_crossings(ErMask *mask, int y, const float *upper, const float *lower, float down, int width)
{
    double step = (double)mask->grid.width / width;
    float before = upper[0] + down * (lower[0] - upper[0]);
    int start = 0;
    for (int x = 1; x < width; x++) {
        float level = upper[x] + down * (lower[x] - upper[x]);
        if ((level > 0) != (before > 0)) {
            int crossing = (int)((x - 0.5 + before / (before - level)) * step + 0.5);
            if (before > 0)
                er_mask_set_run(mask, start, y, crossing - start, true);
            start = crossing;
        }
        before = level;
    }
    if (before > 0)
        er_mask_set_run(mask, start, y, mask->grid.width - start, true);
}

ErStatus er_mask_add_enlarged(ErMask *mask, const uint8_t *cells, int width, int height, ErJob *job)
{
    float *rows = er_allocate(width, 2 * sizeof *rows);
    ErStatus status = rows ? ER_OK : ER_NO_MEMORY;
    for (int y = 0, smoothed = -1; status == ER_OK && y < mask->grid.height; y++) {
        double place = ER_CLAMP((y + 0.5) * height / mask->grid.height - 0.5, 0, height - 1);
        int upper = (int)place, lower = ER_MIN(upper + 1, height - 1);
        for (; smoothed < lower; smoothed++)
            smooth_row(cells, width, height, smoothed + 1, rows + (size_t)(smoothed + 1) % 2 * width);
        add_crossings(mask, y, rows + (size_t)upper % 2 * width, rows + (size_t)lower % 2 * width,
                      (float)(place - upper), width);
        if (y % (1 + PIXELS_IN_PART / width) == 0)
            status = er_job_advance(job, 0);
    }
    free(rows);
    return status;
}

static void visit_tile(const ErHints *hints, int index, ErTakeDab take, void *data)
{
    ErRect tile = er_tile(&hints->tiling, index);
    for (int y = 0; y < tile.height; y++) {
        const uint8_t *row = hints->tiles[index].pixels + y * hints->tiling.tile_width;
        for (int from = 0, to = 0; from < tile.width; from = to) {
            while (to < tile.width && row[to] == row[from])
                to++;
            if (1U << row[from] & ER_CUTTING_HINTS)
                take(data, tile.x + from, tile.y + y, to - from, row[from] == ER_HINT_KEEP);
        }
    }
}

ErStatus er_visit_dabs(const ErHints *hints, ErJob *job, ErTakeDab take, void *data)
{
    ErStatus status = ER_OK;
    for (int i = 0; status == ER_OK && er_has_hints(hints, ER_CUTTING_HINTS) && i < hints->tiling.count; i++) {
        if (hints->tiles[i].present & ER_CUTTING_HINTS)
            visit_tile(hints, i, take, data);
        if (i % (PIXELS_IN_PART / ER_HINT_TILE / ER_HINT_TILE) == 0)
            status = er_job_advance(job, 0);
    }
    return status;
}

static void obey_dab(void *data, int x, int y, int count, bool keep)
{
    ErMask *mask = data;
    er_mask_set_run(mask, x, y, count, keep);
    er_set_bits(&mask->painted, er_place(&mask->grid, x, y), count, true);
}

ErStatus er_mask_obey_dabs(ErMask *mask, const ErHints *hints, ErJob *job)
{
    return er_visit_dabs(hints, job, obey_dab, mask);
}
