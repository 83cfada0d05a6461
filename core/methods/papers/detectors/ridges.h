/* The detectors that Hancock and Kittler compare with. Each keeps some pixels of the gradient, then labels them. */
#ifndef ER_RIDGES_H
#define ER_RIDGES_H

#include "methods/papers/base/gradient.h"
#include "methods/papers/base/thinning.h"

/* The strength of a contrast of 1. */
enum { ER_FULL_STRENGTH = 1 << 14 };

/* An offset holds a direction in its top two bits, and in the rest a distance in 128ths of a pixel. */
enum { ER_TO_RIGHT = 0, ER_TO_LEFT = 64, ER_DOWN = 128, ER_UP = 192, ER_DISTANCE_BITS = 63 };

typedef struct {
    int width, height;
    uint16_t *strengths; /* 0 where the pixel was not kept */
    uint8_t *offsets;    /* of the maximum from the pixel's centre; only Spacek's method has them */
    float noise;         /* the deviation of a component of the gradient, as a contrast */
    float faintest;
    bool centred;       /* see er_is_centred() */
    float corner_scale; /* from the sum of the gradients at a pixel's corners to a contrast */
} ErRidges;

/* Each takes an ErRidges. */
typedef struct {
    ErUseGradient maxima, canny, spacek, bands;
    void (*classify)(const uint16_t *strengths, int count, uint16_t low, uint16_t high, uint8_t *marks);
} ErRidgeKernels;

ER_DECLARE_KERNELS(ErRidgeKernels, er_ridge_kernels);

/* Marks as edges the strengths above `high`, and those above `low` that are 8-connected to them. */
ErStatus er_link(const ErRidges *ridges, uint16_t low, uint16_t high, ErJob *job, double share, uint8_t *marks);

#endif
