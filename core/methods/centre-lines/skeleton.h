/* The strokes worn down to lines, with the measures of the stroke at each of their pixels. */
#ifndef ER_SKELETON_H
#define ER_SKELETON_H

#include "strokes.h"

enum { ER_RADIUS_STEPS = 8 };

/* A node is the centre of the largest disc that fits in its stroke there. */
typedef struct {
    uint16_t radius; /* see er_radius_at(); ER_RADIUS_STEPS to a pixel */
    uint16_t contrast;
} ErDisc;

typedef struct {
    ErGraph graph;
    ErDisc *discs; /* one to a node */
    float largest_radius;
} ErSkeleton;

static inline ErDisc *er_disc(const ErSkeleton *skeleton, const ErNode *node)
{
    return &skeleton->discs[node - skeleton->graph.nodes];
}

static inline float er_radius(const ErSkeleton *skeleton, const ErNode *node)
{
    return (float)er_disc(skeleton, node)->radius / ER_RADIUS_STEPS;
}

/* Hollows out the strokes' solid areas on the way, and leaves out what has less contrast than `faintest`. Free the
 * skeleton even if this fails. */
ErStatus er_skeleton_find(ErStrokes *strokes, float faintest, ErJob *job, double share, ErSkeleton *skeleton);
void er_skeleton_free(ErSkeleton *skeleton);

/* Needs only the radii. If it finds any solid area, the skeleton is out of date. */
ErStatus er_hollow_solids(const ErSkeleton *skeleton, ErJob *job, ErStrokes *strokes, bool *found);

#endif
