/* A Gaussian blur of the picture, row by row. */
#ifndef ER_BLUR_H
#define ER_BLUR_H

#include "picture.h"

enum { ER_MOST_RADIUS = 22, ER_BLUR_LANES = 8, ER_SMOOTH_SPAN = 336, ER_CHANNELS = 3 };

typedef struct {
    int radius;
    float taps[ER_MOST_RADIUS + 1]; /* from the centre out */
} ErGaussian;

ErGaussian er_gaussian(float sigma);

/* Zero beyond the radius. */
static inline float er_tap(const ErGaussian *gaussian, int place)
{
    int distance = place < 0 ? -place : place;
    return distance <= gaussian->radius ? gaussian->taps[distance] : 0;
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

typedef struct {
    /* `rows` has 2 * radius + 1 entries; `count` is a multiple of ER_BLUR_LANES. */
    void (*blur)(const ErGaussian *gaussian, const float *const *rows, int count, float *out);
} ErBlurKernels;

ER_DECLARE_KERNELS(ErBlurKernels, er_blur_kernels);

#endif
