/* The map's curves: one run of Bezier segments for each chain of arcs, of which each arc is a stretch. */
#ifndef ER_CURVES_H
#define ER_CURVES_H

#include "arcs.h"
#include "base/bezier.h"

/* It has one more anchor than segments; in a ring, the last is the first again. */
typedef struct {
    const ErAnchor *anchors;
    int segments;
} ErCurve;

/* Positions along a curve: the segments before them, and the parameter in the next. In a ring they may run on into a
 * second lap. */
typedef struct {
    float ends[2];
} ErStretch;

typedef struct {
    float tolerance;
    ErCurve *of_chain;
    ErStretch *of_arc;
    ErPoint *vertices;
    ErAnchor **blocks; /* the anchors of each batch of chains */
    int block_count;
} ErCurves;

/* Clear the curves even if this fails. */
ErStatus er_fit_curves(const ErArcs *arcs, float tolerance, ErJob *job, double share, ErCurves *curves);
void er_clear_curves(ErCurves *curves);

/* The same fitting, for a line of one's own: up to ER_MOST_STEPS + 1 points about 1 apart. It goes back through free().
 */
typedef struct ErFitter ErFitter;

typedef struct {
    ErPoint *points;
    uint8_t *pinned; /* 1 where the curve must pass through the point, or else 0 */
    float *values;   /* room for a number of the caller's with each point */
} ErFitterInput;

typedef struct {
    const ErAnchor *anchors;
    int segments;
    int start; /* the point at which a ring's curve begins */
} ErFitted;

ErFitter *er_fitter_new(void);
ErFitterInput er_fitter_input(ErFitter *fitter);
/* `blur` is the number of points over which a corner is rounded. */
ErFitted er_fit_points(ErFitter *fitter, int last, bool ring, int blur, float tolerance);

#endif
