/* Where a drawing's attention lies: on the subject, or all over a picture that has no clear one. */
#ifndef ER_ART_FOCUS_H
#define ER_ART_FOCUS_H

#include "medium.h"

/* One block of memory, whose plane follows it. */
typedef struct {
    ErMedium medium;
    bool photograph; /* only that has a subject: all of a drawing was meant to be seen */
    float clarity;   /* from 0 to 1: how large and sure the subject is */
    ErPoint zoom;    /* from the picture's pixels to the plane's */
    ErBytes subject; /* how surely each pixel is part of it */
    uint8_t plane[];
} ErFocus;

/* It is kept with the evidence. */
ErStatus er_focus_of(const ErDetector *detector, ErJob *job, const ErFocus **focus);

/* 1 on the subject and 0 in its background, but near 1/2 everywhere if the subject is not clear. */
static inline float er_focus_at(const ErFocus *focus, ErPoint at)
{
    int level = er_byte_at(&focus->subject, (int)(at.x * focus->zoom.x), (int)(at.y * focus->zoom.y));
    return 0.5f + focus->clarity * ((float)level / 255 - 0.5f);
}

#endif
