#include "rim.h"

#include "cells.h"

#include <stdlib.h>

/* A window holds a tile's cells, or a block of its pixels, and a halo. */
enum { SIDE = ER_WINDOW_SIDE, CELL_HALO = (SIDE - ER_RIM_TILE) / 2, PIXEL_HALO = 8, BLOCK = SIDE - 2 * PIXEL_HALO };

/* What a cell tells of its pixels: all, that they may be soft, or nothing, as the mask there is too thin for cells. */
typedef enum { SETTLED, SOFT, THIN } Verdict;

/* The least and the greatest of the values within a radius of a cell. */
static void find_range(const float *values, int cell, int radius, float *least, float *greatest)
{
    *least = *greatest = values[cell];
    for (int y = ER_MAX(cell / SIDE - radius, 0); y <= ER_MIN(cell / SIDE + radius, SIDE - 1); y++)
        for (int x = ER_MAX(cell % SIDE - radius, 0); x <= ER_MIN(cell % SIDE + radius, SIDE - 1); x++) {
            *least = ER_MIN(*least, values[y * SIDE + x]);
            *greatest = ER_MAX(*greatest, values[y * SIDE + x]);
        }
}

static Verdict judge_cell(const ErCells *cells, int cell)
{
    float least, greatest;
    if (cells->covers[cell] > 0 && cells->covers[cell] < 1) {
        find_range(cells->covers, cell, 2, &least, &greatest);
        if (least > 0 || greatest < 1)
            return THIN;
    }
    find_range(cells->alphas, cell, 1, &least, &greatest);
    return greatest > 0.03f && least < 0.97f ? SOFT : SETTLED;
}

/* Sets up a window of pixels, and gives whether any is unknown. Those past a small area repeat its last. */
static bool enlarge_cells(ErCells *cells, const uint8_t *verdicts, ErRect area)
{
    const ErMask *mask = &cells->source->mask;
    ErMatting *matting = &cells->matting;
    ErBetweenCells columns[SIDE];
    bool any = false;
    for (int x = 0; x < SIDE; x++)
        columns[x] = er_between_cells(cells->source, area.x + ER_MIN(x, area.width - 1) - cells->left);
    for (int y = 0; y < SIDE; y++) {
        ErBetweenCells row = er_between_cells(cells->source, area.y + ER_MIN(y, area.height - 1) - cells->top);
        for (int x = 0, i = y * SIDE; x < SIDE; x++, i++) {
            const float *upper = cells->alphas + row.before * SIDE + columns[x].before, *lower = upper + SIDE;
            int cell = (row.before + (row.way > 0.5f)) * SIDE + columns[x].before + (columns[x].way > 0.5f);
            int place = er_mask_place(mask, area.x + x, area.y + y);
            float above = upper[0] + columns[x].way * (upper[1] - upper[0]);
            float below = lower[0] + columns[x].way * (lower[1] - lower[0]), alpha = above + row.way * (below - above);
            bool painted = er_bit_at(&mask->painted, place), unknown = verdicts[cell] != SETTLED && !painted;
            if (painted || verdicts[cell] == THIN)
                alpha = (float)er_bit_at(&mask->inside, place);
            er_plane(&matting->alpha)[i] = er_plane(&matting->prior)[i] = unknown ? alpha : (float)(alpha > 0.5f);
            er_plane(&matting->unknown)[i] = (float)(unknown && x < area.width && y < area.height);
            er_plane(&matting->pull)[i] = verdicts[cell] == THIN ? 0.05f : 0.002f;
            any |= unknown;
        }
    }
    return any;
}

static void store_alphas(const float *window, int halo, float gain, ErRect part, int stride, uint8_t *out)
{
    for (int y = 0; y < part.height; y++)
        for (int x = 0; x < part.width; x++)
            out[(part.y + y) * stride + part.x + x] =
                (uint8_t)(255 * er_stretch_alpha(window[(halo + y) * SIDE + halo + x], gain) + 0.5f);
}

static void matte_pixels(ErCells *cells, ErRect tile, uint8_t *alphas)
{
    ErPlane *colours = cells->matting.colours;
    ErTiling blocks = er_tiling(tile.width, tile.height, BLOCK, BLOCK);
    uint8_t verdicts[ER_WINDOW];
    for (int cell = 0; cell < ER_WINDOW; cell++)
        verdicts[cell] = (uint8_t)judge_cell(cells, cell);
    for (int i = 0; i < blocks.count; i++) {
        ErRect block = er_tile(&blocks, i);
        int left = tile.x + block.x - PIXEL_HALO, top = tile.y + block.y - PIXEL_HALO;
        if (enlarge_cells(cells, verdicts,
                          (ErRect){left, top, block.width + 2 * PIXEL_HALO, block.height + 2 * PIXEL_HALO})) {
            for (int y = 0; y < SIDE; y++)
                er_picture_colour(&cells->source->picture, left, top + y, SIDE, er_plane(&colours[0]) + y * SIDE,
                                  er_plane(&colours[1]) + y * SIDE, er_plane(&colours[2]) + y * SIDE);
            ER_PICK_KERNELS(cells->source->picture.cpu, er_matting_kernels)->matte(&cells->matting, 21, 0.1f);
        }
        store_alphas(er_plane(&cells->matting.alpha), PIXEL_HALO, 1.04f, block, tile.width, alphas);
    }
}

static void store_colours(ErCells *cells, ErRect tile, ErRimColours *out)
{
    er_fill_sides(cells);
    for (int y = 0; y < er_rim_colours_along(cells->source, tile.height); y++)
        for (int x = 0; x < er_rim_colours_along(cells->source, tile.width); x++, out++)
            for (int c = 0, cell = (CELL_HALO - 1 + y) * SIDE + CELL_HALO - 1 + x; c < 3; c++) {
                out->thing[c] = (int16_t)(ER_RIM_WHITE * cells->sides[ER_THING][c][cell]);
                out->ground[c] = (int16_t)(ER_RIM_WHITE * cells->sides[ER_GROUND][c][cell]);
            }
}

ErStatus er_find_rim(const ErRimSource *source, ErRect tile, uint8_t *alphas, ErRimColours *colours)
{
    ErCells *cells = er_allocate_zeroed(1, sizeof *cells);
    if (!cells)
        return ER_NO_MEMORY;
    cells->source = source;
    cells->left = tile.x - CELL_HALO * source->cell_side;
    cells->top = tile.y - CELL_HALO * source->cell_side;
    er_matte_cells(cells);
    if (colours)
        store_colours(cells, tile, colours);
    if (source->cell_side > 1)
        matte_pixels(cells, tile, alphas);
    else
        store_alphas(cells->alphas, CELL_HALO, 1, (ErRect){0, 0, tile.width, tile.height}, tile.width, alphas);
    free(cells);
    return ER_OK;
}
