#include "drop.h"

#include "methods/contours/evidence.h"

#include <string.h>

int er_outline_reach(const ErMask *mask)
{
    return (int)(1.5 + 1.5 * er_overview_step(mask->grid.width, mask->grid.height, ER_AUTOMATIC));
}

static bool holds_point(const ErMask *mask, ErPoint point)
{
    return er_mask_holds(mask, (int)point.x, (int)point.y);
}

/* By looking to a line's left and right, so that one which only runs up to the outline is not taken for part of it. */
static ErLie lie_at(const ErMask *mask, ErPoint at, ErPoint aside)
{
    if (holds_point(mask, er_plus(at, aside)) != holds_point(mask, er_minus(at, aside)))
        return mask->drops_outline ? ER_LIES_OUTSIDE : ER_ON_OUTLINE;
    for (int halves = -1; halves <= 1; halves++)
        if (holds_point(mask, er_along(at, aside, 0.5f * (float)halves)))
            return ER_LIES_INSIDE;
    return ER_LIES_OUTSIDE;
}

ErLie er_arc_lie(const ErMask *mask, const ErArcs *arcs, const ErCurves *curves, uint32_t arc)
{
    enum { MOST_LOOKS = 31 };
    int reach = er_outline_reach(mask), votes[ER_ON_OUTLINE + 1] = {0};
    int looks = ER_MIN(1 + 2 * (arcs->items[arc].length / (4 * reach)), MOST_LOOKS);
    for (int i = 0; i < looks; i++) {
        ErPoint heading, at = er_point_on_arc(arcs, curves, arc, ((float)i + 0.5f) / (float)looks, &heading);
        votes[lie_at(mask, at, er_times((ErPoint){-heading.y, heading.x}, (float)reach))]++;
    }
    /* An arc that leaves the outline for the outside goes whole, and the mask's own outline takes its place. */
    if (8 * votes[ER_LIES_OUTSIDE] > looks && 2 * votes[ER_LIES_INSIDE] < looks)
        return ER_LIES_OUTSIDE;
    return 2 * votes[ER_ON_OUTLINE] > looks     ? ER_ON_OUTLINE
           : 2 * votes[ER_LIES_OUTSIDE] > looks ? ER_LIES_OUTSIDE
                                                : ER_LIES_INSIDE;
}

ErStatus er_drop_arcs(const ErMask *mask, const ErCurves *curves, ErJob *job, ErCut *cut)
{
    ErStatus status = ER_OK;
    for (uint32_t arc = 0; mask && arc < cut->arcs->count && status == ER_OK; status = er_job_poll(job, arc++))
        if (cut->shown[arc] && er_arc_lie(mask, cut->arcs, curves, arc) == ER_LIES_OUTSIDE)
            er_show_arc(cut, arc, false);
    return status;
}

ErSides er_sides_near(const ErMask *mask, ErRect area)
{
    if (!mask)
        return ER_ALL_INSIDE;
    ErRect whole = {0, 0, mask->grid.width, mask->grid.height};
    return er_mask_sides(mask, er_overlap(er_with_margin(area, er_outline_reach(mask) / 2 + 1), whole));
}

void er_drop_levels(const ErMask *mask, int x, int y, int count, uint16_t *levels)
{
    ErSides sides = er_sides_near(mask, (ErRect){x, y, count, 1});
    if (sides == ER_ALL_OUTSIDE)
        memset(levels, 0, count * sizeof *levels);
    for (int i = 0; sides == ER_BOTH_SIDES && i < count; i++)
        if (levels[i]) {
            ErSides near = count == 1 ? sides : er_sides_near(mask, (ErRect){x + i, y, 1, 1});
            levels[i] = near == ER_ALL_INSIDE || (near == ER_BOTH_SIDES && !mask->drops_outline) ? levels[i] : 0;
        }
}
