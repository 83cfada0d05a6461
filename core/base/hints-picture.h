/* Reads hints from a picture, as people paint and save one. */
#ifndef ER_HINTS_PICTURE_H
#define ER_HINTS_PICTURE_H

#include "hints.h"

/* Replaces all the hints, with a picture of their size. If it is opaque, what it was painted on says nothing: white,
 * black, or a copy of the source. */
ErStatus er_read_whole_hints(ErHints *hints, const ErImage *picture, const ErImage *source);
/* Replaces those under a picture whose top left pixel is at (x, y). Only transparency says nothing in it. */
ErStatus er_read_part_of_hints(ErHints *hints, const ErImage *picture, int x, int y);

#endif
