/* The evidence of `centre-lines`: how much ink each pixel holds. */
#ifndef ER_INK_H
#define ER_INK_H

#include "base/options.h"
#include "map/graph.h"

/* Tones and ink are in 32nds of a level of 255. */
enum { ER_LEVEL_OF_INK = 32, ER_MOST_SMOOTHING = 32, ER_INK_REACH = 6 };

typedef struct {
    ErGrid grid;
    int16_t *tone; /* the smoothed luma, negated for light ink, so that the paper is always the higher */
    int16_t *ink;  /* how far that lies below the paper */
    int smoothing; /* the radius of the binomial filter */
    float noise;   /* of the picture, in levels of 255 */
    bool light;    /* the strokes are lighter than the paper */
    bool pitted;   /* the strokes are broad and grainy */
    float grain;   /* the standard deviation of the ink on bare paper */
    float depth;   /* the ink of a typical stroke */
} ErInk;

static inline size_t er_ink_index(const ErInk *ink, int x, int y)
{
    return (size_t)ER_CLAMP(y, 0, ink->grid.height - 1) * ink->grid.width + ER_CLAMP(x, 0, ink->grid.width - 1);
}

/* Free the ink even if this fails. */
ErStatus er_ink_gather(const ErPicture *picture, const ErOptions *options, ErJob *job, ErInk *ink);
void er_ink_free(ErInk *ink);
/* Fills the ink from the tone, which it negates if the ink is light. `choice` is the parameter `ink`. */
ErStatus er_subtract_paper(int choice, ErJob *job, double share, ErInk *ink);

/* Marks the pixels that may belong to a stroke, in a new bitmap. `threshold` is the ink that gives even odds. */
ErStatus er_find_strokes(const ErInk *ink, float threshold, ErJob *job, double share, ErBitmap *strokes);
/* Fills the pits that grain leaves in a stroke, around which its centre line would fork. */
ErStatus er_fill_holes(const ErInk *ink, ErJob *job, double share, ErBitmap *strokes);

/* The shortest cut across a stroke through one of its pixels. */
typedef struct {
    ErPoint centre; /* from the pixel */
    float width;
    float contrast; /* with the lesser of its two sides, so that a shadow's edge has none */
    bool one_sided;
} ErSection;

ErSection er_cut_stroke(const ErInk *ink, const ErBitmap *strokes, int place);
ErStatus er_graph_locate_strokes(ErGraph *graph, const ErInk *ink, const ErBitmap *strokes, ErJob *job, double share);

/* Rows of a span and of ER_INK_REACH more pixels on every side. */
typedef struct {
    int16_t rows[2 * ER_INK_REACH + 1][ER_READ_SPAN + 2 * ER_INK_REACH];
} ErInkWindow;

/* What a stroke's pixel must pass. The shares are 256ths of the most ink within ER_INK_REACH. */
typedef struct {
    int16_t faintest, margin; /* its own ink, and what makes a ridge or a valley */
    int16_t rim_share;        /* where a stroke ends */
    int16_t valley_share;     /* added to a valley's margin */
} ErStrokeRules;

typedef struct {
    /* These two apply a binomial filter. The first spoils `luma`, which has `radius` more pixels at each end. */
    void (*smooth_row)(float *luma, int count, int radius, int16_t *out);
    void (*smooth_column)(const int16_t *const *rows, int count, int radius, int16_t *out);
    /* Gives 65535 for the pixels of a stroke, else 0. */
    void (*find_strokes)(const ErInkWindow *window, int count, ErStrokeRules rules, uint16_t *out);
} ErInkKernels;

ER_DECLARE_KERNELS(ErInkKernels, er_ink_kernels);

#endif
