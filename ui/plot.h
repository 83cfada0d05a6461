/* The plot of entropy, inconsistency and drift. Pointing at it chooses an iteration. */
#ifndef UI_PLOT_H
#define UI_PLOT_H

#include "frame.h"

#include <gtk/gtk.h>

GtkWidget *plot_new(GObject *config);
void plot_show(GtkWidget *widget, const Frame *frame);

#endif
