/* A painting as tiles, which are its connected areas of one colour, and the sides that go round them.
 *
 * A side has its tile on its right. The first sides are the arcs' ends, each standing for the arc as entered there.
 * The rest are the pieces of the picture's border, clockwise from one arc that reaches it to the next. */
#ifndef ER_MOSAIC_H
#define ER_MOSAIC_H

#include "map/cut.h"
#include "vectors.h"

#define ER_NO_TILE UINT32_MAX

/* Where an arc reaches the border. */
typedef struct {
    uint32_t end;
    int position; /* in pixels, clockwise from the top left corner */
} ErExit;

typedef struct {
    const ErPainting *painting;
    ErPicture size; /* has no pixels */
    ErMap *map;
    const ErArcs *arcs;
    const ErCurves *curves;
    const ErRegions *tiles;
    ErColour *paints;       /* for each tile */
    uint32_t *tile_of_side; /* for each side */
    ErExit *exits;          /* in order */
    uint32_t exit_count, side_count;
} ErMosaic;

/* Clear the mosaic even if this fails, and do not move it. */
ErStatus er_lay_mosaic(const ErPainting *painting, ErJob *job, double share, ErMosaic *mosaic);
void er_clear_mosaic(ErMosaic *mosaic);

static inline bool er_is_on_border(const ErMosaic *mosaic, uint32_t side)
{
    return side >= 2 * mosaic->arcs->count;
}

static inline uint32_t er_tile_across(const ErMosaic *mosaic, uint32_t side)
{
    return er_is_on_border(mosaic, side) ? ER_NO_TILE : mosaic->tile_of_side[side ^ 1];
}

/* The vertex at a side's start or end. A border that no arc reaches has a vertex of its own, after the arcs'. */
uint32_t er_vertex_of_side(const ErMosaic *mosaic, uint32_t side, bool at_end);
/* In pixels. */
int er_side_length(const ErMosaic *mosaic, uint32_t side);
/* Adds sides that follow each other as one stroke. */
ErStatus er_add_sides(const ErMosaic *mosaic, const ErRoute *sides, ErJob *job, ErPathBuilder *builder);

#endif
