/* The relaxation stage: from the evidence to a strength for each crack of the picture. */
#ifndef ER_CONTOURS_TRACING_H
#define ER_CONTOURS_TRACING_H

#include "evidence.h"
#include "methods/method.h"

/* Free the strengths' rows even if this fails. */
ErStatus er_trace_contours(const ErPicture *picture, const ErOptions *options, const ErEvidence *evidence, ErJob *job,
                           ErHistory *history, ErCracks *strengths);

#endif
