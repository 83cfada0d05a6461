/* A selection with hard edges, grown or shrunk. */
#ifndef ER_OFFSET_H
#define ER_OFFSET_H

#include "draw.h"

/* A drawing as er_drawing_new() makes it, but with no offset. Free it even if this fails. */
ErStatus er_start_drawing(const ErDetector *detector, const ErPoint *points, size_t point_count, ErJob *job,
                          ErDrawing **made);

/* Replaces a selection with the regions, black or white, in and around all that lies within `offset` pixels of it; or,
 * if that is negative, further than that from anything else. The new one has a margin on every side of the picture.
 * Free it even if this fails. */
ErStatus er_offset_selection(ErDrawing **selection, int offset, int margin, ErJob *job);

#endif
