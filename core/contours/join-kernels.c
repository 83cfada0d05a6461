/* Removes weak arcs by joining the regions on their two sides, so that what is left is always closed. */
#include "graph.h"

/* Only the smaller side moves, and only one way: a sliver along a true boundary must not join its two sides. */
static bool choose_joins(ErRegionGraph *graph, ErJoining rule)
{
    const ErRegion *regions = graph->regions;
    for (int r = 0; r < graph->region_count; r++) {
        float limit = regions[r].sums[ER_AREA] < rule.area ? INFINITY : rule.odds;
        graph->joins[r] = (ErJoin){r, regions[r].node == ER_WAITS ? -INFINITY : limit};
    }
    int chosen = 0;
    for (int i = 1; i < graph->arc_count; i++) {
        const ErArc *arc = &graph->arcs[i];
        int32_t swap = (arc->a ^ arc->b) & -(regions[arc->a].sums[ER_AREA] < regions[arc->b].sums[ER_AREA]);
        ErJoin *best = &graph->joins[arc->b ^ swap];
        float odds = er_arc_odds(arc);
        int32_t weaker = -(odds < best->odds);
        best->into ^= (best->into ^ arc->a ^ swap) & weaker;
        best->odds = ER_MIN(odds, best->odds);
        chosen |= weaker;
    }
    return chosen;
}

static void record_joins(ErRegionGraph *graph, ErJoining rule)
{
    for (int r = 0; r < graph->region_count; r++) {
        ErJoin *join = &graph->joins[r];
        const ErRegion *region = &graph->regions[r], *larger = &graph->regions[join->into];
        if (join->into == r)
            continue;
        /* Levels only rise, so that each threshold gives regions that the relaxation really passed through. */
        join->odds = region->sums[ER_AREA] < rule.area ? -INFINITY : join->odds;
        join->odds = ER_MAX(join->odds, ER_MAX(region->level, larger->level));
        rule.tree[region->node] = (ErTreeNode){larger->node, region->sums[ER_AREA], join->odds};
    }
}

static int32_t root_of(ErJoin *joins, int32_t r)
{
    while (joins[r].into != joins[joins[r].into].into)
        r = joins[r].into = joins[joins[r].into].into;
    return joins[r].into;
}

static void swallow(ErRegion *restrict region, const ErRegion *restrict other, float level)
{
    float area = region->sums[ER_AREA], added = other->sums[ER_AREA], distance = 0;
    for (int c = 0; c < ER_COLOURS; c++) {
        float step = region->sums[c] * added - other->sums[c] * area;
        distance += step * step;
    }
#pragma omp simd
    for (int k = 0; k < ER_REGION_SUMS; k++)
        region->sums[k] += other->sums[k];
    region->sums[ER_SPREAD] += distance / (area * added * (area + added));
    region->level = ER_MAX(region->level, level);
}

static void merge_regions(ErRegionGraph *graph)
{
    int count = graph->region_count, joined = 0, kept = 0;
    int32_t *joining = graph->successors;
    for (int r = 0; r < count; r++) {
        joining[joined] = r;
        joined += graph->joins[r].into != r;
    }
    for (int i = 0; i < joined; i++) {
        ErJoin *join = &graph->joins[joining[i]];
        join->into = root_of(graph->joins, joining[i]);
        swallow(&graph->regions[join->into], &graph->regions[joining[i]], join->odds);
    }
    for (int r = 0; r < count; r++) {
        graph->successors[r] = kept;
        graph->regions[kept] = graph->regions[r];
        kept += graph->joins[r].into == r;
    }
    for (int r = 0; r < count; r++)
        graph->successors[r] = graph->successors[graph->joins[r].into];
    graph->region_count = kept;
}

/* Whether an arc is new cannot be predicted, so the only branch is for a collision. */
static void number_arcs(ErRegionGraph *graph, ErArcPart *parts, int count, int32_t *restrict earlier)
{
    int32_t *restrict slots = graph->slots, next = graph->arc_count;
    uint64_t *restrict keys = graph->keys;
    int bits = graph->slot_bits;
    for (int i = 0; i < count; i++) {
        uint32_t a = ER_MIN(parts[i].from, parts[i].to), b = parts[i].from ^ parts[i].to ^ a;
        uint64_t key = (uint64_t)a << 32 | b, at = key * 0x9E3779B97F4A7C15U >> (64 - bits);
        while (((keys[slots[at]] ^ key) & -(uint64_t)(slots[at] != 0)) != 0)
            at = (at + 1) & ((1U << bits) - 1);
        int32_t found = earlier[i] = slots[at];
        keys[next] = key;
        parts[i].arc = slots[at] = found | (next & -(found == 0));
        next += found == 0;
    }
    graph->arc_count = next;
}

/* A new arc starts from arc 0's zeros. */
static void add_to_arcs(ErRegionGraph *graph, ErArcPart *parts, int count)
{
    static const float signs[2][ER_ARC_SUMS] = {{-1, -1, -1, -1, -1, -1, -1, -1, 1, 1, 1, 1, 1, 1, 1, 1},
                                                {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}};
    int32_t earlier[ER_MOST_PARTS];
    ErArc *arcs = graph->arcs;
    number_arcs(graph, parts, count, earlier);
    for (int i = 0; i < count; i++) {
        ErArcPart part = parts[i];
        const float *sign = signs[part.from < part.to], *before = arcs[earlier[i]].sums;
        float *after = arcs[part.arc].sums;
#pragma omp simd
        for (int k = 0; k < ER_ARC_SUMS; k++)
            after[k] = before[k] + sign[k] * part.sums[k];
        arcs[part.arc].a = ER_MIN(part.from, part.to);
        arcs[part.arc].b = ER_MAX(part.from, part.to);
    }
}

/* In place: the merged arcs never overtake those still to be read. */
static void merge_arcs(ErRegionGraph *graph)
{
    int count = graph->arc_count;
    er_graph_clear_arcs(graph, count);
    graph->states[0].successor = 0;
    for (int first = 1; first < count; first += ER_MOST_PARTS) {
        ErArcPart parts[ER_MOST_PARTS];
        int32_t living[ER_MOST_PARTS], found = 0;
        for (int i = first; i < ER_MIN(first + ER_MOST_PARTS, count); i++) {
            const ErArc *arc = &graph->arcs[i];
            int32_t from = graph->successors[arc->a], to = graph->successors[arc->b];
            graph->states[i].successor = 0;
            parts[found] = (ErArcPart){from, to, arc->sums, 0};
            living[found] = i;
            found += from != to;
        }
        add_to_arcs(graph, parts, found);
        for (int i = 0; i < found; i++)
            graph->states[living[i]].successor = parts[i].arc;
    }
}

static void merge_junctions(ErRegionGraph *graph)
{
    int kept = 0;
    for (int i = 0; i < graph->junction_count; i++) {
        int32_t arcs[4], highest = 0;
        for (int k = 0; k < 4; k++) {
            arcs[k] = graph->states[graph->junctions[i].arcs[k]].successor;
            highest = ER_MAX(highest, arcs[k]);
        }
        int others = 0;
        for (int k = 0; k < 4; k++)
            others |= (arcs[k] != 0) & (arcs[k] != highest);
        memcpy(graph->junctions[kept].arcs, arcs, sizeof arcs);
        kept += others;
    }
    graph->junction_count = kept;
}

static bool join_regions(ErRegionGraph *graph, ErJoining rule)
{
    if (!choose_joins(graph, rule))
        return false;
    if (rule.tree)
        record_joins(graph, rule);
    merge_regions(graph);
    merge_arcs(graph);
    merge_junctions(graph);
    return true;
}

const ErJoinKernels ER_KERNELS(er_join_kernels) = {join_regions, add_to_arcs};
