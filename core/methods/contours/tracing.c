#include "tracing.h"

#include "closing.h"
#include "enlarge.h"
#include "relax.h"

#include <stdlib.h>

enum { LONGEST_ARC = 4, NEVER_CERTAIN = 256, PRINT_HALO = 24 };

/* An overview has more pixels than the pictures that the thresholds were set on, and so more to draw. */
enum { REDUCED_CAUTION = 4 };

/* Sealing anything smaller would fill in the gaps between letters. */
enum { LEAST_SEALED_AREA = 300 };

typedef struct {
    ErCandidateRule candidates;
    int off_crest;
    ErRelaxationRule relaxation;
    bool sealed, only_outlines;
    double least_area; /* in the evidence's pixels */
} Style;

/* The thresholds lie below even odds, as the network spreads a line's probability over the places where it may run. */
static const Style overview_styles[] = {
    [ER_KIND_AUTO] = {{64, NEVER_CERTAIN}, 42, {95, 150, 20}, .sealed = true, .least_area = 3.5},
    [ER_KIND_PHOTOGRAPH] = {{0, NEVER_CERTAIN}, 25, {86, 4, 0}, .only_outlines = true, .least_area = 30},
    [ER_KIND_ARTWORK] = {{64, 136}, 42, {104, 150, 10}, .sealed = true},
};

static const Style close_up_styles[] = {
    [ER_KIND_AUTO] = {{72, NEVER_CERTAIN}, 42, {110, 160, 20}, .sealed = true},
    [ER_KIND_ARTWORK] = {{64, 136}, 42, {104, 160, 20}, .sealed = true},
};

double er_automatic_least_area(const ErPicture *picture, const ErOptions *options)
{
    double step = er_overview_step(picture->width, picture->height, options->scale);
    return overview_styles[options->kind].least_area * step * step;
}

typedef struct {
    const ErPicture *picture;
    const ErCracks *odds;
    Style style;
    int iterations;
} Tracing;

/* Clear the graph even if this fails. */
static ErStatus trace(const Tracing *tracing, ErRect area, ErJob *job, double share, ErHistory *history,
                      ErContourGraph *graph)
{
    const Style *style = &tracing->style;
    bool relaxed = tracing->iterations > 0; /* if not, each crack stands alone */
    ErCandidates candidates;
    *graph = (ErContourGraph){0};
    ErStatus status = er_find_candidates(tracing->odds, area, style->candidates, job, 0.2 * share, &candidates);
    if (status == ER_OK)
        status = er_link_contours(&candidates, tracing->odds, (ErArcRule){relaxed ? LONGEST_ARC : 1, style->off_crest},
                                  job, 0.2 * share, graph);
    free(candidates.corners);
    if (status == ER_OK)
        status = er_relax_arcs(graph, &style->relaxation, tracing->iterations, job, 0.3 * share, history);
    if (status == ER_OK && style->sealed && relaxed)
        status = er_join_regions(graph, tracing->picture, ER_SEAL_OUTLINES, LEAST_SEALED_AREA, job, 0.2 * share);
    if (status == ER_OK && (style->only_outlines || style->least_area > 1))
        status = er_join_regions(graph, tracing->picture,
                                 style->only_outlines ? ER_KEEP_ONLY_OUTLINES : ER_DROP_SMALL_REGIONS,
                                 style->least_area, job, 0.1 * share);
    return status;
}

typedef struct {
    Tracing tracing;
    const ErEvidence *evidence;
    const ErCracks *strengths;
} Print;

/* Print takes the place of the overview's lines, so it is drawn firmly or not at all. */
static ErStatus trace_print(const Print *print, ErRect seen, ErRect part, ErJob *job, double share)
{
    ErContourGraph graph;
    ErStatus status = trace(&print->tracing, seen, job, share, NULL, &graph);
    for (int i = 0; status == ER_OK && i < graph.arc_count; i++)
        graph.arcs[i].strength = (uint8_t)ER_MIN(graph.arcs[i].strength + ER_HALF_RAMP, UINT8_MAX);
    if (status == ER_OK)
        er_paint_arcs(&graph, part, ER_SHOWN + ER_HALF_RAMP, print->strengths);
    er_contour_graph_clear(&graph);
    return status;
}

static ErStatus trace_print_in_tile(void *data, int index, void *scratch)
{
    (void)scratch;
    const Print *print = data;
    const ErTiling *tiling = &print->evidence->tiling;
    ErJob alone = er_job_within_task(print->tracing.picture->cpu);
    if (!print->evidence->printed[index])
        return ER_OK;
    return trace_print(print, er_tile_with_halo(tiling, index, PRINT_HALO), er_tile(tiling, index), &alone, 0);
}

static ErRect whole(const ErCracks *cracks)
{
    return (ErRect){0, 0, cracks->width, cracks->height};
}

static ErStatus trace_close_up(const ErPicture *picture, const ErOptions *options, const ErEvidence *evidence,
                               ErJob *job, double share, const ErCracks *strengths)
{
    Print print = {
        {picture, &evidence->close_up, close_up_styles[options->kind], options->iterations}, evidence, strengths};
    print.tracing.style.least_area = options->min_region;
    /* A tile cannot tell the area of a region that leaves it. */
    if (options->min_region > 1)
        return trace_print(&print, whole(strengths), whole(strengths), job, share);
    return er_parallel(job, share, evidence->tiling.count, 0, trace_print_in_tile, &print);
}

ErStatus er_trace_contours(const ErPicture *picture, const ErOptions *options, const ErEvidence *evidence, ErJob *job,
                           ErHistory *history, ErCracks *strengths)
{
    Tracing tracing = {picture, &evidence->overview, overview_styles[options->kind], options->iterations};
    double reduction = (double)picture->width * picture->height / ((double)tracing.odds->width * tracing.odds->height);
    if (reduction > 1 && options->kind == ER_KIND_AUTO)
        tracing.style.relaxation.threshold += REDUCED_CAUTION;
    if (options->min_region != ER_AUTOMATIC)
        tracing.style.least_area = options->min_region / reduction;

    ErContourGraph graph;
    ErStatus status = trace(&tracing, whole(tracing.odds), job, 0.3, history, &graph);
    if (status == ER_OK)
        status = er_cracks_new(picture->width, picture->height, strengths);
    if (status == ER_OK && evidence->close_up.rows)
        status = trace_close_up(picture, options, evidence, job, 0.4, strengths);
    if (status == ER_OK && reduction > 1)
        status = er_enlarge_contours(&graph, evidence, picture, tracing.style.only_outlines, job, 0.3, strengths);
    else if (status == ER_OK)
        er_paint_arcs(&graph, whole(strengths), ER_FAINTEST, strengths);
    er_contour_graph_clear(&graph);
    return status;
}
