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

enum { ER_MOST_SMOOTH_BYTES = 12 << 20 };

/* The chains as smooth lines with their corners, from which curves of any tolerance are soon fitted. All is NULL if
 * they would take more than those bytes, and then each fitting smooths them anew. */
typedef struct {
    struct ErKeptLine *of_chain;
    ErPoint *points;
    uint8_t *kinds;
    struct ErPass *passes;
} ErSmoothLines;

/* Clear the lines and the curves even if these fail. */
ErStatus er_smooth_lines(const ErArcs *arcs, ErJob *job, double share, ErSmoothLines *lines);
ErStatus er_fit_curves(const ErArcs *arcs, const ErSmoothLines *lines, float tolerance, ErJob *job, double share,
                       ErCurves *curves);
void er_clear_smooth_lines(ErSmoothLines *lines);
void er_clear_curves(ErCurves *curves);

/* A share of the way along an arc's curve, below 1. `heading`, unless it is NULL, gets the way on as a unit vector. */
ErPoint er_point_on_arc(const ErArcs *arcs, const ErCurves *curves, uint32_t arc, float share, ErPoint *heading);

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

ErFitter *er_fitter_new(ErCpu cpu);
ErFitterInput er_fitter_input(ErFitter *fitter);
/* `blur` is the number of points over which a corner is rounded. */
ErFitted er_fit_points(ErFitter *fitter, int last, bool ring, int blur, float tolerance);

#endif
