/* Agglomerative clustering of the regions between a graph's arcs. Borders are rated anew as regions grow, so this finds
 * the strengths; the map's merge tree only orders strengths that are settled. */
#ifndef ER_CONTOURS_CLOSING_H
#define ER_CONTOURS_CLOSING_H

#include "base/picture.h"
#include "graph.h"

typedef struct {
    bool sealed;        /* the weak parts of a border that is strong on the whole rise */
    bool only_outlines; /* the arcs above any strength are left with no loose end */
    double least_area;  /* a region of fewer of the graph's pixels loses its weakest border */
} ErClosingRule;

/* Changes the arcs' strengths. */
ErStatus er_close_regions(const ErContourGraph *graph, const ErPicture *picture, ErClosingRule rule, ErJob *job,
                          double share);

#endif
