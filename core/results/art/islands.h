/* The connected parts of a plane that lie below a threshold. */
#ifndef ER_ART_ISLANDS_H
#define ER_ART_ISLANDS_H

#include "study.h"

typedef struct ErIslandRun {
    int32_t y, left, end;
    struct ErIslandRun *next; /* of the same island */
} ErIslandRun;

typedef struct {
    int left, top, right, bottom; /* the last two lie just outside it */
    float area;
    ErIslandRun *runs;
} ErIsland;

typedef struct {
    ErIslandRun *runs;
    ErIsland *items;
    uint32_t count;
} ErIslands;

static inline float er_extent(const ErIsland *island)
{
    return (float)ER_MAX(island->right - island->left, island->bottom - island->top);
}

/* Start from zeros, and clear them even if this fails. */
ErStatus er_find_islands(const ErBytes *plane, int threshold, ErIslands *islands);
void er_clear_islands(ErIslands *islands);

/* The network's odds near a point of a plane, which may lie outside it. */
int er_odds_in(const struct ErCracks *odds, const ErBytes *plane, ErPoint at);

/* The depth of a solid mark at its rim. */
enum { ER_RIM = 128 };

/* Raises the depths to those of an island below the threshold, and of two pixels of ground round it. */
void er_write_island(const ErBytes *plane, int threshold, const ErIsland *island, const ErBytes *depths);

#endif
