/* The outline of what is kept is closed, at any sensitivity. */
#ifndef ER_OUTLINE_H
#define ER_OUTLINE_H

#include "detector.h"
#include "map/cut.h"
#include "results/pen.h"

/* Shows the faint arcs that the outline needs, and adds a stroke along the mask for each gap that has none. It does
 * nothing unless paint chooses something. */
ErStatus er_close_outline(const ErDetector *detector, const ErCurves *curves, ErJob *job, ErCut *cut,
                          ErPathBuilder *builder);
/* The same, with those strokes drawn into a track. */
ErStatus er_pen_outline(const ErDetector *detector, const ErCurves *curves, float width, ErJob *job, ErCut *cut,
                        ErTrack *track);

#endif
