/* Keeps results within er_memory_needed(). What curves take goes with their number, so they are priced before they are
 * made. Both of these give ER_TOO_INTRICATE if they would not fit. */
#ifndef ER_RESULTS_MEMORY_H
#define ER_RESULTS_MEMORY_H

#include "draw.h"

/* For lines or paths along the detector's arcs. */
ErStatus er_afford_lines(const ErDetector *detector, ErJob *job);
/* For filled shapes between the arcs that go round a drawing's colours. */
ErStatus er_afford_shapes(const ErDrawing *drawing, const ErRegions *regions, const ErArcs *arcs, ErJob *job);

#endif
