/* The faces of a graph: the regions that its arcs enclose. */
#ifndef ER_CONTOURS_FACES_H
#define ER_CONTOURS_FACES_H

#include "base/picture.h"
#include "graph.h"

typedef struct {
    int32_t area;
    double colour[3]; /* sums of luma, blue and red */
} ErFace;

typedef struct {
    ErFace *faces;
    int32_t (*sides)[2]; /* the faces beside each arc; an open one has the same on both sides */
    int count;
} ErFaces;

/* Clear them even if this fails. */
ErStatus er_find_faces(const ErContourGraph *graph, const ErPicture *picture, ErJob *job, ErFaces *faces);
void er_faces_clear(ErFaces *faces);

#endif
