/* The first candidates: the watershed lines of a tile's gradient, which are closed from the start. */
#ifndef ER_CONTOURS_BASINS_H
#define ER_CONTOURS_BASINS_H

#include "graph.h"

enum {
    ER_TILE = 256, /* a pixel's place in it fits 16 bits */
    ER_TILE_PIXELS = ER_TILE * ER_TILE,
    ER_MOST_BASINS = ER_TILE_PIXELS / 2, /* a basin has two pixels or more */

    ER_GUIDE_RADIUS = 4,
    ER_REACH = 3, /* of the far step across a crack */
    ER_MARGIN = ER_REACH + ER_MOST_SMOOTHING_RADIUS,
    ER_PADDED = ER_TILE + 2 * ER_MARGIN,
};

/* Rows and columns start ER_MARGIN before the tile, where an array is ER_PADDED on a side. */
typedef struct {
    float colours[ER_PADDED][ER_COLOURS][ER_PADDED];
    float pixels[ER_PADDED][ER_PADDED][4]; /* the colours, unsmoothed, and a 1 that counts area */
    float context[ER_TILE][ER_TILE][ER_CONTEXT_PLANES];
    float right[ER_TILE][ER_TILE], below[ER_TILE][ER_TILE]; /* the gradient at each crack */
    float lowest[ER_TILE][ER_TILE];
    float unrest[ER_TILE + 2 * ER_GUIDE_RADIUS][ER_TILE];
    float guide[ER_TILE][ER_TILE]; /* smooth, and high near likely boundaries */
    uint16_t parents[ER_TILE_PIXELS], labels[ER_TILE_PIXELS];
} ErBasins;

/* Connected regions in a plane have fewer than three arcs and two junctions for each. */
static inline size_t er_tile_graph_size(void)
{
    return er_graph_size(ER_MOST_BASINS, 3 * ER_MOST_BASINS + 1, 2 * ER_MOST_BASINS);
}

static inline ErGraph er_tile_graph_in(void *block, int basin_count)
{
    ErGraph graph = er_graph_in(block, basin_count, 3 * basin_count + 1, 2 * basin_count);
    graph.region_count = basin_count;
    return graph;
}

typedef struct {
    void (*measure)(const ErEvidence *evidence, ErRect tile, ErBasins *basins);
    /* Labels the pixels, and returns the number of basins. */
    int (*flood)(const ErEvidence *evidence, int width, int height, ErBasins *basins);
    /* Makes the graph of the basins inside the tile. */
    void (*connect)(const ErEvidence *evidence, int width, int height, const ErBasins *basins, ErGraph *graph);
    /* The sums of the crack to the right of a pixel, or below it. */
    void (*crack)(const ErEvidence *evidence, const ErBasins *basins, int x, int y, bool below, float *sums);
} ErBasinKernels;

ER_DECLARE_KERNELS(ErBasinKernels, er_basin_kernels);

#endif
