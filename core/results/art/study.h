/* What line art needs to know of the picture itself: a small copy of it. */
#ifndef ER_ART_STUDY_H
#define ER_ART_STUDY_H

#include "detector.h"

/* A plane of bytes. Reading outside it repeats its border. */
typedef struct {
    int width, height;
    uint8_t *levels;
} ErBytes;

static inline int er_byte_at(const ErBytes *plane, int x, int y)
{
    return plane->levels[(size_t)ER_CLAMP(y, 0, plane->height - 1) * plane->width + ER_CLAMP(x, 0, plane->width - 1)];
}

/* One block of memory, whose planes follow it. */
typedef struct {
    ErPoint zoom; /* from the picture's pixels to the copy's */
    ErBytes luma;
    ErBytes blur; /* how far the picture is out of focus, in 32nds of a doubling */
    uint8_t planes[];
} ErStudy;

/* It is made once for a detector, and kept. */
ErStatus er_study_of(const ErDetector *detector, ErJob *job, double share, const ErStudy **study);

/* The highest of the log-odds on the cracks round a point, which is in shares of the picture's width and height. */
int er_odds_near(const struct ErCracks *odds, float across, float down);

#endif
