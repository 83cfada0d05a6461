#include "enlarge.h"

#include "placing.h"
#include "spurs.h"
#include "stops.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { TASK_ARCS = 512, MOST_HELD = 32 };

typedef struct {
    const ErContourGraph *graph;
    const ErCracks *strengths;
    const ErPoint *points;
    const ErStop *stops;
} Enlarging;

static bool same(ErCorner a, ErCorner b)
{
    return a.x == b.x && a.y == b.y;
}

/* A pen that holds back its latest corners, so that a step which it retraces is never drawn. */
typedef struct {
    const ErCracks *strengths;
    uint8_t strength;
    int count;
    ErCorner held[MOST_HELD];
} Pen;

/* A crack keeps the strongest line that any thread draws through it. */
static void raise_crack(uint8_t *crack, uint8_t strength)
{
    _Atomic uint8_t *shared = (_Atomic uint8_t *)crack;
    uint8_t old = 0;
    while (old < strength &&
           !atomic_compare_exchange_weak_explicit(shared, &old, strength, memory_order_relaxed, memory_order_relaxed))
        continue;
}

static void release(Pen *pen, int kept)
{
    int steps = pen->count - kept;
    for (int i = 0; i < steps; i++)
        raise_crack(er_crack_between(pen->strengths, pen->held[i], pen->held[i + 1]), pen->strength);
    for (int i = 0; i < kept; i++)
        pen->held[i] = pen->held[steps + i];
    pen->count = kept;
}

static void step_to(Pen *pen, ErCorner corner)
{
    __builtin_prefetch(er_crack_between(pen->strengths, pen->held[pen->count - 1], corner));
    if (pen->count == MOST_HELD)
        release(pen, MOST_HELD / 2);
    if (pen->count > 1 && same(pen->held[pen->count - 2], corner))
        pen->count--;
    else
        pen->held[pen->count++] = corner;
}

/* Takes the steps that stay nearest to the line through two points. */
static void draw_to(Pen *pen, ErCorner end, ErPoint from, ErPoint to)
{
    ErPoint direction = er_minus(to, from);
    for (ErCorner at = pen->held[pen->count - 1]; !same(at, end); step_to(pen, at)) {
        ErCorner across = {at.x + (end.x > at.x ? 1 : -1), at.y}, down = {at.x, at.y + (end.y > at.y ? 1 : -1)};
        float miss_across = er_cross(direction, er_minus((ErPoint){(float)across.x, (float)across.y}, from));
        float miss_down = er_cross(direction, er_minus((ErPoint){(float)down.x, (float)down.y}, from));
        at = at.y == end.y || (at.x != end.x && fabsf(miss_across) < fabsf(miss_down)) ? across : down;
    }
}

static bool print_goes_on(ErStop stop)
{
    return stop.on_print && !stop.at_loose_end;
}

static ErPoint point_at(const Enlarging *enlarging, int index)
{
    ErStop stop = enlarging->stops[index];
    return stop.on_print ? (ErPoint){(float)stop.corner.x, (float)stop.corner.y} : enlarging->points[index];
}

/* A line that leaves the overview goes straight on to the picture's border. */
static void reach_border(const Enlarging *enlarging, int index, uint8_t strength)
{
    ErCorner own = enlarging->graph->corners[index], start = enlarging->stops[index].corner;
    ErRect area = enlarging->graph->area;
    ErCorner end = {own.x == 0            ? 0
                    : own.x == area.width ? enlarging->strengths->width
                                          : start.x,
                    own.y == 0             ? 0
                    : own.y == area.height ? enlarging->strengths->height
                                           : start.y};
    if (print_goes_on(enlarging->stops[index]))
        return;
    Pen pen = {enlarging->strengths, strength, 1, {start}};
    draw_to(&pen, end, (ErPoint){0}, (ErPoint){0});
    release(&pen, 1);
}

static void draw_arc(const Enlarging *enlarging, const ErContourArc *arc)
{
    const ErStop *stops = enlarging->stops;
    Pen pen = {enlarging->strengths, arc->strength, 1, {stops[arc->first].corner}};
    for (int i = arc->first; i < arc->first + arc->cracks; i++)
        if (print_goes_on(stops[i]) && print_goes_on(stops[i + 1])) {
            release(&pen, 1);
            pen.held[0] = stops[i + 1].corner;
        } else {
            draw_to(&pen, stops[i + 1].corner, point_at(enlarging, i), point_at(enlarging, i + 1));
        }
    release(&pen, 1);
    for (int end = 0; end < 2; end++)
        if (enlarging->graph->vertices[arc->vertices[end]].on_border)
            reach_border(enlarging, arc->first + end * arc->cracks, arc->strength);
}

static ErStatus draw_arcs(void *data, int first, int end)
{
    const Enlarging *enlarging = data;
    for (const ErContourArc *arc = enlarging->graph->arcs + first; arc < enlarging->graph->arcs + end; arc++)
        if (arc->strength >= ER_FAINTEST)
            draw_arc(enlarging, arc);
    return ER_OK;
}

static ErStatus draw(Enlarging *enlarging, bool closed, ErJob *job)
{
    const ErContourGraph *graph = enlarging->graph;
    ErStatus status = er_sweep_items(job, 0, graph->arc_count, TASK_ARCS, draw_arcs, enlarging);
    /* Two arcs may leave a vertex by the same cracks, which would show as a spur. */
    for (int i = 0; status == ER_OK && closed && i < graph->arc_count; status = er_job_poll(job, i++)) {
        const ErContourArc *arc = &graph->arcs[i];
        for (int end = 0; end < 2 && arc->strength >= ER_FAINTEST; end++)
            er_trim_spur(enlarging->strengths, enlarging->stops[arc->first + end * arc->cracks].corner, NULL, NULL);
    }
    return status;
}

ErStatus er_enlarge_contours(const ErContourGraph *graph, const ErEvidence *evidence, const ErPicture *picture,
                             bool closed, ErJob *job, double share, const ErCracks *strengths)
{
    ErPoint *points = er_allocate(graph->corner_count, sizeof *points);
    ErStop *stops = er_allocate(graph->corner_count, sizeof *stops);
    ErStatus status = points && stops ? er_place_contours(graph, &evidence->overview, picture, job, 0.7 * share, points)
                                      : ER_NO_MEMORY;
    if (status == ER_OK)
        status = er_find_stops(graph, points, evidence, strengths, job, 0.3 * share, stops);
    if (status == ER_OK)
        status = draw(&(Enlarging){graph, strengths, points, stops}, closed, job);
    free(points);
    free(stops);
    return status;
}
