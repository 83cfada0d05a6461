/* A face's features as strokes. Their places and widths are in its own frame. */
#ifndef ER_FACES_FEATURES_H
#define ER_FACES_FEATURES_H

#include "face.h"
#include "spline.h"

typedef struct {
    float finest; /* the width of the finest line; a narrower dab stands for that */
    float weight; /* multiplies the widths of strokes. At 0 they are edges, and nothing is filled or shaded */
    void (*take)(void *data, const ErDab *dabs, int count);
    void *data;
} ErHand;

/* A face that is small for the hand gets only the main strokes. */
void er_draw_features(const ErFace *face, const ErHand *hand);

/* These two are not among those, as edges often run along them. Each has no knots where the face has no such line. */
ErSpline er_jaw_of(const ErFace *face);
ErSpline er_ridge_of_nose(const ErFace *face);

/* Whether it surely has one of these: a wrong beard is worse than none. */
static inline bool er_has_whiskers(const ErFace *face, ErAttribute kind)
{
    return face->odds[kind] > 1.5f;
}

#endif
