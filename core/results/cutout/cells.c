#include "cells.h"

#include "base/arithmetic.h"
#include "base/chamfer.h"

enum { SIDE = ER_WINDOW_SIDE };

static void read_row_of_cells(ErCells *cells, int row)
{
    const ErRimSource *source = cells->source;
    int side = source->cell_side, count = SIDE * side;
    float line[3][ER_READ_SPAN], sums[3][ER_READ_SPAN];
    int inside[SIDE] = {0}, painted[SIDE] = {0};
    for (int y = cells->top + row * side, i = 0; i < side; i++, y++) {
        er_picture_colour(&source->picture, cells->left, y, count, line[0], line[1], line[2]);
        for (int c = 0; c < 3; c++)
            for (int x = 0; x < count; x++)
                sums[c][x] = i ? sums[c][x] + line[c][x] : line[c][x];
        for (int column = 0; column < SIDE; column++) {
            int x = ER_CLAMP(cells->left + column * side, 0, ER_MAX(source->picture.width - side, 0));
            int place = er_mask_place(&source->mask, x, y), bits = ER_MIN(side, source->picture.width);
            inside[column] += er_count_bits(er_bits_at(&source->mask.inside, place) << (64 - bits));
            painted[column] += er_count_bits(er_bits_at(&source->mask.painted, place) << (64 - bits));
        }
    }
    int counted = side * ER_MIN(side, source->picture.width);
    for (int column = 0, cell = row * SIDE; column < SIDE; column++, cell++) {
        for (int c = 0; c < 3; c++) {
            float sum = 0;
            for (int i = 0; i < side; i++)
                sum += sums[c][column * side + i];
            er_plane(&cells->matting.colours[c])[cell] = sum / (float)(side * side);
        }
        cells->covers[cell] = (float)inside[column] / (float)counted;
        cells->painted[cell] = painted[column] == counted;
    }
}

/* Each side's cells measure their way to the other side. */
static void measure_depths(ErCells *cells)
{
    enum { STEP = 5, DIAGONAL_STEP = 7 };
    uint8_t distances[2][ER_WINDOW];
    for (int cell = 0; cell < ER_WINDOW; cell++) {
        distances[ER_THING][cell] = cells->covers[cell] > 0.5f ? ER_FURTHEST : 0;
        distances[ER_GROUND][cell] = ER_FURTHEST - distances[ER_THING][cell];
    }
    for (int pass = 0; pass < 4; pass++)
        er_chamfer_pass((ErChamfer){distances[pass / 2], SIDE, SIDE, STEP, DIAGONAL_STEP}, pass % 2 ? -1 : 1);
    for (int cell = 0; cell < ER_WINDOW; cell++)
        cells->depths[cell] = (float)(distances[ER_THING][cell] + distances[ER_GROUND][cell]) / STEP;
}

/* Fills a side's colours in from the cells that are wholly on it, with weights that halve from each cell to the next.
 */
static void fill_side(ErCells *cells, int side)
{
    float(*planes)[ER_WINDOW] = cells->sides[side];
    for (int cell = 0; cell < ER_WINDOW; cell++) {
        float share = side == ER_GROUND ? 1 - cells->alphas[cell] : cells->alphas[cell];
        planes[3][cell] = ER_MAX(share - 0.95f, 0) + 1e-5f * share * share + 1e-9f;
        for (int c = 0; c < 3; c++)
            planes[c][cell] = planes[3][cell] * er_plane(&cells->matting.colours[c])[cell];
    }
    for (int c = 0; c < 4; c++) {
        float *plane = planes[c];
        for (int cell = SIDE; cell < ER_WINDOW; cell++)
            plane[cell] += 0.5f * plane[cell - SIDE];
        for (int cell = ER_WINDOW - SIDE - 1; cell >= 0; cell--)
            plane[cell] += 0.5f * plane[cell + SIDE];
        for (int x = 1; x < SIDE; x++)
            for (int cell = x; cell < ER_WINDOW; cell += SIDE)
                plane[cell] += 0.5f * plane[cell - 1];
        for (int x = SIDE - 2; x >= 0; x--)
            for (int cell = x; cell < ER_WINDOW; cell += SIDE)
                plane[cell] += 0.5f * plane[cell + 1];
    }
    for (int c = 0; c < 3; c++)
        for (int cell = 0; cell < ER_WINDOW; cell++)
            planes[c][cell] /= planes[3][cell];
}

void er_fill_sides(ErCells *cells)
{
    fill_side(cells, ER_THING);
    fill_side(cells, ER_GROUND);
}

/* A cell keeps to the mask the more, the further it is from the outline. It does too where colour cannot tell its
 * opacity: where the two sides look alike, or it is no mix of them, as the ink of an outline is not. */
static void set_prior(ErCells *cells, int cell)
{
    float contrast = 0, along = 0, from_ground = 0; /* squares and a product of differences from the ground */
    for (int c = 0; c < 3; c++) {
        float step = cells->sides[ER_THING][c][cell] - cells->sides[ER_GROUND][c][cell];
        float own = er_plane(&cells->matting.colours[c])[cell] - cells->sides[ER_GROUND][c][cell];
        contrast += step * step;
        along += step * own;
        from_ground += own * own;
    }
    float mix = ER_CLAMP(along / (contrast + 1e-6f), 0, 1);
    float unmixed = ER_MAX(from_ground + mix * (mix * contrast - 2 * along), 0),
          likeness = 1.4e-4f / (contrast * contrast + 4e-6f);
    float firmness = 1 + likeness * likeness, depth = cells->depths[cell], prior = cells->covers[cell];
    /* Patches tend to leave a thing's own dark edge, or its ink, to the ground: a pixel or a few. */
    float taken_in = (0.8f / firmness + 3 * unmixed / (unmixed + 0.015f)) / (float)cells->source->cell_side + 1 - depth;
    bool unknown = depth <= ER_RIM_REACH && !cells->painted[cell];
    if (unknown && cells->source->of_patches)
        prior = ER_CLAMP(taken_in, prior, 1);
    ErMatting *matting = &cells->matting;
    er_plane(&matting->unknown)[cell] = (float)unknown;
    er_plane(&matting->alpha)[cell] = er_plane(&matting->prior)[cell] = prior;
    er_plane(&matting->pull)[cell] = 4e-4f * depth * firmness + 0.02f * unmixed / (contrast + 0.01f);
}

void er_matte_cells(ErCells *cells)
{
    const float clear_of_rim = 2.5f;
    ErMatting *matting = &cells->matting;
    for (int row = 0; row < SIDE; row++)
        read_row_of_cells(cells, row);
    measure_depths(cells);
    for (int cell = 0; cell < ER_WINDOW; cell++)
        cells->alphas[cell] = er_stretch_alpha(cells->covers[cell], cells->depths[cell] > clear_of_rim ? 1 : 0.5f);
    er_fill_sides(cells);
    for (int cell = 0; cell < ER_WINDOW; cell++)
        set_prior(cells, cell);
    ER_PICK_KERNELS(cells->source->picture.cpu, er_matting_kernels)->matte(matting, 45, 0.04f);
    for (int cell = 0; cell < ER_WINDOW; cell++)
        cells->alphas[cell] = er_stretch_alpha(er_plane(&matting->alpha)[cell], 1.02f);
}
