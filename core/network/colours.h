/* Part of the picture, at its own size or reduced, as the network takes it. */
#ifndef ER_NETWORK_COLOURS_H
#define ER_NETWORK_COLOURS_H

#include "base/picture.h"
#include "network.h"

/* The picture as if it had this size, which is not above its own. */
typedef struct {
    const ErPicture *picture;
    int width, height;
} ErView;

/* With about `step` of the picture's pixels across each of its own. */
static inline ErView er_reduced_view(const ErPicture *picture, double step)
{
    return (ErView){picture, (int)ER_MAX(picture->width / step + 0.5, 1), (int)ER_MAX(picture->height / step + 0.5, 1)};
}

size_t er_colours_scratch(int width, int height);
/* Planes of that size in such a scratch, not yet filled. */
ErColours er_colours_in(void *scratch, int width, int height);

/* The colours lie in `scratch`. They begin at the area's corner, and cover it in whole blocks. */
ErStatus er_read_colours(const ErView *view, ErRect area, ErJob *job, double share, void *scratch, ErColours *colours);
/* Flips what that read from left to right. */
void er_flip_colours(const ErColours *colours);
/* Luma as bytes, with transparency as white paper. */
void er_grey_row(const float *luma, int count, uint8_t *out);

typedef struct {
    /* Shares summed rows between the reduced rows before and after them. The second's share of the row that would
     * follow them is `way`, and of each earlier one `slope` less. */
    void (*share_out)(const float *sums, const float *ramps, float way, float slope, int count, float *before,
                      float *after);
} ErColourKernels;

ER_DECLARE_KERNELS(ErColourKernels, er_colour_kernels);

#endif
