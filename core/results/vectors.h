/* The vector results: strokes, gathered into shapes that each have a role and a colour. */
#ifndef ER_VECTORS_H
#define ER_VECTORS_H

#include "base/bezier.h"
#include "draw.h"

/* Shapes that grow. Start from zeros. */
typedef struct {
    ErPathBuilder strokes;
    ErShape *shapes;
    size_t shape_count, shape_room;
} ErShapeBuilder;

/* Makes one shape of the strokes since the last shape's, if there are any. */
ErStatus er_end_shape(ErShapeBuilder *builder, ErRole role, ErColour paint);

/* Regions, each in one colour with its opacity. Those that are clear have all zeros. */
typedef struct {
    const ErDrawing *drawing;
    const ErRegions *regions; /* the drawing's own, or those of its silhouette */
    const ErColour *paints;
    const ErEdges *located; /* whose `locate` places their borders; NULL leaves those on the cracks */
    float tolerance;
    bool stacked;
} ErPainting;

/* Adds a filled shape for each connected area of one colour, and the seams between them. */
ErStatus er_trace_shapes(const ErPainting *painting, ErJob *job, double share, ErShapeBuilder *builder);

/* Shares out the strokes among the pens that drew them in the picture. */
ErStatus er_sort_into_pens(const ErDetector *detector, const ErPaths *paths, ErJob *job, ErShapeBuilder *builder);

#endif
