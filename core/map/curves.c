#include "curves.h"

#include "polyline.h"

#include <stdlib.h>
#include <string.h>

/* Where a chain passes a vertex. */
typedef struct ErPass {
    int index; /* among the chain's points */
    /* Of all the passes at a vertex, one says where it lies: the stroke that runs through, if there is one. */
    bool decides;
    float moved;    /* the fractional index that smoothing gives it, from the corner before it */
    float position; /* along the curve */
} Pass;

typedef struct ErKeptLine {
    uint32_t first_point;
    bool exact;
} KeptLine;

typedef struct ErFitter {
    ErPoint whole[ER_CURVE_ROOM], part[ER_CURVE_ROOM], spare[3][ER_CURVE_ROOM];
    uint8_t kinds[ER_CURVE_ROOM], part_kinds[ER_CURVE_ROOM];
    float numbers[ER_CURVE_ROOM], moved[ER_CURVE_ROOM], values[ER_CURVE_ROOM];
    ErAnchor anchors[ER_MOST_STEPS + 1];
    int reached[ER_MOST_STEPS + 1];
    Pass passes[ER_MOST_STEPS + 1];
    ErCpu cpu;
} Workspace;

typedef struct {
    const ErArcs *arcs;
    const ErSmoothLines *lines;
    ErCurves *curves;
    ErCpu cpu;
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
            *pass++ = (Pass){i, links >> er_lowest_bit(node->through ? node->through : node->links) & 1, 0, 0};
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

/* A ring begins where it needs an anchor anyway. */
static int best_start(const ErPolyline *line)
{
    int start = 0;
    for (int i = 1; i < line->last; i++)
        if (line->kinds[i] > line->kinds[start])
            start = i;
    return start;
}

/* A walk along a line from corner to corner, and over the passes between them. It begins where the curve does. */
typedef struct {
    const ErPolyline *line;
    Pass *passes;
    int arcs; /* there is one more pass than these */
    int start, first_pass;
    int done, passed;
    ErPolyline part; /* a copy of the points from one corner to the next; with no corners, the whole ring */
} Walk;

static Walk walk_along(const ErPolyline *line, int arcs, Workspace *space)
{
    Walk walk = {line, space->passes, arcs, best_start(line),
                 .part = {space->part + ER_CURVE_MARGIN, space->part_kinds, .blur = line->blur, .exact = line->exact}};
    while (walk.first_pass < arcs && walk.passes[walk.first_pass].index < walk.start)
        walk.first_pass++;
    return walk;
}

static int index_in_line(const Walk *walk, int index_in_part)
{
    int index = walk->start + walk->done + index_in_part;
    return index > walk->line->last ? index - walk->line->last : index;
}

static bool next_part(Walk *walk)
{
    const ErPolyline *line = walk->line;
    ErPolyline *part = &walk->part;
    walk->done += part->last;
    int last = -1, most = line->last - walk->done;
    while (most > 0 && (last <= 0 || (last < most && part->kinds[last] != ER_CORNER))) {
        int index = index_in_line(walk, ++last);
        part->points[last] = line->points[index];
        part->kinds[last] = line->kinds[index];
    }
    part->last = last;
    part->ring = part->kinds[0] != ER_CORNER;
    return most > 0;
}

static int index_in_part(const Walk *walk, const Pass *pass)
{
    return (pass->index - walk->start + walk->line->last) % walk->line->last - walk->done;
}

/* NULL after the part's last. */
static Pass *next_pass(Walk *walk)
{
    if (walk->passed == walk->arcs)
        return NULL;
    Pass *pass = &walk->passes[(walk->first_pass + walk->passed) % walk->arcs];
    bool in_part = index_in_part(walk, pass) < walk->part.last;
    walk->passed += in_part;
    return in_part ? pass : NULL;
}

/* All of the work that no tolerance changes. */
static void smooth_line(ErPolyline *line, int arcs, Workspace *space)
{
    er_polyline_find_corners(line, space->part, space->numbers);
    for (Walk walk = walk_along(line, arcs, space); next_part(&walk);) {
        er_polyline_smooth(&walk.part, space->spare, space->numbers, space->moved);
        for (int i = 0; i <= walk.part.last; i++)
            line->points[index_in_line(&walk, i)] = walk.part.points[i];
        for (Pass *pass; (pass = next_pass(&walk));)
            pass->moved = space->moved[index_in_part(&walk, pass)];
    }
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

/* Also sets the positions of the passes. */
static ErFitted fit_line(const ErPolyline *line, int arcs, float tolerance, Workspace *space)
{
    const ErFitKernels *kernels = ER_PICK_KERNELS(space->cpu, er_fit_kernels);
    ErAnchor *anchors = space->anchors;
    int segments = 0;
    Walk walk = walk_along(line, arcs, space);
    while (next_part(&walk)) {
        const ErPolyline *part = &walk.part;
        if (walk.done == 0)
            anchors[0] = (ErAnchor){part->points[0], part->points[0], part->points[0]};
        space->reached[0] = 0;
        int added = kernels->fit(part, tolerance, space->numbers, anchors + segments + 1, space->reached + 1);
        int segment = 0;
        for (Pass *pass; (pass = next_pass(&walk));)
            pass->position =
                (float)segments + position_on(part, pass->moved, anchors + segments, space->reached, &segment);
        segments += added;
    }
    /* A ring's curve meets the passes before its start last. */
    for (int i = walk.first_pass; i < arcs && walk.first_pass > 0; i++)
        space->passes[i].position += (float)segments;
    space->passes[arcs].position = space->passes[0].position + (float)segments;
    return (ErFitted){anchors, segments, walk.start};
}

static ErPolyline smooth_chain(const ErGraph *graph, const ErChain *chain, Workspace *space)
{
    ErPolyline line = gather(graph, chain, position_of(graph, chain->place), space);
    smooth_line(&line, chain->arc_count, space);
    return line;
}

static ErStatus smooth_batch(void *data, int batch, void *scratch)
{
    const Fitting *fitting = data;
    const ErChains *chains = &fitting->arcs->chains;
    const ErSmoothLines *lines = fitting->lines;
    Workspace *space = scratch;
    for (uint32_t i = chains->batch_starts[batch]; i < chains->batch_starts[batch + 1]; i++) {
        const ErChain *chain = &chains->items[i];
        ErPolyline line = smooth_chain(&fitting->arcs->graph, chain, space);
        KeptLine *kept = &lines->of_chain[i];
        kept->exact = line.exact;
        memcpy(lines->points + kept->first_point, line.points, (line.last + 1) * sizeof *line.points);
        memcpy(lines->kinds + kept->first_point, line.kinds, line.last + 1);
        memcpy(lines->passes + chain->first_arc + i, space->passes, (chain->arc_count + 1) * sizeof(Pass));
    }
    return ER_OK;
}

ErStatus er_smooth_lines(const ErArcs *arcs, ErJob *job, double share, ErSmoothLines *lines)
{
    const ErChains *chains = &arcs->chains;
    size_t points = 0, passes = arcs->count + chains->count;
    for (size_t i = 0; i < chains->count; i++)
        points += chains->items[i].steps + 1;
    *lines = (ErSmoothLines){0};
    if (points * (sizeof(ErPoint) + 1) + passes * sizeof(Pass) + chains->count * sizeof(KeptLine) >
        ER_MOST_SMOOTH_BYTES)
        return ER_OK;
    *lines = (ErSmoothLines){er_allocate(chains->count, sizeof(KeptLine)), er_allocate(points, sizeof(ErPoint)),
                             er_allocate(points, 1), er_allocate(passes, sizeof(Pass))};
    if (!lines->of_chain || !lines->points || !lines->kinds || !lines->passes)
        return ER_NO_MEMORY;
    for (uint32_t i = 0, first = 0; i < chains->count; first += chains->items[i++].steps + 1)
        lines->of_chain[i].first_point = first;
    return er_parallel(job, share, chains->batch_count, sizeof(Workspace), smooth_batch,
                       &(Fitting){arcs, .lines = lines});
}

void er_clear_smooth_lines(ErSmoothLines *lines)
{
    free(lines->of_chain);
    free(lines->points);
    free(lines->kinds);
    free(lines->passes);
}

static ErPolyline recall_chain(const ErSmoothLines *lines, const ErChain *chain, uint32_t index, Workspace *space)
{
    KeptLine kept = lines->of_chain[index];
    memcpy(space->passes, lines->passes + chain->first_arc + index, (chain->arc_count + 1) * sizeof(Pass));
    return (ErPolyline){lines->points + kept.first_point, lines->kinds + kept.first_point, chain->steps,
                        .ring = chain->ring, .exact = kept.exact};
}

/* Gives the number of segments. */
static int fit_chain(const Fitting *fitting, uint32_t index, Workspace *space)
{
    const ErGraph *graph = &fitting->arcs->graph;
    const ErChain *chain = &fitting->arcs->chains.items[index];
    ErPolyline line =
        fitting->lines->points ? recall_chain(fitting->lines, chain, index, space) : smooth_chain(graph, chain, space);
    int segments = fit_line(&line, chain->arc_count, fitting->curves->tolerance, space).segments;
    ErPoint origin = position_of(graph, chain->place);
    for (ErAnchor *anchor = space->anchors; anchor <= space->anchors + segments; anchor++)
        place_anchor(&graph->grid, origin, anchor);
    return segments;
}

ErFitter *er_fitter_new(ErCpu cpu)
{
    ErFitter *fitter = er_allocate(1, sizeof *fitter);
    if (fitter)
        fitter->cpu = cpu;
    return fitter;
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
    smooth_line(&line, 0, fitter);
    return fit_line(&line, 0, tolerance, fitter);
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

ErPoint er_point_on_arc(const ErArcs *arcs, const ErCurves *curves, uint32_t arc, float share, ErPoint *heading)
{
    const ErCurve *curve = &curves->of_chain[arcs->items[arc].chain];
    const float *ends = curves->of_arc[arc].ends;
    float position = ends[0] + share * (ends[1] - ends[0]), t = position - (float)(int)position;
    const ErAnchor *anchors = curve->anchors + (int)position % curve->segments;
    ErCubic cubic = er_cubic_of(er_segment(anchors, anchors + 1));
    ErPoint velocity = er_cubic_velocity(&cubic, t);
    if (heading)
        *heading = er_times(velocity, 1 / (er_length(velocity) + 1e-6f));
    return er_cubic_at(&cubic, t);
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
    space->cpu = fitting->cpu;
    size_t count = 0, capacity = 0;
    for (uint32_t i = chains->batch_starts[batch]; i < chains->batch_starts[batch + 1]; i++) {
        int segments = fit_chain(fitting, i, space);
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

ErStatus er_fit_curves(const ErArcs *arcs, const ErSmoothLines *lines, float tolerance, ErJob *job, double share,
                       ErCurves *curves)
{
    *curves = (ErCurves){tolerance,
                         er_allocate(arcs->chains.count, sizeof *curves->of_chain),
                         er_allocate(arcs->count, sizeof *curves->of_arc),
                         er_allocate(arcs->vertex_count, sizeof *curves->vertices),
                         (ErAnchor **)er_allocate_zeroed(arcs->chains.batch_count, sizeof(ErAnchor *)),
                         arcs->chains.batch_count};
    if (!curves->of_chain || !curves->of_arc || !curves->vertices || !curves->blocks)
        return ER_NO_MEMORY;
    return er_parallel(job, share, curves->block_count, sizeof(Workspace), fit_batch,
                       &(Fitting){arcs, lines, curves, job->cpu});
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
