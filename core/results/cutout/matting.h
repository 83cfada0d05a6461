/* Closed-form matting (Levin, Lischinski and Weiss, 2008) in a small square window: the opacity that, in every 3 by 3
 * pixels, is most nearly a linear function of their colours. */
#ifndef ER_MATTING_H
#define ER_MATTING_H

#include "base/job.h"
#include "base/kernels.h"

enum { ER_WINDOW_SIDE = 64, ER_WINDOW = ER_WINDOW_SIDE * ER_WINDOW_SIDE, ER_WINDOW_MARGIN = 3 * ER_WINDOW_SIDE };

/* Each pixel is tied to those within two steps, and keeps the ties to the twelve of them that come after it. */
enum { ER_TIES = 12 };

/* The window's rows, between margins that stay 0, so that no loop has a case for the border. */
typedef struct {
    float room[ER_WINDOW + 2 * ER_WINDOW_MARGIN + 16];
} ErPlane;

static inline float *er_plane(ErPlane *plane)
{
    return plane->room + ER_WINDOW_MARGIN;
}

/* It starts as zeros. */
typedef struct {
    ErPlane colours[3];
    ErPlane alpha;       /* comes with a first guess */
    ErPlane unknown;     /* 1 where alpha is to be found, and 0 where it stays */
    ErPlane prior, pull; /* what alpha is thought to be, and how firmly */

    ErPlane ties[ER_TIES], diagonal, residual, direction, product;
} ErMatting;

/* Moves an opacity away from a half, as far as 0 or 1. */
ER_INLINE float er_stretch_alpha(float alpha, float gain)
{
    alpha = (alpha - 0.5f) * gain + 0.5f;
    return ER_CLAMP(alpha, 0, 1);
}

typedef struct {
    /* Improves alpha by steps of conjugate gradients. Texture leaves a haze on both sides of a rim, so a third as many
     * steps more then pull what is nearly clear or solid all the way, this firmly. */
    void (*matte)(ErMatting *matting, int steps, float firmness);
} ErMattingKernels;

ER_DECLARE_KERNELS(ErMattingKernels, er_matting_kernels);

#endif
