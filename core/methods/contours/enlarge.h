/* Draws the contours of a reduced overview at the picture's own size. */
#ifndef ER_CONTOURS_ENLARGE_H
#define ER_CONTOURS_ENLARGE_H

#include "evidence.h"
#include "graph.h"

/* The memory that this takes for each of the graph's corners. */
enum { ER_ENLARGING_BYTES = 36 };

/* Where `strengths` already holds print, the contours only join it and mend its gaps. With `closed`, they get no loose
 * end.
 */
ErStatus er_enlarge_contours(const ErContourGraph *graph, const ErEvidence *evidence, const ErPicture *picture,
                             bool closed, ErJob *job, double share, const ErCracks *strengths);

#endif
