#include "arithmetic.h"
#include "gradient.h"

enum { TAPS_AT_ONCE = 4 };

/* Adds the pairs of rows from `first` away, to the centre row's share or to what `out` holds. */
ER_INLINE void add_taps(const float *taps, const float *const *centre, int first, int pairs, int count,
                        float *restrict out)
{
    for (int x = 0; x < count; x++) {
        float sum = first == 1 ? taps[0] * centre[0][x] : out[x];
        for (int k = first; k < first + pairs; k++)
            sum += taps[k] * (centre[-k][x] + centre[k][x]);
        out[x] = sum;
    }
}

static void blur(const ErGaussian *gaussian, const float *const *rows, int count, float *restrict out)
{
    const float *const *centre = rows + gaussian->radius;
    int pairs = (gaussian->radius - 1) % TAPS_AT_ONCE + 1;
    if (pairs == 1)
        add_taps(gaussian->taps, centre, 1, 1, count, out);
    else if (pairs == 2)
        add_taps(gaussian->taps, centre, 1, 2, count, out);
    else if (pairs == 3)
        add_taps(gaussian->taps, centre, 1, 3, count, out);
    else
        add_taps(gaussian->taps, centre, 1, TAPS_AT_ONCE, count, out);
    for (int done = pairs; done < gaussian->radius; done += TAPS_AT_ONCE)
        add_taps(gaussian->taps, centre, ER_MAX(done, 1) + 1, TAPS_AT_ONCE, count, out);
}

typedef struct {
    float x, y, square;
} Gradient;

ER_INLINE Gradient gradient_at(ErStencil stencil, const float *above, const float *here, const float *below,
                               float scale)
{
    float x = here[2] - here[1], y = below[1] - here[1];
    if (stencil == ER_CORNER_DIFFERENCES) {
        x += below[2] - below[1];
        y += below[2] - here[2];
    } else if (stencil == ER_SOBEL) {
        float falling = below[2] - above[0], rising = above[2] - below[0];
        x = 2 * (here[2] - here[0]) + (falling + rising);
        y = 2 * (below[1] - above[1]) + (falling - rising);
    }
    x *= scale;
    y *= scale;
    return (Gradient){x, y, x * x + y * y};
}

ER_INLINE Gradient steeper(Gradient a, Gradient b)
{
    bool second = b.square > a.square;
    return (Gradient){er_either(second, b.x, a.x), er_either(second, b.y, a.y), ER_MAX(a.square, b.square)};
}

ER_INLINE void differentiate_as(ErStencil stencil, bool colour, float scale, ErSmoothRow *const *rows, int count,
                                float *restrict x, float *restrict y, float *restrict size)
{
    const float *above = (*rows[0])[0], *here = (*rows[1])[0], *below = (*rows[2])[0];
    for (int i = 0; i < count; i++) {
        Gradient best = gradient_at(stencil, above + i, here + i, below + i, scale);
        for (int channel = 1; colour && channel < ER_CHANNELS; channel++) {
            int at = channel * ER_SMOOTH_SPAN + i;
            float weight = channel == 1 ? ER_BLUE_WEIGHT : ER_RED_WEIGHT;
            best = steeper(best, gradient_at(stencil, above + at, here + at, below + at, scale * weight));
        }
        x[i] = best.x;
        y[i] = best.y;
        size[i] = sqrtf(best.square);
    }
}

ER_INLINE void differentiate_by(ErStencil stencil, int channels, float scale, ErSmoothRow *const *rows, int count,
                                int y, ErGradientTile *tile)
{
    if (channels > 1)
        differentiate_as(stencil, true, scale, rows, count, tile->x[y], tile->y[y], tile->size[y]);
    else
        differentiate_as(stencil, false, scale, rows, count, tile->x[y], tile->y[y], tile->size[y]);
}

static void differentiate(const ErGradientFilter *filter, int channels, ErSmoothRow *const *rows, int count, int y,
                          ErGradientTile *tile)
{
    if (filter->stencil == ER_SOBEL)
        differentiate_by(ER_SOBEL, channels, 1 / filter->step, rows, count, y, tile);
    else if (filter->stencil == ER_CORNER_DIFFERENCES)
        differentiate_by(ER_CORNER_DIFFERENCES, channels, 1 / filter->step, rows, count, y, tile);
    else
        differentiate_by(ER_FIRST_DIFFERENCES, channels, 1 / filter->step, rows, count, y, tile);
}

const ErGradientKernels ER_KERNELS(er_gradient_kernels) = {blur, differentiate};
