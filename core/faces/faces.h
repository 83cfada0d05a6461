/* Finding people's faces. One network suggests them, and another checks each and places its landmarks. */
#ifndef ER_FACES_H
#define ER_FACES_H

#include "base/bytes.h"
#include "base/picture.h"
#include "face.h"

/* `overview` is the picture in grey, at any size. A face is found if its unit is at least 1/100 of the longer side and
 * 5 of the overview's pixels, and it leans by no more than about 60 degrees. */
ErStatus er_find_faces(const ErPicture *picture, const ErBytes *overview, ErJob *job, ErFaces *faces);

#endif
