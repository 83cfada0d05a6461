/* The relaxation of `contours`. Each iteration judges every arc anew, and then removes those below rising odds.
 * The first few run in tiles, which leaves a small graph for the rest. */
#ifndef ER_CONTOURS_RELAX_H
#define ER_CONTOURS_RELAX_H

#include "basins.h"
#include "method.h"

enum { ER_TILE_ITERATIONS = 5, ER_ITERATIONS = 20 };

/* Regions up to this size can be removed in passing; a larger limit takes passes of its own. */
enum { ER_SPECK = 16 };

/* The odds below which each iteration removes arcs. An arc removed below ER_FAINTEST_ODDS never shows. */
extern const float er_removal_odds[ER_ITERATIONS];
#define ER_FAINTEST_ODDS (-1.2f)

/* What is left of a tile's graph, with the cracks along its right and lower sides. */
typedef struct {
    void *block;
    int region_count, arc_count, junction_count;
    ErRegion *regions;
    ErArc *arcs;
    ErJunction *junctions;
    float (*seams[2])[ER_ARC_SUMS];
    int first_node;
    ErMeasures measures[ER_TILE_ITERATIONS + 1];
} ErTileGraph;

/* The regions at every level: each working pixel's node, as its label plus its tile's first, and the tree. */
typedef struct {
    ErTiling tiling;
    ErTileGraph *tiles;
    uint16_t *labels;
    ErTreeNode *tree;
} ErHierarchy;

static inline int32_t er_node_at(const ErHierarchy *hierarchy, int x, int y)
{
    return hierarchy->tiles[y / ER_TILE * hierarchy->tiling.across + x / ER_TILE].first_node +
           hierarchy->labels[(size_t)y * hierarchy->tiling.width + x];
}

typedef struct {
    const ErEvidence *evidence;
    const ErArcModel *model;
    int iterations; /* after these, arcs keep their odds */
    float min_area; /* in working pixels */
    ErCpu cpu;
    ErMeasures *measures; /* a row for the evidence and each iteration, or NULL */
} ErRelaxation;

/* The caller clears the hierarchy, on failure too. */
ErStatus er_relax_tiles(const ErRelaxation *relaxation, ErJob *job, double share, ErHierarchy *hierarchy);
ErStatus er_relax_whole(const ErRelaxation *relaxation, ErJob *job, double share, ErHierarchy *hierarchy);
void er_hierarchy_clear(ErHierarchy *hierarchy);

/* Adds the graph's share of the measures. Inconsistency is against the probabilities last shared as support. */
void er_measure_graph(const ErRegionGraph *graph, const ErEvidence *evidence, ErMeasures *measures);

#endif
