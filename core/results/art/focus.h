/* Where a drawing's attention lies: on the subject, or all over a picture that has no clear one. */
#ifndef ER_ART_FOCUS_H
#define ER_ART_FOCUS_H

#include "solids.h"

typedef struct {
    const ErDetector *detector;
    bool photograph; /* only that has a subject: all of a drawing was meant to be seen */
    float clarity; /* from 0 to 1: how large and sure the subject is */
    float *shares; /* see er_find_subject() */
} ErFocus;

/* How many shares there are. */
size_t er_focus_size(const ErDetector *detector);
/* Set the detector and room for the shares first. */
ErStatus er_find_focus(const ErStudy *study, const ErSolids *solids, ErJob *job, ErFocus *focus);
/* 1 on the subject and 0 in its background, but near 1/2 everywhere if the subject is not clear. */
float er_focus_at(const ErFocus *focus, ErPoint at);

#endif
