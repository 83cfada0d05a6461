/* The map's regions, and the merge tree that says which of them are one at each strength. */
#ifndef ER_TREE_H
#define ER_TREE_H

#include "arcs.h"
#include "regions.h"

/* A region is one with its parent, an earlier region, wherever arcs of this strength are hidden. */
typedef struct {
    uint32_t parent;
    uint8_t strength; /* ER_STRONGEST if it has no parent */
} ErMerge;

typedef struct {
    ErRegions regions; /* those that all the arcs together close */
    ErMerge *merges;   /* one for each */
} ErRegionTree;

/* The arcs are needed only if the edges have strengths. Clear the tree even if this fails. */
ErStatus er_grow_tree(const ErEdges *edges, const ErArcs *arcs, ErJob *job, double share, ErRegionTree *tree);
void er_clear_tree(ErRegionTree *tree);

/* The regions to the left and right of an arc. An open arc has the same one on both sides. */
void er_regions_beside(const ErArcs *arcs, const ErRegions *regions, const ErArc *arc, uint32_t sides[2]);

/* Red, green and blue on white paper and opacity, each of 65535 and summed over a region; and its pixels. */
enum { ER_OPACITY = 3, ER_AREA };
typedef struct {
    uint64_t sums[ER_AREA + 1];
} ErTotal;

/* Fills a total for each region. */
ErStatus er_total_regions(const ErRegions *regions, const ErEdges *edges, ErJob *job, double share, ErTotal *totals);

#endif
