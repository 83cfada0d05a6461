#include "enlarge.h"

#include "placing.h"

#include <stdlib.h>

enum { TASK_ARCS = 512, MOST_HELD = 32, CROWD_MARGIN = 6 };

/* An arc with these odds mends the gaps in the print that it runs along. A weaker one may be a blur of small letters.
 */
enum { MENDING_ODDS = 118 };

/* Print this near, in the overview's pixels, is the same line seen closely. */
static const float PRINT_REACH = 2;

/* Where a corner of the graph is drawn. */
typedef struct {
    ErCorner corner;
    bool on_print, at_loose_end;
} Stop;

typedef struct {
    const ErContourGraph *graph;
    const ErEvidence *evidence;
    const ErCracks *strengths;
    const ErPoint *points;
    Stop *stops;
    int reach;
} Enlarging;

static bool same(ErCorner a, ErCorner b)
{
    return a.x == b.x && a.y == b.y;
}

static ErCorner nearest_inner_corner(const ErCracks *cracks, ErPoint point)
{
    int x = (int)(point.x + 0.5f), y = (int)(point.y + 0.5f);
    return (ErCorner){ER_CLAMP(x, 1, cracks->width - 1), ER_CLAMP(y, 1, cracks->height - 1)};
}

static bool is_inner(const ErCracks *cracks, ErCorner corner)
{
    return corner.x > 0 && corner.y > 0 && corner.x < cracks->width && corner.y < cracks->height;
}

static int links_at(const ErCracks *strengths, int x, int y)
{
    const uint8_t *level = er_crack_row(strengths, y - 1, true) + x;
    return (er_crack_row(strengths, y - 1, false)[x - 1] > 0) + (er_crack_row(strengths, y, false)[x - 1] > 0) +
           (level[-1] > 0) + (level[0] > 0);
}

/* The links of a row of corners, added up. It vectorises, so empty rows cost little. */
static int links_along(const ErCracks *strengths, int left, int right, int y)
{
    int links = 0;
    for (int x = left; x <= right; x++)
        links += links_at(strengths, x, y);
    return links;
}

/* The nearest print within reach. A loose end counts as nearer by `head_start`, in squared pixels. */
static Stop nearest_print(const ErCracks *strengths, ErCorner own, int reach, int head_start)
{
    Stop stop = {own, false, false};
    int nearest = reach * reach + 1, left = ER_MAX(own.x - reach, 1),
        right = ER_MIN(own.x + reach, strengths->width - 1);
    /* Rows go outwards from the point's own. */
    for (int turn = 0, dy = 0; dy * dy < nearest + head_start; dy = ++turn % 2 ? -dy + 1 : -dy) {
        int y = ER_CLAMP(own.y + dy, 1, strengths->height - 1);
        if (!links_along(strengths, left, right, y))
            continue;
        for (int x = left; x <= right; x++) {
            int links = links_at(strengths, x, y);
            int distance = (x - own.x) * (x - own.x) + dy * dy - (links == 1) * head_start;
            if (links && distance < nearest) {
                nearest = distance;
                stop = (Stop){{x, y}, true, head_start && links == 1};
            }
        }
    }
    return stop;
}

/* Whether there is more print around a corner than a line or two, as in lettering. */
static bool is_crowded(const ErCracks *strengths, ErCorner corner, int reach)
{
    int ends = 0;
    for (int y = ER_MAX(corner.y - reach, 1); y <= ER_MIN(corner.y + reach, strengths->height - 1); y++)
        ends += links_along(strengths, ER_MAX(corner.x - reach, 1), ER_MIN(corner.x + reach, strengths->width - 1), y);
    return ends / 2 > 5 * reach;
}

/* The overview sees lettering as a blur, so there its lines mend nothing, and give way from further off. */
static Stop stop_near(const Enlarging *enlarging, ErCorner own, bool mending)
{
    const ErCracks *strengths = enlarging->strengths;
    const ErEvidence *evidence = enlarging->evidence;
    int reach = enlarging->reach;
    if (!evidence->close_up.rows || !evidence->printed[er_tile_at(&evidence->tiling, own.x, own.y)])
        return (Stop){own, false, false};
    Stop stop = nearest_print(strengths, own, reach, mending * reach * reach / 3);
    if (stop.on_print) {
        stop.at_loose_end = stop.at_loose_end && !is_crowded(strengths, stop.corner, reach + CROWD_MARGIN);
        return stop;
    }
    Stop further = nearest_print(strengths, own, 2 * reach, 0);
    return further.on_print && is_crowded(strengths, further.corner, reach + CROWD_MARGIN) ? further : stop;
}

static ErStatus find_stops(void *data, int index, void *scratch)
{
    (void)scratch;
    const Enlarging *enlarging = data;
    const ErContourGraph *graph = enlarging->graph;
    for (int a = index * TASK_ARCS; a < ER_MIN((index + 1) * TASK_ARCS, graph->arc_count); a++) {
        const ErContourArc *arc = &graph->arcs[a];
        /* The corner that two arcs share is the first's to fill in. */
        const ErContourArc *next = a + 1 < graph->arc_count && arc[1].first == arc->first + arc->cracks ? arc + 1 : arc;
        bool shared = a > 0 && arc[-1].first + arc[-1].cracks == arc->first;
        for (int i = arc->first + shared; i <= arc->first + arc->cracks; i++)
            if (ER_MAX(arc->strength, next->strength) >= ER_FAINTEST)
                enlarging->stops[i] =
                    stop_near(enlarging, nearest_inner_corner(enlarging->strengths, enlarging->points[i]),
                              arc->odds >= MENDING_ODDS);
    }
    return ER_OK;
}

/* A pen that holds back its latest corners, so that a step which it retraces is never drawn. */
typedef struct {
    const ErCracks *strengths;
    uint8_t strength;
    int count;
    ErCorner held[MOST_HELD];
} Pen;

static void release(Pen *pen, int kept)
{
    int steps = pen->count - kept;
    for (int i = 0; i < steps; i++) {
        uint8_t *crack = er_crack_between(pen->strengths, pen->held[i], pen->held[i + 1]);
        *crack = ER_MAX(*crack, pen->strength);
    }
    for (int i = 0; i < kept; i++)
        pen->held[i] = pen->held[steps + i];
    pen->count = kept;
}

static void step_to(Pen *pen, ErCorner corner)
{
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

static bool print_goes_on(Stop stop)
{
    return stop.on_print && !stop.at_loose_end;
}

static ErPoint point_at(const Enlarging *enlarging, int index)
{
    Stop stop = enlarging->stops[index];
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
    const Stop *stops = enlarging->stops;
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

/* Two arcs may leave a vertex by the same cracks, which would show as a spur. It falls to the strength of what goes on.
 */
static void trim_spur(const ErCracks *strengths, ErCorner corner)
{
    while (is_inner(strengths, corner)) {
        int heading = 0, strongest = 0, second = 0;
        for (int other = 0; other < ER_HEADINGS; other++) {
            int strength = *er_crack_between(strengths, corner, er_corner_towards(corner, other));
            second = ER_MAX(second, ER_MIN(strongest, strength));
            heading = strength > strongest ? other : heading;
            strongest = ER_MAX(strongest, strength);
        }
        if (strongest == second)
            return;
        *er_crack_between(strengths, corner, er_corner_towards(corner, heading)) = (uint8_t)second;
        corner = er_corner_towards(corner, heading);
    }
}

static ErStatus draw(const Enlarging *enlarging, bool closed, ErJob *job)
{
    const ErContourGraph *graph = enlarging->graph;
    ErStatus status = ER_OK;
    for (int i = 0; status == ER_OK && i < graph->arc_count; i++) {
        if (graph->arcs[i].strength >= ER_FAINTEST)
            draw_arc(enlarging, &graph->arcs[i]);
        status = i % TASK_ARCS ? ER_OK : er_job_advance(job, 0);
    }
    for (const ErContourArc *arc = graph->arcs; status == ER_OK && closed && arc < graph->arcs + graph->arc_count;
         arc++)
        for (int end = 0; end < 2 && arc->strength >= ER_FAINTEST; end++)
            trim_spur(enlarging->strengths, enlarging->stops[arc->first + end * arc->cracks].corner);
    return status;
}

ErStatus er_enlarge_contours(const ErContourGraph *graph, const ErEvidence *evidence, const ErPicture *picture,
                             bool closed, ErJob *job, double share, const ErCracks *strengths)
{
    ErPoint *points = er_allocate(graph->corner_count, sizeof *points);
    float zoom = (float)picture->width / (float)graph->area.width;
    Enlarging enlarging = {graph,
                           evidence,
                           strengths,
                           points,
                           er_allocate(graph->corner_count, sizeof(Stop)),
                           (int)(PRINT_REACH * zoom + 1)};
    ErStatus status = points && enlarging.stops
                          ? er_place_contours(graph, &evidence->overview, picture, job, 0.7 * share, points)
                          : ER_NO_MEMORY;
    if (status == ER_OK)
        status = er_parallel(job, 0.3 * share, graph->arc_count / TASK_ARCS + 1, 0, find_stops, &enlarging);
    if (status == ER_OK)
        status = draw(&enlarging, closed, job);
    free(points);
    free(enlarging.stops);
    return status;
}
