/* A round pen, and how much of each pixel it has covered. */
#ifndef ER_PEN_H
#define ER_PEN_H

#include "base/kernels.h"
#include "base/point.h"

#include <stdatomic.h>

/* A word holds eight pixels of a row, and a cache line the words of eight rows, so a curve touches few of them
 * whichever way it runs. All threads draw at once: each pixel keeps the most that it is given, in any order. */
enum { ER_COVER_SIDE = 8 };

typedef struct {
    int width, height, blocks_across;
    _Atomic uint64_t *words;
} ErCoverage;

static inline _Atomic uint64_t *er_cover_word(const ErCoverage *coverage, unsigned x, unsigned y)
{
    size_t block = (size_t)(y / ER_COVER_SIDE) * coverage->blocks_across + x / ER_COVER_SIDE;
    return &coverage->words[block * ER_COVER_SIDE + y % ER_COVER_SIDE];
}

typedef struct {
    ErCoverage coverage;
    float reach;   /* from the line to where its cover ends */
    float opacity; /* of 255; a line narrower than a pixel is drawn fainter */
} ErPen;

typedef struct {
    void (*draw)(const ErPen *pen, const ErAnchor *anchors, int count);
} ErPenKernels;

ER_DECLARE_KERNELS(ErPenKernels, er_pen_kernels);

#endif
