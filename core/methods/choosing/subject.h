/* What a picture is of: its people, animals and things, as against their background. */
#ifndef ER_SUBJECT_H
#define ER_SUBJECT_H

#include "patches.h"

/* For each patch, `shares` comes with log-odds from what else is known, and goes with how surely it is part of the
 * subject, from 0 to 1. The colours are those that the patches lie on. */
ErStatus er_find_subject(const ErPatches *patches, const ErColours *colours, ErJob *job, float *shares);

#endif
