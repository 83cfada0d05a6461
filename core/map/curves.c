#include "curve.h"
#include "detector.h"

#include <stdlib.h>
#include <string.h>

/* Short enough that a task of the widest lines still ends soon. */
enum { BATCH_STEPS = 4096 };

typedef struct {
    ErPoint whole[ER_CURVE_ROOM], part[ER_CURVE_ROOM], spare[3][ER_CURVE_ROOM];
    uint8_t kinds[ER_CURVE_ROOM], part_kinds[ER_CURVE_ROOM];
    float numbers[ER_CURVE_ROOM];
    ErAnchor anchors[ER_MOST_STEPS + 1];
} Workspace;

typedef struct {
    const ErCurves *curves;
    float tolerance;
    ErTakeCurve take;
    void *data;
} Fitting;

static ErPoint position_of(const ErGraph *graph, int place)
{
    float offset = graph->on_cracks ? 1 : 0.5f;
    return (ErPoint){(float)er_place_x(&graph->grid, place) + offset, (float)er_place_y(&graph->grid, place) + offset};
}

/* A line that leaves the picture ends on its border. */
static void reach_border(const ErGraph *graph, const ErWalker *end, ErPoint origin, const ErPolyline *line, int index)
{
    if (er_degree(end->node) != 1)
        return;
    ErPoint at = position_of(graph, end->place);
    float width = (float)graph->grid.width, height = (float)graph->grid.height;
    if (at.x < 1 || at.x > width - 1)
        er_polyline_end_on(line, index, (ErPoint){1, 0}, (at.x < 1 ? 0 : width) - origin.x);
    else if (at.y < 1 || at.y > height - 1)
        er_polyline_end_on(line, index, (ErPoint){0, 1}, (at.y < 1 ? 0 : height) - origin.y);
}

/* The points are taken from `origin`, the chain's first node, where floats are finest. */
static ErPolyline gather(const ErGraph *graph, const ErChain *chain, ErPoint origin, Workspace *space)
{
    ErPolyline line = {space->whole + ER_CURVE_MARGIN, space->kinds, chain->steps, 0, chain->ring};
    ErWalker start = er_walker(graph, chain->place, chain->direction), walker = start;
    for (int i = 0; i <= line.last; i++) {
        if (i > 0)
            er_walk_stroke(graph, &walker);
        line.points[i] = er_plus(walker.offset, er_shift(walker.node));
        line.kinds[i] = walker.node->through && !walker.node->crossing ? ER_PIN : ER_PLAIN;
        line.blur += walker.node->blur;
    }
    line.blur = (line.blur + line.last / 2) / (line.last + 1);
    if (!line.ring) {
        line.kinds[0] = line.kinds[line.last] = ER_CORNER;
        reach_border(graph, &start, origin, &line, 0);
        reach_border(graph, &walker, origin, &line, line.last);
    }
    return line;
}

/* Copies the points from one corner to the next; with no corners, the whole ring. */
static ErPolyline cut_part(const ErPolyline *line, int from, int most, Workspace *space)
{
    ErPolyline part = {space->part + ER_CURVE_MARGIN, space->part_kinds, -1, line->blur,
                       line->kinds[from] != ER_CORNER};
    do {
        int index = from + ++part.last;
        index -= index > line->last ? line->last : 0;
        part.points[part.last] = line->points[index];
        part.kinds[part.last] = line->kinds[index];
    } while (part.last == 0 || (part.last < most && part.kinds[part.last] != ER_CORNER));
    return part;
}

/* A ring begins where it needs an anchor anyway. */
static int best_start(const ErPolyline *line)
{
    int start = 0;
    for (int i = 1; i < line->last; i++)
        if (line->kinds[i] > line->kinds[start])
            start = i;
    return start;
}

/* An anchor stays inside the picture; its handles move with it, and may lie outside. */
static void place_anchor(const ErGrid *grid, ErPoint origin, ErAnchor *anchor)
{
    ErPoint at = er_plus(origin, anchor->at);
    at = (ErPoint){ER_CLAMP(at.x, 0, (float)grid->width), ER_CLAMP(at.y, 0, (float)grid->height)};
    *anchor = (ErAnchor){er_plus(at, er_minus(anchor->before, anchor->at)), at,
                         er_plus(at, er_minus(anchor->after, anchor->at))};
}

static int fit_chain(const ErGraph *graph, const ErChain *chain, float tolerance, Workspace *space)
{
    ErPoint origin = position_of(graph, chain->place);
    ErPolyline line = gather(graph, chain, origin, space);
    er_polyline_find_corners(&line, space->part, space->numbers);

    ErAnchor *anchors = space->anchors;
    int count = 1;
    for (int start = best_start(&line), done = 0; done < line.last;) {
        ErPolyline part = cut_part(&line, (start + done) % line.last, line.last - done, space);
        er_polyline_smooth(&part, space->spare, space->numbers);
        if (done == 0)
            anchors[0] = (ErAnchor){part.points[0], part.points[0], part.points[0]};
        count += er_polyline_fit(&part, tolerance, space->numbers, anchors + count);
        done += part.last;
    }
    for (ErAnchor *anchor = anchors; anchor < anchors + count; anchor++)
        place_anchor(&graph->grid, origin, anchor);
    return count;
}

static ErStatus fit_batch(void *data, int batch, void *scratch)
{
    const Fitting *fitting = data;
    const ErCurves *curves = fitting->curves;
    Workspace *space = scratch;
    ErStatus status = ER_OK;
    for (size_t i = curves->batch_starts[batch]; i < curves->batch_starts[batch + 1] && status == ER_OK; i++) {
        int count = fit_chain(&curves->graph, &curves->chains.items[i], fitting->tolerance, space);
        status = fitting->take(fitting->data, batch, i, space->anchors, count);
    }
    return status;
}

ErStatus er_curves_fit(const ErCurves *curves, ErJob *job, double share, float tolerance, ErTakeCurve take, void *data)
{
    return er_parallel(job, share, curves->batch_count, sizeof(Workspace), fit_batch,
                       &(Fitting){curves, tolerance, take, data});
}

static ErStatus cut_batches(ErCurves *curves)
{
    size_t capacity = 0;
    for (size_t chain = 0;; curves->batch_count++) {
        size_t *starts = er_grow(curves->batch_starts, curves->batch_count, &capacity, sizeof *starts);
        if (!starts)
            return ER_NO_MEMORY;
        curves->batch_starts = starts;
        starts[curves->batch_count] = chain;
        if (chain == curves->chains.count)
            return ER_OK;
        for (int steps = 0; steps < BATCH_STEPS && chain < curves->chains.count; chain++)
            steps += curves->chains.items[chain].steps;
    }
}

ErStatus er_curves_find(const ErDetector *detector, ErJob *job, double share, ErCurves *curves)
{
    *curves = (ErCurves){0};
    ErGraph *graph = &curves->graph;
    ErMarks marks;
    ErStatus status = er_marks_read(detector, job, 0.25 * share, &marks);
    if (status == ER_OK)
        status = er_graph_build(&marks, job, 0.05 * share, graph);
    er_marks_free(&marks);
    if (status == ER_OK)
        status = detector->method->locate ? detector->method->locate(&(ErStages){.picture = &detector->picture,
                                                                                 .options = &detector->options,
                                                                                 .evidence = detector->evidence,
                                                                                 .edges = detector->edges},
                                                                     job, 0.5 * share, graph)
                                          : er_graph_locate_steps(graph, &detector->picture, job, 0.5 * share);
    if (status == ER_OK)
        status = er_graph_prune(graph, job, detector->options.min_length);
    if (status == ER_OK)
        status = er_graph_settle_junctions(graph, job, 0.1 * share);
    if (status == ER_OK)
        status = er_graph_chains(graph, job, 0.1 * share, detector->options.min_length, &curves->chains);
    return status == ER_OK ? cut_batches(curves) : status;
}

void er_curves_free(ErCurves *curves)
{
    er_graph_free(&curves->graph);
    free(curves->chains.items);
    free(curves->batch_starts);
}
