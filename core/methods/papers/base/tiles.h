/* Work in place, tile by tile. */
#ifndef ER_TILES_H
#define ER_TILES_H

#include "base/job.h"

/* As er_parallel() over the tiles, for tasks that change their tile in place and read its surroundings.
 * Tiles that touch never run together, and always in the same order. */
ErStatus er_sweep_tiles(ErJob *job, double share, const ErTiling *tiling, size_t scratch_bytes, ErTask task,
                        void *data);

#endif
