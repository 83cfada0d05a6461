/* What happens at a painted stroke's free ends: it stops on the line that it has just crossed, or goes on to the one
 * that it falls short of. */
#ifndef ER_CORRECTION_JOINING_H
#define ER_CORRECTION_JOINING_H

#include "trail.h"

typedef struct {
    ErSite site, before; /* the stroke's last site and the one before; both the same for a dab */
    ErPoint heading;
    float reach;
} ErStrokeEnd;

/* Shortens a trail that is not yet drawn, and gives its end. */
ErStrokeEnd er_trim_overshoot(const ErLinePlane *plane, float reach, ErTrail *trail);
/* Draws the way from a tip to the line ahead. A dab joins the lines on its two sides. The trail is scratch. */
ErStatus er_join_tip(const ErLinePlane *plane, const ErStrokeEnd *tip, ErTrail *trail);

#endif
