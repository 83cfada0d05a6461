/* Cubic Bezier segments, and paths built from them. */
#ifndef ER_BEZIER_H
#define ER_BEZIER_H

#include "point.h"

/* A straight segment has its handles on its ends. */
typedef struct {
    ErPoint from, after, before, to;
} ErSegment;

/* A segment as a polynomial: start + t (linear + t (square + t cube)). */
typedef struct {
    ErPoint start, linear, square, cube;
} ErCubic;

static inline ErSegment er_segment(const ErAnchor *from, const ErAnchor *to)
{
    return (ErSegment){from->at, from->after, to->before, to->at};
}

static inline size_t er_segment_count(const ErStroke *stroke)
{
    return stroke->count - !stroke->closed;
}

static inline ErSegment er_segment_of(const ErPaths *paths, const ErStroke *stroke, size_t index)
{
    const ErAnchor *anchors = paths->anchors + stroke->first;
    return er_segment(&anchors[index], &anchors[index + 1 < stroke->count ? index + 1 : 0]);
}

static inline bool er_is_straight(ErSegment segment)
{
    return er_same_point(segment.from, segment.after) && er_same_point(segment.before, segment.to);
}

static inline ErCubic er_cubic(ErPoint start, ErPoint after, ErPoint before, ErPoint end)
{
    ErPoint first = er_times(er_minus(after, start), 3), second = er_times(er_minus(before, after), 3);
    return (ErCubic){start, first, er_minus(second, first), er_minus(er_minus(end, start), second)};
}

/* A straight segment is run at an even pace. */
static inline ErCubic er_cubic_of(ErSegment segment)
{
    return er_is_straight(segment) ? (ErCubic){.start = segment.from, .linear = er_minus(segment.to, segment.from)}
                                   : er_cubic(segment.from, segment.after, segment.before, segment.to);
}

static inline ErPoint er_cubic_at(const ErCubic *cubic, float t)
{
    return er_along(cubic->start, er_along(cubic->linear, er_along(cubic->square, cubic->cube, t), t), t);
}

static inline ErPoint er_cubic_velocity(const ErCubic *cubic, float t)
{
    return er_along(cubic->linear, er_along(cubic->square, cubic->cube, 1.5f * t), 2 * t);
}

/* One Newton step from `t` towards the parameter that is nearest to a point. */
static inline float er_cubic_approach(const ErCubic *cubic, ErPoint point, float t)
{
    ErPoint velocity = er_cubic_velocity(cubic, t);
    t += er_dot(er_minus(point, er_cubic_at(cubic, t)), velocity) / (er_dot(velocity, velocity) + 1e-6f);
    return ER_CLAMP(t, 0, 1);
}

/* Enough even steps that their chords stray no further than `flatness`, and are no longer than `longest`. */
int er_cubic_steps(const ErCubic *cubic, float flatness, float longest);

/* The part from one parameter to another, which may be the smaller. */
ErSegment er_segment_part(ErSegment segment, float from, float to);

/* Widens a box until it holds a stroke's anchors and handles, and so the stroke. */
void er_widen_bounds(const ErPaths *paths, const ErStroke *stroke, ErPoint *low, ErPoint *high);

/* Paths that grow. Start from zeros, and free the paths even after a failure. */
typedef struct {
    ErPaths paths;
    size_t stroke_room, anchor_room;
} ErPathBuilder;

ErStatus er_begin_stroke(ErPathBuilder *builder, ErPoint at);
/* The segment's start, with its handle, moves to where the stroke has got to. */
ErStatus er_add_segment(ErPathBuilder *builder, ErSegment segment);
ErStatus er_add_line(ErPathBuilder *builder, ErPoint to);
/* The last stroke, which begins where the one before it ends, becomes part of that one. */
void er_join_strokes(ErPathBuilder *builder);
/* Moves the stroke's last anchor, with its handles. */
void er_end_stroke_at(ErPathBuilder *builder, ErPoint at);
/* The stroke's last anchor becomes one with its first. */
void er_close_stroke(ErPathBuilder *builder);

#endif
