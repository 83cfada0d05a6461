/* Gaps in outlines that hidden arcs run across. */
#include "choice.h"

#include <stdlib.h>

enum { MOST_STEPS = 512 };

/* A hidden arc that a search from a tip has come to. */
typedef struct {
    uint32_t entry;
    int before; /* the step that led to it, or -1 */
    float cost; /* at its far end; infinite once it has been followed */
} Step;

typedef struct {
    ErCut *cut;
    const ErTraits *traits;
    ErEndLists ends;
    uint32_t *searched; /* for each vertex, one more than the last tip whose search reached it */
    Step steps[MOST_STEPS];
    int step_count;
} Closing;

/* An outline that only blur has hidden is cheap to follow. */
static float cost_of(const Closing *closing, uint32_t index)
{
    const ErArc *arc = &closing->cut->arcs->items[index];
    const float *of = closing->traits[index].of;
    float doubt = 1 - er_outline_of(&closing->traits[index]);
    float cost = 0.15f + 1.2f * doubt * doubt + (float)ER_MAX(130 - arc->strength, 0) / 100;
    bool only_blurred = arc->strength >= 135 && of[ER_BLURRED] > 1 && of[ER_LONG] > 0.15f;
    return (float)arc->length * cost * (only_blurred ? 0.4f : 1);
}

static void add_steps(Closing *closing, uint32_t vertex, int before, float cost, float budget)
{
    for (uint32_t entry = closing->ends.first[vertex]; entry != ER_NO_END; entry = closing->ends.next[entry]) {
        float further = cost + cost_of(closing, entry / 2);
        if (!closing->cut->shown[entry / 2] && further < budget && closing->step_count < MOST_STEPS)
            closing->steps[closing->step_count++] = (Step){entry, before, further};
    }
}

/* The search starts from the line's last stretch too, or the cheapest way would be a hook back on to that. */
static void start_from(Closing *closing, uint32_t tip, float budget)
{
    const ErCut *cut = closing->cut;
    float behind = 0;
    for (uint32_t vertex = tip, end = cut->ends[tip];; end = cut->ends[vertex] ^ end ^ 1) {
        closing->searched[vertex] = tip + 1;
        add_steps(closing, vertex, -1, behind / 2, budget);
        const ErArc *arc = &cut->arcs->items[end / 2];
        behind += (float)arc->length;
        vertex = er_vertex_at(cut->arcs, end ^ 1);
        if (cut->degrees[vertex] != 2 || behind > budget / 8)
            return;
    }
}

/* Dijkstra's search, from a tip to the nearest shown line or border. */
static void close_from(Closing *closing, uint32_t tip, float budget)
{
    const ErArcs *arcs = closing->cut->arcs;
    Step *steps = closing->steps;
    closing->step_count = 0;
    start_from(closing, tip, budget);
    for (int taken = 0; taken < closing->step_count; taken++) {
        int best = 0;
        for (int i = 1; i < closing->step_count; i++)
            best = steps[i].cost < steps[best].cost ? i : best;
        uint32_t vertex = er_vertex_at(arcs, steps[best].entry ^ 1);
        float cost = steps[best].cost;
        steps[best].cost = INFINITY;
        if (closing->searched[vertex] == tip + 1)
            continue;
        closing->searched[vertex] = tip + 1;
        if (closing->cut->degrees[vertex] || arcs->vertex_kinds[vertex] == ER_EXIT) {
            for (; best >= 0; best = steps[best].before)
                er_show_arc(closing->cut, steps[best].entry / 2, true);
            return;
        }
        add_steps(closing, vertex, best, cost, budget);
    }
}

ErStatus er_close_outlines(const ErDetector *detector, const ErTraits *traits, ErJob *job, ErCut *cut)
{
    const ErArcs *arcs = cut->arcs;
    Closing closing = {cut, traits, .searched = er_allocate_zeroed(arcs->vertex_count, sizeof(uint32_t))};
    ErStatus status = closing.searched ? er_list_ends(arcs, job, &closing.ends) : ER_NO_MEMORY;
    for (uint32_t vertex = 0; vertex < arcs->vertex_count && status == ER_OK; status = er_job_poll(job, vertex++)) {
        if (cut->degrees[vertex] != 1 || arcs->vertex_kinds[vertex] != ER_JOINT)
            continue;
        uint32_t tip = cut->ends[vertex];
        float outline = er_outline_of(&traits[tip / 2]);
        close_from(&closing, vertex,
                   er_declutter_of(detector) * er_size_of(detector) * (1 - 0.4f * traits[tip / 2].of[ER_CLUTTER]) *
                       (0.005f + 0.2f * outline * outline * ER_MIN(0.2f + 5 * traits[tip / 2].of[ER_LONG], 1)));
    }
    er_clear_end_lists(&closing.ends);
    free(closing.searched);
    return status;
}
