#include "rounding.h"

/* The cosine of the sharpest turn that is rounded, and a long side in the fitter's steps. */
static const float BLUNT = 0.3f, LONG_SIDE = 28;

static ErSegment segment_at(const ErFitted *fitted, int index)
{
    const ErAnchor *anchors = fitted->anchors + (index + fitted->segments) % fitted->segments;
    return er_segment(anchors, anchors + 1);
}

static ErPoint heading_of(ErSegment segment)
{
    return er_unit(er_minus(er_same_point(segment.from, segment.after) ? segment.to : segment.after, segment.from));
}

static bool is_long_side(ErSegment segment)
{
    ErPoint chord = er_minus(segment.to, segment.from);
    return er_length(chord) > LONG_SIDE && er_dot(heading_of(segment), er_unit(chord)) > 0.997f;
}

/* Both segments start at the corner. */
static ErPoint rounded_handle(ErSegment own, ErSegment other)
{
    ErPoint on = heading_of(own), back = heading_of(other);
    float cosine = -er_dot(on, back);
    if (cosine < BLUNT || cosine > 0.999f || is_long_side(own) || (is_long_side(other) && cosine < 0.75f))
        return own.after;
    ErPoint tangent = er_unit(is_long_side(other) ? er_times(back, -1) : er_minus(on, back));
    return er_along(own.from, tangent, ER_MIN(er_distance(own.from, own.to) / 3, LONG_SIDE / 4));
}

ErSegment er_rounded_segment(const ErFitted *fitted, bool ring, int index)
{
    ErSegment own = segment_at(fitted, index), rounded = own;
    if (ring || index > 0)
        rounded.after = rounded_handle(own, er_segment_part(segment_at(fitted, index - 1), 1, 0));
    if (ring || index + 1 < fitted->segments)
        rounded.before = rounded_handle(er_segment_part(own, 1, 0), segment_at(fitted, index + 1));
    return rounded;
}
