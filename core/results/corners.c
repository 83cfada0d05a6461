/* A corner is a turn with straighter line on both sides of it; a small circle turns as much everywhere. */
#include "curve.h"

static const float LEAST_TURN = 0.5f; /* radians */
static const float LEAST_CONTRAST = 2.6f;

static int wrapped(const ErPolyline *line, int index)
{
    return line->ring ? (index % line->last + line->last) % line->last : ER_CLAMP(index, 0, line->last);
}

/* The angle between the chords before and after a point, to within a hundredth of a radian. */
static float turn_at(const ErPoint *point, int reach)
{
    ErPoint before = er_minus(*point, point[-reach]), after = er_minus(point[reach], *point);
    float cosine = er_dot(before, after) / sqrtf(er_dot(before, before) * er_dot(after, after) + 1e-12f);
    float size = fabsf(cosine), angle = sqrtf(fabsf(1 - size)) * (1.5675f - 0.1565f * size);
    return cosine < 0 ? 3.1416f - angle : angle;
}

/* Crisp pixels that meet square on make a corner however short its sides are. */
static bool is_right_angle(const ErPoint *point)
{
    ErPoint before = er_minus(*point, point[-1]), after = er_minus(point[1], *point);
    if (er_dot(before, after) != 0 || er_dot(before, before) != 1 || er_dot(after, after) != 1)
        return false;
    return er_distance(point[-2], er_along(*point, before, -2)) + er_distance(point[2], er_along(*point, after, 2)) ==
           0;
}

/* How many steps lead to the next pin, corner or end, up to a limit. */
static int room_beside(const ErPolyline *line, int index, int way, int limit)
{
    int steps = 1;
    while (steps < limit && line->kinds[wrapped(line, index + way * steps)] == ER_PLAIN)
        steps++;
    return steps;
}

static bool is_corner(const ErPolyline *line, const float *turns, int index)
{
    int reach = 2 * line->blur;
    float turn = turns[index];
    if (turn < LEAST_TURN || turn < LEAST_CONTRAST * (turns[index - reach] + turns[index + reach]) / 2)
        return false;
    for (int i = 1; i <= reach; i++)
        if (turns[index - i] > turn || turns[index + i] > turn)
            return false;
    return turn_at(line->points + index, 2 * reach) > LEAST_TURN && room_beside(line, index, -1, reach) == reach &&
           room_beside(line, index, 1, reach) == reach;
}

static ErPoint *point_at(const ErPolyline *line, int index)
{
    return &line->points[wrapped(line, index)];
}

/* Blur rounds a corner off; its tip is where its sides would meet. */
static void sharpen(const ErPolyline *line, int index)
{
    ErPoint through[2], directions[2];
    for (int side = 0, way = -1; side < 2; side++, way += 2) {
        int outer = room_beside(line, index, way, 4 * line->blur) - line->blur;
        if (outer < line->blur + 2)
            return;
        through[side] = *point_at(line, index + way * line->blur);
        directions[side] = er_unit(er_minus(*point_at(line, index + way * outer), through[side]));
    }
    float sine = er_cross(directions[0], directions[1]);
    if (fabsf(sine) < 0.2f)
        return;
    ErPoint tip = er_along(through[0], directions[0], er_cross(er_minus(through[1], through[0]), directions[1]) / sine);
    if (er_distance(tip, line->points[index]) < 0.8f * (float)line->blur)
        line->points[index] = tip;
}

static void straighten(const ErPolyline *line, int index, int way)
{
    int steps = room_beside(line, index, way, line->blur);
    for (int i = 1; i < steps; i++)
        *point_at(line, index + way * i) =
            er_between(line->points[index], *point_at(line, index + way * steps), (float)i / (float)steps);
}

void er_polyline_find_corners(ErPolyline *line, float *turns)
{
    int reach = 2 * line->blur, count = line->last + !line->ring;
    er_polyline_extend(line, 2 * reach);
    turns += reach;
    for (int i = -reach; i <= line->last + reach; i++)
        turns[i] = turn_at(line->points + i, reach);
    for (int i = 0; i < count; i++)
        if (is_right_angle(line->points + i))
            line->kinds[i] = ER_CORNER;
    for (int i = 0; i < count; i++)
        if (line->kinds[i] == ER_PLAIN && is_corner(line, turns, i)) {
            line->kinds[i] = ER_CORNER;
            sharpen(line, i);
        }
    for (int i = 0; i < count; i++)
        if (line->kinds[i] != ER_PLAIN) {
            straighten(line, i, -1);
            straighten(line, i, 1);
        }
    if (line->ring) {
        line->points[line->last] = line->points[0];
        line->kinds[line->last] = line->kinds[0];
    }
}
