/* A shape that is cropped tightly has no edge where it touches the border. Its outline comes in two ends there that
 * head for each other, and these are joined. */
#include "paths.h"

#include <stdlib.h>
#include <string.h>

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

static ErPoint point_from_end(const ErPaths *paths, size_t end, float distance)
{
    const ErStroke *stroke = &paths->strokes[end / 2];
    ErPoint tip = paths->anchors[stroke->first + (end % 2 ? stroke->count - 1 : 0)].at, point = tip;
    for (size_t i = 0, count = er_segment_count(stroke); i < count; i++) {
        ErCubic cubic = er_cubic_of(er_segment_of(paths, stroke, end % 2 ? count - 1 - i : i));
        for (int step = 0, steps = er_cubic_steps(&cubic, 1, 1); step <= steps; step++) {
            point = er_cubic_at(&cubic, (float)(end % 2 ? steps - step : step) / (float)steps);
            if (er_distance(point, tip) >= distance)
                return point;
        }
    }
    return point;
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

/* Either the two would meet just outside the picture, or both bend round until they nearly run along the border. */
static bool grazes(const Touch *a, const Touch *b, float deepest)
{
    const float steepest = 0.3f, shallow = 3, bending = 1.3f;
    float slope = ER_MIN(a->slope, -b->slope);
    if (a->side != b->side || slope < steepest)
        return false;
    /* A curve goes half as deep as its tangents. */
    bool curved = a->slope > bending * a->wide_slope && b->slope < bending * b->wide_slope;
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

/* Sets the partners of the ends that are to be joined, and makes the list of partners only if there are any. */
static ErStatus pair_ends(const ErPaths *paths, ErPoint size, size_t **partners)
{
    Touch *touches = NULL, touch;
    size_t count = 0, room = 0;
    for (size_t end = 0; end < 2 * paths->stroke_count; end++)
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
    ErStatus status = ER_OK;
    for (size_t i = 0, last = count; i < count && status == ER_OK; i++) {
        size_t before = last;
        last = touches[i].is_crumb ? last : i;
        if (last != i || before == count || !grazes(&touches[before], &touches[i], 2.5f + ER_MIN(size.x, size.y) / 100))
            continue;
        sweep_up(paths, touches, count, before, i);
        if (!*partners && (*partners = er_allocate(2 * paths->stroke_count, sizeof **partners)))
            memset(*partners, 255, 2 * paths->stroke_count * sizeof **partners);
        status = *partners ? ER_OK : ER_NO_MEMORY;
        for (size_t k = 0; k < 2 && *partners; k++)
            (*partners)[touches[k ? before : i].end] = touches[k ? i : before].end;
    }
    free(touches);
    return status;
}

/* Copies the stroke that is entered at an end and those that are joined to it, and empties them. */
static ErStatus copy_joined(const ErPaths *paths, const size_t *partners, size_t first, ErPathBuilder *builder)
{
    ErStatus status = ER_OK;
    bool closed = paths->strokes[first / 2].closed;
    for (size_t end = first; end != NO_END && paths->strokes[end / 2].count > 0 && status == ER_OK;) {
        ErStroke *stroke = &paths->strokes[end / 2];
        for (size_t i = 0, count = er_segment_count(stroke); i < count && status == ER_OK; i++) {
            ErSegment segment = end % 2 ? er_segment_part(er_segment_of(paths, stroke, count - 1 - i), 1, 0)
                                        : er_segment_of(paths, stroke, i);
            if (i == 0)
                status = (end == first ? er_begin_stroke : er_add_line)(builder, segment.from);
            if (status == ER_OK)
                status = er_add_segment(builder, segment);
        }
        stroke->count = 0;
        end = partners[end ^ 1];
        if (status == ER_OK && end == first)
            builder->paths.strokes[builder->paths.stroke_count - 1].closed = true;
    }
    if (status == ER_OK && closed)
        er_close_stroke(builder);
    return status;
}

ErStatus er_close_grazes(ErPaths *paths, int width, int height, ErJob *job)
{
    size_t *partners = NULL;
    ErStatus status = pair_ends(paths, (ErPoint){(float)width, (float)height}, &partners);
    if (!partners)
        return status;
    ErPathBuilder joined = {0};
    /* Once the strokes with a free end are done, only loops are left. */
    for (int loops = false; loops <= true; loops++)
        for (size_t end = 0; end < 2 * paths->stroke_count && status == ER_OK; end++) {
            status = er_job_poll(job, end);
            if (status == ER_OK && paths->strokes[end / 2].count > 0 && (loops || partners[end] == NO_END))
                status = copy_joined(paths, partners, end, &joined);
        }
    free(partners);
    er_paths_free(paths);
    *paths = joined.paths;
    return status;
}
