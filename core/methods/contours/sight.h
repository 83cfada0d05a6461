/* Running the network over a view of the picture, a tile at a time. */
#ifndef ER_CONTOURS_SIGHT_H
#define ER_CONTOURS_SIGHT_H

#include "cracks.h"
#include "network/colours.h"

typedef struct {
    ErView view;
    ErTiling tiling;
    int halo; /* the network sees this much more than a tile */
    const ErWeights *weights;
    float gain;
    bool both_ways; /* it looks again in a mirror, and takes the mean: the two looks err differently */
    bool sides;     /* a thin line has two */
    bool calmed;    /* low odds are smoothed */
    uint8_t *grey;  /* where to keep the view in grey, or NULL */
} ErSight;

/* Where to put one of the network's outputs. */
typedef struct {
    int output;
    ErCracks *odds;
} ErQuestion;

size_t er_sight_scratch(const ErSight *sight);

/* Whether the answers for a tile depend on any of these pixels of the picture. */
bool er_sight_reaches(const ErSight *sight, ErRect tile, ErRect pixels);

/* `tile` is one of the sight's, or part of one. The first question is about lines. */
ErStatus er_look_at_tile(const ErSight *sight, ErRect tile, const ErQuestion *questions, int question_count, ErJob *job,
                         double share, uint8_t *scratch);

#endif
