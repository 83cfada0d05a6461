#include "relax.h"

#include "base/arithmetic.h"
#include "base/bitmap.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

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
    for (int i = 0; i < vertex->degree; i++) {
        const ErContourArc *arc = &graph->arcs[vertex->ends[i] / 2];
        /* A single crack borrows the odds of any line that it sticks out of. */
        odds = arc->cracks > 1 ? ER_MAX(odds, arc->odds) : odds;
    }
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

typedef struct {
    ErRelaxation relaxation;
    ErJob *job;
    ErSupport *evidence;
    int16_t *loose_ends;
    uint8_t *first_strengths;
    atomic_bool changed;
} Iteration;

/* Sums over cracks. The arcs hold the last iteration's strengths, and take this one's. */
static ErStatus measure(const Iteration *iteration, bool is_first, ErMeasures *sums)
{
    const ErContourGraph *graph = iteration->relaxation.graph;
    ErStatus status = ER_OK;
    *sums = (ErMeasures){0};
    for (int i = 0; status == ER_OK && i < graph->arc_count; status = er_job_poll(iteration->job, i++)) {
        ErContourArc *arc = &graph->arcs[i];
        uint8_t strength = strength_of(&iteration->relaxation, i);
        if (is_first)
            iteration->first_strengths[i] = arc->strength = strength;
        float previous = probability_of(arc->strength), first = probability_of(iteration->first_strengths[i]);
        float now = probability_of(arc->strength = strength);
        sums->entropy += (double)((float)arc->cracks * now * fabsf(er_logarithm(now)));
        sums->inconsistency += (double)((float)arc->cracks * (now - previous) * (now - previous));
        sums->drift += (double)((float)arc->cracks * (now - first) * (now - first));
    }
    return status;
}

static ErStatus weigh_arcs(void *data, int first, int end)
{
    const Iteration *iteration = data;
    ErRelaxationRule rule = *iteration->relaxation.rule;
    for (int i = first; i < end; i++)
        iteration->evidence[i] = evidence_of(&iteration->relaxation.graph->arcs[i], &rule);
    /* Fresh memory that is read before it is written costs the system twice. */
    size_t arcs = iteration->relaxation.graph->arc_count;
    for (size_t buffer = 1; buffer <= 3; buffer += 2)
        memset(iteration->evidence + buffer * arcs + 2 * (size_t)first, 0, (end - first) * sizeof(ErSupport[2]));
    return ER_OK;
}

static ErStatus price_loose_ends(void *data, int first, int end)
{
    const Iteration *iteration = data;
    const ErContourGraph *graph = iteration->relaxation.graph;
    for (int i = first; i < end; i++)
        iteration->loose_ends[i] = loose_end_at(graph, &graph->vertices[i], iteration->relaxation.rule);
    return ER_OK;
}

static ErStatus update_vertices(void *data, int first, int end)
{
    Iteration *iteration = data;
    if (ER_PICK_KERNELS(iteration->job->cpu, er_relax_kernels)->update(&iteration->relaxation, first, end))
        iteration->changed = true;
    return ER_OK;
}

static ErStatus set_strengths(void *data, int first, int end)
{
    const ErRelaxation *relaxation = data;
    for (int i = first; i < end; i++)
        relaxation->graph->arcs[i].strength = strength_of(relaxation, i);
    return ER_OK;
}

ErStatus er_relax_arcs(const ErContourGraph *graph, const ErRelaxationRule *rule, int iterations, ErJob *job,
                       double share, ErHistory *history)
{
    size_t arcs = graph->arc_count;
    char *block = er_allocate(arcs + 1, ER_RELAXATION_BYTES);
    if (!block)
        return ER_NO_MEMORY;
    ErSupport *evidence = er_aligned(block);
    ErSupport *supports[] = {evidence + arcs, evidence + 3 * arcs};
    int16_t *loose_ends = (int16_t *)(evidence + 5 * arcs); /* no more vertices than ends */
    Iteration iteration = {{graph, rule, loose_ends, evidence, supports[0], supports[1]},
                           job,
                           evidence,
                           loose_ends,
                           (uint8_t *)(loose_ends + 2 * arcs),
                           true};
    ErRelaxation *relaxation = &iteration.relaxation;
    ErMeasures *measures = history ? history->rows : NULL;
    ErStatus status = er_sweep_items(job, 0, graph->arc_count, TASK_ITEMS, weigh_arcs, &iteration);
    if (status == ER_OK)
        status = er_sweep_items(job, 0, graph->vertex_count, TASK_ITEMS, price_loose_ends, &iteration);
    if (status == ER_OK && measures)
        status = measure(&iteration, true, measures);

    int done = 0;
    while (status == ER_OK && done < iterations && atomic_exchange(&iteration.changed, false)) {
        status = er_sweep_items(job, share / iterations, graph->vertex_count, TASK_ITEMS, update_vertices, &iteration);
        relaxation->next_support = supports[done++ % 2];
        relaxation->support = supports[done % 2];
        if (status == ER_OK && measures)
            status = measure(&iteration, false, measures + done);
    }
    if (history)
        history->count = done + 1;
    if (status == ER_OK)
        status = er_sweep_items(job, 0, graph->arc_count, TASK_ITEMS, set_strengths, relaxation);
    free(block);
    return status;
}
