/* Finds where each stroke begins and how long it is, so that any thread can then follow it. */
#include "graph.h"

#include <stdlib.h>

enum { BATCH_STEPS = 4096 };

typedef struct {
    const ErGraph *graph;
    ErJob *job;
    ErChains *chains;
    bool rings; /* the strokes with ends have been walked, so only rings are left */
    int steps_unreported;
} Tracing;

static ErStatus add_chain(Tracing *tracing, ErChain chain)
{
    ErChains *chains = tracing->chains;
    ErChain *items = er_grow(chains->items, chains->count, &chains->capacity, sizeof *items);
    if (!items)
        return ER_NO_MEMORY;
    chains->items = items;
    chain.first_arc = chains->arc_count;
    chains->arc_count += chain.arc_count;
    items[chains->count++] = chain;
    tracing->steps_unreported += chain.steps;
    if (tracing->steps_unreported < ER_MOST_STEPS)
        return ER_OK;
    tracing->steps_unreported = 0;
    return er_job_advance(tracing->job, 0);
}

static ErStatus trace_stroke(Tracing *tracing, ErWalker walker)
{
    ErStatus status = ER_OK;
    for (bool more = true, whole = true; more && status == ER_OK; whole = false) {
        ErChain chain = {.place = walker.place, .direction = (uint8_t)walker.direction};
        walker.node->joint = true;
        while (more && chain.steps < ER_MOST_STEPS) {
            int back = er_opposite(walker.direction);
            walker.node->walked |= 1U << walker.direction;
            more = er_walk_stroke(tracing->graph, &walker) && !(walker.node->walked >> walker.direction & 1);
            walker.node->walked |= 1U << back;
            chain.steps++;
            chain.arc_count += er_is_vertex(walker.node) || chain.steps == ER_MOST_STEPS;
        }
        chain.ring = tracing->rings && whole && !more;
        status = add_chain(tracing, chain);
    }
    return status;
}

static ErStatus trace_from(Tracing *tracing, int place, const ErNode *node, unsigned links)
{
    ErStatus status = ER_OK;
    while (status == ER_OK && links & ~node->walked)
        status = trace_stroke(tracing, er_walker(tracing->graph, place, er_lowest_bit(links & ~node->walked)));
    return status;
}

static ErStatus trace_from_ends(void *data, int first, int end)
{
    Tracing *tracing = data;
    ErStatus status = ER_OK;
    for (ErWalker at = {.place = first}; status == ER_OK && er_next_end_or_junction(tracing->graph, end, &at);)
        status = trace_from(tracing, at.place, at.node, at.node->links ^ er_paired_links(at.node));
    return status;
}

static ErStatus trace_rings(void *data, int first, int end)
{
    Tracing *tracing = data;
    const ErGraph *graph = tracing->graph;
    ErStatus status = ER_OK;
    int place = first;
    for (uint32_t i = er_rank(&graph->places, first), last = er_rank(&graph->places, end); i < last && status == ER_OK;
         i++)
        if (graph->nodes[i].links & ~graph->nodes[i].walked) {
            place = er_place_of_rank(&graph->places, i, place);
            status = trace_from(tracing, place, &graph->nodes[i], graph->nodes[i].links);
        }
    return status;
}

static ErStatus cut_batches(ErChains *chains)
{
    size_t capacity = 0;
    for (uint32_t chain = 0;; chains->batch_count++) {
        uint32_t *starts = er_grow(chains->batch_starts, chains->batch_count, &capacity, sizeof *starts);
        if (!starts)
            return ER_NO_MEMORY;
        chains->batch_starts = starts;
        starts[chains->batch_count] = chain;
        if (chain == chains->count)
            return ER_OK;
        for (int steps = 0; steps < BATCH_STEPS && chain < chains->count; chain++)
            steps += chains->items[chain].steps;
    }
}

ErStatus er_graph_chains(ErGraph *graph, ErJob *job, double share, ErChains *chains)
{
    *chains = (ErChains){0};
    Tracing tracing = {.graph = graph, .job = job, .chains = chains};
    ErStatus status = er_sweep_in_order(job, share / 2, &graph->grid, trace_from_ends, &tracing);
    tracing.rings = true;
    if (status == ER_OK)
        status = er_sweep_in_order(job, share / 2, &graph->grid, trace_rings, &tracing);
    return status == ER_OK ? cut_batches(chains) : status;
}

void er_chains_free(ErChains *chains)
{
    free(chains->items);
    free(chains->batch_starts);
}
