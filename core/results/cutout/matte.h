/* A mask with a soft rim. Each tile of the rim is worked out when it is first read, and kept. Several threads may read
 * at once. */
#ifndef ER_MATTE_H
#define ER_MATTE_H

#include "rim.h"

/* Its alphas follow its colours, if it has them, in one block. */
typedef struct {
    uint8_t *alphas;
    ErRimColours colours[];
} ErRimTile;

typedef struct {
    ErRimSource source;
    bool with_colours;
    bool hard; /* it is its mask, and has no rim */
    ErTiling tiling;
    _Atomic uint8_t *sides; /* for each tile and its surroundings: 0 until it is needed, then 1 plus an ErSides */
    _Atomic(ErRimTile *) *tiles;
} ErMatte;

/* Make its mask after this. Clear the matte even if this fails. */
ErStatus er_matte_new(const ErPicture *picture, bool with_colours, ErMatte *matte);
void er_matte_clear(ErMatte *matte);

/* Works out the whole rim, on all threads. */
ErStatus er_matte_finish(const ErMatte *matte, ErJob *job, double share);
/* Gives NULL for a tile that is all clear or all solid. */
ErStatus er_matte_tile(const ErMatte *matte, int index, const ErRimTile **tile);
/* Writes the opacities of part of a row. */
ErStatus er_matte_read(const ErMatte *matte, int x, int y, int count, uint8_t *out);

/* Beside a byte or so for each pixel. */
uint64_t er_matte_bytes(int width, int height);

#endif
