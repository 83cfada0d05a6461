/* The black, white, yellow and blue hints, as changes to the probabilities of the pixels near the paint. */
#ifndef ER_CENTRE_LINES_CORRECTIONS_H
#define ER_CENTRE_LINES_CORRECTIONS_H

#include "methods/method.h"

/* These two do the work of the method's ErCorrector, on its plane of probabilities. */
ErStatus er_correct_centre_lines(const ErStages *stages, ErJob *job, uint8_t *probabilities, void **undo);
void er_free_centre_line_corrections(void *undo);

#endif
