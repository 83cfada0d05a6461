/* The colour gradient that Hancock and Kittler's methods and their rivals start from. */
#ifndef ER_GRADIENT_H
#define ER_GRADIENT_H

#include "calibration.h"
#include "stencils.h"

enum {
    ER_GRADIENT_RIM = 4,
    ER_GRADIENT_COLUMNS = 288,
    ER_GRADIENT_WIDTH = ER_GRADIENT_COLUMNS - 2 * ER_GRADIENT_RIM - 8,
    ER_GRADIENT_HEIGHT = 128,
    ER_GRADIENT_ROWS = ER_GRADIENT_HEIGHT + 2 * ER_GRADIENT_RIM
};

typedef float ErGradientPlane[ER_GRADIENT_ROWS][ER_GRADIENT_COLUMNS];

/* A tile and its rim. Each pixel has the gradient of its steepest channel, as the contrast of a sharp step. */
typedef struct {
    ErGradientPlane x, y, size;
    ErGradientPlane spare; /* for the consumer */
    ErRect area;
} ErGradientTile;

/* Whether the edge falls to the right so steeply that a pixel's lower neighbour is also on its left side. */
ER_INLINE bool er_falls_steeply(float x, float y)
{
    return x * y < -0.3f * y * y;
}

typedef void (*ErUseGradient)(const void *data, ErGradientTile *tile);

ErStatus er_scan_gradient(const ErPicture *picture, const ErGradientFilter *filter, ErJob *job, ErUseGradient use,
                          const void *data);

typedef float ErSmoothRow[ER_CHANNELS][ER_SMOOTH_SPAN];

typedef struct {
    /* Fills row y from the smoothed rows that the stencil reaches, which start as much further left. */
    void (*differentiate)(const ErGradientFilter *filter, int channels, ErSmoothRow *const *rows, int count, int y,
                          ErGradientTile *tile);
} ErGradientKernels;

ER_DECLARE_KERNELS(ErGradientKernels, er_gradient_kernels);

#endif
