/* The operation's GObject properties: the preset, and then the core's parameters. A number that can be automatic
 * comes after a switch, NAME-auto, which shows whether it is -1. Set in that order, the number has the last word. */
#ifndef GEGL_PROPERTIES_H
#define GEGL_PROPERTIES_H

#include "presets.h"

#include <glib-object.h>

#define PRESET_PROPERTY "preset"
enum { PRESET_ID = 1 };

/* Leaves out the results that are no pictures, and the parameters and presets that only they use. */
void install_properties(GObjectClass *class);

/* Of any other id than the preset's: its parameter's index, and whether it is that parameter's switch. */
int parameter_of(guint id);
gboolean is_automatic_switch(guint id);
/* Notifies of whichever properties the parameter has. */
void notify_of_parameter(GObject *object, const ErParameter *parameter);

double from_property(const ErParameter *parameter, const GValue *value);
void to_property(const ErParameter *parameter, double number, GValue *value);
/* NULL is no preset. */
const ReadyPreset *preset_of(const GValue *value);
void preset_to_property(const ReadyPreset *preset, GValue *value);

#endif
