/* A smooth line through a few knots, each with a width. */
#ifndef ER_FACES_SPLINE_H
#define ER_FACES_SPLINE_H

#include "base/point.h"

enum { ER_MOST_KNOTS = 10, ER_DABS_IN_SPAN = 6 };

typedef struct {
    int count;
    ErDab knots[ER_MOST_KNOTS];
    bool closed;
} ErSpline;

/* Without `widths`, all are 0. */
ErSpline er_spline_through(const ErPoint *points, int count, const float *widths);

static inline int er_dab_count(const ErSpline *spline)
{
    return (spline->count - !spline->closed) * ER_DABS_IN_SPAN + 1;
}

ErDab er_dab_on(const ErSpline *spline, int index);

/* Its y where it first passes `x`, or else where it comes nearest. */
float er_spline_height(const ErSpline *spline, float x);

#endif
