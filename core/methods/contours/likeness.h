/* The network of lines misses most of a small face. There, the features are drawn from its landmarks instead. */
#ifndef ER_CONTOURS_LIKENESS_H
#define ER_CONTOURS_LIKENESS_H

#include "evidence.h"

/* Takes away the faces that are drawings, whose lines are the artist's own. */
void er_drop_printed_faces(const ErPicture *picture, ErEvidence *evidence);

/* Gives a copy of the overview without the edges that features replace; it has no rows if there are none. */
ErStatus er_clear_features(const ErPicture *picture, const ErEvidence *evidence, ErCracks *odds);
void er_paint_features(const ErEvidence *evidence, const ErCracks *strengths);

#endif
