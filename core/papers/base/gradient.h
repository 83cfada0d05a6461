/* Gaussian smoothing, and the colour gradient that Hancock and Kittler's methods and their rivals start from. */
#ifndef ER_GRADIENT_H
#define ER_GRADIENT_H

#include "calibration.h"

enum { ER_MOST_RADIUS = 22, ER_BLUR_LANES = 8, ER_SMOOTH_SPAN = 336, ER_CHANNELS = 3 };

typedef struct {
    int radius;
    float taps[ER_MOST_RADIUS + 1]; /* from the centre out */
} ErGaussian;

ErGaussian er_gaussian(float sigma);

/* Smoothing spreads a step over a band, and the relaxations, which expect thin chains, erase bands. So evidence that
 * is a share h of its crest across the edge is weakened by exp(-sharpening * (1 - h)). */
static inline float er_sharpening(float smoothing)
{
    return 10 * smoothing * smoothing;
}

/* Gives smoothed rows of a picture, from the top down. */
typedef struct {
    float ring[2 * ER_MOST_RADIUS + 1][ER_CHANNELS][ER_SMOOTH_SPAN];
    float raw[ER_CHANNELS][ER_SMOOTH_SPAN + 64];
    const ErPicture *picture;
    const ErGaussian *gaussian;
    int x, y, count, channels, rows_read;
} ErSmoother;

/* `channels` is 1 for luma, or ER_CHANNELS. */
void er_smoother_start(ErSmoother *smoother, const ErPicture *picture, const ErGaussian *gaussian, int x, int y,
                       int count, int channels);
void er_smoother_next(ErSmoother *smoother, float (*rows)[ER_SMOOTH_SPAN]);

typedef enum {
    ER_FIRST_DIFFERENCES,  /* to the pixels on the right and below */
    ER_CORNER_DIFFERENCES, /* over the 2x2 pixels at the lower right corner */
    ER_SOBEL
} ErStencil;

typedef struct {
    ErStencil stencil;
    ErGaussian gaussian;
    float step;        /* its response to a sharp step of 1 */
    float deviation;   /* of one component in noise of 1, as a contrast */
    float correlation; /* of the two components in noise */
} ErGradientFilter;

ErGradientFilter er_gradient_filter(ErStencil stencil, float smoothing);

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
    /* `rows` has 2 * radius + 1 entries; `count` is a multiple of ER_BLUR_LANES. */
    void (*blur)(const ErGaussian *gaussian, const float *const *rows, int count, float *out);
    /* Fills row y from three smoothed rows that start one pixel further left. */
    void (*differentiate)(const ErGradientFilter *filter, int channels, ErSmoothRow *const *rows, int count, int y,
                          ErGradientTile *tile);
} ErGradientKernels;

ER_DECLARE_KERNELS(ErGradientKernels, er_gradient_kernels);

#endif
