/* Puts flat colours where the ink still shows: under ink on a transparent layer, and blended over a scan. */
#ifndef UI_FLATS_H
#define UI_FLATS_H

#include "outcome.h"

#include <libgimp/gimp.h>

typedef struct {
    gboolean under;
    GimpLayerMode mode;
} Placement;

/* Any other result goes over its source, in Normal mode. */
Placement placement_of(const Outcome *outcome, const ErSettings *settings);

#endif
