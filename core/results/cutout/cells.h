/* A rim's first level: a window of cells, each the mean of a square of pixels. */
#ifndef ER_CELLS_H
#define ER_CELLS_H

#include "matting.h"
#include "rim.h"

enum { ER_THING, ER_GROUND };

typedef struct {
    const ErRimSource *source;
    int left, top; /* the window's first pixel */
    ErMatting matting;
    float covers[ER_WINDOW]; /* the share of each cell that the mask holds */
    float depths[ER_WINDOW]; /* how far it is from the mask's outline */
    bool painted[ER_WINDOW];
    float alphas[ER_WINDOW];
    float sides[2][4][ER_WINDOW]; /* the colours of the thing and the ground near it, and then a weight */
} ErCells;

/* Finds the alphas. Only the source and the first pixel are set before, and the rest is zeros. */
void er_matte_cells(ErCells *cells);
/* Finds the sides' colours from the alphas. */
void er_fill_sides(ErCells *cells);

#endif
