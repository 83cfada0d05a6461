/* The preview, with its buttons above and its status line below. */
#ifndef UI_VIEWER_H
#define UI_VIEWER_H

#include "preview.h"

typedef struct {
    GtkWidget *widget;
    Preview preview;
    GtkWidget *views[VIEW_COUNT], *zoom, *status, *readout, *progress;
} Viewer;

/* The caller sets the preview's `picked` and `editing`, whose user is the viewer. */
void viewer_init(Viewer *viewer);
void viewer_choose_view(Viewer *viewer, View view);
/* Says something above the preview. With an alternative, it returns a check box of that name. */
GtkWidget *viewer_add_notice(Viewer *viewer, const char *text, const char *alternative);

/* The status line shows one of: progress, what a frame holds, or an error. */
void viewer_show_progress(Viewer *viewer, const char *text, double fraction);
void viewer_show_summary(Viewer *viewer);
void viewer_show_error(Viewer *viewer, const char *message);
/* Tells screen readers of work that may be over too soon to be worth showing. */
void viewer_announce(Viewer *viewer, const char *text);

#endif
