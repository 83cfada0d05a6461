/* Turns outcomes into layers and channels that belong to an image, but are not yet in it. */
#ifndef PLUG_IN_LAYERS_H
#define PLUG_IN_LAYERS_H

#include "outcome.h"

#include <libgimp/gimp.h>

/* Says what the result is and which settings made it. */
char *name_for(const ErSettings *settings);

/* The outcome's pixels, showing only where the subject is selected. */
GimpLayer *layer_of(GimpImage *image, const Outcome *outcome, const char *name);
GimpChannel *channel_of(GimpImage *image, const Outcome *outcome);

#endif
