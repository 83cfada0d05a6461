/* The fitter takes a tight bend in a ragged line for a corner, which would make a head a polygon. */
#ifndef ER_ART_ROUNDING_H
#define ER_ART_ROUNDING_H

#include "map/curves.h"

/* One of a fitted line's segments, bent so as to round its blunt corners. Those between long, straight sides stay. */
ErSegment er_rounded_segment(const ErFitted *fitted, bool ring, int index);

#endif
