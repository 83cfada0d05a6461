/* A line that follows a circle is drawn as one, since the eye sees an error there that it would miss anywhere else. */
#include "polyline.h"

/* Kasa's least squares, about the points' mean. */
ErCircle er_fit_circle(const ErPoint *points, int count)
{
    double mean_x = 0, mean_y = 0, xx = 0, xy = 0, yy = 0, xr = 0, yr = 0;
    int step = 1 + count / 128, used = (count + step - 1) / step;
    for (int i = 0; i < count; i += step) {
        mean_x += (double)points[i].x / used;
        mean_y += (double)points[i].y / used;
    }
    for (int i = 0; i < count; i += step) {
        double x = points[i].x - mean_x, y = points[i].y - mean_y;
        xx += x * x;
        xy += x * y;
        yy += y * y;
        xr += x * (x * x + y * y) / 2;
        yr += y * (x * x + y * y) / 2;
    }
    double determinant = xx * yy - xy * xy;
    if (determinant <= 1e-3 * (xx + yy) * (xx + yy))
        return (ErCircle){.worst = INFINITY, .typical = INFINITY};
    double x = (yy * xr - xy * yr) / determinant, y = (xx * yr - xy * xr) / determinant;
    ErCircle circle = {{(float)(mean_x + x), (float)(mean_y + y)},
                       .radius = (float)sqrt(x * x + y * y + (xx + yy) / used)};
    for (int i = 0; i < count && circle.worst < 1; i++) {
        float miss = fabsf(er_distance(points[i], circle.centre) - circle.radius);
        circle.worst = ER_MAX(circle.worst, miss);
        circle.typical += miss / (float)count;
    }
    return circle;
}

typedef struct {
    ErCircle circle;
    float way; /* 1 is clockwise, and -1 the other way */
    ErAnchor *anchors;
    int *reached, count;
} Rounding;

static ErPoint turned(ErPoint direction, float way)
{
    return (ErPoint){-direction.y * way, direction.x * way};
}

/* Adds the arc from the last anchor to a point, in halves if it is much over a quarter of the circle. */
static void add_arc(Rounding *rounding, int from, int to, ErPoint end)
{
    ErCircle circle = rounding->circle;
    ErAnchor *last = &rounding->anchors[rounding->count - 1];
    ErPoint out[] = {er_unit(er_minus(last->at, circle.centre)), er_unit(er_minus(end, circle.centre))};
    float cosine = er_dot(out[0], out[1]), length = er_distance(last->at, end);
    bool long_way = (float)(to - from) > 2.5f * circle.radius;
    if (to - from > 1 && (cosine < -0.2f || long_way)) {
        ErPoint middle = cosine < 0 ? turned(er_unit(er_minus(out[0], out[1])), rounding->way)
                                    : er_times(er_unit(er_plus(out[0], out[1])), long_way ? -1 : 1);
        add_arc(rounding, from, (from + to) / 2, er_along(circle.centre, middle, circle.radius));
        add_arc(rounding, (from + to) / 2, to, end);
        return;
    }
    /* This is 4/3 of the radius times the tangent of a quarter of the angle. */
    float handle = 2 * length / (3 * (1 + sqrtf(ER_MAX(1 + cosine, 0) / 2)));
    last->after = er_along(last->at, turned(out[0], rounding->way), handle);
    rounding->anchors[rounding->count] = (ErAnchor){er_along(end, turned(out[1], rounding->way), -handle), end, end};
    rounding->reached[rounding->count++] = to;
}

int er_polyline_fit_circle(const ErPolyline *line, float tolerance, ErAnchor *anchors, int *reached)
{
    enum { FEWEST_POINTS = 10 };
    if (line->last < FEWEST_POINTS)
        return 0;
    const ErPoint *points = line->points;
    Rounding rounding = {er_fit_circle(points, line->last + !line->ring), .anchors = anchors};
    rounding.reached = reached;
    ErCircle circle = rounding.circle;
    /* Like a straight side, it may stray a little further where it mostly keeps close. */
    float furthest = (circle.typical < tolerance / 2 && !line->exact ? 1.5f : 1) * tolerance;
    if (circle.worst > ER_MIN(furthest, 0.12f + 0.03f * circle.radius) || (float)line->last < 1.2f * circle.radius)
        return 0;
    float sweep = 0;
    for (int i = 0; i < line->last; i++)
        sweep += er_cross(er_minus(points[i], circle.centre), er_minus(points[i + 1], points[i]));
    /* A hairpin goes back the way it came. */
    if (fabsf(sweep) < 0.55f * circle.radius * (float)line->last)
        return 0;
    rounding.way = sweep > 0 ? 1 : -1;
    ErPoint end = points[line->last];
    if (line->ring && line->kinds[0] == ER_PLAIN) {
        end = er_along(circle.centre, er_unit(er_minus(end, circle.centre)), circle.radius);
        anchors[-1] = (ErAnchor){end, end, end};
    }
    for (int from = 0, to; from < line->last; from = to) {
        to = er_polyline_next_pin(line, from);
        add_arc(&rounding, from, to, to < line->last ? points[to] : end);
    }
    return rounding.count;
}
