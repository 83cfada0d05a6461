/* Black paint as lines. It is thinned to strokes. Each snaps to any edge nearby, and joins the lines at its ends. */
#ifndef ER_CORRECTION_BLACK_H
#define ER_CORRECTION_BLACK_H

#include "correction.h"

/* A stroke reads and changes nothing that is further than this from its paint. The reaches in black.c and
 * joining.c add up to less. */
enum { ER_STROKE_INFLUENCE = 2 * ER_HINT_TILE };

/* Draws all the black paint in some tiles, which include those within its influence. */
ErStatus er_draw_black(const ErPicture *picture, const ErLinePlane *plane, ErTileList tiles, ErJob *job);

#endif
