/* The connected parts of a plane that lie below a threshold. */
#ifndef ER_ART_ISLANDS_H
#define ER_ART_ISLANDS_H

#include "study.h"

typedef struct {
    int32_t y, left, end;
    uint32_t island;
} ErIslandRun;

typedef struct {
    int left, top, right, bottom; /* the last two lie just outside it */
    float area;
    uint32_t first_run, end_run; /* others' runs lie among these too */
} ErIsland;

typedef struct {
    ErIslandRun *runs;
    ErIsland *items;
    size_t run_count;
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

/* Raises the depths to those of a run below the threshold, and of two pixels of ground round it. */
void er_write_run(const ErBytes *plane, int threshold, const ErIslandRun *run, const ErBytes *depths);

#endif
