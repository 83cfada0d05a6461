/* A spur is a line that stops in the open at some strength, though a fainter one may go on. */
#ifndef ER_CONTOURS_SPURS_H
#define ER_CONTOURS_SPURS_H

#include "candidates.h"

/* Whether the crack that leaves a corner may change. */
typedef bool (*ErMayTrim)(const void *data, ErCorner corner, int heading);

/* The spur that ends at a corner falls to the strength of what goes on, all the way back. `may_trim` may be NULL. */
void er_trim_spur(const ErCracks *strengths, ErCorner corner, ErMayTrim may_trim, const void *data);

#endif
