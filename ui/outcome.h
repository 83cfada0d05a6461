/* What some settings make of a subject. The preview shows it and the procedure hands it to GIMP, so the two agree. */
#ifndef UI_OUTCOME_H
#define UI_OUTCOME_H

#include "subject.h"

typedef struct {
    const Subject *subject;
    ErResult result;
    ErDrawing *drawing;           /* of any result but paths */
    int drawn_channels, channels; /* the second has no colour for a grey image */
    ErPaths paths;
} Outcome;

/* Paths and selections keep to the subject's selection. Pixels do not: it becomes their alpha when they are used. */
ErStatus outcome_make(Outcome *outcome, const Subject *subject, const ErSettings *settings, const GArray *points,
                      const ErControl *control);
void outcome_clear(Outcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_clear)

/* Writes rows without padding, on any thread. Only probabilities have other depths than ER_U8. */
void outcome_read(const Outcome *outcome, ErRect area, ErDepth depth, void *out);
/* The same bytes, reduced as by er_read_view(). */
void outcome_read_view(const Outcome *outcome, double zoom, ErRect area, uint8_t *out);

#endif
