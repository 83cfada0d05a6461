/* The evidence of `centre-lines`: how much ink each pixel holds. */
#ifndef ER_INK_H
#define ER_INK_H

#include "base/bitmap.h"
#include "base/options.h"
#include "base/picture.h"

/* Tones and ink are in 32nds of a level of 255. Light ink is inverted, so the paper's tone is always the higher. */
enum { ER_LEVEL_OF_INK = 32, ER_WHITE_TONE = 255 * ER_LEVEL_OF_INK, ER_PAPER_CELL = 8 };

/* The choices of the parameter `ink`. */
enum { ER_AUTOMATIC_INK, ER_DARK_INK, ER_LIGHT_INK };

typedef struct {
    ErGrid grid;
    int16_t *ink;   /* how far the smoothed luma lies below the paper */
    int16_t *paper; /* its tone at the top left corner of each cell, and round the last ones */
    int paper_stride;
    bool light;      /* the strokes are lighter than the paper */
    float noise;     /* of the picture, in levels of 255 */
    float smoothing; /* the Gaussian's standard deviation */
    float grain;     /* the standard deviation of the ink on bare paper */
    float depth;     /* the ink of a typical stroke */
    float shading;   /* the most ink that counts as shading; 0 if the drawing has none */
    int softness;    /* how many pixels a typical stroke's edge spreads to each side */
} ErInk;

/* The pixels to a step in looking around a stroke. Soft strokes take longer steps. */
enum { ER_LONGEST_INK_STEP = 6 };

static inline int er_ink_step(const ErInk *ink)
{
    return ER_MIN(2 * ink->softness / 3, ER_LONGEST_INK_STEP);
}

/* Outside the picture, its border repeats. */
static inline size_t er_ink_index(const ErInk *ink, int x, int y)
{
    return (size_t)ER_CLAMP(y, 0, ink->grid.height - 1) * ink->grid.width + ER_CLAMP(x, 0, ink->grid.width - 1);
}

static inline int er_ink_at(const ErInk *ink, int x, int y)
{
    return ink->ink[er_ink_index(ink, x, y)];
}

/* Free the ink even if this fails. */
ErStatus er_ink_gather(const ErPicture *picture, const ErOptions *options, ErJob *job, ErInk *ink);
void er_ink_free(ErInk *ink);

/* Pixels at the edges of the ink, spread evenly along them. */
typedef struct {
    struct {
        int x, y;
    } items[256];
    int count;
} ErProbes;

/* The standard deviation that makes lines of grainy strokes, or 0 if they are not grainy. */
ErStatus er_smoothing_for_grain(const ErPicture *picture, const ErInk *ink, const ErProbes *probes, float *smoothing);

/* Turns the plane from tones into ink, and sets `paper` and `light`. `choice` is the parameter `ink`. */
ErStatus er_subtract_paper(int choice, ErJob *job, double share, ErInk *ink);
int er_paper_at(const ErInk *ink, int x, int y);

#endif
