/* A line from site to site. It takes the method's own lines wherever they go its way, so that it doubles none. */
#ifndef ER_CORRECTION_TRAIL_H
#define ER_CORRECTION_TRAIL_H

#include "plane.h"

typedef struct {
    ErSite *sites;
    size_t count, capacity;
} ErTrail;

static inline ErSite er_trail_end(const ErTrail *trail)
{
    return trail->sites[trail->count - 1];
}

/* Adds a neighbour of the last site. A small loop that this would close is cut out instead. */
ErStatus er_step_trail(ErTrail *trail, ErSite site);
/* These two go on from the trail's end, if it has one: nearly straight to a site, and near some points. */
ErStatus er_lead_trail_to(const ErLinePlane *plane, ErSite target, ErTrail *trail);
ErStatus er_follow_points(const ErLinePlane *plane, const ErPoint *points, int count, ErTrail *trail);

void er_reverse_trail(const ErTrail *trail);
ErStatus er_draw_trail(const ErLinePlane *plane, const ErTrail *trail);

#endif
