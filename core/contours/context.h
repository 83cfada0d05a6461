/* The context of a photograph's edges: how colour and texture change around each place, from coarse to fine.
 * Every cue is the same when the picture is turned, mirrored or inverted. */
#ifndef ER_CONTOURS_CONTEXT_H
#define ER_CONTOURS_CONTEXT_H

#include "model.h"
#include "planes.h"

/* The planes of each level of the pyramid: the three colours, then texture. */
enum { ER_BUSY = ER_COLOURS, ER_GRAIN, ER_ACROSS, ER_DIAGONAL, ER_PYRAMID_PLANES };

/* Level 0 has half the working picture's resolution. The caller frees the levels, on failure too. */
ErStatus er_build_pyramid(const ErWorking *working, ErJob *job, double share, ErPlanes levels[ER_CONTEXT_LEVELS]);

/* Gives ER_CONTEXT_PLANES planes at level 0. The first is the log-odds of a boundary nearby. */
ErStatus er_find_context(const ErWorking *working, ErJob *job, double share, ErPlanes *context);

/* Reads planes at twice their resolution, interpolated. The area is at most ER_DOUBLED_WIDTH wide. */
enum { ER_DOUBLED_WIDTH = 320 };
void er_planes_read_doubled(const ErPlanes *planes, ErRect area, float *out, int stride, int plane_stride);

/* The first three work on `count` places of planes whose rows are `stride` apart, and read one place to each side. */
typedef struct {
    void (*texture)(float *pyramid, int count, int stride, int plane_stride);
    void (*cues)(const float *pyramid, int count, int stride, int plane_stride, ErSamples out);
    /* Gives each plane, then each blurred, then the slope of each. */
    void (*surroundings)(ErSamples in, int count, int stride, ErSamples out);
    void (*halve)(const float *upper, const float *lower, int count, float *out);
    /* Gives the 2 * count values between count + 1, a quarter of the way from the near row to the far one. */
    void (*double_row)(const float *near, const float *far, int count, float *out);
} ErContextKernels;

ER_DECLARE_KERNELS(ErContextKernels, er_context_kernels);

#endif
