/* Relaxation of arcs by what meets them at each end, after Hanson, Riseman and Glazer. docs/contours.md has the rule.
 */
#ifndef ER_CONTOURS_RELAX_H
#define ER_CONTOURS_RELAX_H

#include "graph.h"
#include "methods/method.h"

/* Costs are in the evidence's units, sixteenths of a log-odds on one crack. */
typedef struct {
    int threshold; /* the log-odds that neither help nor harm an arc, at the default sensitivity */
    int loose_end; /* the cost of a line's stopping in the open */
    int junction;  /* the cost of each arc beyond two at a vertex */
} ErRelaxationRule;

enum { ER_CONTOUR_ITERATIONS = 20 };

/* Sets the arcs' strengths. `history` may be NULL. */
ErStatus er_relax_arcs(const ErContourGraph *graph, const ErRelaxationRule *rule, int iterations, ErJob *job,
                       double share, ErHistory *history);

/* The graph is relaxed at this many thresholds side by side, so that sensitivity only has to choose among them. */
enum { ER_THRESHOLDS = 16 };

/* At each threshold, how much better it is that an arc be present than absent. */
typedef struct {
    int16_t at[ER_THRESHOLDS];
} ErSupport;

/* The memory that relaxation takes for each arc. */
enum { ER_RELAXATION_BYTES = sizeof(ErSupport[5]) + sizeof(int16_t[2]) + 1 };

typedef struct {
    const ErContourGraph *graph;
    const ErRelaxationRule *rule;
    const int16_t *loose_ends; /* the cost of one at each vertex */
    const ErSupport *evidence; /* for each arc */
    const ErSupport *support;  /* for each end of an arc, from the vertex there */
    ErSupport *next_support;
} ErRelaxation;

typedef struct {
    /* Gives whether any support changed. */
    bool (*update)(const ErRelaxation *relaxation, int first_vertex, int end_vertex);
} ErRelaxKernels;

ER_DECLARE_KERNELS(ErRelaxKernels, er_relax_kernels);

#endif
