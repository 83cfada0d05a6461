/* A picture with its detector, and ways to measure the results. */
#ifndef TRACED_H
#define TRACED_H

#include "canvas.h"
#include "check.h"

/* Edges that a test can state outright, so that what it checks does not hang on a method. */
typedef enum {
    BETWEEN_BANDS, /* cracks wherever the first channel's two highest bits change */
    BRIGHT_PIXELS, /* pixels whose first channel is 128 or more */
} GivenEdges;

typedef struct {
    Canvas canvas;
    ErSettings settings;
    ErDetector *detector;
    ErPaths paths;
} Traced;

/* These two take the canvas over. */
Traced traced_by(const char *method, Canvas canvas);
Traced traced_as_given(GivenEdges edges, Canvas canvas);
void traced_free(Traced *traced);

void traced_set(Traced *traced, const char *name, double value);
const ErPaths *traced_paths(Traced *traced, const ErControl *control);
Canvas traced_draw(Traced *traced, ErResult result, const ErPoint *points, size_t count, const ErControl *control);

/* Patches of random levels, about `size` pixels across. */
Canvas random_patches(int width, int height, int size, Random *random);

/* Points along the paths, no more than about a third of a pixel apart. Free them. */
ErPoint *flatten(const ErPaths *paths, size_t *count);
double distance_to_nearest(const ErPoint *points, size_t count, double x, double y);
ErPoint stroke_end(const ErPaths *paths, size_t stroke, bool last);
ErPoint *flatten_stroke(const ErVectors *vectors, size_t stroke, size_t *count);
/* Holes count against it. */
double area_of(const ErVectors *vectors, const ErShape *shape);

#endif
