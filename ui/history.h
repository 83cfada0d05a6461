/* Undo and redo for what is done on the preview: strokes, and the choice of regions. */
#ifndef UI_HISTORY_H
#define UI_HISTORY_H

#include "painting.h"

typedef struct {
    Painting *painting;
    GObject *config;
    GPtrArray *steps;
    guint done;   /* the steps after so many can be redone */
    char *points; /* as they were when the open step began; NULL between steps */
} History;

void history_init(History *history, Painting *painting, GObject *config);
void history_clear(History *history);

/* What changes between these two calls is one step. The second returns whether anything did. */
void history_begin(History *history);
gboolean history_end(History *history);

gboolean history_can_undo(const History *history);
gboolean history_can_redo(const History *history);
/* These two do nothing if they cannot. */
void history_undo(History *history);
void history_redo(History *history);

#endif
