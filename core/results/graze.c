/* A shape that is cropped tightly has no edge where it touches the border. Its outline comes in two ends there that
 * head for each other, and these are joined. */
#include "paths.h"

#include <stdlib.h>

#define NO_END SIZE_MAX

/* In pixels. This near the border, an edge is a pixel's fringe, and comes and goes. */
static const float FRINGE = 2;

/* A stroke's end on the border. Stroke n has the ends 2n and 2n + 1. */
typedef struct {
    size_t end;
    int side;
    float position; /* along that side */
    /* How far the stroke moves along the side for each pixel that it nears it: at the end, and over a longer way. */
    float slope, wide_slope;
    bool is_crumb; /* its whole stroke lies in the fringe */
} Touch;

/* How an end is joined: by a curve that settles onto the border, if it has one, and then along that. */
typedef struct {
    size_t partner;
    bool settles;
    ErSegment landing;
} Join;

/* The segments of a stroke as they are met from one of its ends. */
static ErSegment segment_from_end(const ErPaths *paths, size_t end, size_t index)
{
    const ErStroke *stroke = &paths->strokes[end / 2];
    return end % 2 ? er_segment_part(er_segment_of(paths, stroke, er_segment_count(stroke) - 1 - index), 1, 0)
                   : er_segment_of(paths, stroke, index);
}

/* The rest of the segment in which a stroke first gets so far from its end, and that segment's index from there. */
static ErSegment rest_from_end(const ErPaths *paths, size_t end, float distance, size_t *index)
{
    ErSegment segment = segment_from_end(paths, end, 0);
    ErPoint tip = segment.from;
    for (*index = 0; *index < er_segment_count(&paths->strokes[end / 2]); ++*index) {
        segment = segment_from_end(paths, end, *index);
        ErCubic cubic = er_cubic_of(segment);
        for (int step = 0, steps = er_cubic_steps(&cubic, 1, 1); step < steps; step++)
            if (er_distance(er_cubic_at(&cubic, (float)step / (float)steps), tip) >= distance)
                return er_segment_part(segment, (float)step / (float)steps, 1);
    }
    return (ErSegment){segment.to, segment.to, segment.to, segment.to};
}

static ErPoint point_from_end(const ErPaths *paths, size_t end, float distance)
{
    size_t index;
    return rest_from_end(paths, end, distance, &index).from;
}

static float slope_from(ErPoint from, ErPoint tip, int side)
{
    ErPoint way = er_minus(tip, from);
    return side < 2 ? way.y / (fabsf(way.x) + 0.01f) : way.x / (fabsf(way.y) + 0.01f);
}

static bool find_touch(const ErPaths *paths, size_t end, ErPoint size, Touch *touch)
{
    const ErStroke *stroke = &paths->strokes[end / 2];
    ErPoint tip = paths->anchors[stroke->first + (end % 2 ? stroke->count - 1 : 0)].at;
    const float gaps[] = {tip.x, size.x - tip.x, tip.y, size.y - tip.y};
    int side = 0;
    while (side < 4 && gaps[side] > FRINGE / 2 + 0.1f)
        side++;
    if (side == 4 || stroke->closed)
        return false;
    ErPoint low = tip, high = tip, start = point_from_end(paths, end, 1);
    er_widen_bounds(paths, stroke, &low, &high);
    *touch = (Touch){end,
                     side,
                     side < 2 ? tip.y : tip.x,
                     slope_from(point_from_end(paths, end, 7), start, side),
                     slope_from(point_from_end(paths, end, 30 + ER_MIN(size.x, size.y) / 8), start, side),
                     (side < 2 ? high.x - low.x : high.y - low.y) < FRINGE};
    return true;
}

static int compare_touches(const void *first, const void *second)
{
    const Touch *a = first, *b = second;
    if (a->side != b->side)
        return a->side - b->side;
    return a->position != b->position ? (a->position < b->position ? -1 : 1) : (a->end > b->end) - (a->end < b->end);
}

static bool are_curved(const Touch *a, const Touch *b)
{
    const float bending = 1.3f;
    return a->slope > bending * a->wide_slope && b->slope < bending * b->wide_slope;
}

/* Either the two would meet just outside the picture, or both bend round until they nearly run along the border. */
static bool grazes(const Touch *a, const Touch *b, float deepest)
{
    const float steepest = 0.3f, shallow = 3;
    float slope = ER_MIN(a->slope, -b->slope);
    if (a->side != b->side || slope < steepest)
        return false;
    /* A curve goes half as deep as its tangents. */
    bool curved = are_curved(a, b);
    return (b->position - a->position) / (curved ? 4 * slope : 2 * slope) < deepest || (curved && slope > shallow);
}

/* Empties the crumbs between two touches, and just beyond them. */
static void sweep_up(const ErPaths *paths, const Touch *touches, size_t count, size_t first, size_t last)
{
    const float reach = 5 * FRINGE;
    size_t from = first;
    while (from > 0 && touches[from - 1].side == touches[first].side &&
           touches[from - 1].position > touches[first].position - reach)
        from--;
    for (size_t i = from;
         i < count && touches[i].side == touches[last].side && touches[i].position < touches[last].position + reach;
         i++)
        if (touches[i].is_crumb)
            paths->strokes[touches[i].end / 2].count = 0;
}

/* A curve's last pixels were bent to reach the border. They give way to an arc that comes to lie along it. */
static void settle(const ErPaths *paths, const Touch *touch, ErPoint size, float middle, Join *join)
{
    ErStroke *stroke = &paths->strokes[touch->end / 2];
    float span =
        er_distance(segment_from_end(paths, touch->end, 0).from, segment_from_end(paths, touch->end ^ 1, 0).from);
    size_t index;
    ErSegment rest = rest_from_end(paths, touch->end, span > 0 ? ER_MIN(span / 4, 16) : 16, &index);
    const float levels[] = {0, size.x, 0, size.y};
    ErPoint normal = touch->side < 2 ? (ErPoint){1, 0} : (ErPoint){0, 1}, along = {normal.y, normal.x};
    ErPoint heading = er_unit(er_minus(rest.from, er_is_straight(rest) ? rest.to : rest.after));
    float reach = (levels[touch->side] - er_dot(rest.from, normal)) / er_dot(heading, normal);
    ErPoint corner = er_along(rest.from, heading, reach);
    float way = touch->slope > 0 ? 1 : -1, room = way * (middle - er_dot(corner, along));
    if (index == er_segment_count(stroke) || !(reach > 0 && room > 0 && room < size.x + size.y))
        return;
    ErPoint landing = er_along(corner, along, way * ER_MIN(reach, room));
    join->settles = true;
    join->landing =
        (ErSegment){rest.from, er_between(rest.from, corner, 2.0f / 3), er_between(landing, corner, 2.0f / 3), landing};
    stroke->count -= index;
    stroke->first += touch->end % 2 ? 0 : index;
    ErAnchor *tip = paths->anchors + stroke->first + (touch->end % 2 ? stroke->count - 1 : 0);
    *tip = (ErAnchor){rest.after, rest.from, rest.after};
    *(touch->end % 2 ? &tip[-1].after : &tip[1].before) = rest.before;
}

static Join *no_joins(size_t ends)
{
    Join *joins = er_allocate(ends, sizeof *joins);
    for (size_t end = 0; joins && end < ends; end++)
        joins[end] = (Join){.partner = NO_END};
    return joins;
}

/* Says how the ends are to be joined, and makes the list for that only if there are any. */
static ErStatus pair_ends(const ErPaths *paths, ErPoint size, ErJob *job, Join **joins)
{
    Touch *touches = NULL, touch;
    size_t count = 0, room = 0;
    ErStatus status = ER_OK;
    for (size_t end = 0; end < 2 * paths->stroke_count && status == ER_OK; status = er_job_poll(job, end++))
        if (find_touch(paths, end, size, &touch)) {
            Touch *more = er_grow(touches, count, &room, sizeof *touches);
            if (!more) {
                free(touches);
                return ER_NO_MEMORY;
            }
            touches = more;
            touches[count++] = touch;
        }
    if (touches)
        qsort(touches, count, sizeof *touches, compare_touches);
    for (size_t i = 0, last = count; i < count && status == ER_OK; i++) {
        size_t before = last;
        last = touches[i].is_crumb ? last : i;
        if (last != i || before == count || !grazes(&touches[before], &touches[i], 2.5f + ER_MIN(size.x, size.y) / 100))
            continue;
        sweep_up(paths, touches, count, before, i);
        *joins = *joins ? *joins : no_joins(2 * paths->stroke_count);
        status = *joins ? ER_OK : ER_NO_MEMORY;
        const Touch *pair[] = {&touches[before], &touches[i]};
        for (int k = 0; k < 2 && *joins; k++) {
            (*joins)[pair[k]->end].partner = pair[1 - k]->end;
            if (are_curved(pair[0], pair[1]) && paths->strokes[pair[k]->end / 2].count > 0)
                settle(paths, pair[k], size, (pair[0]->position + pair[1]->position) / 2, &(*joins)[pair[k]->end]);
        }
    }
    free(touches);
    return status;
}

/* From where the builder has got to, which is the partner of an end, to that end. */
static ErStatus add_join(const Join *joins, size_t end, ErPoint tip, ErPathBuilder *builder)
{
    const Join *leaving = &joins[joins[end].partner], *coming = &joins[end];
    ErStatus status = leaving->settles ? er_add_segment(builder, leaving->landing) : ER_OK;
    ErPoint next = coming->settles ? coming->landing.to : tip;
    if (status == ER_OK && er_distance(builder->paths.anchors[builder->paths.anchor_count - 1].at, next) > 0.01f)
        status = er_add_line(builder, next);
    return status == ER_OK && coming->settles ? er_add_segment(builder, er_segment_part(coming->landing, 1, 0))
                                              : status;
}

/* Copies the stroke that is entered at an end and those that are joined to it, and empties them. */
static ErStatus copy_joined(const ErPaths *paths, const Join *joins, size_t first, ErPathBuilder *builder)
{
    ErPoint start = segment_from_end(paths, first, 0).from;
    ErStatus status = er_begin_stroke(builder, start);
    bool closed = paths->strokes[first / 2].closed;
    for (size_t end = first; status == ER_OK;) {
        for (size_t i = 0; i < er_segment_count(&paths->strokes[end / 2]) && status == ER_OK; i++)
            status = er_add_segment(builder, segment_from_end(paths, end, i));
        paths->strokes[end / 2].count = 0;
        end = joins[end ^ 1].partner;
        closed |= end == first;
        if (status != ER_OK || end == NO_END || (end != first && paths->strokes[end / 2].count == 0))
            break;
        status = add_join(joins, end, end == first ? start : segment_from_end(paths, end, 0).from, builder);
        if (end == first)
            break;
    }
    if (status == ER_OK && closed)
        er_close_stroke(builder);
    return status;
}

ErStatus er_close_grazes(ErPaths *paths, int width, int height, ErJob *job)
{
    Join *joins = NULL;
    ErStatus status = pair_ends(paths, (ErPoint){(float)width, (float)height}, job, &joins);
    if (!joins)
        return status;
    ErPathBuilder joined = {0};
    /* Once the strokes with a free end are done, only loops are left. */
    for (int loops = false; loops <= true; loops++)
        for (size_t end = 0; end < 2 * paths->stroke_count && status == ER_OK; end++) {
            status = er_job_poll(job, end);
            if (status == ER_OK && paths->strokes[end / 2].count > 0 && (loops || joins[end].partner == NO_END))
                status = copy_joined(paths, joins, end, &joined);
        }
    free(joins);
    er_paths_free(paths);
    *paths = joined.paths;
    return status;
}
