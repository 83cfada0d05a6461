/* Pictures of float planes, and the working picture that `contours` analyses. */
#ifndef ER_CONTOURS_PLANES_H
#define ER_CONTOURS_PLANES_H

#include "picture.h"

/* The planes' rows alternate, so that a tile of all of them lies close together. */
typedef struct {
    int width, height, count;
    float *values;
} ErPlanes;

ErStatus er_planes_new(int width, int height, int count, ErPlanes *planes);

static inline float *er_planes_row(const ErPlanes *planes, int plane, int y)
{
    return planes->values + ((size_t)y * planes->count + plane) * planes->width;
}

/* These readers fill `out` with one plane after another, `plane_stride` floats apart, their rows `stride` apart.
 * Outside the picture, its border repeats. */
void er_planes_read(const ErPlanes *planes, ErRect area, float *out, int stride, int plane_stride);

/* Luma, blue and red, with each pixel the mean of `scale` by `scale` of the picture's. */
typedef struct {
    const ErPicture *picture;
    int scale, width, height;
    ErPlanes reduced; /* empty at scale 1, where the picture itself is read */
} ErWorking;

enum { ER_COLOURS = 3 };

ErStatus er_working_open(const ErPicture *picture, int scale, ErJob *job, double share, ErWorking *working);
void er_working_read(const ErWorking *working, ErRect area, float *out, int stride, int plane_stride);

/* Adds up each run of `scale` values, times `weight`, into `count` outputs. */
typedef struct {
    void (*add_row)(const float *row, int count, float *sums);
    void (*sum_runs)(const float *row, int scale, float weight, int count, float *out);
} ErPlanesKernels;

ER_DECLARE_KERNELS(ErPlanesKernels, er_planes_kernels);

#endif
