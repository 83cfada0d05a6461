/* What proposing seals and judging them share. */
#ifndef ER_CENTRE_LINES_SEALS_H
#define ER_CENTRE_LINES_SEALS_H

#include "arcs.h"
#include "base/union-find.h"
#include "map/regions.h"

#include <stdlib.h>

enum { MOST_REACH = 48 };

typedef struct {
    int from, to;
    float gap; /* the bare paper between them */
} Seal;

typedef struct {
    Seal *items;
    size_t count, capacity;
} Seals;

typedef struct {
    const ErInkArcs *arcs;
    const ErGrid *grid;
    int max_gap;
    _Atomic uint8_t *plane;
    ErBitmap lines;
    Seals *parts; /* what each part of the arcs proposes */
    size_t part_count;
    Seals drawn; /* shortest first */
    ErRegions areas;
    ErSetLink *links;        /* between the areas that no seal is left between */
    _Atomic uint32_t *sizes; /* the open paper in each area, and at a root in its whole set */
} Sealing;

static inline ErStatus append(Seals *seals, Seal seal)
{
    Seal *items = er_grow(seals->items, seals->count, &seals->capacity, sizeof *items);
    if (!items)
        return ER_NO_MEMORY;
    seals->items = items;
    items[seals->count++] = seal;
    return ER_OK;
}

/* Whether a seal would run over a line, or slip between two of its pixels. */
static inline bool is_blocked(const Sealing *sealing, const ErChord *line)
{
    for (int i = 1, last = line->first; i <= line->steps; i++) {
        int place = er_place_along(line, i), dx = place - last - line->stride;
        if ((i < line->steps && er_bit_at(&sealing->lines, place)) ||
            (abs(dx) == 1 && er_bit_at(&sealing->lines, last + dx) && er_bit_at(&sealing->lines, place - dx)))
            return true;
        last = place;
    }
    return false;
}

/* Bridges and the border lie on no arc. */
static inline bool is_on_arc(const Sealing *sealing, int place)
{
    const ErBitmap *places = &sealing->arcs->skeleton.graph.places;
    return er_bit_at(places, place) && sealing->arcs->node_ends[er_rank(places, place)] != UINT32_MAX;
}

/* Flecks are stipple and dust. */
static inline bool is_on_fleck(const Sealing *sealing, int place)
{
    return is_on_arc(sealing, place) && sealing->arcs->arcs[er_arc_at(sealing->arcs, place)].mark_length < 6;
}

/* Fills the list of one part of the arcs. `data` is the Sealing. */
ErStatus er_propose_seals(void *data, int first, int end);

#endif
