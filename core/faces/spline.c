#include "spline.h"

#include "base/bezier.h"

ErSpline er_spline_through(const ErPoint *points, int count, const float *widths)
{
    ErSpline spline = {.count = count};
    for (int i = 0; i < count; i++)
        spline.knots[i] = (ErDab){points[i], widths ? widths[i] : 0};
    return spline;
}

static ErDab knot_at(const ErSpline *spline, int index)
{
    return spline
        ->knots[spline->closed ? (index + spline->count) % spline->count : ER_CLAMP(index, 0, spline->count - 1)];
}

/* Catmull and Rom's tangents, with handles that a short span keeps short. */
ErDab er_dab_on(const ErSpline *spline, int index)
{
    int span = index / ER_DABS_IN_SPAN;
    float t = (float)(index % ER_DABS_IN_SPAN) / ER_DABS_IN_SPAN;
    ErDab from = knot_at(spline, span), to = knot_at(spline, span + 1);
    float reach = er_distance(from.at, to.at) / 3;
    ErCubic cubic = er_cubic(from.at, er_along(from.at, er_unit(er_minus(to.at, knot_at(spline, span - 1).at)), reach),
                             er_along(to.at, er_unit(er_minus(from.at, knot_at(spline, span + 2).at)), reach), to.at);
    return (ErDab){er_cubic_at(&cubic, t), from.width + (to.width - from.width) * t};
}

float er_spline_height(const ErSpline *spline, float x)
{
    ErPoint before = spline->knots->at, nearest = before;
    for (int i = 1; i < er_dab_count(spline); i++) {
        ErPoint after = er_dab_on(spline, i).at;
        if ((before.x < x) != (after.x < x))
            return before.y + (after.y - before.y) * (x - before.x) / (after.x - before.x);
        nearest = fabsf(after.x - x) < fabsf(nearest.x - x) ? after : nearest;
        before = after;
    }
    return nearest.y;
}
