#include "graph.h"

/* At most a quarter full, as each collision is a mispredicted branch. */
static int slot_bits_for(size_t arcs)
{
    int bits = 4;
    while (((size_t)1 << bits) < 4 * arcs && bits < 31)
        bits++;
    return bits;
}

static void *take(char *block, size_t *used, size_t bytes)
{
    *used += bytes;
    return block ? block + *used - bytes : NULL;
}

static size_t lay_out(ErRegionGraph *graph, char *block, size_t regions, size_t arcs, size_t junctions)
{
    size_t used = 0;
    *graph = (ErRegionGraph){0};
    graph->keys = take(block, &used, (arcs + 1) * sizeof *graph->keys);
    graph->regions = take(block, &used, regions * sizeof *graph->regions);
    graph->outlines = take(block, &used, regions * sizeof *graph->outlines);
    graph->junctions = take(block, &used, junctions * sizeof *graph->junctions);
    graph->states = take(block, &used, arcs * sizeof *graph->states);
    graph->arcs = take(block, &used, arcs * sizeof *graph->arcs);
    graph->joins = take(block, &used, regions * sizeof *graph->joins);
    graph->successors = take(block, &used, regions * sizeof *graph->successors);
    graph->slots = take(block, &used, sizeof *graph->slots << slot_bits_for(arcs));
    return used;
}

size_t er_graph_size(size_t regions, size_t arcs, size_t junctions)
{
    ErRegionGraph graph;
    return lay_out(&graph, NULL, regions, arcs, junctions);
}

ErRegionGraph er_graph_in(void *block, size_t regions, size_t arcs, size_t junctions)
{
    ErRegionGraph graph;
    lay_out(&graph, block, regions, arcs, junctions);
    return graph;
}

void er_graph_clear_arcs(ErRegionGraph *graph, int expected)
{
    graph->arc_count = 1;
    graph->arcs[0] = (ErArc){0};
    graph->keys[0] = 0;
    graph->slot_bits = slot_bits_for(expected);
    memset(graph->slots, 0, sizeof *graph->slots << graph->slot_bits);
}
