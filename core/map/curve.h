/* From a chain of nodes to Bezier anchors: gather, find corners, smooth, fit. */
#ifndef ER_CURVE_H
#define ER_CURVE_H

#include "graph.h"

/* A pin is a junction, which the curve passes through exactly and without a kink. */
typedef enum { ER_PLAIN, ER_PIN, ER_CORNER } ErPointKind;

enum { ER_CURVE_MARGIN = 8 * ER_MOST_BLUR, ER_CURVE_ROOM = ER_MOST_STEPS + 1 + 2 * ER_CURVE_MARGIN };

/* The points 0 to `last`, which in a ring is the first again. There is a margin on either side of them. */
typedef struct {
    ErPoint *points;
    uint8_t *kinds;
    int last, blur;
    bool ring;
} ErPolyline;

/* The first pin after a point, or else the last point. */
static inline int er_polyline_next_pin(const ErPolyline *line, int index)
{
    do
        index++;
    while (index < line->last && line->kinds[index] != ER_PIN);
    return index;
}

/* Fills `margin` points beyond each end: round a ring, or else by reflection through the end. */
void er_polyline_extend(const ErPolyline *line, int margin);
/* Moves an end to where the line would meet a border: the points whose product with `normal` is `level`. */
void er_polyline_end_on(const ErPolyline *line, int index, ErPoint normal, float level);
/* Marks the corners, sharpens them, and straightens the way into each pin. The rest is room to work in. */
void er_polyline_find_corners(ErPolyline *line, ErPoint *steady, float *turns);
/* Smooths a line that has no corners, and keeps its ends and pins. `spare` is room for three more lines. */
void er_polyline_smooth(const ErPolyline *line, ErPoint (*spare)[ER_CURVE_ROOM], float *numbers);
/* Appends the anchors after the line's first point, sets the handle of the one before them, and gives their
 * number. The line is smooth. `distances` is room to work in. */
int er_polyline_fit(const ErPolyline *line, float tolerance, float *distances, ErAnchor *anchors);

/* A detector's edges as chains, in batches that make a task each. */
typedef struct {
    ErGraph graph;
    ErChains chains;
    size_t *batch_starts; /* one more than there are batches */
    int batch_count;
} ErCurves;

/* Takes a chain's anchors, on any thread. The last of a closed chain is its first again. */
typedef ErStatus (*ErTakeCurve)(void *data, int batch, size_t chain, const ErAnchor *anchors, int count);

/* Free the curves even if this fails. */
ErStatus er_curves_find(const ErDetector *detector, ErJob *job, double share, ErCurves *curves);
ErStatus er_curves_fit(const ErCurves *curves, ErJob *job, double share, float tolerance, ErTakeCurve take, void *data);
void er_curves_free(ErCurves *curves);

/* Reorders the strokes, and turns some round, so that each begins near the end of the one before. */
ErStatus er_order_strokes(ErPaths *paths, int width, int height, ErJob *job, double share);

#endif
