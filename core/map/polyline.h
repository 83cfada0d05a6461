/* From a chain of nodes to Bezier anchors: gather, find corners, smooth, fit. */
#ifndef ER_POLYLINE_H
#define ER_POLYLINE_H

#include "base/bezier.h"
#include "base/kernels.h"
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
    bool exact; /* as its nodes are */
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
/* Puts corners at the ends of the straight sides that have none. `turns` has an angle for each point. */
void er_polyline_find_straights(const ErPolyline *line, const float *turns, ErPoint *spare);
/* Smooths a line that has no corners, and keeps its ends and pins. Its points slide along it, and `moved` gets the
 * fractional index at which each one's place now is. `spare` is room for three more lines. */
void er_polyline_smooth(const ErPolyline *line, ErPoint (*spare)[ER_CURVE_ROOM], float *numbers, float *moved);

typedef struct {
    /* Appends the anchors after the line's first point, sets the handle of the one before them, and gives their
     * number. `reached` gets the index of each one's point. The line is smooth. `distances` is room to work in. */
    int (*fit)(const ErPolyline *line, float tolerance, float *distances, ErAnchor *anchors, int *reached);
} ErFitKernels;

ER_DECLARE_KERNELS(ErFitKernels, er_fit_kernels);

typedef struct {
    ErPoint centre;
    float radius;
    float worst, typical; /* distances of the points from it; neither is exact if the worst is over 1 */
} ErCircle;

ErCircle er_fit_circle(const ErPoint *points, int count);
/* As `fit` for a line that follows a circle, and else 0. It may move a ring's first anchor onto that. */
int er_polyline_fit_circle(const ErPolyline *line, float tolerance, ErAnchor *anchors, int *reached);

#endif
