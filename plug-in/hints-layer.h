/* Reads hints from a layer. Only the main thread may call these. */
#ifndef PLUG_IN_HINTS_LAYER_H
#define PLUG_IN_HINTS_LAYER_H

#include "subject.h"

#include <libgimp/gimp.h>

#define HINTS_ARGUMENT "hints"

/* The layer that the procedure was given, or NULL. */
GimpLayer *config_hints_layer(GObject *config);

/* Gives RGBA bytes of the subject's size, to be freed with free(). A layer that fills the canvas of the subject's
 * `image` counts where it lies. Any other must have the subject's size, and counts pixel for pixel. It may be hidden.
 */
gboolean read_hints_layer(GimpLayer *layer, GimpImage *image, const Subject *subject, ErImage *hints, GError **error);
/* Reads them into the subject's detector. */
gboolean follow_hints_layer(GimpLayer *layer, GimpImage *image, const Subject *subject, GError **error);

#endif
