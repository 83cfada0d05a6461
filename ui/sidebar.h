/* The column of settings: three in view, and in an expander those others that apply. */
#ifndef UI_SIDEBAR_H
#define UI_SIDEBAR_H

#include "frame.h"

#include <gtk/gtk.h>

typedef struct {
    GObject *config;
    GtkWidget *widget, *expander, *plot;
    GtkWidget *picking, *forget_points, *grey_warning, *compared_iterations, *list_warning;
    GtkWidget *result_options, *colour_paths, *method_options;
    GtkWidget *controls[G_N_ELEMENTS((ErSettings){0}.values)];
} Sidebar;

/* The caller connects `forget_points`. */
void sidebar_init(Sidebar *sidebar, GObject *config, GtkWidget *brushes);
/* Shows what applies, and hides the rest. The subject may be NULL. */
void sidebar_update(Sidebar *sidebar, const ErSettings *settings, const Subject *subject);
/* Shows the measures, and what the automatic settings chose. */
void sidebar_show_frame(Sidebar *sidebar, const Frame *frame);
/* Marks a list of iterations that is mistyped, and returns whether all is well. */
gboolean sidebar_check(const Sidebar *sidebar);
gboolean sidebar_shows_plot(const Sidebar *sidebar);

#endif
