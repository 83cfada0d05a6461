/* A labelled control for any parameter, which follows and sets the config's value. */
#ifndef UI_CONTROLS_H
#define UI_CONTROLS_H

#include "edge-relax.h"
#include "mnemonics.h"

/* Below the first ranks, a control is compact. Above, a choice is explained beneath its list. */
GtkWidget *control_new(GObject *config, const ErParameter *parameter, Rank rank);
/* Shows what er_chosen() says, if the widget of control_new() is set to automatic. */
void control_show_chosen(GtkWidget *widget, double chosen);

/* A label, and a widget that it names, side by side. */
GtkWidget *labelled_row(const char *text, GtkWidget *widget, Rank rank);
/* Small, quiet text that wraps. */
GtkWidget *note_new(const char *text);
/* The tooltip names the keys too, unless they are NULL. */
GtkWidget *icon_button_new(const char *icon, const char *name, const char *keys);
void set_accessible_name(GtkWidget *widget, const char *name);
/* Lets the wheel scroll the list of controls, instead of changing whichever passes under the pointer. */
void ignore_wheel(GtkWidget *widget);

#endif
