/* Ways of working tile by tile that several methods share. */
#ifndef ER_TILES_H
#define ER_TILES_H

#include "job.h"

/* Vectors that straddle two cache lines are slow, so a task asks for this much more scratch and aligns it. */
enum { ER_ALIGNMENT = 64 };

static inline void *er_align(void *scratch)
{
    return (char *)scratch + -(uintptr_t)scratch % ER_ALIGNMENT;
}

static inline int er_round_up(int count, int multiple)
{
    return (count + multiple - 1) / multiple * multiple;
}

/* As er_parallel() over the tiles, for tasks that change their tile in place and read its surroundings.
 * Tiles that touch never run together, and always in the same order. */
ErStatus er_sweep_tiles(ErJob *job, double share, const ErTiling *tiling, size_t scratch_bytes, ErTask task,
                        void *data);

#endif
