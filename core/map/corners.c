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

/* The end of a thin stroke is two corners. As one, it would make the whole stroke taper. */
static void square_off(const ErPolyline *line, int index, const Side *one, const Side *other)
{
    ErPoint tip = line->points[index];
    ErPoint ends[] = {
        er_along(one->through, one->direction, er_dot(er_minus(tip, one->through), one->direction)),
        er_along(other->through, other->direction, er_dot(er_minus(tip, other->through), other->direction))};
    float width = er_distance(ends[0], ends[1]);
    if (width < 0.3f || width > 2.5f || width < 0.7f * er_distance(one->through, other->through) ||
        line->kinds[wrapped(line, index + 1)] != ER_PLAIN)
        return;
    line->points[index] = ends[0];
    *point_at(line, index + 1) = ends[1];
    line->kinds[wrapped(line, index + 1)] = ER_CORNER;
}

static void move_to_tip(const ErPolyline *line, int index, const Side *one, const Side *other, float furthest)
{
    float sine = er_cross(one->direction, other->direction);
    if (fabsf(sine) < 0.2f) {
        if (er_dot(one->direction, other->direction) > 0)
            square_off(line, index, one, other);
        return;
    }
    ErPoint tip = er_along(one->through, one->direction,
                           er_cross(er_minus(other->through, one->through), other->direction) / sine);
    if (er_distance(tip, line->points[index]) < furthest)
        line->points[index] = tip;
}

/* Blur rounds a corner off; its tip is where its sides would meet. */
static void sharpen(const ErPolyline *line, int index)
{
    Side one = {0}, other = {0};
    if (fit_side(line, index, -1, &one) && fit_side(line, index, 1, &other))
        move_to_tip(line, index, &one, &other, 0.6f * (float)line->blur + 1);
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

/* On an exact line, a turn is a corner if it is over within a step or two, however short its sides are. */
static bool is_tight_corner(const ErPoint *point)
{
    float turns[5];
    for (int i = 0; i < 5; i++)
        turns[i] = turn_at(point + i - 2, 1);
    if (turns[2] < turns[1] || turns[2] <= turns[3] || turns[2] < 0.3f)
        return false;
    float whole = turn_at((ErPoint[]){er_minus(point[-2], point[-1]), {0, 0}, er_minus(point[2], point[1])} + 1, 1);
    bool sudden = turns[2] + ER_MAX(turns[1], turns[3]) > 0.85f * whole;
    return whole > 1.6f * LEAST_TURN && whole < 2.3f &&
           5 * (sudden ? ER_MIN(turns[0], turns[4]) : ER_MAX(turns[0], turns[4])) < whole;
}

/* Where a side is too short to fit, its two nearest points stand for it. */
static void sharpen_tightly(const ErPolyline *line, int index)
{
    Side sides[2] = {0};
    for (int i = 0, way = -1; i < 2; i++, way = 1)
        if (!fit_side(line, index, way, &sides[i]) ||
            fabsf(er_cross(er_minus(*point_at(line, index + 2 * way), sides[i].through), sides[i].direction)) > 0.1f) {
            int near = room_beside(line, index, way, 5) < 5 ? 1 : 2;
            ErPoint through = *point_at(line, index + near * way);
            sides[i] = (Side){through, er_unit(er_minus(*point_at(line, index + (near + 1) * way), through))};
        }
    move_to_tip(line, index, &sides[0], &sides[1], 1.3f);
}

/* The stairs of a small disc would pass for corners. */
static bool is_disc(const ErPolyline *line, const ErPoint *steady)
{
    if (!line->ring || line->last < 24)
        return false;
    ErCircle circle = er_fit_circle(steady, line->last);
    return circle.worst < ER_MIN(0.15f + 0.05f * circle.radius, 0.6f) && circle.typical < 0.16f;
}

void er_polyline_find_corners(ErPolyline *line, ErPoint *steady, float *turns)
{
    enum { BLUNT = ER_CORNER + 1, TIGHT };
    int reach = 2 * line->blur, count = line->last + !line->ring;
    er_polyline_extend(line, 2 * reach + 1);
    steady += 2 * reach;
    turns += reach;
    for (int i = -2 * reach; i <= line->last + 2 * reach; i++)
        steady[i] = er_times(er_plus(er_plus(line->points[i - 1], line->points[i + 1]), line->points[i]), 1.0f / 3);
    for (int i = -reach; i <= line->last + reach; i++)
        turns[i] = turn_at(steady + i, reach);
    bool round = is_disc(line, steady);
    for (int i = 0; i < count && !round; i++)
        if (is_right_angle(line->points + i))
            line->kinds[i] = ER_CORNER;
    for (int i = 0; i < count && line->exact && !round; i++)
        if (line->kinds[i] == ER_PLAIN && room_beside(line, i, -1, 3) == 3 && room_beside(line, i, 1, 3) == 3 &&
            is_tight_corner(line->points + i))
            line->kinds[i] = TIGHT;
    for (int i = 0; i < count && !round; i++)
        if (line->kinds[i] == ER_PLAIN && is_corner(line, steady, turns, i))
            line->kinds[i] = BLUNT;
    for (int i = 0; i < count; i++)
        if (line->kinds[i] >= BLUNT) {
            (line->kinds[i] == TIGHT ? sharpen_tightly : sharpen)(line, i);
            line->kinds[i] = ER_CORNER;
        }
    for (int i = 0; i < count; i++)
        if (line->kinds[i] != ER_PLAIN) {
            straighten(line, i, -1);
            straighten(line, i, 1);
        }
    if (!round)
        er_polyline_find_straights(line, turns, steady - 2 * reach);
    if (line->ring) {
        line->points[line->last] = line->points[0];
        line->kinds[line->last] = line->kinds[0];
    }
}
