/* The button that loads, saves and deletes presets. */
#ifndef UI_PRESET_MENU_H
#define UI_PRESET_MENU_H

#include <gtk/gtk.h>

GtkWidget *preset_button_new(GObject *config);

#endif
