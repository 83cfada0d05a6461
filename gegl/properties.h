/* The core's parameters as GObject properties. A property's id is its parameter's index plus one. */
#ifndef GEGL_PROPERTIES_H
#define GEGL_PROPERTIES_H

#include "edge-relax.h"

#include <glib-object.h>

/* Leaves out the results that are no pictures, and the parameters that only they use. */
void install_properties(GObjectClass *class);
double from_property(const ErParameter *parameter, const GValue *value);
void to_property(const ErParameter *parameter, double number, GValue *value);

#endif
