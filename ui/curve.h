/* The cubic Bezier pieces of a stroke. */
#ifndef UI_CURVE_H
#define UI_CURVE_H

#include "edge-relax.h"

#include <math.h>

typedef struct {
    ErPoint points[4];
} Curve;

static inline size_t curve_count(const ErStroke *stroke)
{
    return stroke->closed ? stroke->count : stroke->count - 1;
}

static inline Curve curve_of(const ErPaths *paths, const ErStroke *stroke, size_t index)
{
    const ErAnchor *anchors = paths->anchors + stroke->first;
    const ErAnchor *from = &anchors[index], *to = &anchors[(index + 1) % stroke->count];
    return (Curve){{from->at, from->after, to->before, to->at}};
}

static inline ErPoint point_between(ErPoint a, ErPoint b, float share)
{
    return (ErPoint){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

/* The curve's blossom. (t, t, t) is its point at t, and (a, a, b) and (a, b, b) the handles of its part from a to b. */
static inline ErPoint curve_blossom(const Curve *curve, float u, float v, float w)
{
    const ErPoint *p = curve->points;
    ErPoint a = point_between(p[0], p[1], u), b = point_between(p[1], p[2], u), c = point_between(p[2], p[3], u);
    return point_between(point_between(a, b, v), point_between(b, c, v), w);
}

static inline ErPoint curve_at(const Curve *curve, float t)
{
    return curve_blossom(curve, t, t, t);
}

/* Enough even steps that none is longer than a pixel. */
static inline int curve_steps(const Curve *curve)
{
    float longest = 0;
    for (const ErPoint *p = curve->points; p < curve->points + 3; p++) {
        float squared = (p[1].x - p[0].x) * (p[1].x - p[0].x) + (p[1].y - p[0].y) * (p[1].y - p[0].y);
        longest = squared > longest ? squared : longest;
    }
    return (int)(3 * sqrtf(longest)) + 1;
}

#endif
