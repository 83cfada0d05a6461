/* Leaving the dropped things out of the results that show edges and regions. A NULL mask drops nothing. */
#ifndef ER_DROP_H
#define ER_DROP_H

#include "map/cut.h"
#include "mask.h"

/* Hides the arcs outside the mask, and shows those along its outline, however faint they are. */
ErStatus er_drop_arcs(const ErMask *mask, const ErCurves *curves, ErJob *job, ErCut *cut);
/* Clears the probabilities of part of a row, where they are not in the mask or on its outline. */
void er_drop_levels(const ErMask *mask, int x, int y, int count, uint16_t *levels);
/* Makes an area of a reduced picture white, or clear if it has four channels, where it is not in the mask. */
void er_drop_pixels(const ErMask *mask, double zoom, ErRect area, int channels, uint8_t *out, size_t stride);

#endif
