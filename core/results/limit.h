/* Brings many colours down to a few. */
#ifndef ER_LIMIT_H
#define ER_LIMIT_H

#include "draw.h"

/* Replaces each colour that is not clear with the nearest of at most `most`, or with ER_AUTOMATIC of as few as keep
 * apart what plainly differs. The fourth samples are opacities. `found`, unless it is NULL, gets how many are left. */
ErStatus er_limit_colours(ErColour *colours, const float *weights, uint32_t count, int most, ErJob *job, int *found);

#endif
