#include "relax.h"

#include <stdlib.h>

typedef struct {
    ErBasins basins;
    uint16_t region_of_basin[ER_MOST_BASINS];
    uint64_t graph_block[];
} Scratch;

typedef struct {
    const ErRelaxation *relaxation;
    ErHierarchy *hierarchy;
} Work;

/* A region on a seam may be part of a larger one, so it joins no other until the tiles are stitched. */
static void make_seams_wait(const ErTiling *tiling, ErRect tile, const uint16_t *labels, ErRegion *regions)
{
    for (int x = 0; x < tile.width; x++) {
        if (tile.y > 0)
            regions[labels[x]].node = ER_WAITS;
        if (tile.y + tile.height < tiling->height)
            regions[labels[(tile.height - 1) * ER_TILE + x]].node = ER_WAITS;
    }
    for (int y = 0; y < tile.height; y++) {
        if (tile.x > 0)
            regions[labels[y * ER_TILE]].node = ER_WAITS;
        if (tile.x + tile.width < tiling->width)
            regions[labels[y * ER_TILE + tile.width - 1]].node = ER_WAITS;
    }
}

static void relax(const ErRelaxation *relaxation, ErRegionGraph *graph, uint16_t *region_of_basin, ErMeasures *measures)
{
    const ErJudgeKernels *judge = ER_PICK_KERNELS(relaxation->cpu, er_judge_kernels);
    int basin_count = graph->region_count;
    for (int basin = 0; basin < basin_count; basin++)
        region_of_basin[basin] = (uint16_t)basin;
    for (int i = 0; i < ER_TILE_ITERATIONS; i++) {
        if (i <= relaxation->iterations)
            judge->share_support(graph);
        if (i == 0 && relaxation->measures)
            er_measure_graph(graph, relaxation->evidence, measures);
        if (i < relaxation->iterations) {
            judge->judge(graph, relaxation->evidence, relaxation->model, 1, graph->arc_count - 1);
            if (relaxation->measures)
                er_measure_graph(graph, relaxation->evidence, &measures[i + 1]);
        }
        /* Specks would only weigh the whole graph down, once they have had their chance to grow. */
        ErJoining rule = {.odds = er_removal_odds[i],
                          .area = i < 3 ? 0 : ER_MIN(relaxation->min_area, ER_SPECK >> (ER_TILE_ITERATIONS - 1 - i))};
        if (ER_PICK_KERNELS(relaxation->cpu, er_join_kernels)->join_regions(graph, rule))
            for (int basin = 0; basin < basin_count; basin++)
                region_of_basin[basin] = (uint16_t)graph->successors[region_of_basin[basin]];
    }
}

static void *append(char **end, const void *items, size_t bytes)
{
    *end += bytes;
    return memcpy(*end - bytes, items, bytes);
}

static ErStatus keep(const ErRelaxation *relaxation, const ErRegionGraph *graph, const ErBasins *basins, ErRect tile,
                     ErTileGraph *kept)
{
    size_t regions = (kept->region_count = graph->region_count) * sizeof(ErRegion);
    size_t arcs = (kept->arc_count = graph->arc_count) * sizeof(ErArc);
    size_t junctions = (kept->junction_count = graph->junction_count) * sizeof(ErJunction);
    char *end = er_allocate(regions + arcs + junctions + (tile.width + tile.height) * sizeof *kept->seams[0], 1);
    if (!end)
        return ER_NO_MEMORY;
    kept->block = end;
    kept->regions = append(&end, graph->regions, regions);
    kept->arcs = append(&end, graph->arcs, arcs);
    kept->junctions = append(&end, graph->junctions, junctions);
    kept->seams[0] = (void *)end;
    kept->seams[1] = kept->seams[0] + tile.height;

    const ErConnectKernels *kernels = ER_PICK_KERNELS(relaxation->cpu, er_connect_kernels);
    for (int y = 0; y < tile.height; y++)
        kernels->crack(relaxation->evidence, basins, tile.width - 1, y, false, kept->seams[0][y]);
    for (int x = 0; x < tile.width; x++)
        kernels->crack(relaxation->evidence, basins, x, tile.height - 1, true, kept->seams[1][x]);
    return ER_OK;
}

static ErStatus relax_tile(void *data, int index, void *scratch)
{
    const ErRelaxation *relaxation = ((const Work *)data)->relaxation;
    ErHierarchy *hierarchy = ((const Work *)data)->hierarchy;
    Scratch *s = scratch;
    ErRect tile = er_tile(&hierarchy->tiling, index);

    ErRegionGraph graph = er_find_basins(relaxation->evidence, tile, &s->basins, s->graph_block);
    make_seams_wait(&hierarchy->tiling, tile, s->basins.labels, graph.regions);
    relax(relaxation, &graph, s->region_of_basin, hierarchy->tiles[index].measures);

    for (int y = 0; y < tile.height; y++) {
        uint16_t *labels = hierarchy->labels + (size_t)(tile.y + y) * hierarchy->tiling.width + tile.x;
        for (int x = 0; x < tile.width; x++)
            labels[x] = s->region_of_basin[s->basins.labels[y * ER_TILE + x]];
    }
    return keep(relaxation, &graph, &s->basins, tile, &hierarchy->tiles[index]);
}

ErStatus er_relax_tiles(const ErRelaxation *relaxation, ErJob *job, double share, ErHierarchy *hierarchy)
{
    const ErWorking *working = &relaxation->evidence->working;
    *hierarchy = (ErHierarchy){.tiling = er_tiling(working->width, working->height, ER_TILE, ER_TILE)};
    hierarchy->tiles = er_allocate_zeroed(hierarchy->tiling.count, sizeof *hierarchy->tiles);
    hierarchy->labels = er_allocate((size_t)working->width * working->height, sizeof *hierarchy->labels);
    if (!hierarchy->tiles || !hierarchy->labels)
        return ER_NO_MEMORY;

    size_t scratch_bytes = sizeof(Scratch) + er_tile_graph_size();
    ErStatus status =
        er_parallel(job, share, hierarchy->tiling.count, scratch_bytes, relax_tile, &(Work){relaxation, hierarchy});
    for (int i = 0; relaxation->measures && i < hierarchy->tiling.count; i++)
        for (int row = 0; row <= ER_MIN(relaxation->iterations, ER_TILE_ITERATIONS); row++) {
            relaxation->measures[row].entropy += hierarchy->tiles[i].measures[row].entropy;
            relaxation->measures[row].inconsistency += hierarchy->tiles[i].measures[row].inconsistency;
            relaxation->measures[row].drift += hierarchy->tiles[i].measures[row].drift;
        }
    return status;
}

void er_hierarchy_clear(ErHierarchy *hierarchy)
{
    for (int i = 0; hierarchy->tiles && i < hierarchy->tiling.count; i++)
        free(hierarchy->tiles[i].block);
    free(hierarchy->tiles);
    free(hierarchy->labels);
    free(hierarchy->tree);
    *hierarchy = (ErHierarchy){0};
}
