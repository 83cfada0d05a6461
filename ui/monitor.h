/* Shows sRGB through the monitor's profile, as GIMP's canvas does. */
#ifndef UI_MONITOR_H
#define UI_MONITOR_H

#include <gtk/gtk.h>

/* Looks up the profile of the monitor that the widget is on. Call it again when the widget moves to another. */
void monitor_look_up(GtkWidget *widget);
/* Converts an RGB24 image surface for that profile. */
void monitor_convert(GtkWidget *widget, cairo_surface_t *surface);

#endif
