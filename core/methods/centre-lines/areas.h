/* The connected areas of a bitmap, both those that are set and those that are clear. */
#ifndef ER_AREAS_H
#define ER_AREAS_H

#include "map/regions.h"

/* Pixels connect by their sides. Free the regions even if this fails. */
ErStatus er_label_areas(const ErGrid *grid, const ErBitmap *bitmap, ErJob *job, double share, ErRegions *regions);

#endif
