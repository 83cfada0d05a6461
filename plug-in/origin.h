/* Marks the layers that the filter makes with their source, and finds the way back. The marks are saved in the XCF. */
#ifndef PLUG_IN_ORIGIN_H
#define PLUG_IN_ORIGIN_H

#include "source.h"

typedef enum { ROLE_NONE, ROLE_RESULT, ROLE_HINTS } Role;

/* To be called before the layer is inserted, so that it takes no undo step. */
void mark_origin(GimpLayer *layer, Role role, const Call *call);
/* A copy of a marked layer has no role. The item may be NULL. */
Role role_of(GimpItem *item);

/* If the call's drawable is a result or hints, turns the call to their source. Returns what to tell the user of that,
 * or NULL for an ordinary drawable. */
char *go_back_to_source(Call *call);

/* The layer that keeps the hints of the call's source, or NULL. */
GimpLayer *own_hints_layer(const Call *call);
/* Whether a layer is hints or an earlier result, and so no part of the visible picture for this call. */
gboolean is_overlooked(const Call *call, GimpItem *layer);

/* From the top down, with those in groups. */
GPtrArray *all_layers(GimpImage *image);
/* A result's comparison group if it is in one, and otherwise the item itself. */
GimpItem *whole_result(GimpItem *item);

#endif
