/* Edges as bits. */
#ifndef ER_MARKS_H
#define ER_MARKS_H

#include "base/bitmap.h"
#include "edges.h"

typedef struct {
    ErGrid grid;
    bool on_cracks;
    ErBitmap right, below; /* of a method on cracks */
    ErBitmap pixels;       /* of any other, thinned */
    ErGrades grades;
} ErMarks;

/* Free the marks even if this fails. */
ErStatus er_marks_read(const ErEdges *edges, ErJob *job, double share, ErMarks *marks);
void er_marks_free(ErMarks *marks);

#endif
