/* One pass of one tile at a time. */
#include "thinning.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { TILE_WIDTH = 128, TILE_HEIGHT = 64, ROW = TILE_WIDTH + 2 };

/* A pixel's neighbours as bits, anticlockwise from the east. */
enum { EAST = 1, NORTH_EAST = 2, NORTH = 4, NORTH_WEST = 8, WEST = 16, SOUTH_WEST = 32, SOUTH = 64, SOUTH_EAST = 128 };
enum { SIDES = EAST | NORTH | WEST | SOUTH };

typedef struct {
    ErTiling tiling;
    uint8_t *marks;
    int pass;
    atomic_int *due; /* for each tile, the last pass that must visit it */
    atomic_bool changed;
    bool simple[256]; /* the neighbours make one piece, with or without the pixel */
} Thinning;

static int crossing_number(int neighbours)
{
    int around = neighbours | neighbours << 8, count = 0;
    for (int side = 0; side < 8; side += 2)
        count += !(around >> side & 1) && around >> side & 6;
    return count;
}

/* `flagged` has the neighbours that this pass will remove. */
static bool can_remove(const Thinning *thinning, int neighbours, int flagged)
{
    bool line_end = !(neighbours & (neighbours - 1)); /* it has one at most */
    return thinning->simple[neighbours] & !line_end & (neighbours != flagged) &
           thinning->simple[neighbours & ~(flagged & NORTH)] & thinning->simple[neighbours & ~(flagged & WEST)];
}

typedef struct {
    uint8_t present[TILE_HEIGHT + 2][ROW], flagged[TILE_HEIGHT + 1][ROW];
} Buffers;

/* A band that crosses the border goes on beyond it, so that its line is not shortened. */
static void extend_border(uint8_t *border, int inward, int along, int first, int end)
{
    for (int i = first * along; i < end * along; i += along)
        border[i - inward] = border[i] & border[i + inward];
}

static void extend_borders(const ErTiling *tiling, ErRect tile, Buffers *buffers)
{
    /* The picture's corners stay open, for a shape that fills it. */
    int left = ER_MAX(1 - tile.x, -1), right = ER_MIN(tiling->width - 1 - tile.x, tile.width + 1);
    int top = ER_MAX(1 - tile.y, -1), bottom = ER_MIN(tiling->height - 1 - tile.y, tile.height + 1);
    uint8_t *first = (uint8_t *)buffers->present + ROW + 1;
    if (tile.y == 0)
        extend_border(first, ROW, 1, left, right);
    if (tile.y + tile.height == tiling->height)
        extend_border(first + (tile.height - 1) * ROW, -ROW, 1, left, right);
    if (tile.x == 0)
        extend_border(first, 1, ROW, top, bottom);
    if (tile.x + tile.width == tiling->width)
        extend_border(first + tile.width - 1, -1, ROW, top, bottom);
}

static void load_tile(const Thinning *thinning, ErRect tile, Buffers *buffers)
{
    const ErTiling *tiling = &thinning->tiling;
    int left = ER_MAX(tile.x - 1, 0), count = ER_MIN(tile.x + tile.width + 1, tiling->width) - left;
    memset(buffers, 0, sizeof *buffers);
    for (int y = ER_MAX(tile.y - 1, 0); y < ER_MIN(tile.y + tile.height + 1, tiling->height); y++)
        memcpy(&buffers->present[y - tile.y + 1][left - tile.x + 1], thinning->marks + (size_t)y * tiling->width + left,
               count);
    extend_borders(tiling, tile, buffers);
}

static uint8_t bit_if(uint8_t mark, uint8_t bit)
{
    return mark ? bit : 0;
}

/* The neighbours of the pixels on a shape's rim, and 0 for the rest. */
static void find_rim(const uint8_t *above, const uint8_t *here, const uint8_t *below, uint8_t *restrict rim)
{
    for (int i = 0; i < TILE_WIDTH; i++) {
        uint8_t neighbours = bit_if(here[i + 2], EAST) | bit_if(above[i + 2], NORTH_EAST) |
                             bit_if(above[i + 1], NORTH) | bit_if(above[i], NORTH_WEST) | bit_if(here[i], WEST) |
                             bit_if(below[i], SOUTH_WEST) | bit_if(below[i + 1], SOUTH) |
                             bit_if(below[i + 2], SOUTH_EAST);
        rim[i] = bit_if(here[i + 1], (neighbours & SIDES) == SIDES ? 0 : neighbours);
    }
}

static bool thin_row(const Thinning *thinning, Buffers *buffers, int y, int width, uint8_t *marks)
{
    uint8_t rim[TILE_WIDTH], columns[TILE_WIDTH] = {0};
    find_rim(buffers->present[y], buffers->present[y + 1], buffers->present[y + 2], rim);
    int count = 0;
    for (int x = 0; x < width; x++) {
        columns[count] = (uint8_t)x;
        count += thinning->simple[rim[x]];
    }
    const uint8_t *above = buffers->flagged[y];
    uint8_t *here = buffers->flagged[y + 1];
    bool changed = false;
    for (int i = 0; i < count; i++) {
        int x = columns[i];
        int flagged = above[x + 2] * NORTH_EAST | above[x + 1] * NORTH | above[x] * NORTH_WEST | here[x] * WEST;
        bool removed = can_remove(thinning, rim[x], flagged);
        here[x + 1] = removed;
        marks[x] = removed ? ER_BLANK : ER_EDGE;
        changed |= removed;
    }
    return changed;
}

static void wake_around(Thinning *thinning, int index)
{
    int across = thinning->tiling.across, down = thinning->tiling.count / across;
    for (int y = ER_MAX(index / across - 1, 0); y <= ER_MIN(index / across + 1, down - 1); y++)
        for (int x = ER_MAX(index % across - 1, 0); x <= ER_MIN(index % across + 1, across - 1); x++)
            thinning->due[y * across + x] = thinning->pass + 1;
    thinning->changed = true;
}

static ErStatus thin_tile(void *data, int index, void *scratch)
{
    Thinning *thinning = data;
    if (thinning->due[index] < thinning->pass)
        return ER_OK;
    ErRect tile = er_tile(&thinning->tiling, index);
    load_tile(thinning, tile, scratch);
    bool changed = false;
    for (int y = 0; y < tile.height; y++)
        changed |= thin_row(thinning, scratch, y, tile.width,
                            thinning->marks + (size_t)(tile.y + y) * thinning->tiling.width + tile.x);
    if (changed)
        wake_around(thinning, index);
    return ER_OK;
}

ErStatus er_thin_marks(int width, int height, ErJob *job, double share, uint8_t *marks)
{
    Thinning thinning = {.tiling = er_tiling(width, height, TILE_WIDTH, TILE_HEIGHT), .changed = true};
    thinning.marks = marks;
    for (int neighbours = 0; neighbours < ER_COUNT(thinning.simple); neighbours++)
        thinning.simple[neighbours] = crossing_number(neighbours) == 1;
    thinning.due = er_allocate_zeroed(thinning.tiling.count, sizeof *thinning.due);
    ErStatus status = thinning.due ? ER_OK : ER_NO_MEMORY;
    /* The number of passes is not known, so each reports a fifth of what is left. */
    for (; status == ER_OK && atomic_exchange(&thinning.changed, false); thinning.pass++) {
        status = er_sweep_tiles(job, share / 5, &thinning.tiling, sizeof(Buffers), thin_tile, &thinning);
        share *= 0.8;
    }
    free(thinning.due);
    return status == ER_OK ? er_job_advance(job, share) : status;
}
