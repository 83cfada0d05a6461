#include "paths.h"

#include "cutout/outline.h"
#include "memory.h"
#include "methods/choosing/drop.h"

ErStatus er_cut_lines(const ErDetector *detector, bool for_paths, ErJob *job, double share, ErCut *cut,
                      const ErCurves **curves)
{
    *cut = (ErCut){0};
    const ErArcs *arcs;
    ErStatus status = er_map_arcs(detector->map, job, share / 2, &arcs);
    if (status == ER_OK)
        status = er_afford_lines(detector, job);
    if (status == ER_OK)
        status = er_map_curves(detector->map, for_paths, job, share, curves);
    if (status == ER_OK)
        status = er_cut_arcs(arcs, er_map_edges(detector->map)->grades.shown, job, cut);
    if (status == ER_OK)
        status = er_drop_arcs(er_chosen_mask(detector), *curves, job, cut);
    return status == ER_OK ? er_prune_cut(cut, detector->options.min_length, job) : status;
}

typedef struct {
    ErCut cut;
    const ErCurves *curves;
    ErPathBuilder builder;
} Tracing;

static ErStatus add_stroke(void *data, const ErRoute *route)
{
    Tracing *tracing = data;
    return er_add_route(tracing->cut.arcs, tracing->curves, route, &tracing->builder);
}

ErStatus er_trace_strokes(const ErDetector *detector, ErJob *job, ErPaths *paths)
{
    int width = detector->image.width, height = detector->image.height;
    Tracing tracing = {0};
    ErStatus status = er_cut_lines(detector, true, job, 0.9, &tracing.cut, &tracing.curves);
    if (status == ER_OK)
        status = er_close_outline(detector, tracing.curves, job, &tracing.cut, &tracing.builder);
    if (status == ER_OK)
        status = er_follow_routes(&tracing.cut, job, add_stroke, &tracing);
    er_clear_cut(&tracing.cut);
    *paths = tracing.builder.paths;
    if (status == ER_OK)
        status = er_close_grazes(paths, width, height, job);
    return status == ER_OK ? er_order_strokes(paths, width, height, job, 1 - job->done) : status;
}

ErStatus er_trace_paths(const ErDetector *detector, const ErControl *control, ErPaths *paths)
{
    if (!paths)
        return ER_INVALID;
    *paths = (ErPaths){0};
    if (!er_detector_ready(detector))
        return ER_INVALID;
    ErJob job = er_job_start(control);
    ErStatus status = er_trace_strokes(detector, &job, paths);
    if (status != ER_OK)
        er_paths_free(paths);
    return status;
}
