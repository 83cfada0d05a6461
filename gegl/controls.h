/* The operation's settings, as its properties set and show them. */
#ifndef GEGL_CONTROLS_H
#define GEGL_CONTROLS_H

#include "presets.h"

#include <gegl-plugin.h>

typedef struct {
    ErSettings own;            /* as they were set */
    const ReadyPreset *preset; /* if there is one, it gives those of them that are at their defaults */
} Controls;

/* Tells the operation's dialog of the other properties that change with this one. The detector, which may be NULL,
 * gives the number to start from where one is no longer automatic. */
void controls_set(Controls *controls, GeglOperation *operation, const ErDetector *detector, guint id,
                  const GValue *value);
void controls_get(const Controls *controls, guint id, GValue *value);
ErSettings settings_of(const Controls *controls);

#endif
