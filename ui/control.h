/* What the kinds of control share. */
#ifndef UI_CONTROL_H
#define UI_CONTROL_H

#include "controls.h"
#include "procedure-config.h"

typedef struct Control Control;
struct Control {
    GObject *config;
    const ErParameter *parameter;
    GtkWidget *box, *input;
    GtkWidget *slider, *automatic, *note; /* each may be NULL */
    void (*show)(Control *control, double value);
    gboolean showing; /* the widgets are being set from the config, not by the user */
};

void control_set(Control *control, double value);
/* Lets the wheel scroll the list of controls, instead of changing whichever passes under the pointer. */
void ignore_wheel(GtkWidget *widget);

void number_control_fill(Control *control, Rank rank);

#endif
