/* The detail that the network passes over, such as hair, grass and brickwork, for where the user asks for more. */
#ifndef ER_CONTOURS_TEXTURE_H
#define ER_CONTOURS_TEXTURE_H

#include "base/picture.h"
#include "methods/correction/plane.h"

/* Draws the picture's finer edges under the yellow in some tiles, but for those beside the plane's own lines. */
ErStatus er_add_texture(const ErPicture *picture, const ErLinePlane *plane, ErTileList tiles, ErJob *job);

#endif
