#include "traits.h"

#include "base/arithmetic.h"
#include "methods/contours/evidence.h"
#include "solids.h"

#include <stdlib.h>

enum { ARCS_IN_PART = 1 << 11, SOFTNESS_BINS = 64, CROWD_CELLS = 48 };

typedef struct {
    const ErFocus *focus;
    const ErArcs *arcs;
    const ErCurves *curves;
    const ErStudy *study;
    const ErSolids *solids;
    const ErCracks *outlines; /* may be NULL */
    float size;
    ErTraits *traits;
} Measuring;

static float outline_at(const Measuring *measuring, ErPoint at)
{
    const ErGrid *grid = &measuring->arcs->graph.grid;
    int best = er_odds_near(measuring->outlines, at.x / (float)grid->width, at.y / (float)grid->height);
    return ER_CLAMP((float)(best - ER_EVEN_ODDS + 56) / 56, 0, 1);
}

static void add_subject(const Measuring *measuring, ErPoint at, ErPoint normal, ErTraits *sums)
{
    ErPoint aside = er_times(normal, ER_MAX(measuring->size / 250, 2));
    float left = er_focus_at(measuring->focus, er_plus(at, aside));
    float right = er_focus_at(measuring->focus, er_minus(at, aside));
    sums->of[ER_BACKGROUND] += ER_CLAMP((0.5f - ER_MAX(left, right)) / 0.4f, 0, 1);
    sums->of[ER_SILHOUETTE] += ER_CLAMP((fabsf(left - right) - 0.1f) / 0.4f, 0, 1);
}

static void add_sample(const Measuring *measuring, uint32_t arc, float share, ErTraits *sums)
{
    const ErStudy *study = measuring->study;
    ErPoint along, at = er_point_on_arc(measuring->arcs, measuring->curves, arc, share, &along);
    at = (ErPoint){ER_MAX(at.x, 0), ER_MAX(at.y, 0)};
    ErPoint small = {at.x * study->zoom.x, at.y * study->zoom.y};
    sums->of[ER_OUTLINE] += measuring->outlines ? outline_at(measuring, at) : 0.6f;
    add_subject(measuring, at, (ErPoint){along.y, -along.x}, sums);
    sums->of[ER_BLURRED] += (float)er_byte_at(&study->blur, (int)small.x, (int)small.y) / 32;
    sums->of[ER_ON_SOLID] += er_touches(measuring->solids, &measuring->solids->depths, at);
}

static ErStatus measure_arcs(void *data, int first, int end)
{
    const Measuring *measuring = data;
    for (int index = first; index < end; index++) {
        const ErArc *arc = &measuring->arcs->items[index];
        int samples = 1 + (int)((float)arc->length * measuring->study->zoom.x / 4);
        ErTraits sums = {0};
        for (int i = 0; i < samples; i++)
            add_sample(measuring, index, ((float)i + 0.5f) / (float)samples, &sums);
        for (int trait = 0; trait < ER_TRAIT_COUNT; trait++)
            measuring->traits[index].of[trait] = sums.of[trait] / (float)samples;
    }
    return ER_OK;
}

/* The weight of an arc in what the picture is like as a whole. */
static float weight_of(const ErArcs *arcs, uint32_t index)
{
    return arcs->items[index].strength >= arcs->graph.grades.usual ? (float)arcs->items[index].length : 0;
}

static int bin_above(const float *lengths, float length)
{
    int bin = 0;
    float sum = lengths[0];
    while (sum < length && bin < SOFTNESS_BINS - 1)
        sum += lengths[++bin];
    return bin;
}

/* A picture that is soft all over has no blurred background. */
static void compare_with_sharp_edges(const Measuring *measuring)
{
    const ErArcs *arcs = measuring->arcs;
    float lengths[SOFTNESS_BINS] = {0}, total = 0;
    for (uint32_t i = 0; i < arcs->count; i++) {
        float length = weight_of(arcs, i) * measuring->traits[i].of[ER_OUTLINE];
        lengths[(int)ER_CLAMP(8 * measuring->traits[i].of[ER_BLURRED], 0, SOFTNESS_BINS - 1)] += length;
        total += length;
    }
    /* The subject may be a small part of the picture. */
    int usual = bin_above(lengths, 0.3f * total), sharpest = bin_above(lengths, 0.05f * total),
        sharp = ER_MIN(usual, sharpest + 8);
    /* What still looks crisp on a page is hardly blurred, even beside a subject that is sharper. */
    const ErBytes *blur = &measuring->study->blur;
    int crisp = (int)(24.5f + 8 * 1.4427f * er_logarithm((float)ER_MAX(blur->width, blur->height) / 1200));
    sharp = ER_CLAMP(crisp, sharp, sharp + 5);
    /* A drawing's pale edges measure as soft, and are not. */
    sharp += measuring->focus->photograph ? 0 : 8;
    for (uint32_t i = 0; i < arcs->count; i++)
        measuring->traits[i].of[ER_BLURRED] -= ((float)sharp + 0.5f) / 8;
}

static float texture_in(const float *of)
{
    return (1 - of[ER_OUTLINE]) * (1 - of[ER_ON_SOLID]);
}

static float background_in(const float *of)
{
    return of[ER_BACKGROUND];
}

/* Sets a trait to the length of line in the cells round each arc, where each arc counts by `share_of` its traits. */
static void measure_crowds(const Measuring *measuring, ErTrait trait, int cells, float (*share_of)(const float *))
{
    enum { REACH = 2, SIDE = CROWD_CELLS + 1 + 2 * REACH };
    const ErArcs *arcs = measuring->arcs;
    float lengths[SIDE][SIDE] = {0}, crowds[SIDE][SIDE] = {0}, scale = (float)cells / measuring->size;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t end = 0; end < 2 * arcs->count; end++) {
            ErPoint at = er_times(measuring->curves->vertices[er_vertex_at(arcs, end)], scale);
            float *traits = measuring->traits[end / 2].of, length = ER_MIN(weight_of(arcs, end / 2) * scale, 4);
            if (pass == 0)
                lengths[REACH + (int)at.y][REACH + (int)at.x] += length / 2 * share_of(traits);
            else
                traits[trait] += crowds[REACH + (int)at.y][REACH + (int)at.x] / 2;
        }
        for (int y = REACH; y < SIDE - REACH && pass == 0; y++)
            for (int x = REACH; x < SIDE - REACH; x++)
                for (int i = 0; i < 25; i++)
                    crowds[y][x] += lengths[y + i / 5 - REACH][x + i % 5 - REACH] / 25;
    }
}

static void measure_clutter(const Measuring *measuring)
{
    measure_crowds(measuring, ER_CLUTTER, CROWD_CELLS / 3, background_in);
    for (uint32_t arc = 0; arc < measuring->arcs->count; arc++) {
        float *of = measuring->traits[arc].of;
        of[ER_CLUTTER] = of[ER_BACKGROUND] * ER_MIN(0.4f + of[ER_CLUTTER], 1);
    }
}

/* A line is a run of arcs in a chain that are all strong, or all faint. */
static void measure_lines(const Measuring *measuring, const ErChain *chain)
{
    const ErArc *arcs = measuring->arcs->items;
    int strong = measuring->arcs->graph.grades.usual - 20;
    for (uint32_t first = chain->first_arc, last = first + chain->arc_count, end; first < last; first = end) {
        float length = 0;
        for (end = first; end < last && (arcs[end].strength >= strong) == (arcs[first].strength >= strong); end++)
            length += (float)arcs[end].length;
        for (uint32_t arc = first; arc < end; arc++)
            measuring->traits[arc].of[ER_LONG] = length / measuring->size;
    }
}

/* An exponential blur along each chain, one way and then back. */
static ErStatus steady_chains(void *data, int batch, void *scratch)
{
    (void)scratch;
    const Measuring *measuring = data;
    const ErArcs *arcs = measuring->arcs;
    float reach = measuring->size / 50;
    for (uint32_t index = arcs->chains.batch_starts[batch]; index < arcs->chains.batch_starts[batch + 1]; index++) {
        const ErChain *chain = &arcs->chains.items[index];
        measure_lines(measuring, chain);
        for (int way = 0; way < 2; way++) {
            float sums[ER_ON_SOLID] = {0}, weight = 0;
            for (int i = 0; i < chain->arc_count; i++) {
                uint32_t arc = chain->first_arc + (way ? chain->arc_count - 1 - i : i);
                float kept = er_decay((float)arcs->items[arc].length / reach);
                weight = weight * kept + 1 - kept;
                for (int trait = 0; trait < ER_ON_SOLID; trait++) {
                    float *own = &measuring->traits[arc].of[trait];
                    sums[trait] = sums[trait] * kept + *own * (1 - kept);
                    *own = sums[trait] / (weight + 1e-9f);
                }
            }
        }
    }
    return ER_OK;
}

ErStatus er_traits_of(const ErDetector *detector, ErJob *job, double share, const ErTraits **traits)
{
    *traits = er_map_note(detector->map, ER_NOTE_ON_ARCS);
    if (*traits)
        return ER_OK;
    ErStages stages = er_stages_of(detector);
    Measuring measuring = {.outlines = detector->method->outlines ? detector->method->outlines(&stages) : NULL,
                           .size = er_size_of(detector)};
    ErStatus status = er_map_arcs(detector->map, job, 0.3 * share, &measuring.arcs);
    if (status == ER_OK)
        status = er_map_curves(detector->map, false, job, 0.4 * share, &measuring.curves);
    if (status == ER_OK)
        status = er_study_of(detector, job, 0.4 * share, &measuring.study);
    if (status == ER_OK)
        status = er_solids_of(detector, job, 0.2 * share, &measuring.solids);
    if (status == ER_OK)
        status = er_focus_of(detector, job, &measuring.focus);
    if (status != ER_OK)
        return status;
    measuring.traits = er_allocate(measuring.arcs->count, sizeof *measuring.traits);
    status = measuring.traits
                 ? er_sweep_items(job, 0.1 * share, (int)measuring.arcs->count, ARCS_IN_PART, measure_arcs, &measuring)
                 : ER_NO_MEMORY;
    if (status == ER_OK) {
        measure_crowds(&measuring, ER_CROWDED, CROWD_CELLS, texture_in);
        measure_clutter(&measuring);
        compare_with_sharp_edges(&measuring);
        status = er_parallel(job, 0, measuring.arcs->chains.batch_count, 0, steady_chains, &measuring);
    }
    if (status == ER_OK)
        *traits = er_map_keep_note(detector->map, ER_NOTE_ON_ARCS, measuring.traits);
    else
        free(measuring.traits);
    return status;
}
