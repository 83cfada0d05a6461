/* A corner is a turn with straighter line on both sides of it; a small circle turns as much everywhere. */
#include "polyline.h"

static const float LEAST_TURN = 0.5f; /* radians */
static const float LEAST_CONTRAST = 2.6f;

static int wrapped(const ErPolyline *line, int index)
{
    if (index >= 0 && index < line->last)
        return index;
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

static bool runs_straight(const ErPoint *point, int way, ErPoint step)
{
    return er_distance(point[way], er_plus(*point, step)) + er_distance(point[2 * way], er_along(*point, step, 2)) == 0;
}

/* Crisp pixels that meet square on make a corner however short its sides are, as at the end of a hairline. */
static bool is_right_angle(const ErPoint *point)
{
    ErPoint back = er_minus(point[-1], *point), on = er_minus(point[1], *point);
    if (er_dot(back, on) != 0 || er_dot(back, back) != 1 || er_dot(on, on) != 1)
        return false;
    if (runs_straight(point, -1, back))
        return runs_straight(point, 1, on) || runs_straight(point + 1, 1, back);
    return runs_straight(point, 1, on) && runs_straight(point - 1, -1, on);
}

/* How many steps lead to the next pin, corner or end, up to a limit. */
static int room_beside(const ErPolyline *line, int index, int way, int limit)
{
    int steps = 1;
    while (steps < limit && line->kinds[wrapped(line, index + way * steps)] == ER_PLAIN)
        steps++;
    return steps;
}

static bool is_corner(const ErPolyline *line, const ErPoint *steady, const float *turns, int index)
{
    int reach = 2 * line->blur;
    float turn = turns[index], beside = (turns[index - reach] + turns[index + reach]) / 2;
    if (turn < 0.8f * LEAST_TURN || turn < LEAST_CONTRAST * beside)
        return false;
    for (int i = 1; i <= reach; i++)
        if (turns[index - i] > turn || turns[index + i] > turn)
            return false;
    /* A bump turns back again, and a circle turns further the further one looks. */
    float wide_turn = turn_at(steady + index, 2 * reach);
    return wide_turn > LEAST_TURN + beside / 2 && wide_turn < 1.5f * turn &&
           room_beside(line, index, -1, reach) == reach && room_beside(line, index, 1, reach) == reach;
}

static ErPoint *point_at(const ErPolyline *line, int index)
{
    return &line->points[wrapped(line, index)];
}

static ErPoint mean_of(const ErPolyline *line, int first, int way, int count)
{
    ErPoint origin = *point_at(line, first), sum = {0, 0};
    for (int i = 1; i < count; i++)
        sum = er_plus(sum, er_minus(*point_at(line, first + way * i), origin));
    return er_along(origin, sum, 1 / (float)count);
}

typedef struct {
    ErPoint through, direction;
} Side;

/* The line along one side of a corner, taken from as much of it as is straight. */
static bool fit_side(const ErPolyline *line, int index, int way, Side *side)
{
    int first = index + way * line->blur, most = room_beside(line, index, way, 24 * line->blur) - 2 * line->blur + 1;
    for (int count = ER_MIN(most, 3 * line->blur), tries = 0; count >= 3; count = ER_MIN(most, 2 * count), tries++) {
        ErPoint near = mean_of(line, first, way, count / 2);
        ErPoint far = mean_of(line, first + way * (count - count / 2), way, count / 2);
        Side longer = {near, er_unit(er_minus(far, near))};
        ErPoint middle = mean_of(line, first + way * (count / 4), way, count - count / 4 * 2);
        if (tries > 0 && fabsf(er_cross(er_minus(middle, near), longer.direction)) > 0.12f)
            break;
        *side = longer;
        if (count == most)
            break;
    }
    ErPoint astray = er_minus(*point_at(line, first), side->through);
    return most >= 3 && fabsf(er_cross(astray, side->direction)) < 0.55f + 0.04f * (float)line->blur;
}

/* Blur rounds a corner off; its tip is where its sides would meet. */
static void sharpen(const ErPolyline *line, int index)
{
    Side one = {0}, other = {0};
    if (!fit_side(line, index, -1, &one) || !fit_side(line, index, 1, &other))
        return;
    float sine = er_cross(one.direction, other.direction);
    if (fabsf(sine) < 0.2f)
        return;
    ErPoint tip =
        er_along(one.through, one.direction, er_cross(er_minus(other.through, one.through), other.direction) / sine);
    if (er_distance(tip, line->points[index]) < 0.6f * (float)line->blur + 1)
        line->points[index] = tip;
}

/* A line that nears the border at a slant takes its last steps straight across. This spreads them over the way there.
 */
static bool glide_onto(const ErPolyline *line, int index, int way, ErPoint normal, float level)
{
    enum { HOOK = 4, SLANT = 16 };
    ErPoint *end = &line->points[index];
    if (room_beside(line, index, way, SLANT) < SLANT)
        return false;
    float near = er_dot(end[way * HOOK], normal) - level, far = er_dot(end[way * SLANT], normal) - level;
    float rise = fabsf(far) - fabsf(near);
    if (fabsf(near) > 2.8f || rise < 0.1f || rise > 0.3f * (SLANT - HOOK))
        return false;
    for (int i = 1; i < SLANT; i++)
        end[way * i] = er_along(end[way * i], normal, level + far * (float)i / SLANT - er_dot(end[way * i], normal));
    return true;
}

void er_polyline_end_on(const ErPolyline *line, int index, ErPoint normal, float level)
{
    ErPoint *end = &line->points[index];
    Side side = {0};
    int way = index ? -1 : 1;
    if (!glide_onto(line, index, way, normal, level) && fit_side(line, index, way, &side) &&
        fabsf(er_dot(side.direction, normal)) > 0.3f) {
        ErPoint crossing = er_along(side.through, side.direction,
                                    (level - er_dot(side.through, normal)) / er_dot(side.direction, normal));
        if (er_distance(crossing, *end) < (float)line->blur)
            *end = crossing;
    }
    *end = er_along(*end, normal, level - er_dot(*end, normal));
}

static void straighten(const ErPolyline *line, int index, int way)
{
    int steps = room_beside(line, index, way, line->blur);
    for (int i = 1; i < steps; i++)
        *point_at(line, index + way * i) =
            er_between(line->points[index], *point_at(line, index + way * steps), (float)i / (float)steps);
}

void er_polyline_find_corners(ErPolyline *line, ErPoint *steady, float *turns)
{
    enum { BLUNT = ER_CORNER + 1 };
    int reach = 2 * line->blur, count = line->last + !line->ring;
    er_polyline_extend(line, 2 * reach + 1);
    steady += 2 * reach;
    turns += reach;
    for (int i = -2 * reach; i <= line->last + 2 * reach; i++)
        steady[i] = er_times(er_plus(er_plus(line->points[i - 1], line->points[i + 1]), line->points[i]), 1.0f / 3);
    for (int i = -reach; i <= line->last + reach; i++)
        turns[i] = turn_at(steady + i, reach);
    for (int i = 0; i < count; i++)
        if (is_right_angle(line->points + i))
            line->kinds[i] = ER_CORNER;
    for (int i = 0; i < count; i++)
        if (line->kinds[i] == ER_PLAIN && is_corner(line, steady, turns, i))
            line->kinds[i] = BLUNT;
    for (int i = 0; i < count; i++)
        if (line->kinds[i] == BLUNT) {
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
