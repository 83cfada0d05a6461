/* Locating the edges of a tile, a batch of nodes at a time. */
#ifndef ER_LOCATE_H
#define ER_LOCATE_H

#include "graph.h"

/* The tile's three colours are planes, with a halo on every side. */
enum {
    ER_LOCATE_STRETCH = 32, /* colours are read in whole stretches, which are whole vectors */
    ER_LOCATE_WIDTH = 7 * ER_LOCATE_STRETCH,
    ER_LOCATE_HEIGHT = 64,
    ER_LOCATE_HALO = 3,
    ER_LOCATE_PITCH =
        ER_LOCATE_WIDTH +
        3 * ER_LOCATE_STRETCH / 2, /* not a power of two, whose rows would share their places in the cache */
    ER_LOCATE_PLANE = ER_LOCATE_PITCH * (ER_LOCATE_HEIGHT + 2 * ER_LOCATE_HALO),
    ER_LOCATE_BATCH = 64
};

typedef struct {
    int count;
    int pixels[ER_LOCATE_BATCH]; /* where each node lies in a plane */
    ErNode *nodes[ER_LOCATE_BATCH];
} ErNodeBatch;

typedef struct {
    /* Sets the nodes' shifts and blurs. */
    void (*locate)(const float *planes, const ErNodeBatch *batch, bool on_cracks);
} ErLocateKernels;

ER_DECLARE_KERNELS(ErLocateKernels, er_locate_kernels);

#endif
