/* Narrow, dark lines in a picture's tones: folds, stripes, locks of hair. */
#ifndef ER_ART_CREASES_H
#define ER_ART_CREASES_H

#include "base/bytes.h"

/* The size at which they are sought, so that they follow the picture's. The plane has no levels. */
ErBytes er_crease_plane(const ErBytes *luma);
/* Fills that with how much darker each pixel is than both sides of a short line through it, as a share of 255. */
ErStatus er_measure_creases(const ErBytes *luma, ErJob *job, const ErBytes *depths);

#endif
