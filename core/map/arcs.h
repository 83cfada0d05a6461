/* The map's arcs. An arc is a piece of edge with one strength, from one vertex to the next. A vertex is a loose end, a
 * junction, or a point where the strength changes. */
#ifndef ER_MAP_ARCS_H
#define ER_MAP_ARCS_H

#include "graph.h"

typedef struct {
    uint32_t vertices[2]; /* at its start and its end */
    uint32_t chain;       /* whose arcs follow each other in the list */
    int32_t place;        /* of its first node */
    uint16_t length;      /* in pixels */
    uint8_t direction;    /* of its first step */
    uint8_t strength;
} ErArc;

/* Whether arcs meet at a vertex, or its one arc ends in the open, or leaves the picture. */
typedef enum { ER_JOINT, ER_TIP, ER_EXIT } ErVertexKind;

typedef struct {
    ErGraph graph;
    ErChains chains;
    ErArc *items;
    uint8_t *vertex_kinds;
    uint32_t count, vertex_count;
} ErArcs;

/* Arc a has the ends 2a, its start, and 2a + 1. */
#define ER_NO_END UINT32_MAX

static inline uint32_t er_vertex_at(const ErArcs *arcs, uint32_t end)
{
    return arcs->items[end / 2].vertices[end % 2];
}

/* The end of the next arc in the same chain, which touches this end. */
static inline uint32_t er_end_in_chain(const ErArcs *arcs, uint32_t end)
{
    const ErChain *chain = &arcs->chains.items[arcs->items[end / 2].chain];
    uint32_t first = 2 * chain->first_arc, last = first + 2 * chain->arc_count - 1;
    if (end == first || end == last)
        return chain->ring ? first + last - end : ER_NO_END;
    return end % 2 ? end + 1 : end - 1;
}

/* The places of the pixels to the left and right of an arc. */
void er_places_beside(const ErArcs *arcs, const ErArc *arc, int places[2]);

/* Clear the arcs even if this fails. */
ErStatus er_link_arcs(const ErEdges *edges, ErJob *job, double share, ErArcs *arcs);
void er_clear_arcs(ErArcs *arcs);

/* The ends at each vertex, as lists that stop at ER_NO_END. */
typedef struct {
    uint32_t *first; /* for each vertex */
    uint32_t *next;  /* for each end */
} ErEndLists;

/* Clear the lists even if this fails. */
ErStatus er_list_ends(const ErArcs *arcs, ErJob *job, ErEndLists *lists);
void er_clear_end_lists(ErEndLists *lists);

#endif
