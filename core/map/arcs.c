#include "arcs.h"

#include <stdlib.h>

enum { NODES_IN_PART = 1 << 16 };

typedef struct {
    ErArcs *arcs;
    ErBitmap vertices; /* a bit for each node */
} Linking;

void er_places_beside(const ErArcs *arcs, const ErArc *arc, int places[2])
{
    const ErGrid *grid = &arcs->graph.grid;
    if (arcs->graph.on_cracks) {
        /* Clockwise round a corner, from the pixel above and to its right. */
        const int around[] = {1, grid->stride + 1, grid->stride, 0};
        places[0] = arc->place + around[arc->direction / 2];
        places[1] = arc->place + around[(arc->direction / 2 + 1) % 4];
        return;
    }
    int place = arc->place + er_step(grid, arc->direction);
    for (int side = 0; side < 2; side++) {
        int across = (arc->direction + (side ? 2 : 6)) % ER_DIRECTIONS;
        places[side] = er_place(grid, ER_CLAMP(er_place_x(grid, place) + er_step_x(across), 0, grid->width - 1),
                                ER_CLAMP(er_place_y(grid, place) + er_step_y(across), 0, grid->height - 1));
    }
}

static ErStatus find_vertices(void *data, int first, int end)
{
    Linking *linking = data;
    for (int node = first; node < end; node++)
        if (er_is_vertex(&linking->arcs->graph.nodes[node]))
            er_set_bit(&linking->vertices, node);
    return ER_OK;
}

static uint32_t reach_vertex(const Linking *linking, const ErWalker *walker)
{
    const ErGraph *graph = &linking->arcs->graph;
    uint32_t vertex = er_rank(&linking->vertices, (int)(walker->node - graph->nodes));
    if (er_degree(walker->node) == 1)
        linking->arcs->vertex_kinds[vertex] = er_graph_on_border(graph, walker->place) ? ER_EXIT : ER_TIP;
    return vertex;
}

/* The length is taken in strides of four steps, which see past the stairs of a slanting line. */
static uint16_t walk_arc(const ErGraph *graph, ErWalker *walker)
{
    float length = 0;
    ErPoint stride_start = walker->offset;
    for (int steps = 1, more = true; more; steps++) {
        er_walk_stroke(graph, walker);
        more = !er_is_vertex(walker->node);
        if (steps % 4 == 0 || !more) {
            length += er_distance(walker->offset, stride_start);
            stride_start = walker->offset;
        }
    }
    return (uint16_t)(length + 0.5f);
}

static ErStatus cut_chains(void *data, int batch, void *scratch)
{
    (void)scratch;
    const Linking *linking = data;
    const ErArcs *arcs = linking->arcs;
    for (uint32_t index = arcs->chains.batch_starts[batch]; index < arcs->chains.batch_starts[batch + 1]; index++) {
        const ErChain *chain = &arcs->chains.items[index];
        ErWalker walker = er_walker(&arcs->graph, chain->place, chain->direction);
        uint32_t vertex = reach_vertex(linking, &walker);
        ErArc *first = arcs->items + chain->first_arc;
        for (ErArc *arc = first; arc < first + chain->arc_count; arc++) {
            *arc = (ErArc){{vertex}, index, walker.place, .direction = (uint8_t)walker.direction};
            arc->strength = er_link_strength(&arcs->graph, walker.place, walker.direction);
            arc->length = walk_arc(&arcs->graph, &walker);
            arc->vertices[1] = vertex = reach_vertex(linking, &walker);
        }
    }
    return ER_OK;
}

static ErStatus cut_into_arcs(Linking *linking, ErJob *job, double share)
{
    ErArcs *arcs = linking->arcs;
    int nodes = (int)arcs->graph.places.ranks[arcs->graph.grid.words];
    ErGrid row = {.words = nodes / 64 + 1};
    ErStatus status = er_bitmap_new(&row, &linking->vertices);
    if (status == ER_OK)
        status = er_sweep_items(job, 0, nodes, NODES_IN_PART, find_vertices, linking);
    if (status == ER_OK)
        status = er_bitmap_rank(&row, &linking->vertices);
    if (status != ER_OK)
        return status;
    arcs->count = arcs->chains.arc_count;
    arcs->vertex_count = linking->vertices.ranks[row.words];
    arcs->items = er_allocate(arcs->count, sizeof *arcs->items);
    arcs->vertex_kinds = er_allocate_zeroed(arcs->vertex_count, 1);
    if (!arcs->items || !arcs->vertex_kinds)
        return ER_NO_MEMORY;
    return er_parallel(job, share, arcs->chains.batch_count, 0, cut_chains, linking);
}

ErStatus er_link_arcs(const ErEdges *edges, ErJob *job, double share, ErArcs *arcs)
{
    *arcs = (ErArcs){0};
    ErGraph *graph = &arcs->graph;
    ErMarks marks;
    Linking linking = {.arcs = arcs};
    ErStatus status = er_marks_read(edges, job, 0.2 * share, &marks);
    if (status == ER_OK)
        status = er_graph_build(&marks, job, 0.1 * share, graph);
    er_marks_free(&marks);
    if (status == ER_OK)
        status = edges->locate(edges->source, job, 0.4 * share, graph);
    if (status == ER_OK)
        status = er_graph_prune(graph, job);
    if (status == ER_OK)
        status = er_graph_settle_junctions(graph, job, 0.1 * share);
    if (status == ER_OK)
        status = er_graph_chains(graph, job, 0.1 * share, &arcs->chains);
    if (status == ER_OK)
        status = cut_into_arcs(&linking, job, 0.1 * share);
    er_bitmap_free(&linking.vertices);
    return status;
}

void er_clear_arcs(ErArcs *arcs)
{
    er_graph_free(&arcs->graph);
    er_chains_free(&arcs->chains);
    free(arcs->items);
    free(arcs->vertex_kinds);
}

ErStatus er_list_ends(const ErArcs *arcs, ErJob *job, ErEndLists *lists)
{
    *lists =
        (ErEndLists){er_allocate(arcs->vertex_count, sizeof(uint32_t)), er_allocate(arcs->count, sizeof(uint32_t[2]))};
    if (!lists->first || !lists->next)
        return ER_NO_MEMORY;
    for (uint32_t vertex = 0; vertex < arcs->vertex_count; vertex++)
        lists->first[vertex] = ER_NO_END;
    ErStatus status = ER_OK;
    for (uint32_t end = 0; end < 2 * arcs->count && status == ER_OK; status = er_job_poll(job, end++)) {
        lists->next[end] = lists->first[er_vertex_at(arcs, end)];
        lists->first[er_vertex_at(arcs, end)] = end;
    }
    return status;
}

void er_clear_end_lists(ErEndLists *lists)
{
    free(lists->first);
    free(lists->next);
}
