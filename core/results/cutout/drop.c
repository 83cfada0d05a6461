#include "drop.h"

#include "methods/contours/evidence.h"

#include <string.h>

/* In pixels: how far an edge may lie from the mask's outline and still be the same. */
static int reach_of(const ErMask *mask)
{
    return (int)(1.5 + 1.5 * er_overview_step(mask->grid.width, mask->grid.height, ER_AUTOMATIC));
}

static bool holds_point(const ErMask *mask, ErPoint point)
{
    return er_mask_holds(mask, (int)point.x, (int)point.y);
}

typedef enum { OUTSIDE, INSIDE, ON_OUTLINE } Lie;

/* By looking to a line's left and right, so that one which only runs up to the outline is not taken for part of it. */
static Lie lie_at(const ErMask *mask, const ErCurve *curve, float position, float reach)
{
    const ErAnchor *anchors = curve->anchors + (int)position % curve->segments;
    ErCubic cubic = er_cubic_of(er_segment(anchors, anchors + 1));
    float t = position - (float)(int)position;
    ErPoint at = er_cubic_at(&cubic, t), way = er_cubic_velocity(&cubic, t);
    ErPoint aside = er_times((ErPoint){-way.y, way.x}, reach / (er_length(way) + 1e-6f));
    if (holds_point(mask, er_plus(at, aside)) != holds_point(mask, er_minus(at, aside)))
        return mask->drops_outline ? OUTSIDE : ON_OUTLINE;
    for (int halves = -1; halves <= 1; halves++)
        if (holds_point(mask, er_along(at, aside, 0.5f * (float)halves)))
            return INSIDE;
    return OUTSIDE;
}

ErStatus er_drop_arcs(const ErMask *mask, const ErCurves *curves, ErJob *job, ErCut *cut)
{
    enum { MOST_LOOKS = 31 };
    ErStatus status = ER_OK;
    int reach = mask ? reach_of(mask) : 0;
    for (uint32_t index = 0; mask && index < cut->arcs->count && status == ER_OK; status = er_job_poll(job, index++)) {
        const ErArc *arc = &cut->arcs->items[index];
        const float *ends = curves->of_arc[index].ends;
        int looks = ER_MIN(1 + 2 * (arc->length / (4 * reach)), MOST_LOOKS), votes[3] = {0};
        for (int i = 0; i < looks; i++) {
            float position = ends[0] + (ends[1] - ends[0]) * ((float)i + 0.5f) / (float)looks;
            votes[lie_at(mask, &curves->of_chain[arc->chain], position, (float)reach)]++;
        }
        er_show_arc(cut, index, 2 * votes[ON_OUTLINE] > looks || (cut->shown[index] && 2 * votes[OUTSIDE] < looks));
    }
    return status;
}

static ErSides sides_near(const ErMask *mask, int x, int y, int count, int reach)
{
    int left = ER_MAX(x - reach, 0), right = ER_MIN(x + count + reach, mask->grid.width);
    int top = ER_MAX(y - reach, 0), bottom = ER_MIN(y + 1 + reach, mask->grid.height);
    return er_mask_sides(mask, (ErRect){left, top, right - left, bottom - top});
}

void er_drop_levels(const ErMask *mask, int x, int y, int count, uint16_t *levels)
{
    int reach = mask ? reach_of(mask) / 2 + 1 : 0;
    ErSides sides = mask ? sides_near(mask, x, y, count, reach) : ER_ALL_INSIDE;
    if (sides == ER_ALL_OUTSIDE)
        memset(levels, 0, count * sizeof *levels);
    for (int i = 0; sides == ER_BOTH_SIDES && i < count; i++)
        if (levels[i]) {
            ErSides near = sides_near(mask, x + i, y, 1, reach);
            levels[i] = near == ER_ALL_INSIDE || (near == ER_BOTH_SIDES && !mask->drops_outline) ? levels[i] : 0;
        }
}

void er_drop_pixels(const ErMask *mask, double zoom, ErRect area, int channels, uint8_t *out, size_t stride)
{
    double step = 1 / zoom;
    for (int y = 0; mask && y < area.height; y++, out += stride)
        for (int x = 0, row = (int)((area.y + y + 0.5) * step); x < area.width; x++)
            if (!er_mask_holds(mask, (int)((area.x + x + 0.5) * step), row))
                for (int c = 0; c < channels; c++)
                    out[x * channels + c] = channels == 4 ? 0 : UINT8_MAX;
}
