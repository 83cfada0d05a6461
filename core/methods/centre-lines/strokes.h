/* The pixels that may belong to a stroke, and the measures of a stroke at one of them. */
#ifndef ER_STROKES_H
#define ER_STROKES_H

#include "ink.h"
#include "map/graph.h"

typedef struct {
    const ErInk *ink;
    ErBitmap pixels;
    ErBitmap hollows; /* the insides of solid areas, which leave only their rims among the pixels */
} ErStrokes;

/* `threshold` is the ink that gives even odds. Free the strokes even if this fails. */
ErStatus er_strokes_find(const ErInk *ink, float threshold, ErJob *job, double share, ErStrokes *strokes);
void er_strokes_free(ErStrokes *strokes);
void er_clear_border(const ErGrid *grid, ErBitmap *pixels);
/* Fills the pits that grain leaves in a stroke, around which its centre line would fork. */
ErStatus er_fill_holes(ErStrokes *strokes, ErJob *job, double share);

/* The distance to the nearest pixel of no stroke, which is about half a pixel more than half the stroke's width. */
float er_radius_at(const ErStrokes *strokes, int place);
/* How well the stroke stands out there. The edge of a shadow does not, and nor does a faint, soft smudge. */
float er_contrast_at(const ErStrokes *strokes, int place);
/* Moves each node to the middle of its stroke, or to the edge of its solid area. */
ErStatus er_graph_locate_strokes(ErGraph *graph, const ErStrokes *strokes, ErJob *job, double share);

enum { ER_INK_REACH = 6 };

/* Rows of a span and of ER_INK_REACH more steps on every side. */
typedef struct {
    int step; /* the pixels between rows, which themselves hold every pixel */
    int16_t rows[2 * ER_INK_REACH + 1][ER_READ_SPAN + 2 * ER_INK_REACH * ER_LONGEST_INK_STEP];
} ErInkWindow;

/* What a stroke's pixel must pass, all as ink. */
typedef struct {
    int16_t faintest;
    int16_t margin; /* what makes a ridge or a valley */
    int16_t lift;   /* how far a stroke rises above the shading around it */
    int16_t solid;  /* so much is never shading */
} ErStrokeRules;

typedef struct {
    /* Gives 65535 for the pixels of a stroke, else 0. */
    void (*find_strokes)(const ErInkWindow *window, int count, ErStrokeRules rules, uint16_t *out);
} ErInkKernels;

ER_DECLARE_KERNELS(ErInkKernels, er_ink_kernels);

#endif
