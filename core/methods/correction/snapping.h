/* Moves a painted stroke sideways onto the edge that it follows, if there is one. */
#ifndef ER_CORRECTION_SNAPPING_H
#define ER_CORRECTION_SNAPPING_H

#include "base/picture.h"
#include "plane.h"

enum { ER_MOST_SNAP = 50 };

typedef struct {
    ErPoint *points; /* two or more, a pixel apart */
    int count;
    float reach;    /* how far it may move: ER_MOST_SNAP at most */
    bool pinned[2]; /* its first and last points stay, as other strokes meet there */
} ErPaintedStroke;

/* Leaves fewer points, further apart. */
ErStatus er_snap_stroke(const ErPicture *picture, const ErLinePlane *plane, ErPaintedStroke *stroke, ErJob *job);

#endif
