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

/* Makes the graph of the basins inside a tile, in a block of er_tile_graph_size() bytes. */
ErRegionGraph er_find_basins(const ErEvidence *evidence, ErRect tile, ErBasins *basins, void *block);
size_t er_tile_graph_size(void);

typedef struct {
    void (*measure)(const ErEvidence *evidence, ErRect tile, ErBasins *basins);
} ErSlopeKernels;

typedef struct {
    /* Labels the pixels, and returns the number of basins. */
    int (*flood)(const ErEvidence *evidence, int width, int height, ErBasins *basins);
} ErFloodKernels;

typedef struct {
    void (*connect)(const ErEvidence *evidence, int width, int height, const ErBasins *basins, ErRegionGraph *graph);
    /* The sums of the crack to the right of a pixel, or below it. */
    void (*crack)(const ErEvidence *evidence, const ErBasins *basins, int x, int y, bool below, float *sums);
} ErConnectKernels;

ER_DECLARE_KERNELS(ErSlopeKernels, er_slope_kernels);
ER_DECLARE_KERNELS(ErFloodKernels, er_flood_kernels);
ER_DECLARE_KERNELS(ErConnectKernels, er_connect_kernels);

#endif
