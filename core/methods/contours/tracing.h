/* The relaxation stage: from the evidence to a strength for each crack of the picture. */
#ifndef ER_CONTOURS_TRACING_H
#define ER_CONTOURS_TRACING_H

#include "evidence.h"
#include "methods/method.h"

/* What `min-region` is if it is automatic, in the picture's pixels. */
double er_automatic_least_area(const ErPicture *picture, const ErOptions *options);

/* The most memory that tracing takes, on the default number of threads, beside a few bytes for each pixel. */
uint64_t er_tracing_bytes(int width, int height, const ErOptions *options);

/* Free the strengths' rows even if this fails. */
ErStatus er_trace_contours(const ErPicture *picture, const ErOptions *options, const ErEvidence *evidence, ErJob *job,
                           ErHistory *history, ErCracks *strengths);

#endif
