/* A selection, grown or shrunk. Lines take a wider or a narrower pen. Anything else becomes all that lies within the
 * offset of it; or, if that is negative, further than that from the rest. Only what is read is worked out. */
#ifndef ER_OFFSET_H
#define ER_OFFSET_H

#include "draw.h"

/* The width of the pen that draws a selection of lines, which may be 0 or less. */
float er_selecting_pen(const ErOptions *options);
/* Completes a selection that has its track or its matte. */
ErStatus er_offset_selection(ErDrawing *selection, ErJob *job);
/* For a selection with a `dilated` bitmap. At zoom 1 the area may go beyond the picture. */
ErStatus er_read_dilated(const ErDrawing *selection, const ErReading *reading);

/* The regions in and around a selection, white and black, with a margin on every side of the picture. Start from zeros,
 * and free both even if this fails. */
ErStatus er_label_selection(const ErDrawing *selection, int margin, ErJob *job, ErRegions *regions, ErColour **colours);

#endif
