/* Choosing the regions of a selection by pointing at them. */
#ifndef UI_PICKING_H
#define UI_PICKING_H

#include "frame.h"

typedef enum { PICK_TOGGLE, PICK_ADD, PICK_REMOVE } Pick;

/* Changes the points from which the frame was made, and returns whether it did. */
gboolean pick_region(const Frame *frame, GArray *points, ErPoint at, Pick pick);

#endif
