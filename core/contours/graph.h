/* The candidate boundaries: regions, an arc between each two that touch, and the junctions where arcs meet. */
#ifndef ER_CONTOURS_GRAPH_H
#define ER_CONTOURS_GRAPH_H

#include "edge-relax.h"
#include "evidence.h"

#include <math.h>

/* Sums over a region's pixels. */
enum {
    ER_REGION_COLOUR,
    ER_AREA = ER_COLOURS,
    ER_REGION_CONTEXT,
    ER_SLOPE = ER_REGION_CONTEXT + ER_CONTEXT_PLANES,
    ER_SPREAD, /* squared distances of its basins' colours from their mean */
    ER_REGION_SUMS
};

typedef struct {
    float sums[ER_REGION_SUMS];
    int32_t node; /* in the merge tree; ER_WAITS while its tile cannot see all of it */
    float level;  /* the highest odds of any arc that it has swallowed */
} ErRegion;

enum { ER_WAITS = -1 };

/* Sums over an arc's cracks. The first eight point from region a to region b. */
enum {
    ER_NEAR_STEP,
    ER_NORMAL_X = ER_COLOURS,
    ER_FAR_STEP,
    ER_NORMAL_Y = ER_FAR_STEP + ER_COLOURS,
    ER_ARC_CONTEXT, /* in artwork: whether the crack is on a seam of JPEG's blocks */
    ER_LENGTH = ER_ARC_CONTEXT + ER_CONTEXT_PLANES,
    ER_GRADIENT,
    ER_GRADIENT_SQUARED,
    ER_ODDS, /* the log-odds that it is a boundary */
    ER_ARC_SUMS
};

typedef struct {
    float sums[ER_ARC_SUMS];
    int32_t a, b; /* a < b */
} ErArc;

/* Arc 0 is no arc, and all zeros: it fills a junction's unused places. */
typedef struct {
    int32_t arcs[4];
} ErJunction;

/* Sums over the arcs around a region: length, gradient and probability, and one to fill the vector. */
typedef struct {
    float sums[4];
} ErOutline;

ER_INLINE void er_add_four(float *sums, const float *values)
{
#pragma omp simd
    for (int k = 0; k < 4; k++)
        sums[k] += values[k];
}

/* What an arc's neighbours see of it, and the most probable continuation at its worst and best end. */
typedef struct {
    float probability, weak_end, strong_end;
    int32_t successor;
} ErArcState;

typedef struct {
    int32_t into;
    float odds;
} ErJoin;

typedef struct {
    int region_count, arc_count, junction_count;
    ErRegion *regions;
    ErArc *arcs;
    ErJunction *junctions;

    /* Working space, for each region and each arc. */
    ErOutline *outlines;
    ErJoin *joins;
    int32_t *successors; /* after a joining, each former region's number */
    ErArcState *states;
    uint64_t *keys; /* each arc's two regions */
    int32_t *slots; /* finds an arc from its key */
    int slot_bits;
} ErRegionGraph;

/* A graph lives in one block of memory, with room for this many of each. */
size_t er_graph_size(size_t regions, size_t arcs, size_t junctions);
ErRegionGraph er_graph_in(void *block, size_t regions, size_t arcs, size_t junctions);

/* Empties the list of arcs, and readies the slots for as many as `expected`. */
void er_graph_clear_arcs(ErRegionGraph *graph, int expected);

/* Part of an arc, from one region to another. */
typedef struct {
    int32_t from, to;
    const float *sums;
    int32_t arc; /* the answer */
} ErArcPart;

enum { ER_MOST_PARTS = 256 };

ER_INLINE float er_arc_odds(const ErArc *arc)
{
    return arc->sums[ER_ODDS] / arc->sums[ER_LENGTH];
}

/* A sigmoid with long tails, so that sure arcs keep their order. */
ER_INLINE float er_probability_of(float odds)
{
    return 0.5f + 0.5f * odds / (fabsf(odds) + 1.5f);
}

/* The odds that an arc has from its own cracks alone. */
ER_INLINE float er_evidence_odds(const ErEvidence *evidence, const float *sums)
{
    if (evidence->photograph)
        return sums[ER_ARC_CONTEXT] / sums[ER_LENGTH] + 1.2f;
    return 3 * er_rough_log2(sums[ER_GRADIENT] / sums[ER_LENGTH] / (3 * evidence->unit + 0.5f / 255) + 0.1f);
}

/* A tree of regions: each node hangs on the one that swallowed it. */
typedef struct {
    int32_t parent; /* -1 at a root */
    float area;     /* when it was swallowed; a parent's is larger, or equal with a lower number */
    float level;    /* the odds at which that happened */
} ErTreeNode;

typedef struct {
    float odds;       /* a region joins a larger one across its weakest arc below these odds, */
    float area;       /* or across any arc if it is smaller than this */
    ErTreeNode *tree; /* may be NULL */
} ErJoining;

typedef struct {
    /* Fills the outlines and the states from the arcs' present odds. */
    void (*share_support)(ErRegionGraph *graph);
    /* Gives new odds to some arcs, from the support. */
    void (*judge)(ErRegionGraph *graph, const ErEvidence *evidence, const ErArcModel *model, int first, int count);
    /* The cues that it judges them by: a row of ER_ARC_BATCH, the most that it takes, for each cue. */
    void (*describe)(const ErRegionGraph *graph, const ErEvidence *evidence, int first, int count, float *cues);
} ErJudgeKernels;

typedef struct {
    /* Returns whether any did. */
    bool (*join_regions)(ErRegionGraph *graph, ErJoining rule);
    /* Adds each part to the arc between its regions, which is made if need be. */
    void (*add_to_arcs)(ErRegionGraph *graph, ErArcPart *parts, int count);
} ErJoinKernels;

ER_DECLARE_KERNELS(ErJudgeKernels, er_judge_kernels);
ER_DECLARE_KERNELS(ErJoinKernels, er_join_kernels);

enum { ER_ARC_BATCH = 64 };

#endif
