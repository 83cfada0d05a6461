#include "tracing.h"

#include "closing.h"
#include "enlarge.h"
#include "likeness.h"
#include "relax.h"

#include <stdlib.h>

enum { LONGEST_ARC = 4, NEVER_CERTAIN = 256, TILE_HALO = 24 };

/* An overview has more pixels than the pictures that the thresholds were set on, and so more to draw. */
enum { REDUCED_CAUTION = 4 };

/* The memory that one graph may take, for each of its pixels and beside that. A photograph's takes about half. */
enum { OVERVIEW_BUDGET = 100, CLOSE_UP_BUDGET = 30, SPARE_BUDGET = 8 << 20 };

/* Where the candidates would take more, and tiles cannot be drawn, their floor rises by this until they fit. */
enum { THINNING_STEP = 8 };

typedef struct {
    ErCandidateRule candidates;
    int off_crest;
    ErRelaxationRule relaxation;
    ErClosingRule closing;
} Style;

/* The thresholds lie below even odds, as the network spreads a line's probability over the places where it may run. */
static const Style overview_styles[] = {
    [ER_KIND_AUTO] = {{64, NEVER_CERTAIN}, 42, {94, 150, 20}, {.sealed = true, .least_area = 3.5}},
    [ER_KIND_PHOTOGRAPH] = {{0, NEVER_CERTAIN}, 25, {86, 4, 0}, {.only_outlines = true, .least_area = 30}},
    [ER_KIND_ARTWORK] = {{64, 136}, 42, {104, 150, 10}, {.sealed = true}},
};

static const Style close_up_styles[] = {
    [ER_KIND_AUTO] = {{72, NEVER_CERTAIN}, 42, {110, 160, 20}, {.sealed = true}},
    [ER_KIND_ARTWORK] = {{64, 136}, 42, {104, 160, 20}, {.sealed = true}},
};

double er_automatic_least_area(const ErPicture *picture, const ErOptions *options)
{
    double step = er_overview_step(picture->width, picture->height, options->scale);
    return overview_styles[options->kind].closing.least_area * step * step;
}

/* A graph and the work on it, at their peak. Closing takes less than relaxing. */
static uint64_t bytes_to_trace(ErGraphSize size)
{
    return er_graph_bytes(size) + ER_MAX(size.arcs * ER_RELAXATION_BYTES, size.corners * ER_ENLARGING_BYTES);
}

static uint64_t budget_for(double pixels, int bytes_per_pixel)
{
    /* Beyond this, the arcs' ends could not be numbered. */
    const double most = (double)INT32_MAX / 2 * ER_ENLARGING_BYTES;
    return (uint64_t)ER_MIN(pixels * bytes_per_pixel + SPARE_BUDGET, most);
}

uint64_t er_tracing_bytes(int width, int height, const ErOptions *options)
{
    enum { SIDE = ER_CLOSE_UP_TILE + 2 * TILE_HALO, OVERVIEW_PLANES = 11 };
    double pixels = (double)width * height, step = er_overview_step(width, height, options->scale);
    uint64_t overview = budget_for(pixels / (step * step), OVERVIEW_BUDGET + OVERVIEW_PLANES);
    /* At worst, each crack of a tile is an arc, and each thread has such a tile. */
    int64_t corners = (int64_t)ER_MIN(width + 1, SIDE) * ER_MIN(height + 1, SIDE);
    int threads =
        ER_MIN(er_job_start(NULL).threads, er_tiling(width, height, ER_CLOSE_UP_TILE, ER_CLOSE_UP_TILE).count);
    uint64_t tiles = threads * bytes_to_trace((ErGraphSize){4 * corners, corners, 2 * corners, 2 * corners});
    if (!er_looks_closely(width, height, options))
        return step > 1 ? overview : ER_MAX(overview, tiles);
    uint64_t close_up = options->min_region > 1 ? budget_for(pixels, CLOSE_UP_BUDGET) : 0;
    /* By then the overview's graph is relaxed, and takes under half of what it did. */
    return ER_MAX(overview, overview / 2 + ER_MAX(close_up, tiles));
}

typedef struct {
    const ErPicture *picture;
    const ErCracks *odds;
    Style style;
    int iterations;
    const ErRect *printed; /* of a close-up; NULL for an overview */
    const ErCracks *strengths;
} Tracing;

/* From evidence to arcs with their strengths. If that would take more memory than the budget, the graph is left without
 * an area. Clear it even if this fails. */
static ErStatus trace(const Tracing *tracing, ErRect area, uint64_t budget, ErJob *job, double share,
                      ErHistory *history, ErContourGraph *graph)
{
    Style style = tracing->style;
    bool relaxed = tracing->iterations > 0; /* if not, each crack stands alone */
    ErArcRule arc_rule = {relaxed ? LONGEST_ARC : 1, style.off_crest};
    style.closing.sealed &= relaxed;
    *graph = (ErContourGraph){0};

    ErCandidates candidates;
    ErStatus status = er_find_candidates(tracing->odds, area, style.candidates, job, 0.2 * share, &candidates);
    bool fits = bytes_to_trace(er_graph_size(&candidates, arc_rule)) <= budget;
    if (status == ER_OK && fits)
        status = er_link_contours(&candidates, tracing->odds, arc_rule, job, 0.2 * share, graph);
    free(candidates.corners);
    if (status == ER_OK && fits)
        status = er_relax_arcs(graph, &style.relaxation, tracing->iterations, job, 0.3 * share, history);
    if (status == ER_OK && fits)
        status = er_close_regions(graph, tracing->picture, style.closing, job, 0.3 * share);
    return status;
}

/* Print takes the place of the overview's lines, so it is drawn firmly or not at all. */
static ErStatus paint(const Tracing *tracing, const ErContourGraph *graph, ErRect part, ErJob *job)
{
    for (int i = 0; tracing->printed && i < graph->arc_count; i++)
        graph->arcs[i].strength = (uint8_t)ER_MIN(graph->arcs[i].strength + ER_HALF_RAMP, UINT8_MAX);
    return er_paint_arcs(graph, part, tracing->printed ? ER_SHOWN + ER_HALF_RAMP : ER_FAINTEST, job,
                         tracing->strengths);
}

static ErTiling tiles_of(const Tracing *tracing)
{
    return er_tiling(tracing->odds->width, tracing->odds->height, ER_CLOSE_UP_TILE, ER_CLOSE_UP_TILE);
}

static ErStatus trace_tile(void *data, int index, void *scratch)
{
    (void)scratch;
    const Tracing *tracing = data;
    ErTiling tiling = tiles_of(tracing);
    ErRect part = tracing->printed ? tracing->printed[index] : er_tile(&tiling, index);
    if (!er_has_pixels(part))
        return ER_OK;
    ErJob alone = er_job_within_task(tracing->picture->cpu);
    ErContourGraph graph;
    ErRect seen = er_overlap(er_with_margin(part, TILE_HALO), er_all_cracks(tracing->odds));
    ErStatus status = trace(tracing, seen, UINT64_MAX, &alone, 0, NULL, &graph);
    if (status == ER_OK)
        status = paint(tracing, &graph, part, &alone);
    er_contour_graph_clear(&graph);
    return status;
}

/* For evidence of the picture's own size: as one graph if the budget allows, and else in tiles. */
static ErStatus trace_and_paint(Tracing *tracing, uint64_t budget, ErJob *job, double share, ErHistory *history)
{
    ErContourGraph graph = {0};
    ErRect whole = er_all_cracks(tracing->odds);
    ErStatus status = budget ? trace(tracing, whole, budget, job, share, history, &graph) : ER_OK;
    if (status == ER_OK && er_has_pixels(graph.area))
        status = paint(tracing, &graph, whole, job);
    else if (status == ER_OK)
        status = er_parallel(job, 0.8 * share, tiles_of(tracing).count, 0, trace_tile, tracing);
    er_contour_graph_clear(&graph);
    return status;
}

static ErStatus trace_close_up(const ErPicture *picture, const ErOptions *options, const ErEvidence *evidence,
                               ErJob *job, double share, const ErCracks *strengths)
{
    Tracing tracing = {
        picture,  &evidence->close_up, close_up_styles[options->kind], options->iterations, evidence->printed,
        strengths};
    tracing.style.closing.least_area = options->min_region;
    /* A tile cannot tell the area of a region that leaves it. */
    uint64_t budget =
        options->min_region > 1 ? budget_for((double)picture->width * picture->height, CLOSE_UP_BUDGET) : 0;
    return trace_and_paint(&tracing, budget, job, share, NULL);
}

static Tracing overview_tracing(const ErPicture *picture, const ErOptions *options, const ErCracks *odds,
                                const ErCracks *strengths)
{
    Tracing tracing = {picture, odds, overview_styles[options->kind], options->iterations, NULL, strengths};
    double reduction = (double)picture->width * picture->height / ((double)odds->width * odds->height);
    if (reduction > 1 && options->kind == ER_KIND_AUTO)
        tracing.style.relaxation.threshold += REDUCED_CAUTION;
    if (options->min_region != ER_AUTOMATIC)
        tracing.style.closing.least_area = options->min_region / reduction;
    return tracing;
}

static ErStatus trace_lines(const ErPicture *picture, const ErOptions *options, const ErEvidence *evidence,
                            const ErCracks *odds, ErJob *job, ErHistory *history, ErCracks *strengths)
{
    Tracing overview = overview_tracing(picture, options, odds, strengths);
    uint64_t budget = budget_for((double)odds->width * odds->height, OVERVIEW_BUDGET);
    ErStatus status = er_cracks_new(picture->width, picture->height, strengths);
    if (status == ER_OK)
        status = er_touch_cracks(strengths, job);
    if (status == ER_OK && odds->width == picture->width && odds->height == picture->height)
        return trace_and_paint(&overview, budget, job, 1, history);

    ErContourGraph graph = {0};
    for (; status == ER_OK && !er_has_pixels(graph.area); overview.style.candidates.floor += THINNING_STEP)
        status = trace(&overview, er_all_cracks(odds), budget, job, 0.3, history, &graph);
    if (status == ER_OK && evidence->close_up.rows)
        status = trace_close_up(picture, options, evidence, job, 0.4, strengths);
    if (status == ER_OK)
        status =
            er_enlarge_contours(&graph, evidence, picture, overview.style.closing.only_outlines, job, 0.3, strengths);
    er_contour_graph_clear(&graph);
    return status;
}

ErStatus er_trace_contours(const ErPicture *picture, const ErOptions *options, const ErEvidence *evidence, ErJob *job,
                           ErHistory *history, ErCracks *strengths)
{
    /* Features are added after relaxation, and would make regions of any size. */
    bool features = options->kind == ER_KIND_AUTO && options->iterations > 0 && options->min_region <= 1;
    ErCracks cleared = {0};
    ErStatus status = features ? er_clear_features(picture, evidence, &cleared) : ER_OK;
    if (status == ER_OK)
        status = trace_lines(picture, options, evidence, cleared.rows ? &cleared : &evidence->overview, job, history,
                             strengths);
    if (status == ER_OK && features)
        er_paint_features(evidence, strengths);
    free(cleared.rows);
    return status;
}
