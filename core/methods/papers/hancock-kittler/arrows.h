/* The evidence for Hancock and Kittler's five labels. The signs of a pixel's contrasts leave it two of the four
 * arrows, so an ErField holds them. */
#ifndef ER_ARROWS_H
#define ER_ARROWS_H

#include "labellings.h"
#include "methods/papers/base/gradient.h"

/* How a rule wants its evidence, P(none) = exp(-e). */
typedef struct {
    float balance; /* the e of an upright step at the threshold */
    /* Across a strong edge P(none) would round to zero in several pixels, and hide which is the crest.
     * So e is scaled down where it, or a neighbour's across the edge, passes this. */
    float largest;
    /* The usual threshold is margin + streaks * min(spread, widest) times the contrast that noise reaches half the
     * time. Smoothed noise runs in streaks that pass for chains. */
    float margin, streaks, widest;
    float sharpening; /* times er_sharpening() */
    float diagonal;   /* if the lesser contrast is this share of the greater, a crest in a row or in a column will do */
    bool weak_flanks; /* for a rule that would draw lines on the flanks of a wide edge too */
} ErArrowNeeds;

typedef struct {
    ErContrasts *evidence;
    float variance, correlation;         /* of the two contrasts where there is no edge */
    float largest, sharpening, diagonal; /* see ErArrowNeeds */
    bool weak_flanks;
} ErNoiseModel;

typedef struct {
    ErUseGradient label; /* by an ErNoiseModel */
} ErArrowKernels;

ER_DECLARE_KERNELS(ErArrowKernels, er_arrow_kernels);

ErStatus er_gather_arrows(const ErStages *stages, const ErArrowNeeds *needs, ErJob *job, void **evidence);
void er_read_arrows(const ErStages *stages, int x, int y, int count, uint16_t *out);

/* The members of an ErMethod that the three methods share. */
#define ER_ARROW_STAGES \
    .sensitivity_stage = ER_STAGE_EVIDENCE, .bytes_per_pixel = 12, .free_evidence = er_contrasts_free, \
    .free_edges = er_field_free, .read_pixels = er_read_arrows

#endif
