/* A cut through the map at one strength: which arcs show, and which regions are one. It takes milliseconds. */
#ifndef ER_CUT_H
#define ER_CUT_H

#include "map.h"

typedef struct {
    const ErArcs *arcs;
    bool *shown;      /* for each arc */
    uint8_t *degrees; /* for each vertex: how many shown arcs end there */
    uint32_t *ends;   /* and the exclusive or of those ends, which gives the second of two from the first */
} ErCut;

/* Shows the arcs of `least` strength or more. Clear the cut even if this fails. */
ErStatus er_cut_arcs(const ErArcs *arcs, int least, ErJob *job, ErCut *cut);
void er_clear_cut(ErCut *cut);
void er_show_arc(ErCut *cut, uint32_t arc, bool shown);
/* Hides a shown arc, and those that go on from it as far as a junction or an end. */
void er_hide_line(ErCut *cut, uint32_t arc);
/* Hides whiskers, and lone rings and lines with a loose end that are shorter than `shortest` pixels. */
ErStatus er_prune_cut(ErCut *cut, int shortest, ErJob *job);

/* The entry of the next arc, if nothing else meets this one at its far end. */
static inline uint32_t er_only_way_on(const ErCut *cut, uint32_t entry)
{
    uint32_t vertex = er_vertex_at(cut->arcs, entry ^ 1);
    return cut->degrees[vertex] == 2 ? cut->ends[vertex] ^ entry ^ 1 : ER_NO_END;
}

/* The arcs that a pen draws without lifting, each as the end by which it is entered. */
typedef struct {
    const uint32_t *entries;
    uint32_t count;
    bool closed;
} ErRoute;

typedef ErStatus (*ErTakeRoute)(void *data, const ErRoute *route);

/* Covers each shown arc once. A route goes through a junction where its chain does. */
ErStatus er_follow_routes(const ErCut *cut, ErJob *job, ErTakeRoute take, void *data);
/* Adds a route's curves as one stroke. Strokes that meet at a vertex do so exactly. */
ErStatus er_add_route(const ErArcs *arcs, const ErCurves *curves, const ErRoute *route, ErPathBuilder *builder);

/* Gives each of the tree's regions the number of the one that it is part of where arcs below `least` are hidden, and
 * counts those. They are numbered in the order of their first pixels. */
ErStatus er_cut_regions(const ErRegionTree *tree, int least, ErJob *job, uint32_t *numbers, uint32_t *count);

#endif
