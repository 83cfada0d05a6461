/* What a picture is of: its people, animals and things, as against their background. */
#ifndef ER_SUBJECT_H
#define ER_SUBJECT_H

#include "base/picture.h"
#include "faces/face.h"
#include "patches.h"

/* For each patch, `shares` comes with log-odds from what else is known, and goes with how surely it is part of the
 * subject, from 0 to 1. The colours are those that the patches lie on. The faces may be NULL. */
ErStatus er_find_subject(const ErPatches *patches, const ErColours *colours, const ErFaces *faces,
                         const ErPicture *picture, ErJob *job, float *shares);

#endif
