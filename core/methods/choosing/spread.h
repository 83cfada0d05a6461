/* Three ways in which what is known of some patches spreads to the others. */
#ifndef ER_SPREAD_H
#define ER_SPREAD_H

#include "patches.h"

#define ER_UNREACHED 1e9f

typedef enum { ER_ALL_OUTLINES, ER_HIGHEST_OUTLINE } ErPathCost;

/* Geodesic distances. `costs` comes with what it costs to start from each patch, and goes with the least that it costs
 * to reach it, by crossing outlines: the sum of their probabilities and a little for the way, or the highest alone. */
ErStatus er_spread_costs(const ErPatches *patches, ErPathCost kind, ErJob *job, float *costs);

/* What pulls a patch's value: `weight` in all, of which `up` is towards 1 and the rest towards 0. */
typedef struct {
    float weight, up;
} ErPull;

/* The random walker: the values at which the pulls balance each patch's ties to its neighbours, which outlines weaken.
 * `values` comes with a first guess. */
ErStatus er_spread_values(const ErPatches *patches, const ErPull *pulls, ErJob *job, float *values);

/* For each patch, the logarithm of how much commoner its colour is in the thing than in the ground. A patch counts in
 * those by its two weights. */
ErStatus er_spread_colours(const ErPatches *patches, const float *in_thing, const float *in_ground, float *odds);

#endif
