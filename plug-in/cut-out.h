/* A cut-out as a layer with a layer mask, which belongs to an image but is not yet in it. */
#ifndef PLUG_IN_CUT_OUT_H
#define PLUG_IN_CUT_OUT_H

#include "outcome.h"
#include "source.h"

/* The layer holds all of the source, so that painting on the mask can bring any of it back. NULL if it cannot be
 * made. */
GimpLayer *cut_out_of(GimpImage *image, const Call *call, const Outcome *outcome, const char *name);

#endif
