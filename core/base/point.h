/* Points as vectors. Only square roots are taken from libm: its other functions differ between CPUs. */
#ifndef ER_POINT_H
#define ER_POINT_H

#include "job.h"

#include <math.h>

/* Where a pen is, and how wide its line is there. A line narrower than a pixel is drawn fainter. */
typedef struct {
    ErPoint at;
    float width;
} ErDab;

static inline ErPoint er_minus(ErPoint a, ErPoint b)
{
    return (ErPoint){a.x - b.x, a.y - b.y};
}

static inline ErPoint er_plus(ErPoint a, ErPoint b)
{
    return (ErPoint){a.x + b.x, a.y + b.y};
}

static inline ErPoint er_times(ErPoint a, float factor)
{
    return (ErPoint){a.x * factor, a.y * factor};
}

static inline ErPoint er_along(ErPoint from, ErPoint direction, float distance)
{
    return er_plus(from, er_times(direction, distance));
}

static inline ErPoint er_between(ErPoint a, ErPoint b, float fraction)
{
    return er_along(a, er_minus(b, a), fraction);
}

static inline float er_dot(ErPoint a, ErPoint b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float er_cross(ErPoint a, ErPoint b)
{
    return a.x * b.y - a.y * b.x;
}

static inline float er_length(ErPoint a)
{
    return sqrtf(er_dot(a, a));
}

static inline float er_distance(ErPoint a, ErPoint b)
{
    return er_length(er_minus(a, b));
}

/* Zero stays zero. */
static inline ErPoint er_unit(ErPoint a)
{
    return er_times(a, 1 / (er_length(a) + 1e-12f));
}

static inline ErPoint er_mean_point(const ErPoint *points, int count)
{
    ErPoint sum = {0, 0};
    for (int i = 0; i < count; i++)
        sum = er_plus(sum, points[i]);
    return er_times(sum, 1 / (float)count);
}

static inline bool er_same_point(ErPoint a, ErPoint b)
{
    return a.x == b.x && a.y == b.y;
}

/* Moves each point of a line but its ends towards the middle of its neighbours, several times. */
static inline void er_smooth_points(ErPoint *points, int count, int rounds)
{
    for (int round = 0; round < rounds; round++)
        for (int i = 1; i < count - 1; i++)
            points[i] = er_between(points[i], er_between(points[i - 1], points[i + 1], 0.5f), 0.6f);
}

#endif
