#include "relax.h"

enum { ABSENT = -4000 };

ER_INLINE int16_t larger(int16_t a, int16_t b)
{
    return ER_MAX(a, b);
}

ER_INLINE int16_t smaller(int16_t a, int16_t b)
{
    return ER_MIN(a, b);
}

/* An arc's support from a vertex where up to three others meet it: the best that the vertex can do with the arc, less
 * the best without it. The four terms of each are the vertex types, with none to all of the others present. */
ER_INLINE ErSupport support_from(const ErSupport *a, const ErSupport *b, const ErSupport *c, int16_t loose_end,
                                 int16_t junction)
{
    ErSupport support;
#pragma omp simd simdlen(16)
    for (int t = 0; t < ER_THRESHOLDS; t++) {
        int16_t three = (int16_t)(a->at[t] + b->at[t] + c->at[t]);
        int16_t one = larger(larger(a->at[t], b->at[t]), c->at[t]);
        int16_t two = (int16_t)(three - smaller(smaller(a->at[t], b->at[t]), c->at[t]));
        int16_t with = larger(larger((int16_t)-loose_end, one),
                              larger((int16_t)(two - junction), (int16_t)(three - 2 * junction)));
        int16_t without = larger(larger(0, (int16_t)(one - loose_end)), larger(two, (int16_t)(three - junction)));
        support.at[t] = (int16_t)(with - without);
    }
    return support;
}

/* What an arc brings to a vertex: its own evidence, and the support at its other end. */
ER_INLINE ErSupport brought(const ErRelaxation *relaxation, int end)
{
    ErSupport sum = relaxation->evidence[end >> 1];
#pragma omp simd simdlen(16)
    for (int t = 0; t < ER_THRESHOLDS; t++)
        sum.at[t] = (int16_t)(sum.at[t] + relaxation->support[end ^ 1].at[t]);
    return sum;
}

static bool update(const ErRelaxation *relaxation, int first_vertex, int end_vertex)
{
    ErSupport absent, changes = {0};
    for (int t = 0; t < ER_THRESHOLDS; t++)
        absent.at[t] = ABSENT;
    for (int v = first_vertex; v < end_vertex; v++) {
        const ErVertex *vertex = &relaxation->graph->vertices[v];
        ErSupport arcs[ER_HEADINGS] = {absent, absent, absent, absent};
        for (int i = 0; i < vertex->degree; i++)
            arcs[i] = brought(relaxation, vertex->ends[i]);
        int16_t loose_end = relaxation->loose_ends[v];
        for (int i = 0; i < vertex->degree; i++) {
            ErSupport support = support_from(&arcs[(i + 1) & 3], &arcs[(i + 2) & 3], &arcs[(i + 3) & 3], loose_end,
                                             (int16_t)relaxation->rule->junction);
#pragma omp simd simdlen(16)
            for (int t = 0; t < ER_THRESHOLDS; t++)
                changes.at[t] = (int16_t)(changes.at[t] | (support.at[t] ^ relaxation->support[vertex->ends[i]].at[t]));
            relaxation->next_support[vertex->ends[i]] = support;
        }
    }
    bool changed = false;
    for (int t = 0; t < ER_THRESHOLDS; t++)
        changed |= changes.at[t] != 0;
    return changed;
}

const ErRelaxKernels ER_KERNELS(er_relax_kernels) = {update};
