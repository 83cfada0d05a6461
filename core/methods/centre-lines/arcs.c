#include "arcs.h"

#include <stdlib.h>
#include <string.h>

ErStatus er_sweep_arcs(const ErInkArcs *arcs, ErJob *job, double share, ErSweep sweep, void *data)
{
    return er_sweep_items(job, share, (int)arcs->chains.count, ER_ARCS_IN_PART, sweep, data);
}

/* A stroke that thins to one pixel is a dot. A second pixel makes it a line, which every result can show. */
static ErStatus lengthen_dots(void *data, int first, int end)
{
    ErMarks *marks = data;
    const ErGrid *grid = &marks->grid;
    ER_FOR_EACH_BIT (place, &marks->pixels, first, end) {
        uint64_t around = er_bits_at(&marks->pixels, place - 1) ^ 2;
        around |=
            er_bits_at(&marks->pixels, place - grid->stride - 1) | er_bits_at(&marks->pixels, place + grid->stride - 1);
        if (around % 16 == 0 && er_place_x(grid, place) < grid->width - 1)
            er_set_bit(&marks->pixels, place + 1);
    }
    return ER_OK;
}

typedef struct {
    const ErInkArcs *arcs;
    ErBitmap *skeleton;
} Sifting;

/* A smudge or the rim of a shadow can pass for ink, but does not stand out from both of its sides. */
static ErStatus drop_false_ink(void *data, int first, int end)
{
    const Sifting *sifting = data;
    ER_FOR_EACH_BIT (place, sifting->skeleton, first, end) {
        ErSection section = er_cut_stroke(sifting->arcs->ink, sifting->arcs->strokes, place);
        if (section.one_sided || section.contrast < 0.5f * sifting->arcs->threshold)
            sifting->skeleton->words[place / 64] ^= (uint64_t)1 << place % 64;
    }
    return ER_OK;
}

/* At a square end the skeleton hooks into one corner, where the stroke seems to narrow steeply. */
static ErStatus trim_hooks(void *data, int first, int end)
{
    const ErGraph *graph = data;
    for (ErWalker start = {.place = first}; er_next_end_or_junction(graph, end, &start);) {
        const ErNode *tip = start.node;
        if (er_degree(tip) != 1 || er_graph_on_border(graph, start.place))
            continue;
        ErWalker walker = start;
        int hook = 0, broadest = tip->blur + 1;
        for (int steps = 1; steps <= hook + 5 && er_walk(graph, &walker); steps++)
            if (walker.node->blur > broadest && 2 * (walker.node->blur - tip->blur) >= steps) {
                broadest = walker.node->blur;
                hook = steps;
            }
        er_graph_erase(graph, start, hook);
    }
    return ER_OK;
}

static ErStatus build_skeleton(ErInkArcs *arcs, ErJob *job, double share)
{
    ErMarks marks = {.grid = arcs->ink->grid};
    ErStatus status = er_bitmap_new(&arcs->ink->grid, &marks.pixels);
    if (status == ER_OK) {
        for (int i = 0; i < marks.grid.words; i++)
            marks.pixels.words[i] = arcs->strokes->words[i];
        status = er_thin(job, share / 2, &marks.grid, &marks.pixels);
    }
    if (status == ER_OK)
        status = er_sweep(job, 0, &marks.grid, drop_false_ink, &(Sifting){arcs, &marks.pixels});
    if (status == ER_OK)
        status = er_sweep_in_order(job, 0, &marks.grid, lengthen_dots, &marks);
    if (status == ER_OK)
        status = er_graph_build(&marks, job, 0, &arcs->graph);
    er_marks_free(&marks);
    if (status == ER_OK)
        status = er_graph_locate_strokes(&arcs->graph, arcs->ink, arcs->strokes, job, share / 2);
    if (status == ER_OK)
        status = er_graph_prune(&arcs->graph, job);
    return status == ER_OK ? er_sweep_in_order(job, 0, &arcs->graph.grid, trim_hooks, &arcs->graph) : status;
}

static ErPoint heading_of(const ErInkArcs *arcs, const ErInkArc *arc, int steps, int place)
{
    const ErGraph *graph = &arcs->graph;
    const ErNode *node = er_node(graph, place);
    if (er_degree(node) != 1 || steps < 3 || (float)steps < 0.8f * arc->width || er_graph_on_border(graph, place))
        return (ErPoint){0, 0};
    /* Thinning often leaves a hook in the last few pixels. */
    int reach = ER_MIN(steps, 6 + (int)(1.5f * arc->width));
    ErWalker walker = er_walker(graph, place, er_lowest_bit(node->links));
    ErPoint near = {0, 0};
    for (int i = 1; i <= reach; i++) {
        er_walk(graph, &walker);
        if (i == reach / 4)
            near = er_plus(walker.offset, er_shift(walker.node));
    }
    return er_unit(er_minus(near, er_plus(walker.offset, er_shift(walker.node))));
}

static ErStatus measure_arcs(void *data, int first, int end)
{
    const ErInkArcs *arcs = data;
    for (int index = first; index < end; index++) {
        const ErChain *chain = &arcs->chains.items[index];
        ErInkArc *arc = &arcs->arcs[index];
        ErWalker walker = er_walker(&arcs->graph, chain->place, chain->direction);
        int samples = 0;
        for (int i = 0; i <= chain->steps; i++) {
            if (i > 0)
                er_walk(&arcs->graph, &walker);
            if (i > 0 && i < chain->steps)
                arcs->node_ends[walker.node - arcs->graph.nodes] = 2 * index;
            if (i % (1 + ER_MIN(chain->steps / 16, 8)) == 0) {
                ErSection section = er_cut_stroke(arcs->ink, arcs->strokes, walker.place);
                arc->contrast += ER_MAX(section.contrast, 0);
                arc->width += section.width;
                samples++;
            }
        }
        arc->contrast /= (float)samples;
        arc->width /= (float)samples;
        arc->ends[0].place = chain->place;
        arc->ends[1].place = walker.place;
        for (int i = 0; i < 2; i++)
            arc->ends[i].heading = heading_of(arcs, arc, chain->steps, arc->ends[i].place);
    }
    return ER_OK;
}

static ErStatus link_ends(const ErInkArcs *arcs, ErJob *job)
{
    ErStatus status = ER_OK;
    for (uint32_t index = 0; index < 2 * arcs->chains.count && status == ER_OK; index++) {
        ErEnd *end = er_end(arcs, index);
        uint32_t *first = &arcs->node_ends[er_rank(&arcs->graph.places, end->place)];
        end->mate = index;
        if (*first == UINT32_MAX) {
            *first = index;
        } else {
            end->mate = er_end(arcs, *first)->mate;
            er_end(arcs, *first)->mate = index;
        }
        status = index % 16384 ? ER_OK : er_job_advance(job, 0);
    }
    return status;
}

ErStatus er_arcs_find(ErInkArcs *arcs, ErJob *job, double share)
{
    ErStatus status = build_skeleton(arcs, job, 0.7 * share);
    if (status == ER_OK)
        status = er_graph_chains(&arcs->graph, job, 0.1 * share, &arcs->chains);
    if (status != ER_OK)
        return status;
    size_t nodes = arcs->graph.places.ranks[arcs->graph.grid.words];
    arcs->arcs = er_allocate_zeroed(arcs->chains.count, sizeof *arcs->arcs);
    arcs->node_ends = er_allocate(nodes, sizeof *arcs->node_ends);
    if (!arcs->arcs || !arcs->node_ends)
        return ER_NO_MEMORY;
    memset(arcs->node_ends, 255, nodes * sizeof *arcs->node_ends);
    status = er_sweep_arcs(arcs, job, 0.2 * share, measure_arcs, arcs);
    return status == ER_OK ? link_ends(arcs, job) : status;
}

void er_arcs_free(ErInkArcs *arcs)
{
    er_graph_free(&arcs->graph);
    er_chains_free(&arcs->chains);
    free(arcs->arcs);
    free(arcs->node_ends);
}
