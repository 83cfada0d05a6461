/* Copies of the real pixels and results, ready to draw, which stay readable while the next result is worked out. */
#ifndef UI_FRAME_H
#define UI_FRAME_H

#include "outcome.h"
#include "sheet.h"

/* What no setting changes. */
typedef struct {
    const Subject *subject;
    Sheet original, selection;
} Backdrop;

typedef struct {
    ErSettings settings;
    ErSettings chosen; /* what er_chosen() says of each */
    GArray *points;    /* may be NULL */
    Outcome outcome;   /* without its drawing, which the sheets replace */
    Sheet edges;       /* the probabilities */
    Sheet drawn;       /* the outcome's pixels, or its paths as thin lines */
    gboolean on_paper;
    GArray *measures; /* of ErMeasures */

    const ErDetector *detector; /* NULL once it has gone on to other settings */
    ErRect crack_area;
    uint16_t *cracks; /* those to the right of each pixel of the area, then those below */
} Frame;

ErStatus backdrop_make(Backdrop *backdrop, const Subject *subject);
void backdrop_clear(Backdrop *backdrop);

/* Reuses the memory of what the frame held before. */
ErStatus frame_make(Frame *frame, const Subject *subject, const ErSettings *settings, const GArray *points,
                    const ErControl *control);
void frame_clear(Frame *frame);

/* Returns whether the frame now holds the cracks of this area. Only the main thread may call it. */
gboolean frame_fetch_cracks(Frame *frame, ErRect area);

#endif
