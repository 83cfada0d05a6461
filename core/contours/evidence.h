/* The evidence stage of `contours`: the picture at its own scale, and how to look at it. */
#ifndef ER_CONTOURS_EVIDENCE_H
#define ER_CONTOURS_EVIDENCE_H

#include "options.h"
#include "survey.h"

enum { ER_MOST_SMOOTHING_RADIUS = 6 };

typedef struct {
    ErWorking working;
    bool photograph;
    ErPlanes context;          /* of a photograph only */
    float weights[ER_COLOURS]; /* a noisier colour counts for less */
    float noise, contrast, blur;
    float smoothing; /* a Gaussian's sigma, in working pixels */
    int radius;      /* even */
    float taps[ER_MOST_SMOOTHING_RADIUS + 1];
    float unit; /* of gradients: in artwork, what noise alone gives after smoothing */
} ErEvidence;

/* In the order of the choices of `kind`. */
enum { ER_ANY_KIND, ER_PHOTOGRAPH, ER_ARTWORK };

/* The caller frees the evidence, on failure too. */
ErStatus er_gather_evidence(const ErPicture *picture, const ErOptions *options, ErJob *job, ErEvidence *evidence);
void er_evidence_clear(ErEvidence *evidence);

#endif
