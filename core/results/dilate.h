/* Dilation of a bitmap by a disc, for only the rows that are asked for. */
#ifndef ER_DILATE_H
#define ER_DILATE_H

#include "base/bitmap.h"
#include "base/kernels.h"

enum { ER_LARGEST_RADIUS = 1024, ER_MOST_DILATED_ROWS = 64, ER_LONGEST_DILATION = 8192 };

typedef struct {
    const ErGrid *grid;
    const ErBitmap *bitmap;
    bool inverted; /* what grows is the clear pixels, and the frame round the picture */
    int radius;
    /* The area may go beyond the picture. Its width, and the way from its first row to its last, are at most
     * ER_LONGEST_DILATION. */
    int x, width;
    int rows[ER_MOST_DILATED_ROWS], row_count; /* they never fall */
    /* Takes each run that the disc does not reach, with the index of its row. */
    void (*take_gap)(void *data, int row, int x, int end);
    void *data;
} ErDilation;

typedef struct {
    ErStatus (*dilate)(const ErDilation *dilation);
} ErDilateKernels;

ER_DECLARE_KERNELS(ErDilateKernels, er_dilate_kernels);

#endif
