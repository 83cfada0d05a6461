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

/* The same where there is one other arc, as at most vertices: it passes its score on, up to the cost of a loose end. */
ER_INLINE ErSupport passed_on(ErSupport other, int16_t loose_end)
{
#pragma omp simd simdlen(16)
    for (int t = 0; t < ER_THRESHOLDS; t++)
        other.at[t] = smaller(larger(other.at[t], (int16_t)-loose_end), loose_end);
    return other;
}

ER_INLINE void store(const ErRelaxation *relaxation, int end, ErSupport support, ErSupport *changes)
{
#pragma omp simd simdlen(16)
    for (int t = 0; t < ER_THRESHOLDS; t++) {
        changes->at[t] = (int16_t)(changes->at[t] | (support.at[t] ^ relaxation->support[end].at[t]));
        relaxation->next_support[end].at[t] = support.at[t];
    }
}

static bool update(const ErRelaxation *shared, int first_vertex, int end_vertex)
{
    const ErRelaxation own = *shared, *relaxation = &own;
    const ErVertex *vertices = own.graph->vertices;
    int16_t junction = (int16_t)own.rule->junction;
    ErSupport absent, changes = {0};
    for (int t = 0; t < ER_THRESHOLDS; t++)
        absent.at[t] = ABSENT;
    for (int v = first_vertex; v < end_vertex; v++) {
        const int32_t *ends = vertices[v].ends;
        int degree = vertices[v].degree;
        int16_t loose_end = own.loose_ends[v];
        ErSupport a = brought(relaxation, ends[0]), b = degree > 1 ? brought(relaxation, ends[1]) : absent;
        if (degree <= 2) {
            store(relaxation, ends[0], passed_on(b, loose_end), &changes);
            if (degree == 2)
                store(relaxation, ends[1], passed_on(a, loose_end), &changes);
            continue;
        }
        ErSupport c = brought(relaxation, ends[2]), d = degree > 3 ? brought(relaxation, ends[3]) : absent;
        store(relaxation, ends[0], support_from(&b, &c, &d, loose_end, junction), &changes);
        store(relaxation, ends[1], support_from(&a, &c, &d, loose_end, junction), &changes);
        store(relaxation, ends[2], support_from(&a, &b, &d, loose_end, junction), &changes);
        if (degree > 3)
            store(relaxation, ends[3], support_from(&a, &b, &c, loose_end, junction), &changes);
    }
    bool changed = false;
    for (int t = 0; t < ER_THRESHOLDS; t++)
        changed |= changes.at[t] != 0;
    return changed;
}

const ErRelaxKernels ER_KERNELS(er_relax_kernels) = {update};
