#include "relax.h"

#include <stdlib.h>

/* The whole graph starts low again, so that the regions on the tiles' seams catch up. */
enum { FIRST_VISIBLE_ITERATION = ER_TILE_ITERATIONS + 2, ARCS_IN_TASK = 16 * ER_ARC_BATCH };
const float er_removal_odds[ER_ITERATIONS] = {-2.4f, -1.9f, -1.55f, -1.3f, -1.2f, -1.7f, -1.2f, -0.9f, -0.65f, -0.4f,
                                              -0.2f, 0,     0,      0.25f, 0.55f, 0.9f,  1.4f,  2.2f,  4,      8};

void er_measure_graph(const ErRegionGraph *graph, const ErEvidence *evidence, ErMeasures *measures)
{
    for (int i = 1; i < graph->arc_count; i++) {
        const ErArc *arc = &graph->arcs[i];
        double length = arc->sums[ER_LENGTH], p = er_probability_of(er_arc_odds(arc));
        double change = p - graph->states[i].probability;
        double drift = p - er_probability_of(er_evidence_odds(evidence, arc->sums));
        measures->entropy -= length * p * log(p);
        measures->inconsistency += length * change * change;
        measures->drift += length * drift * drift;
    }
}

static void add_tile(ErRegionGraph *graph, const ErTileGraph *tile)
{
    for (int r = 0; r < tile->region_count; r++) {
        ErRegion *region = &graph->regions[graph->region_count];
        *region = tile->regions[r];
        region->node = graph->region_count++;
        region->level = -INFINITY;
    }
    int32_t before = graph->arc_count - 1;
    for (int i = 1; i < tile->arc_count; i++) {
        ErArc *arc = &graph->arcs[graph->arc_count++];
        *arc = tile->arcs[i];
        arc->a += tile->first_node;
        arc->b += tile->first_node;
    }
    for (int i = 0; i < tile->junction_count; i++, graph->junction_count++)
        for (int k = 0; k < 4; k++) {
            int32_t arc = tile->junctions[i].arcs[k];
            graph->junctions[graph->junction_count].arcs[k] = arc ? before + arc : 0;
        }
}

static void add_seams(ErRegionGraph *graph, const ErHierarchy *hierarchy, int index, ErCpu cpu)
{
    ErRect tile = er_tile(&hierarchy->tiling, index);
    int right = tile.x + tile.width, bottom = tile.y + tile.height;
    for (int below = 0; below < 2; below++) {
        ErArcPart parts[ER_TILE];
        bool inside = below ? bottom < hierarchy->tiling.height : right < hierarchy->tiling.width;
        int count = inside * (below ? tile.width : tile.height);
        for (int i = 0; i < count; i++) {
            int x = below ? tile.x + i : right - 1, y = below ? bottom - 1 : tile.y + i;
            parts[i] = (ErArcPart){er_node_at(hierarchy, x, y), er_node_at(hierarchy, x + !below, y + below),
                                   hierarchy->tiles[index].seams[below][i], 0};
        }
        ER_PICK_KERNELS(cpu, er_join_kernels)->add_to_arcs(graph, parts, count);
    }
}

/* The graph's block starts at its `keys`. */
static ErStatus stitch(ErHierarchy *hierarchy, ErJob *job, ErRegionGraph *graph)
{
    size_t regions = 0, arcs = 1, junctions = 0, seam_cracks = 0;
    for (int i = 0; i < hierarchy->tiling.count; i++) {
        ErRect tile = er_tile(&hierarchy->tiling, i);
        hierarchy->tiles[i].first_node = (int)regions;
        regions += hierarchy->tiles[i].region_count;
        arcs += hierarchy->tiles[i].arc_count;
        junctions += hierarchy->tiles[i].junction_count;
        seam_cracks += tile.width + tile.height;
    }
    void *block = er_allocate(er_graph_size(regions, arcs + seam_cracks, junctions), 1);
    *graph = er_graph_in(block, regions, arcs + seam_cracks, junctions);
    hierarchy->tree = er_allocate(regions, sizeof *hierarchy->tree);
    if (!block || !hierarchy->tree)
        return ER_NO_MEMORY;
    for (size_t node = 0; node < regions; node++)
        hierarchy->tree[node] = (ErTreeNode){-1, INFINITY, INFINITY};

    er_graph_clear_arcs(graph, (int)seam_cracks);
    ErStatus status = ER_OK;
    for (int i = 0; i < hierarchy->tiling.count && status == ER_OK; i++) {
        add_tile(graph, &hierarchy->tiles[i]);
        add_seams(graph, hierarchy, i, job->cpu);
        free(hierarchy->tiles[i].block);
        hierarchy->tiles[i].block = NULL;
        status = er_job_advance(job, 0);
    }
    return status;
}

typedef struct {
    const ErRelaxation *relaxation;
    ErRegionGraph *graph;
} Judging;

static ErStatus judge_some(void *data, int index, void *scratch)
{
    (void)scratch;
    const ErRelaxation *relaxation = ((const Judging *)data)->relaxation;
    ErRegionGraph *graph = ((const Judging *)data)->graph;
    int first = 1 + index * ARCS_IN_TASK;
    ER_PICK_KERNELS(relaxation->cpu, er_judge_kernels)
        ->judge(graph, relaxation->evidence, relaxation->model, first, ER_MIN(ARCS_IN_TASK, graph->arc_count - first));
    return ER_OK;
}

static ErStatus judge_all(const ErRelaxation *relaxation, ErJob *job, ErRegionGraph *graph)
{
    ER_PICK_KERNELS(relaxation->cpu, er_judge_kernels)->share_support(graph);
    int tasks = (graph->arc_count - 1 + ARCS_IN_TASK - 1) / ARCS_IN_TASK;
    return er_parallel(job, 0, tasks, 0, judge_some, &(Judging){relaxation, graph});
}

/* The limit doubles, so that each small region is judged beside others of about its size. */
static ErStatus remove_small_regions(const ErRelaxation *relaxation, ErJob *job, ErRegionGraph *graph, ErTreeNode *tree)
{
    ErJoining rule = {-INFINITY, ER_SPECK, tree};
    ErStatus status = ER_OK;
    for (bool joined = true; status == ER_OK && (joined || rule.area < relaxation->min_area);) {
        rule.area = ER_MIN(2 * rule.area, relaxation->min_area);
        joined = ER_PICK_KERNELS(relaxation->cpu, er_join_kernels)->join_regions(graph, rule);
        bool judged = joined && relaxation->iterations > FIRST_VISIBLE_ITERATION;
        status = judged ? judge_all(relaxation, job, graph) : er_job_advance(job, 0);
    }
    return status;
}

/* An arc that left the graph at a visible level keeps its probability, and so its share of the measures. */
static ErStatus judge_and_measure(const ErRelaxation *relaxation, ErJob *job, ErRegionGraph *graph, int i, bool changed)
{
    ErMeasures before = {0}, *row = &relaxation->measures[i + 1];
    ER_PICK_KERNELS(relaxation->cpu, er_judge_kernels)->share_support(graph);
    er_measure_graph(graph, relaxation->evidence, &before);
    ErStatus status = changed ? judge_all(relaxation, job, graph) : ER_OK;
    er_measure_graph(graph, relaxation->evidence, row);
    if (i > FIRST_VISIBLE_ITERATION) {
        row->entropy += row[-1].entropy - before.entropy;
        row->drift += row[-1].drift - before.drift;
    }
    return status;
}

ErStatus er_relax_whole(const ErRelaxation *relaxation, ErJob *job, double share, ErHierarchy *hierarchy)
{
    ErRegionGraph graph;
    ErStatus status = stitch(hierarchy, job, &graph);
    bool changed = true;
    for (int i = ER_TILE_ITERATIONS; i < ER_ITERATIONS && status == ER_OK; i++) {
        if (i == FIRST_VISIBLE_ITERATION && relaxation->min_area > ER_SPECK)
            status = remove_small_regions(relaxation, job, &graph, hierarchy->tree);
        if (status == ER_OK && i < relaxation->iterations)
            status = relaxation->measures ? judge_and_measure(relaxation, job, &graph, i, changed)
                     : changed            ? judge_all(relaxation, job, &graph)
                                          : ER_OK;
        if (status != ER_OK)
            break;
        ErJoining rule = {er_removal_odds[i], ER_MIN(relaxation->min_area, ER_SPECK), hierarchy->tree};
        changed = ER_PICK_KERNELS(relaxation->cpu, er_join_kernels)->join_regions(&graph, rule);
        status = er_job_advance(job, share / (ER_ITERATIONS - ER_TILE_ITERATIONS));
    }
    free(graph.keys);
    return status;
}
