#include "matte.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Fur and blur are as wide on the screen in a large picture as in a small one, so the cells number about the same. */
static int cell_side(int width, int height)
{
    enum { CELLS = 660000, LARGEST = 12 };
    int side = (int)(sqrt((double)width * height / CELLS) + 0.5);
    return ER_CLAMP(side, 1, LARGEST);
}

uint64_t er_matte_bytes(int width, int height)
{
    int side = cell_side(width, height);
    return (uint64_t)(width / side + 3) * (height / side + 3) * sizeof(ErRimColours) * 5 / 4;
}

ErStatus er_matte_new(const ErPicture *picture, bool with_colours, ErMatte *matte)
{
    int side = cell_side(picture->width, picture->height);
    *matte = (ErMatte){{*picture, .cell_side = side},
                       .with_colours = with_colours,
                       .tiling = er_tiling(picture->width, picture->height, ER_RIM_TILE * side, ER_RIM_TILE * side)};
    matte->sides = er_allocate_zeroed(matte->tiling.count, sizeof *matte->sides);
    matte->tiles = er_allocate_zeroed(matte->tiling.count, sizeof *matte->tiles);
    return matte->sides && matte->tiles ? ER_OK : ER_NO_MEMORY;
}

static ErSides sides_of(const ErMatte *matte, int index)
{
    int known = atomic_load_explicit(&matte->sides[index], memory_order_relaxed);
    if (!known) {
        int reach = (ER_RIM_REACH + 2) * matte->source.cell_side;
        known = 1 + (int)er_mask_sides(&matte->source.mask, er_tile_with_halo(&matte->tiling, index, reach));
        atomic_store_explicit(&matte->sides[index], (uint8_t)known, memory_order_relaxed);
    }
    return (ErSides)(known - 1);
}

void er_matte_clear(ErMatte *matte)
{
    for (int i = 0; matte->tiles && i < matte->tiling.count; i++)
        free(matte->tiles[i]);
    free((void *)matte->tiles);
    free((void *)matte->sides);
    er_mask_clear(&matte->source.mask);
}

ErStatus er_matte_tile(const ErMatte *matte, int index, const ErRimTile **tile)
{
    *tile = matte->tiles[index];
    if (*tile || sides_of(matte, index) != ER_BOTH_SIDES)
        return ER_OK;
    ErRect area = er_tile(&matte->tiling, index);
    size_t colours = (size_t)matte->with_colours * er_rim_colours_along(&matte->source, area.width) *
                     er_rim_colours_along(&matte->source, area.height);
    ErRimTile *made = er_allocate(1, sizeof *made + colours * sizeof(ErRimColours) + (size_t)area.width * area.height);
    if (!made)
        return ER_NO_MEMORY;
    made->alphas = (uint8_t *)(made->colours + colours);
    ErStatus status = er_find_rim(&matte->source, area, made->alphas, colours ? made->colours : NULL);
    /* Where two threads made the same tile, both go on with the first. */
    ErRimTile *none = NULL;
    if (status != ER_OK || !atomic_compare_exchange_strong(&matte->tiles[index], &none, made))
        free(made);
    *tile = matte->tiles[index];
    return status;
}

static ErStatus finish_tile(void *data, int index, void *scratch)
{
    (void)scratch;
    const ErRimTile *tile;
    return er_matte_tile(data, index, &tile);
}

ErStatus er_matte_finish(const ErMatte *matte, ErJob *job, double share)
{
    return er_parallel(job, share, matte->hard ? 0 : matte->tiling.count, 0, finish_tile, (void *)matte);
}

ErStatus er_matte_read(const ErMatte *matte, int x, int y, int count, uint8_t *out)
{
    for (int end = x + count, length; x < end; x += length, out += length) {
        int index = er_tile_at(&matte->tiling, x, y);
        ErRect area = er_tile(&matte->tiling, index);
        const ErRimTile *tile;
        if (er_matte_tile(matte, index, &tile) != ER_OK)
            return ER_NO_MEMORY;
        length = ER_MIN(end, area.x + area.width) - x;
        if (tile)
            memcpy(out, tile->alphas + (y - area.y) * area.width + x - area.x, length);
        else
            memset(out, sides_of(matte, index) == ER_ALL_INSIDE ? UINT8_MAX : 0, length);
    }
    return ER_OK;
}
