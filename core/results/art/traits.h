/* What each arc of the map is like, to someone who draws it. */
#ifndef ER_ART_TRAITS_H
#define ER_ART_TRAITS_H

#include "focus.h"
#include "study.h"

/* The first five are means over a stretch of line round the arc, so that a line does not flicker along its length. */
typedef enum {
    ER_OUTLINE,    /* from 0 to 1: how surely it is the outline of a thing */
    ER_BLURRED,    /* how many times it doubles the softness of the picture's sharp edges */
    ER_CROWDED,    /* how much line there is round it that is no outline; texture has about 1 */
    ER_BACKGROUND, /* from 0 to 1: how surely the subject is on neither side of it */
    ER_SILHOUETTE, /* and how surely it is on just one */
    ER_ON_SOLID,   /* the share of it that runs along a solid mark */
    ER_LONG,       /* the length of the line that it is part of, over the picture's size */
    ER_CLUTTER,    /* from 0 to 1: how far it is part of a busy background */
    ER_TRAIT_COUNT
} ErTrait;

typedef struct {
    float of[ER_TRAIT_COUNT];
} ErTraits;

/* A silhouette is an outline, however faint. */
static inline float er_outline_of(const ErTraits *traits)
{
    return ER_MAX(traits->of[ER_OUTLINE], traits->of[ER_SILHOUETTE]);
}

/* One for each arc. They are kept with the map. */
ErStatus er_traits_of(const ErDetector *detector, ErJob *job, double share, const ErTraits **traits);

/* The longer side, which sets the scale of line art. */
static inline float er_size_of(const ErDetector *detector)
{
    return (float)ER_MAX(detector->image.width, detector->image.height);
}

#endif
