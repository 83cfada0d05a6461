/* One tile of a soft rim. The rim is found on cells of several pixels, so that its width goes with the picture's size,
 * and then sharpened at full size. */
#ifndef ER_RIM_H
#define ER_RIM_H

#include "base/picture.h"
#include "methods/choosing/mask.h"

/* In cells: a tile's side, and how far the rim may reach to each side of the mask's outline. */
enum { ER_RIM_TILE = 32, ER_RIM_REACH = 11 };

/* What the rim is made from. */
typedef struct {
    ErPicture picture;
    ErMask mask;
    bool of_patches; /* the mask comes from them, and not from regions */
    int cell_side;   /* in pixels */
} ErRimSource;

/* The colours that the thing and the ground have near a cell: luma, blue and red, of ER_RIM_WHITE. */
typedef struct {
    int16_t thing[3], ground[3];
} ErRimColours;

enum { ER_RIM_WHITE = 1 << 14 };

/* How many ErRimColours go along a tile's side: one for each cell, and one more at each end. */
static inline int er_rim_colours_along(const ErRimSource *source, int pixels)
{
    return (pixels + source->cell_side - 1) / source->cell_side + 2;
}

/* A column or row of pixels lies `way` of a cell on from the middle of the cell `before`. */
typedef struct {
    int before;
    float way;
} ErBetweenCells;

/* Both are counted from the same corner, which lies half a cell or more before the pixel. */
static inline ErBetweenCells er_between_cells(const ErRimSource *source, int pixel)
{
    int halves = 2 * pixel + 1 - source->cell_side, in_cell = 2 * source->cell_side;
    return (ErBetweenCells){halves / in_cell, (float)(halves % in_cell) / (float)in_cell};
}

/* Writes a byte of opacity for each of the tile's pixels, and its colours unless that is NULL. */
ErStatus er_find_rim(const ErRimSource *source, ErRect tile, uint8_t *alphas, ErRimColours *colours);

#endif
