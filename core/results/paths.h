/* The shown arcs as strokes. */
#ifndef ER_PATHS_H
#define ER_PATHS_H

#include "detector.h"
#include "map/cut.h"

/* The arcs that the detector's settings show, and their curves. Clear the cut even if this fails. */
ErStatus er_cut_lines(const ErDetector *detector, bool for_paths, ErJob *job, double share, ErCut *cut,
                      const ErCurves **curves);

/* The work of er_trace_paths(). Free the paths even if this fails. */
ErStatus er_trace_strokes(const ErDetector *detector, ErJob *job, ErPaths *paths);

/* Joins strokes along the picture's border where they outline a shape that only grazes it. */
ErStatus er_close_grazes(ErPaths *paths, int width, int height, ErJob *job);

/* Reorders the strokes, and turns some round, so that whatever lies inside a closed one comes before it, and each
 * begins near the end of the one before. */
ErStatus er_order_strokes(ErPaths *paths, int width, int height, ErJob *job, double share);

#endif
