/* A detector's edges of 0.5 or more, as bits. */
#ifndef ER_MARKS_H
#define ER_MARKS_H

#include "base/bitmap.h"
#include "base/picture.h"

typedef struct {
    ErGrid grid;
    bool on_cracks;
    ErBitmap right, below; /* of a method on cracks */
    ErBitmap pixels;       /* of any other, thinned */
} ErMarks;

/* Free the marks even if this fails. */
ErStatus er_marks_read(const ErDetector *detector, ErJob *job, double share, ErMarks *marks);
void er_marks_free(ErMarks *marks);

#endif
