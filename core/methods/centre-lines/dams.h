/* Dams hold a fill at a gap of a few pixels, whatever its shape. Only regions see them, so they spoil no line. */
#ifndef ER_DAMS_H
#define ER_DAMS_H

#include "methods/method.h"
#include "strokes.h"

/* Adds them to the lines. */
ErStatus er_add_dams(const ErStages *stages, const ErStrokes *strokes, ErJob *job, ErBitmap *lines);

#endif
