/* Where each corner of the overview's contours is drawn at full size: in its own place, or on print that is near. */
#ifndef ER_CONTOURS_STOPS_H
#define ER_CONTOURS_STOPS_H

#include "evidence.h"
#include "graph.h"

typedef struct {
    ErCorner corner;
    bool on_print, at_loose_end;
} ErStop;

/* `points` are the corners' own places, and `strengths` holds the print. Arcs that never show get no stops. */
ErStatus er_find_stops(const ErContourGraph *graph, const ErPoint *points, const ErEvidence *evidence,
                       const ErCracks *strengths, ErJob *job, double share, ErStop *stops);

#endif
