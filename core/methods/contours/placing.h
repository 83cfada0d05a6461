/* Where the contours of a reduced overview run in the picture itself. */
#ifndef ER_CONTOURS_PLACING_H
#define ER_CONTOURS_PLACING_H

#include "base/picture.h"
#include "base/point.h"
#include "graph.h"

/* Gives each of the graph's corners a point, in the picture's pixels. Contours that meet still do. */
ErStatus er_place_contours(const ErContourGraph *graph, const ErCracks *odds, const ErPicture *picture, ErJob *job,
                           double share, ErPoint *points);

#endif
