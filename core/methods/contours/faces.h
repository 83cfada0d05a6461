/* The faces of a graph: the regions that its arcs enclose. */
#ifndef ER_CONTOURS_FACES_H
#define ER_CONTOURS_FACES_H

#include "base/picture.h"
#include "graph.h"

typedef struct {
    int32_t area;
    double colour[3]; /* sums of luma, blue and red */
} ErGraphFace;

typedef struct {
    ErGraphFace *faces;
    int32_t (*sides)[2]; /* the faces beside each arc; an open one has the same on both sides */
    int count;
} ErGraphFaces;

/* Clear them even if this fails. */
ErStatus er_find_graph_faces(const ErContourGraph *graph, const ErPicture *picture, ErJob *job, ErGraphFaces *faces);
void er_graph_faces_clear(ErGraphFaces *faces);

#endif
