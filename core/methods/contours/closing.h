/* The regions between a graph's arcs, joined across their weakest borders first. */
#ifndef ER_CONTOURS_CLOSING_H
#define ER_CONTOURS_CLOSING_H

#include "base/picture.h"
#include "graph.h"

typedef enum {
    ER_DROP_SMALL_REGIONS, /* each loses its weakest border, and nothing else changes */
    ER_SEAL_OUTLINES,      /* the weak parts of a border that is strong on the whole rise */
    ER_KEEP_ONLY_OUTLINES  /* the arcs above any strength are left with no loose end */
} ErClosing;

/* A region of fewer than `least_area` pixels is small, and has no outline. */
ErStatus er_join_regions(const ErContourGraph *graph, const ErPicture *picture, ErClosing closing, double least_area,
                         ErJob *job, double share);

#endif
