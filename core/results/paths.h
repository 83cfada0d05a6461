/* The shown arcs as strokes. */
#ifndef ER_PATHS_H
#define ER_PATHS_H

#include "detector.h"
#include "map/cut.h"

/* The arcs that the detector's settings show, and their curves. Clear the cut even if this fails. */
ErStatus er_cut_lines(const ErDetector *detector, bool for_paths, ErJob *job, double share, ErCut *cut,
                      const ErCurves **curves);

/* Reorders the strokes, and turns some round, so that each begins near the end of the one before. */
ErStatus er_order_strokes(ErPaths *paths, int width, int height, ErJob *job, double share);

#endif
