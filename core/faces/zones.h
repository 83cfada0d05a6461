/* Where a face's skin and features lie, in its own frame. */
#ifndef ER_FACES_ZONES_H
#define ER_FACES_ZONES_H

#include "face.h"

enum { ER_HULL_SIDES = 16 };

/* A convex shape, as how far it reaches in each of some even directions. */
typedef struct {
    float reaches[ER_HULL_SIDES];
} ErHull;

typedef struct {
    ErHull skin, eyes[2], brows[2], nose, mouth;
    float ahead; /* how far the outline of a profile runs in under the brow and the nose */
} ErZones;

/* A part that does not show has an empty hull. */
ErZones er_zones_of(const ErFace *face);

/* Negative outside the face's outline. */
float er_skin_depth(const ErZones *zones, ErPoint own);

/* Hair often crosses a brow. */
typedef enum { ER_NO_FEATURE, ER_BROW, ER_OTHER_FEATURE } ErFeatureZone;

/* Which feature has edges at a point. The face's own outline is never among them. */
ErFeatureZone er_feature_at(const ErZones *zones, ErPoint own);

#endif
