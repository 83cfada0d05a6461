#include "arcs.h"
#include "base/union-find.h"

#include <stdlib.h>
#include <string.h>

ErStatus er_sweep_arcs(const ErInkArcs *arcs, ErJob *job, double share, ErSweep sweep, void *data)
{
    return er_sweep_items(job, share, (int)arcs->chains.count, ER_ARCS_IN_PART, sweep, data);
}

static ErPoint heading_of(const ErInkArcs *arcs, const ErInkArc *arc, int steps, int place)
{
    const ErGraph *graph = &arcs->skeleton.graph;
    const ErNode *node = er_node(graph, place);
    if (er_degree(node) != 1 || steps < 3 || (float)steps < 0.8f * arc->width)
        return (ErPoint){0, 0};
    /* The last few pixels often bend. */
    int reach = ER_MIN(steps, 6 + (int)(1.5f * arc->width));
    ErWalker walker = er_walker(graph, place, er_lowest_bit(node->links));
    ErPoint near = {0, 0};
    for (int i = 1; i <= reach; i++) {
        er_walk(graph, &walker);
        if (i == reach / 4)
            near = walker.offset;
    }
    return er_unit(er_minus(near, walker.offset));
}

static ErStatus measure_arcs(void *data, int first, int end)
{
    const ErInkArcs *arcs = data;
    for (int index = first; index < end; index++) {
        const ErChain *chain = &arcs->chains.items[index];
        ErInkArc *arc = &arcs->arcs[index];
        ErWalker walker = er_walker(&arcs->skeleton.graph, chain->place, chain->direction);
        for (int i = 0; i <= chain->steps; i++) {
            if (i > 0)
                er_walk(&arcs->skeleton.graph, &walker);
            if (i > 0 && i < chain->steps)
                arcs->node_ends[walker.node - arcs->skeleton.graph.nodes] = 2 * index;
            arc->contrast += er_disc(&arcs->skeleton, walker.node)->contrast;
            arc->width += 2 * er_radius(&arcs->skeleton, walker.node) - 0.5f;
        }
        arc->contrast /= (float)(chain->steps + 1);
        arc->width /= (float)(chain->steps + 1);
        arc->ends[0].place = chain->place;
        arc->ends[1].place = walker.place;
        for (ErEnd *tip = arc->ends; tip < arc->ends + 2; tip++) {
            ErPoint heading = heading_of(arcs, arc, chain->steps, tip->place);
            tip->heading[0] = (int8_t)(127 * heading.x);
            tip->heading[1] = (int8_t)(127 * heading.y);
        }
    }
    return ER_OK;
}

static ErStatus link_ends(const ErInkArcs *arcs, ErJob *job)
{
    ErStatus status = ER_OK;
    for (uint32_t index = 0; index < 2 * arcs->chains.count && status == ER_OK; index++) {
        ErEnd *end = er_end(arcs, index);
        uint32_t *first = &arcs->node_ends[er_rank(&arcs->skeleton.graph.places, end->place)];
        end->mate = index;
        if (*first == UINT32_MAX) {
            *first = index;
        } else {
            end->mate = er_end(arcs, *first)->mate;
            er_end(arcs, *first)->mate = index;
        }
        status = er_job_poll(job, index);
    }
    return status;
}

static ErStatus measure_marks(const ErInkArcs *arcs, ErJob *job)
{
    uint32_t count = (uint32_t)arcs->chains.count;
    ErSetLink *marks = er_allocate_zeroed(count, sizeof *marks);
    ErStatus status = marks ? ER_OK : ER_NO_MEMORY;
    for (uint32_t end = 0; end < 2 * count && status == ER_OK; status = er_job_poll(job, end++))
        er_unite(marks, end / 2, er_end(arcs, end)->mate / 2);
    for (uint32_t i = 0; i < count && status == ER_OK; status = er_job_poll(job, i++)) {
        ErInkArc *arc = &arcs->arcs[i];
        arc->mark = er_find_root(marks, i);
        arcs->arcs[arc->mark].mark_length += (float)arcs->chains.items[i].steps / arc->width;
    }
    for (uint32_t i = 0; i < count && status == ER_OK; status = er_job_poll(job, i++))
        arcs->arcs[i].mark_length = arcs->arcs[arcs->arcs[i].mark].mark_length;
    free((void *)marks);
    return status;
}

ErStatus er_arcs_find(ErInkArcs *arcs, ErJob *job, double share)
{
    ErStatus status = er_graph_chains(&arcs->skeleton.graph, job, share / 2, &arcs->chains);
    if (status != ER_OK)
        return status;
    size_t nodes = arcs->skeleton.graph.places.ranks[arcs->skeleton.graph.grid.words];
    arcs->arcs = er_allocate_zeroed(arcs->chains.count, sizeof *arcs->arcs);
    arcs->node_ends = er_allocate(nodes, sizeof *arcs->node_ends);
    if (!arcs->arcs || !arcs->node_ends)
        return ER_NO_MEMORY;
    memset(arcs->node_ends, 255, nodes * sizeof *arcs->node_ends);
    status = er_sweep_arcs(arcs, job, share / 2, measure_arcs, arcs);
    if (status == ER_OK)
        status = link_ends(arcs, job);
    return status == ER_OK ? measure_marks(arcs, job) : status;
}

void er_arcs_free(ErInkArcs *arcs)
{
    er_skeleton_free(&arcs->skeleton);
    er_chains_free(&arcs->chains);
    free(arcs->arcs);
    free(arcs->node_ends);
}
