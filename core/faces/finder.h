/* Where there may be faces. */
#ifndef ER_FACES_FINDER_H
#define ER_FACES_FINDER_H

#include "glance.h"

/* Sets only each face's frame, in the plane's pixels, and its odds of being one. The likeliest come first, and none
 * lies on another. */
ErStatus er_suggest_faces(const ErBytes *plane, ErJob *job, ErFaces *faces);

/* Whether the middle of either lies among the other's features. */
static inline bool er_frames_overlap(ErFrame a, ErFrame b)
{
    return er_distance(a.middle, b.middle) < 0.9f * ER_MAX(er_length(a.unit), er_length(b.unit));
}

#endif
