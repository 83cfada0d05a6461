#include "curves.h"

#include "polyline.h"

#include <stdlib.h>
#include <string.h>

/* Where a chain passes a vertex. */
typedef struct {
    int index; /* among the chain's points */
    /* Of all the passes at a vertex, one says where it lies: the stroke that runs through, if there is one. */
    bool decides;
    float position; /* along the curve */
} Pass;

typedef struct ErFitter {
    ErPoint whole[ER_CURVE_ROOM], part[ER_CURVE_ROOM], spare[3][ER_CURVE_ROOM];
    uint8_t kinds[ER_CURVE_ROOM], part_kinds[ER_CURVE_ROOM];
    float numbers[ER_CURVE_ROOM], moved[ER_CURVE_ROOM], values[ER_CURVE_ROOM];
    ErAnchor anchors[ER_MOST_STEPS + 1];
    int reached[ER_MOST_STEPS + 1];
    Pass passes[ER_MOST_STEPS + 1];
} Workspace;

typedef struct {
    const ErArcs *arcs;
    ErCurves *curves;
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
    ErPolyline line = {space->whole + ER_CURVE_MARGIN, space->kinds, chain->steps, 0, chain->ring, false};
    ErWalker start = er_walker(graph, chain->place, chain->direction), walker = start;
    Pass *pass = space->passes;
    for (int i = 0; i <= line.last; i++) {
        unsigned links = i > 0 ? 1U << er_opposite(walker.direction) : 0;
        if (i > 0)
            er_walk_stroke(graph, &walker);
        const ErNode *node = walker.node;
        line.points[i] = er_plus(walker.offset, er_shift(node));
        line.kinds[i] = node->through && !node->crossing && !node->minor ? ER_PIN : ER_PLAIN;
        if (er_is_vertex(node)) {
            links |= i < line.last ? 1U << walker.direction : 0;
            *pass++ = (Pass){i, links >> er_lowest_bit(node->through ? node->through : node->links) & 1, 0};
        }
        line.blur += walker.node->blur;
    }
    line.blur = (line.blur + line.last / 2) / (line.last + 1);
    line.exact = line.blur == ER_EXACT;
    line.blur += line.exact;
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
    ErPolyline part = {space->part + ER_CURVE_MARGIN,  space->part_kinds, -1, line->blur,
                       line->kinds[from] != ER_CORNER, line->exact};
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

static ErPoint inside(const ErGrid *grid, ErPoint at)
{
    return (ErPoint){ER_CLAMP(at.x, 0, (float)grid->width), ER_CLAMP(at.y, 0, (float)grid->height)};
}

/* An anchor stays inside the picture; its handles move with it, and may lie outside. */
static void place_anchor(const ErGrid *grid, ErPoint origin, ErAnchor *anchor)
{
    ErPoint at = inside(grid, er_plus(origin, anchor->at));
    *anchor = (ErAnchor){er_plus(at, er_minus(anchor->before, anchor->at)), at,
                         er_plus(at, er_minus(anchor->after, anchor->at))};
}

/* The position of a part's point along the part's own segments. `reached` begins with the part's first anchor. */
static float position_on(const ErPolyline *part, float index, const ErAnchor *anchors, const int *reached, int *segment)
{
    while ((float)reached[*segment + 1] < index && reached[*segment + 1] < part->last)
        ++*segment;
    int from = reached[*segment], to = reached[*segment + 1], before = ER_MIN((int)index, part->last - 1);
    float t = (index - (float)from) / (float)(to - from);
    ErCubic cubic = er_cubic_of(er_segment(&anchors[*segment], &anchors[*segment + 1]));
    ErPoint point = er_between(part->points[before], part->points[before + 1], index - (float)before);
    for (int round = 0; round < 2 && t > 0 && t < 1; round++)
        t = er_cubic_approach(&cubic, point, t);
    return (float)*segment + ER_MIN(t, 1);
}

/* Also sets the positions of the passes, of which there is one more than `arcs`. */
static ErFitted fit_line(ErPolyline line, int arcs, float tolerance, Workspace *space)
{
    er_polyline_find_corners(&line, space->part, space->numbers);

    /* A ring's curve begins at `start`, so it meets the passes before that last. */
    int start = best_start(&line), segments = 0, first_pass = 0, passed = 0;
    while (first_pass < arcs && space->passes[first_pass].index < start)
        first_pass++;
    ErAnchor *anchors = space->anchors;
    for (int done = 0; done < line.last;) {
        ErPolyline part = cut_part(&line, (start + done) % line.last, line.last - done, space);
        er_polyline_smooth(&part, space->spare, space->numbers, space->moved);
        if (done == 0)
            anchors[0] = (ErAnchor){part.points[0], part.points[0], part.points[0]};
        space->reached[0] = 0;
        int added = er_polyline_fit(&part, tolerance, space->numbers, anchors + segments + 1, space->reached + 1);
        for (int segment = 0; passed < arcs; passed++) {
            Pass *pass = &space->passes[(first_pass + passed) % arcs];
            int index = (pass->index - start + line.last) % line.last - done;
            if (index >= part.last)
                break;
            pass->position =
                (float)segments + position_on(&part, space->moved[index], anchors + segments, space->reached, &segment);
        }
        segments += added;
        done += part.last;
    }
    for (int i = first_pass; i < arcs && first_pass > 0; i++)
        space->passes[i].position += (float)segments;
    space->passes[arcs].position = space->passes[0].position + (float)segments;
    return (ErFitted){anchors, segments, start};
}

/* Gives the number of segments. */
static int fit_chain(const ErGraph *graph, const ErChain *chain, float tolerance, Workspace *space)
{
    ErPoint origin = position_of(graph, chain->place);
    int segments = fit_line(gather(graph, chain, origin, space), chain->arc_count, tolerance, space).segments;
    for (ErAnchor *anchor = space->anchors; anchor <= space->anchors + segments; anchor++)
        place_anchor(&graph->grid, origin, anchor);
    return segments;
}

ErFitter *er_fitter_new(void)
{
    return er_allocate(1, sizeof(ErFitter));
}

ErFitterInput er_fitter_input(ErFitter *fitter)
{
    _Static_assert(ER_PLAIN == 0 && ER_PIN == 1, "as ErFitterInput says");
    return (ErFitterInput){fitter->whole + ER_CURVE_MARGIN, fitter->kinds, fitter->values};
}

ErFitted er_fit_points(ErFitter *fitter, int last, bool ring, int blur, float tolerance)
{
    ErPolyline line = {fitter->whole + ER_CURVE_MARGIN, fitter->kinds, last, blur, ring, false};
    if (!ring)
        line.kinds[0] = line.kinds[last] = ER_CORNER;
    fitter->passes[0] = (Pass){0};
    return fit_line(line, 0, tolerance, fitter);
}

static ErPoint point_at(const ErAnchor *anchors, int segments, float position)
{
    for (int lap = 0; lap < 2 && position > (float)segments; lap++)
        position -= (float)segments;
    int index = (int)position;
    if (position == (float)index)
        return anchors[index].at;
    ErCubic cubic = er_cubic_of(er_segment(&anchors[index], &anchors[index + 1]));
    return er_cubic_at(&cubic, position - (float)index);
}

static void place_arcs(const Fitting *fitting, const ErChain *chain, int segments, Workspace *space)
{
    const ErGrid *grid = &fitting->arcs->graph.grid;
    Pass *passes = space->passes;
    for (int i = 0; i <= chain->arc_count; i++) {
        uint32_t end = 2 * (chain->first_arc + i) - (i > 0);
        if (i > 0) {
            passes[i].position = ER_MAX(passes[i].position, passes[i - 1].position);
            fitting->curves->of_arc[end / 2] = (ErStretch){{passes[i - 1].position, passes[i].position}};
        }
        ErPoint at = point_at(space->anchors, segments, passes[i].position);
        if (passes[i].decides)
            fitting->curves->vertices[er_vertex_at(fitting->arcs, end)] = inside(grid, at);
    }
}

static ErStatus fit_batch(void *data, int batch, void *scratch)
{
    const Fitting *fitting = data;
    const ErChains *chains = &fitting->arcs->chains;
    ErCurves *curves = fitting->curves;
    Workspace *space = scratch;
    size_t count = 0, capacity = 0;
    for (uint32_t i = chains->batch_starts[batch]; i < chains->batch_starts[batch + 1]; i++) {
        int segments = fit_chain(&fitting->arcs->graph, &chains->items[i], curves->tolerance, space);
        place_arcs(fitting, &chains->items[i], segments, space);
        ErAnchor *block = er_grow(curves->blocks[batch], count + segments + 1, &capacity, sizeof *block);
        if (!block)
            return ER_NO_MEMORY;
        curves->blocks[batch] = block;
        memcpy(block + count, space->anchors, (segments + 1) * sizeof *block);
        count += segments + 1;
        curves->of_chain[i].segments = segments;
    }
    const ErAnchor *anchors = curves->blocks[batch];
    for (uint32_t i = chains->batch_starts[batch]; i < chains->batch_starts[batch + 1]; i++) {
        curves->of_chain[i].anchors = anchors;
        anchors += curves->of_chain[i].segments + 1;
    }
    return ER_OK;
}

ErStatus er_fit_curves(const ErArcs *arcs, float tolerance, ErJob *job, double share, ErCurves *curves)
{
    *curves = (ErCurves){tolerance,
                         er_allocate(arcs->chains.count, sizeof *curves->of_chain),
                         er_allocate(arcs->count, sizeof *curves->of_arc),
                         er_allocate(arcs->vertex_count, sizeof *curves->vertices),
                         (ErAnchor **)er_allocate_zeroed(arcs->chains.batch_count, sizeof(ErAnchor *)),
                         arcs->chains.batch_count};
    if (!curves->of_chain || !curves->of_arc || !curves->vertices || !curves->blocks)
        return ER_NO_MEMORY;
    return er_parallel(job, share, curves->block_count, sizeof(Workspace), fit_batch, &(Fitting){arcs, curves});
}

void er_clear_curves(ErCurves *curves)
{
    for (int i = 0; curves->blocks && i < curves->block_count; i++)
        free(curves->blocks[i]);
    free((void *)curves->blocks);
    free(curves->of_chain);
    free(curves->of_arc);
    free(curves->vertices);
}
