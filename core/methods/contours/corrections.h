/* The black, white, yellow and blue hints, as changes to the strengths of the cracks near the paint. */
#ifndef ER_CONTOURS_CORRECTIONS_H
#define ER_CONTOURS_CORRECTIONS_H

#include "methods/method.h"

extern const ErCorrector er_contours_corrector;

#endif
