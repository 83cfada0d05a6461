/* Keeps the dialog's hints in a hidden layer, and brings them back from it. */
#ifndef PLUG_IN_KEPT_HINTS_H
#define PLUG_IN_KEPT_HINTS_H

#include "source.h"

/* Gives the subject the call's painting, with what the image holds now for its source. */
gboolean load_kept_hints(const Call *call, Subject *subject, GError **error);

/* A layer of the subject's hints that is not yet in the image; NULL if there are none, or they have not changed. */
GimpLayer *prepare_hints_layer(const Call *call, const Subject *subject);
/* If the hints have changed, puts that layer, which may be NULL, in the place of the old one. */
void keep_hints(const Call *call, GimpLayer *layer);

#endif
