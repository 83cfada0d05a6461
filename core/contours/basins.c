#include "basins.h"

/* Connected regions in a plane have fewer than three arcs and two junctions for each. */
size_t er_tile_graph_size(void)
{
    return er_graph_size(ER_MOST_BASINS, 3 * ER_MOST_BASINS, 2 * ER_MOST_BASINS);
}

ErRegionGraph er_find_basins(const ErEvidence *evidence, ErRect tile, ErBasins *basins, void *block)
{
    ErCpu cpu = evidence->working.picture->cpu;
    ER_PICK_KERNELS(cpu, er_slope_kernels)->measure(evidence, tile, basins);
    int count = ER_PICK_KERNELS(cpu, er_flood_kernels)->flood(evidence, tile.width, tile.height, basins);
    ErRegionGraph graph = er_graph_in(block, count, 3 * count, 2 * count);
    graph.region_count = count;
    ER_PICK_KERNELS(cpu, er_connect_kernels)->connect(evidence, tile.width, tile.height, basins, &graph);
    return graph;
}
