/* The picture and a result, which can be drawn while the next result is worked out. */
#ifndef UI_FRAME_H
#define UI_FRAME_H

#include "flats.h"
#include "sheet.h"

/* What no setting changes. */
typedef struct {
    const Subject *subject;
    Sheet original, selection;
} Backdrop;

typedef struct {
    ErSettings settings;
    ErSettings chosen; /* the value that each took, even if it is automatic */
    GArray *points;    /* may be NULL */
    Outcome outcome;
    ErDrawing *strokes; /* of paths */
    gboolean on_paper;
    Placement placement;
    GArray *measures; /* of ErMeasures */

    const ErDetector *detector; /* NULL once it has gone on to other settings */
    Patch drawn, edges;         /* what was last in view of the outcome, and of the probabilities */
    ErRect crack_area;
    uint16_t *cracks; /* those to the right of each pixel of the area, then those below */
} Frame;

ErStatus backdrop_make(Backdrop *backdrop, const Subject *subject);
void backdrop_clear(Backdrop *backdrop);

ErStatus frame_make(Frame *frame, const Subject *subject, const ErSettings *settings, const GArray *points,
                    const ErControl *control);
void frame_clear(Frame *frame);

/* Only the main thread may call these three. The second leaves the patch as it was if the detector has gone on. The
 * third returns whether the frame now holds the cracks of this area. */
const Patch *frame_fetch_drawn(Frame *frame, const Viewport *viewport);
const Patch *frame_fetch_edges(Frame *frame, const Viewport *viewport);
gboolean frame_fetch_cracks(Frame *frame, ErRect area);

#endif
