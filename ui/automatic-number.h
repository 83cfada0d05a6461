/* A slider for a number that can be automatic. It then shows what was chosen, and touching it turns Auto off. */
#ifndef UI_AUTOMATIC_NUMBER_H
#define UI_AUTOMATIC_NUMBER_H

#include "edge-relax.h"

#include <gtk/gtk.h>

/* Binds a GimpSpinScale to the config, and returns its Auto check box. */
GtkWidget *automatic_number_bind(GtkWidget *slider, GObject *config, const ErParameter *parameter);
void automatic_number_show(GtkWidget *slider, double chosen);

#endif
