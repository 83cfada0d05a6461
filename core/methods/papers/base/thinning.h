/* Hilditch's thinning, of a picture with one mark to a pixel. */
#ifndef ER_THINNING_H
#define ER_THINNING_H

#include "base/job.h"

enum { ER_BLANK, ER_WEAK, ER_EDGE };

/* The marks are blank or edge. */
ErStatus er_thin_marks(int width, int height, ErJob *job, double share, uint8_t *marks);

#endif
