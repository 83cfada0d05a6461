/* The kernel of thinning. */
#ifndef ER_THIN_H
#define ER_THIN_H

#include "bitmap.h"
#include "kernels.h"

/* One pass, from one bitmap's words to another's. */
typedef struct {
    const uint64_t *from, *kept;
    uint64_t *to;
    int steps[ER_DIRECTIONS]; /* to the neighbours; every other pass turns them about */
} ErPeeling;

typedef struct {
    /* Peels those of `count` words, 64 at most, that have a bit in `unsettled`. Gives a bit for each that changed. */
    uint64_t (*peel)(const ErPeeling *peeling, int first, int count, uint64_t unsettled);
} ErThinKernels;

ER_DECLARE_KERNELS(ErThinKernels, er_thin_kernels);

#endif
