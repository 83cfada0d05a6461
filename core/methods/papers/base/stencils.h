/* The ways to take a gradient, and how each responds to a step and to noise. */
#ifndef ER_STENCILS_H
#define ER_STENCILS_H

#include "base/arithmetic.h"
#include "base/blur.h"
#include "base/noise.h"
#include "methods/method.h"

/* In the order of the choices of `gradient` that follow "auto". */
typedef enum {
    ER_FIRST_DIFFERENCES,  /* to the pixels on the right and below */
    ER_CORNER_DIFFERENCES, /* over the 2x2 pixels at the lower right corner */
    ER_SOBEL,
    ER_FACET_FIT, /* the slope of the cubic that fits 5x5 pixels best */
    ER_STEP_FIT,  /* the height of the soft step that fits them best */
    ER_STENCILS
} ErStencil;

static inline ErStencil er_chosen_stencil(const ErStages *stages, ErStencil own)
{
    ErStencil stencil = stages->options->gradient ? (ErStencil)(stages->options->gradient - 1) : own;
    er_note_chosen(stages, "gradient", stencil + 1);
    return stencil;
}

/* Whether the gradient lies at the pixel's centre, and not half a pixel further on. */
static inline bool er_is_centred(ErStencil stencil)
{
    return stencil >= ER_SOBEL;
}

/* Smoothing spreads a step over a band, and the relaxations, which expect thin chains, erase bands. So evidence that
 * is a share h of its crest across the edge is weakened by exp(-sharpening * (1 - h)). */
static inline float er_sharpening(float smoothing)
{
    return 10 * smoothing * smoothing;
}

enum { ER_MOST_REACH = 2 };

/* How many pixels it reads to each side. */
static inline int er_reach(ErStencil stencil)
{
    return stencil >= ER_FACET_FIT ? ER_MOST_REACH : 1;
}

typedef struct {
    ErStencil stencil;
    ErGaussian gaussian;
    float steepness;   /* of the step that ER_STEP_FIT looks for; see er_step_profile() */
    float spread;      /* the smoothing that would widen an edge as much as the Gaussian and the stencil together */
    float step;        /* its response to a sharp step of 1 */
    float deviation;   /* of one component in noise of 1, as a contrast */
    float correlation; /* of the two components in noise */
} ErGradientFilter;

ErGradientFilter er_gradient_filter(ErStencil stencil, float smoothing);
/* The same for the sum of the gradients at a pixel's four corners. Centred ones are averaged to get those. */
ErGradientFilter er_corner_sum_filter(ErStencil stencil, float smoothing);

/* tanh(steepness * distance) */
ER_INLINE float er_step_profile(float steepness, float distance)
{
    float decay = er_decay(2 * steepness * fabsf(distance));
    return copysignf((1 - decay) / (1 + decay), distance);
}

#endif
