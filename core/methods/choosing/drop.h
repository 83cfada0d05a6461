/* Leaving the dropped things out of the results that show edges. */
#ifndef ER_DROP_H
#define ER_DROP_H

#include "map/cut.h"
#include "mask.h"

/* In pixels: how far an edge may lie from the mask's outline and still be the same. */
int er_outline_reach(const ErMask *mask);

typedef enum { ER_LIES_OUTSIDE, ER_LIES_INSIDE, ER_ON_OUTLINE } ErLie;

ErLie er_arc_lie(const ErMask *mask, const ErArcs *arcs, const ErCurves *curves, uint32_t arc);

/* In these three, a NULL mask drops nothing. */

/* Hides the arcs outside the mask. */
ErStatus er_drop_arcs(const ErMask *mask, const ErCurves *curves, ErJob *job, ErCut *cut);
/* Whether the edges in an area are all kept or all dropped. */
ErSides er_sides_near(const ErMask *mask, ErRect area);
/* Clears the probabilities of part of a row, where they are not in the mask or on its outline. */
void er_drop_levels(const ErMask *mask, int x, int y, int count, uint16_t *levels);

#endif
