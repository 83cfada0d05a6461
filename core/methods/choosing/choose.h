/* Which patches belong to the thing that a few dabs point at. */
#ifndef ER_CHOOSE_H
#define ER_CHOOSE_H

#include "patches.h"

/* `paint` has, for each patch, how many of its pixels are painted as the thing, less those painted as the ground. If
 * none is the thing, `subject` must have the shares of er_find_subject(), which then stand in for paint. */
ErStatus er_choose_patches(const ErPatches *patches, const float *paint, const float *subject, ErJob *job,
                           bool *chosen);

/* The share of the picture's border that the chosen patches have. */
float er_share_of_border(const ErPatches *patches, const bool *chosen);
/* Whether they are a thing within the picture, with outlines most of the way round it. */
bool er_is_enclosed(const ErPatches *patches, const bool *chosen);

#endif
