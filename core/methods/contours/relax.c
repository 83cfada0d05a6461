#include "relax.h"

#include "base/arithmetic.h"

#include <stdatomic.h>
#include <stdlib.h>

/* From one threshold to the next, in log-odds and in strength. The lowest is at ER_FAINTEST. */
enum { ODDS_STEP = 6, STRENGTH_STEP = 10, DEFAULT_THRESHOLD = (ER_SHOWN - ER_FAINTEST) / STRENGTH_STEP };
enum { TASK_ITEMS = 4096 };

static int threshold_at(const ErRelaxationRule *rule, int index)
{
    return rule->threshold + (index - DEFAULT_THRESHOLD) * ODDS_STEP;
}

static ErSupport evidence_of(const ErContourArc *arc, const ErRelaxationRule *rule)
{
    ErSupport evidence;
    for (int t = 0; t < ER_THRESHOLDS; t++)
        evidence.at[t] = (int16_t)(arc->cracks * (arc->odds - threshold_at(rule, t)));
    return evidence;
}

/* A line may leave the picture for next to nothing. One that is sure of itself, like the stroke of a letter, may stop
 * for little: the network would be as sure of its going on. */
static int16_t loose_end_at(const ErContourGraph *graph, const ErVertex *vertex, const ErRelaxationRule *rule)
{
    enum { UNSURE = 110, SURE = 130, LEAST_DOUBT = 5 };
    int odds = 0;
    for (int i = 0; i < vertex->degree; i++)
        odds = ER_MAX(odds, graph->arcs[vertex->ends[i] / 2].odds);
    int doubt = ER_CLAMP(SURE - odds, LEAST_DOUBT, SURE - UNSURE);
    return (int16_t)(rule->loose_end * (vertex->on_border ? LEAST_DOUBT - 1 : doubt) / (SURE - UNSURE));
}

/* The threshold at which the arc first fails, as a strength. */
static uint8_t strength_of(const ErRelaxation *relaxation, int index)
{
    const ErSupport *support = &relaxation->support[2 * index];
    for (int t = 0, last = 0; t < ER_THRESHOLDS; t++) {
        int total = relaxation->evidence[index].at[t] + support[0].at[t] + support[1].at[t];
        if (total > 0)
            last = total;
        else if (t > 0)
            return (uint8_t)(ER_FAINTEST + (t - 1) * STRENGTH_STEP + (STRENGTH_STEP * last - 1) / (last - total));
        else {
            /* Lines this faint never show, but they tell regions apart. */
            int lack = threshold_at(relaxation->rule, 0) - relaxation->graph->arcs[index].odds;
            return (uint8_t)ER_CLAMP(ER_FAINTEST - lack * STRENGTH_STEP / ODDS_STEP, 1, ER_FAINTEST - 1);
        }
    }
    return ER_FAINTEST + ER_THRESHOLDS * STRENGTH_STEP;
}

static float probability_of(int strength)
{
    return ER_CLAMP(0.5f + (float)(strength - ER_SHOWN) / (2 * ER_HALF_RAMP), 0, 1);
}

/* Sums over cracks. The arcs hold the last iteration's strengths, and take this one's. */
static ErMeasures measure(const ErRelaxation *relaxation, const uint8_t *first_strengths)
{
    ErMeasures sums = {0};
    for (int i = 0; i < relaxation->graph->arc_count; i++) {
        ErContourArc *arc = &relaxation->graph->arcs[i];
        float previous = probability_of(arc->strength), first = probability_of(first_strengths[i]);
        arc->strength = strength_of(relaxation, i);
        float now = probability_of(arc->strength);
        sums.entropy += (double)((float)arc->cracks * now * fabsf(er_logarithm(now)));
        sums.inconsistency += (double)((float)arc->cracks * (now - previous) * (now - previous));
        sums.drift += (double)((float)arc->cracks * (now - first) * (now - first));
    }
    return sums;
}

typedef struct {
    ErRelaxation relaxation;
    ErCpu cpu;
    atomic_bool changed;
} Iteration;

static int tasks_for(int items)
{
    return (items + TASK_ITEMS - 1) / TASK_ITEMS;
}

static ErStatus update_vertices(void *data, int index, void *scratch)
{
    (void)scratch;
    Iteration *iteration = data;
    int end = ER_MIN((index + 1) * TASK_ITEMS, iteration->relaxation.graph->vertex_count);
    if (ER_PICK_KERNELS(iteration->cpu, er_relax_kernels)->update(&iteration->relaxation, index * TASK_ITEMS, end))
        iteration->changed = true;
    return ER_OK;
}

static ErStatus set_strengths(void *data, int index, void *scratch)
{
    (void)scratch;
    const ErRelaxation *relaxation = data;
    for (int i = index * TASK_ITEMS; i < ER_MIN((index + 1) * TASK_ITEMS, relaxation->graph->arc_count); i++)
        relaxation->graph->arcs[i].strength = strength_of(relaxation, i);
    return ER_OK;
}

ErStatus er_relax_arcs(const ErContourGraph *graph, const ErRelaxationRule *rule, int iterations, ErJob *job,
                       double share, ErHistory *history)
{
    size_t arcs = graph->arc_count;
    ErSupport *evidence = er_allocate_zeroed(arcs + 1, sizeof(ErSupport[5]) + sizeof(int16_t[2]) + 1);
    if (!evidence)
        return ER_NO_MEMORY;
    ErSupport *supports[] = {evidence + arcs, evidence + 3 * arcs};
    int16_t *loose_ends = (int16_t *)(evidence + 5 * arcs); /* no more vertices than ends */
    uint8_t *first_strengths = (uint8_t *)(loose_ends + 2 * arcs);
    for (int i = 0; i < graph->vertex_count; i++)
        loose_ends[i] = loose_end_at(graph, &graph->vertices[i], rule);
    Iteration iteration = {{graph, rule, loose_ends, evidence, supports[0], supports[1]}, job->cpu, true};
    ErRelaxation *relaxation = &iteration.relaxation;
    ErMeasures *measures = history ? history->rows : NULL;
    for (int i = 0; i < graph->arc_count; i++) {
        evidence[i] = evidence_of(&graph->arcs[i], rule);
        if (measures)
            first_strengths[i] = graph->arcs[i].strength = strength_of(relaxation, i);
    }
    if (measures)
        measures[0] = measure(relaxation, first_strengths);

    ErStatus status = ER_OK;
    int done = 0;
    while (status == ER_OK && done < iterations && atomic_exchange(&iteration.changed, false)) {
        status = er_parallel(job, share / iterations, tasks_for(graph->vertex_count), 0, update_vertices, &iteration);
        relaxation->next_support = supports[done++ % 2];
        relaxation->support = supports[done % 2];
        if (measures)
            measures[done] = measure(relaxation, first_strengths);
    }
    if (history)
        history->count = done + 1;
    if (status == ER_OK)
        status = er_parallel(job, 0, tasks_for(graph->arc_count), 0, set_strengths, relaxation);
    free(evidence);
    return status;
}
