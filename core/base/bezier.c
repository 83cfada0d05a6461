#include "bezier.h"

#include <stdlib.h>
#include <string.h>

int er_cubic_steps(const ErCubic *cubic, float flatness, float longest)
{
    float bend = ER_MAX(er_length(cubic->square), er_length(er_along(cubic->square, cubic->cube, 3)));
    /* The velocity changes by at most twice the bend over the whole segment. */
    float fastest = er_length(er_cubic_velocity(cubic, 0.5f)) + bend;
    return 1 + (int)ER_MAX(sqrtf(bend / (4 * flatness)), fastest / longest);
}

ErSegment er_segment_part(ErSegment segment, float from, float to)
{
    if (from == 0 && to == 1)
        return segment;
    if (from == 1 && to == 0)
        return (ErSegment){segment.to, segment.before, segment.after, segment.from};
    ErCubic cubic = er_cubic_of(segment);
    ErPoint start = er_cubic_at(&cubic, from), end = er_cubic_at(&cubic, to);
    float reach = er_is_straight(segment) ? 0 : (to - from) / 3;
    return (ErSegment){start, er_along(start, er_cubic_velocity(&cubic, from), reach),
                       er_along(end, er_cubic_velocity(&cubic, to), -reach), end};
}

void er_widen_bounds(const ErPaths *paths, const ErStroke *stroke, ErPoint *low, ErPoint *high)
{
    for (size_t i = stroke->first; i < stroke->first + stroke->count; i++) {
        const ErPoint points[] = {paths->anchors[i].before, paths->anchors[i].at, paths->anchors[i].after};
        for (int k = 0; k < 3; k++) {
            *low = (ErPoint){ER_MIN(low->x, points[k].x), ER_MIN(low->y, points[k].y)};
            *high = (ErPoint){ER_MAX(high->x, points[k].x), ER_MAX(high->y, points[k].y)};
        }
    }
}

static ErStatus add_anchor(ErPathBuilder *builder, ErAnchor anchor)
{
    ErPaths *paths = &builder->paths;
    ErAnchor *anchors = er_grow(paths->anchors, paths->anchor_count, &builder->anchor_room, sizeof *anchors);
    if (!anchors)
        return ER_NO_MEMORY;
    paths->anchors = anchors;
    anchors[paths->anchor_count++] = anchor;
    paths->strokes[paths->stroke_count - 1].count++;
    return ER_OK;
}

ErStatus er_begin_stroke(ErPathBuilder *builder, ErPoint at)
{
    ErPaths *paths = &builder->paths;
    ErStroke *strokes = er_grow(paths->strokes, paths->stroke_count, &builder->stroke_room, sizeof *strokes);
    if (!strokes)
        return ER_NO_MEMORY;
    paths->strokes = strokes;
    strokes[paths->stroke_count++] = (ErStroke){.first = paths->anchor_count};
    return add_anchor(builder, (ErAnchor){at, at, at});
}

static ErAnchor *last_anchor(const ErPathBuilder *builder)
{
    return &builder->paths.anchors[builder->paths.anchor_count - 1];
}

ErStatus er_add_segment(ErPathBuilder *builder, ErSegment segment)
{
    ErAnchor *last = last_anchor(builder);
    last->after = er_plus(last->at, er_minus(segment.after, segment.from));
    return add_anchor(builder, (ErAnchor){segment.before, segment.to, segment.to});
}

ErStatus er_add_line(ErPathBuilder *builder, ErPoint to)
{
    return add_anchor(builder, (ErAnchor){to, to, to});
}

void er_join_strokes(ErPathBuilder *builder)
{
    ErPaths *paths = &builder->paths;
    const ErStroke *last = &paths->strokes[--paths->stroke_count];
    ErAnchor *start = paths->anchors + last->first;
    start[-1].after = start->after;
    memmove(start, start + 1, (last->count - 1) * sizeof *start);
    paths->strokes[paths->stroke_count - 1].count += last->count - 1;
    paths->anchor_count--;
}

void er_end_stroke_at(ErPathBuilder *builder, ErPoint at)
{
    ErAnchor *last = last_anchor(builder);
    *last = (ErAnchor){er_plus(at, er_minus(last->before, last->at)), at, at};
}

void er_close_stroke(ErPathBuilder *builder)
{
    ErPaths *paths = &builder->paths;
    ErStroke *stroke = &paths->strokes[paths->stroke_count - 1];
    er_end_stroke_at(builder, paths->anchors[stroke->first].at);
    paths->anchors[stroke->first].before = last_anchor(builder)->before;
    stroke->closed = true;
    stroke->count--;
    paths->anchor_count--;
}

void er_paths_free(ErPaths *paths)
{
    if (!paths)
        return;
    free(paths->strokes);
    free(paths->anchors);
    *paths = (ErPaths){0};
}
