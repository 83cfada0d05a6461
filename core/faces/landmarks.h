/* A close look at one face. */
#ifndef ER_FACES_LANDMARKS_H
#define ER_FACES_LANDMARKS_H

#include "glance.h"

size_t er_landmarks_scratch(void);

/* Fills in a face from a rough frame in the plane's pixels, and mends the frame. */
ErStatus er_place_landmarks(const ErBytes *plane, ErJob *job, uint8_t *scratch, ErFace *face);

#endif
