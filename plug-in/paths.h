/* Turns an outcome's strokes into a GIMP path. GIMP takes in an SVG far faster than the same strokes one by one. */
#ifndef PLUG_IN_PATHS_H
#define PLUG_IN_PATHS_H

#include "outcome.h"

#include <libgimp/gimp.h>

/* In the canvas's coordinates; empty if there are no strokes. */
char *svg_of(const Outcome *outcome);
/* Adds a visible path to the image. NULL if GIMP refuses. */
GimpPath *insert_path(GimpImage *image, const char *svg, const char *name);

#endif
