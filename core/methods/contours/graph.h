/* The candidates as a graph, on which relaxation decides their strengths. A contour runs from one end or junction to
 * the next, and is cut into short arcs, so that a line can stop wherever its evidence does.
 *
 * It covers an overview or a tile, and lasts until it is drawn into the cracks. Hints then edit those, and the map
 * links what is left at the picture's own size. */
#ifndef ER_CONTOURS_GRAPH_H
#define ER_CONTOURS_GRAPH_H

#include "candidates.h"

/* Arc a has the ends 2a and 2a + 1. */
typedef struct {
    ErCorner corner;
    int32_t ends[ER_HEADINGS];
    uint8_t degree;
    bool on_border;
} ErVertex;

typedef struct {
    int32_t first;       /* in the graph's corners; it has one more of them than cracks */
    int32_t vertices[2]; /* at its first and last corners */
    uint8_t cracks;
    uint8_t odds;     /* the mean of its evidence */
    uint8_t strength; /* what relaxation made of that */
} ErContourArc;

/* Its arcs follow each other, and share the corners where they meet. */
typedef struct {
    int32_t first_arc, last_arc;
} ErContour;

typedef struct {
    int width, height; /* of the evidence, which covers the whole picture */
    ErRect area;       /* the part of it that the graph covers */
    ErCorner *corners;
    ErVertex *vertices;
    ErContourArc *arcs;
    ErContour *contours;
    int corner_count, vertex_count, arc_count, contour_count;
} ErContourGraph;

typedef struct {
    int longest;   /* in cracks; 15 at most */
    int off_crest; /* the log-odds lost by an arc that only crosses the slopes of other lines, and borrows their
                      evidence */
} ErArcRule;

/* The most that a graph of the candidates can have. */
typedef struct {
    int64_t corners, vertices, arcs, contours;
} ErGraphSize;

ErGraphSize er_graph_size(const ErCandidates *candidates, ErArcRule rule);
uint64_t er_graph_bytes(ErGraphSize size);

/* Uses the candidates up. Clear the graph even if this fails. */
ErStatus er_link_contours(const ErCandidates *candidates, const ErCracks *odds, ErArcRule rule, ErJob *job,
                          double share, ErContourGraph *graph);
void er_contour_graph_clear(ErContourGraph *graph);

/* Gives each crack of the graph inside `part` its arc's strength, if that is at least `faintest`. */
ErStatus er_paint_arcs(const ErContourGraph *graph, ErRect part, int faintest, ErJob *job, const ErCracks *strengths);

#endif
