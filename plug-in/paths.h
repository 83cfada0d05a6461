/* Turns an outcome into GIMP paths. GIMP takes in an SVG far faster than the same strokes one by one. */
#ifndef PLUG_IN_PATHS_H
#define PLUG_IN_PATHS_H

#include "outcome.h"

#include <libgimp/gimp.h>

/* Drafts of one path, or of one for each pen or each colour of regions. */
GArray *draft_paths(const Outcome *outcome, const ErSettings *settings, GError **error);
/* Adds the drafts to the image as visible paths, and gives the top one. If GIMP refuses any, it adds none. */
GimpPath *insert_paths(GimpImage *image, const GArray *drafts, const char *name);

#endif
