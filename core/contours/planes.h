/* Pictures of several planes, and the working picture that `contours` analyses. */
#ifndef ER_CONTOURS_PLANES_H
#define ER_CONTOURS_PLANES_H

#include "picture.h"

/* Values are kept in 16 bits, as filling new memory costs more than converting them.
 * The planes' rows alternate, so that a tile of all of them lies close together. */
typedef struct {
    int width, height, count;
    float step; /* between two stored values */
    ErCpu cpu;
    int16_t *values;
} ErPlanes;

/* Colours and texture lie within 2 of 0. An 8-bit level is 64 steps, so the means of four are exact. */
#define ER_COLOUR_STEP (1.0f / (255 * 64))

/* Allocates the values of planes whose other members are set. */
ErStatus er_planes_allocate(ErPlanes *planes);
void er_planes_write(const ErPlanes *planes, int plane, int x, int y, int count, const float *values);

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

typedef struct {
    void (*pack)(const float *values, float step, int count, int16_t *out);
    void (*unpack)(const int16_t *values, float step, int count, float *out);
    void (*add_row)(const float *row, int count, float *sums);
    /* Adds up each run of `scale` values, times `weight`, into `count` outputs. */
    void (*sum_runs)(const float *row, int scale, float weight, int count, float *out);
} ErPlanesKernels;

ER_DECLARE_KERNELS(ErPlanesKernels, er_planes_kernels);

#endif
