/* The drawings of what is chosen: a selection with a soft rim, and a cut-out. */
#ifndef ER_CUTOUT_H
#define ER_CUTOUT_H

#include "results/draw.h"

/* Gives the drawing its matte, from the green and red paint and the regions that hold the points. */
ErStatus er_draw_matte(ErDrawing *drawing, const ErPoint *points, size_t point_count, ErJob *job);

/* Makes one more region of all that hints drop, in a drawing of regions. It is white, or clear. */
ErStatus er_drop_regions(ErDrawing *drawing, ErJob *job);

/* One channel is the matte, three the cut-out on white paper, and four the cut-out. */
ErStatus er_read_matte(const ErDrawing *drawing, const ErReading *reading, ErDepth depth);

#endif
