/* What line art needs to know of the picture itself: a small copy of it. */
#ifndef ER_ART_STUDY_H
#define ER_ART_STUDY_H

#include "base/bytes.h"
#include "detector.h"

/* One block of memory, whose planes follow it. */
typedef struct {
    ErPoint zoom; /* from the picture's pixels to the copy's */
    ErBytes luma;
    ErBytes chroma[2]; /* half the blue and red differences from luma, plus 128 */
    ErBytes blur;      /* how far the picture is out of focus, in 32nds of a doubling */
    ErBytes creases;   /* at a size of their own; see creases.h */
    uint8_t planes[];
} ErStudy;

/* It is made once for a detector, and kept. */
ErStatus er_study_of(const ErDetector *detector, ErJob *job, double share, const ErStudy **study);

#endif
