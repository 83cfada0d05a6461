/* An arc's odds are those of its ink, times the support of its own length and of what continues it at each end.
 * A bridge has no ink, and is as likely as the lesser of the arcs that it joins. */
#include "arcs.h"
#include "base/arithmetic.h"

#include <stdlib.h>

/* What an end multiplies the odds by, if it is loose and if it is surely continued. */
static const float LOOSE = 0.6f, CONTINUED = 3;
/* A mark as short as a speck of dust is believed only if it has this share of a typical stroke's ink. */
static const float SPECK_DEPTH = 0.6f;

typedef struct {
    const ErInkArcs *arcs;
    int iteration;
    ErMeasures *parts;
    _Atomic uint8_t *plane;
} Relaxation;

static float probability_of(float contrast, float threshold, float support)
{
    float ratio = ER_MIN(contrast / threshold, 100), cube = ratio * ratio * ratio, odds = cube * cube * support;
    return odds > 1e-6f ? odds / (1 + odds) : 0;
}

static float evidence_for(const ErInkArcs *arcs, int arc)
{
    return probability_of(arcs->arcs[arc].contrast, arcs->threshold, 1);
}

/* A bridge may also lead to the border. */
static bool leads_to_arc(const ErInkArcs *arcs, const ErEnd *end)
{
    return end->bridge && !er_graph_on_border(&arcs->skeleton.graph, end->far_place);
}

/* The chance that some other line meets an end. */
static float continuation(const ErInkArcs *arcs, uint32_t index, int parity)
{
    const ErEnd *end = er_end(arcs, index);
    float none = 1;
    if (leads_to_arc(arcs, end))
        none -= (float)end->bridge / 255 * arcs->arcs[er_arc_at(arcs, end->far_place)].probability[parity];
    for (uint32_t mate = end->mate; mate != index; mate = er_end(arcs, mate)->mate)
        none *= mate / 2 == index / 2 ? 1 : 1 - arcs->arcs[mate / 2].probability[parity];
    return 1 - none;
}

static float relaxed(const ErInkArcs *arcs, int index, int parity)
{
    const ErInkArc *arc = &arcs->arcs[index];
    float one = continuation(arcs, 2 * index, parity), other = continuation(arcs, 2 * index + 1, parity);
    /* In lengths of the blobs that noise makes. */
    float length =
        (float)arcs->chains.items[index].steps / (6 + ER_MIN(2 * arcs->ink->smoothing * arcs->ink->smoothing, 10));
    float support = ER_CLAMP(length * length, 0.3f, 12) * (LOOSE + (CONTINUED - LOOSE) * one) *
                    (LOOSE + (CONTINUED - LOOSE) * other);
    float speck = ER_MAX(1 - length, 0) * (1 - one * other) * (1 - ER_MAX(one, other) / 2);
    float for_speck = SPECK_DEPTH * arcs->ink->depth * ER_MAX(2 / arc->width, 1);
    float threshold = arcs->threshold + speck * ER_MAX(for_speck - arcs->threshold, 0);
    return probability_of(arc->contrast, threshold, support);
}

static float bridge_probability(const ErInkArcs *arcs, uint32_t index, int iteration)
{
    const ErEnd *end = er_end(arcs, index);
    if (iteration < 1)
        return 0;
    float own = arcs->arcs[index / 2].probability[iteration % 2];
    float far = leads_to_arc(arcs, end) ? arcs->arcs[er_arc_at(arcs, end->far_place)].probability[iteration % 2] : 1;
    return ER_MIN((float)end->bridge / 255, ER_MIN(own, far));
}

static void add_measures(ErMeasures *sum, int pixels, float now, float previous, float initial)
{
    sum->entropy -= now > 0 ? (double)pixels * now * er_logarithm(now) : 0;
    sum->inconsistency += (double)pixels * (now - previous) * (now - previous);
    sum->drift += (double)pixels * (now - initial) * (now - initial);
}

static ErStatus update(void *data, int first, int end)
{
    const Relaxation *relaxation = data;
    int parity = relaxation->iteration % 2;
    for (int i = first; i < end; i++)
        relaxation->arcs->arcs[i].probability[parity] =
            relaxation->iteration ? relaxed(relaxation->arcs, i, !parity) : evidence_for(relaxation->arcs, i);
    return ER_OK;
}

/* Two ends that choose each other share one bridge, which the likelier or else the earlier of them owns. */
static bool owns_bridge(const ErInkArcs *arcs, const ErEnd *end)
{
    for (int i = 0; i < 2 && leads_to_arc(arcs, end); i++) {
        const ErEnd *far = &arcs->arcs[er_arc_at(arcs, end->far_place)].ends[i];
        if (far->place == end->far_place && far->bridge > 0 && far->far_place == end->place)
            return end->bridge > far->bridge || (end->bridge == far->bridge && end->place < far->place);
    }
    return end->bridge > 0;
}

static ErStatus measure(void *data, int first, int end)
{
    const Relaxation *relaxation = data;
    const ErInkArcs *arcs = relaxation->arcs;
    int now = relaxation->iteration, before = ER_MAX(now - 1, 0);
    ErMeasures sum = {0};
    for (int i = first; i < end; i++)
        add_measures(&sum, arcs->chains.items[i].steps, arcs->arcs[i].probability[now % 2],
                     arcs->arcs[i].probability[before % 2], evidence_for(arcs, i));
    for (int i = 2 * first; i < 2 * end; i++)
        if (owns_bridge(arcs, er_end(arcs, i)))
            add_measures(
                &sum,
                er_steps_between(&arcs->skeleton.graph.grid, er_end(arcs, i)->place, er_end(arcs, i)->far_place) - 1,
                bridge_probability(arcs, i, now), bridge_probability(arcs, i, before), 0);
    relaxation->parts[first / ER_ARCS_IN_PART] = sum;
    return ER_OK;
}

static void draw_place(const Relaxation *relaxation, int place, float probability)
{
    const ErGrid *grid = &relaxation->arcs->skeleton.graph.grid;
    er_raise(&relaxation->plane[(size_t)er_place_y(grid, place) * grid->width + er_place_x(grid, place)],
             (uint8_t)(probability * 255 + 0.5f));
}

static ErStatus draw(void *data, int first, int end)
{
    const Relaxation *relaxation = data;
    const ErInkArcs *arcs = relaxation->arcs;
    const ErGraph *graph = &arcs->skeleton.graph;
    for (int i = first; i < end; i++) {
        const ErChain *chain = &arcs->chains.items[i];
        ErWalker walker = er_walker(graph, chain->place, chain->direction);
        for (int step = 0; step <= chain->steps; step++) {
            if (step > 0)
                er_walk(graph, &walker);
            draw_place(relaxation, walker.place, arcs->arcs[i].probability[relaxation->iteration % 2]);
        }
    }
    for (int i = 2 * first; i < 2 * end; i++) {
        const ErEnd *from = er_end(arcs, i);
        if (!owns_bridge(arcs, from))
            continue;
        ErChord line = er_chord_between(&graph->grid, from->place, from->far_place);
        for (int step = 0; line.steps > 0 && step <= line.steps; step++)
            draw_place(relaxation, er_place_along(&line, step), bridge_probability(arcs, i, relaxation->iteration));
    }
    return ER_OK;
}

static ErStatus record(Relaxation *relaxation, ErJob *job, ErMeasures *row)
{
    ErStatus status = er_sweep_arcs(relaxation->arcs, job, 0, measure, relaxation);
    for (size_t i = 0; i * ER_ARCS_IN_PART < relaxation->arcs->chains.count && status == ER_OK; i++) {
        row->entropy += relaxation->parts[i].entropy;
        row->inconsistency += relaxation->parts[i].inconsistency;
        row->drift += relaxation->parts[i].drift;
    }
    return status;
}

ErStatus er_arcs_relax(ErInkArcs *arcs, int iterations, ErHistory *history, ErJob *job, double share,
                       _Atomic uint8_t *plane)
{
    Relaxation relaxation = {.arcs = arcs, .plane = plane};
    arcs->parity = iterations % 2;
    relaxation.parts = er_allocate(arcs->chains.count / ER_ARCS_IN_PART + 1, sizeof *relaxation.parts);
    ErStatus status = relaxation.parts ? ER_OK : ER_NO_MEMORY;
    for (int i = 0; i <= iterations && status == ER_OK; i++) {
        relaxation.iteration = i;
        status = er_sweep_arcs(arcs, job, share / 2 / (iterations + 1), update, &relaxation);
        if (status == ER_OK && history->rows)
            status = record(&relaxation, job, &history->rows[i]);
    }
    free(relaxation.parts);
    return status == ER_OK ? er_sweep_arcs(arcs, job, share / 2, draw, &relaxation) : status;
}
