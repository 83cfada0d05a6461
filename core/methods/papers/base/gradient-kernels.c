#include "gradient.h"

typedef struct {
    float x, y;
} Slope;

/* The smoothed pixels around one, which `column` names in each of the rows. */
typedef struct {
    const float *rows[2 * ER_MOST_REACH + 1];
    int column;
} Window;

ER_INLINE float at(Window window, int dx, int dy)
{
    return window.rows[ER_MOST_REACH + dy][window.column + dx];
}

/* A pixel less the one opposite it. Every centred stencil is a sum of these, so a flat window gives exactly 0. */
ER_INLINE float rise(Window window, int dx, int dy)
{
    return at(window, dx, dy) - at(window, -dx, -dy);
}

ER_INLINE Slope differences(bool corner, Window window)
{
    Slope slope = {at(window, 1, 0) - at(window, 0, 0), at(window, 0, 1) - at(window, 0, 0)};
    if (corner) {
        slope.x += at(window, 1, 1) - at(window, 0, 1);
        slope.y += at(window, 1, 1) - at(window, 1, 0);
    }
    return slope;
}

ER_INLINE Slope sobel(Window window)
{
    float falling = rise(window, 1, 1), rising = rise(window, 1, -1);
    return (Slope){2 * rise(window, 1, 0) + (falling + rising), 2 * rise(window, 0, 1) + (falling - rising)};
}

/* The rises so far along a row, and so far to both sides of it. */
ER_INLINE float rises(Window window, bool transposed, int along, int across)
{
    return transposed ? rise(window, across, along) + rise(window, -across, along)
                      : rise(window, along, across) + rise(window, along, -across);
}

/* A component of a 5x5 stencil, from its weights at 1 and 2 along, and 0, 1 and 2 across. */
ER_INLINE float component(Window window, bool transposed, const float weights[2][3])
{
    return weights[0][0] / 2 * rises(window, transposed, 1, 0) + weights[1][0] / 2 * rises(window, transposed, 2, 0) +
           weights[0][1] * rises(window, transposed, 1, 1) + weights[1][1] * rises(window, transposed, 2, 1) +
           weights[0][2] * rises(window, transposed, 1, 2) + weights[1][2] * rises(window, transposed, 2, 2);
}

/* Haralick's: 420 times the linear coefficients of the least-squares cubic. */
ER_INLINE Slope fit_facet(Window window)
{
    static const float cubic[2][3] = {{68, 62, 44}, {17, 5, -31}};
    return (Slope){component(window, false, cubic), component(window, true, cubic)};
}

/* Nalwa's: a plane gives the direction, and along it a tanh through the pixel gives the height. */
ER_INLINE Slope fit_step(Window window, float steepness)
{
    static const float plane[2][3] = {{1, 1, 1}, {2, 2, 2}};
    float x = component(window, false, plane), y = component(window, true, plane);
    float scale = 1 / (sqrtf(x * x + y * y) + 1e-20f), match = 0, energy = 1e-20f;
    x *= scale;
    y *= scale;
#pragma GCC unroll 12
    for (int place = 0; place < 12; place++) {
        int dx = place % 5 - 2, dy = place / 5 - 2;
        float profile = er_step_profile(steepness, (float)dx * x + (float)dy * y);
        match += profile * rise(window, dx, dy);
        energy += profile * profile;
    }
    return (Slope){match / energy * x, match / energy * y};
}

typedef struct {
    float x, y, square;
} Gradient;

ER_INLINE Gradient gradient_at(ErStencil stencil, Window window, float steepness, float scale)
{
    Slope slope = stencil == ER_STEP_FIT    ? fit_step(window, steepness)
                  : stencil == ER_FACET_FIT ? fit_facet(window)
                  : stencil == ER_SOBEL     ? sobel(window)
                                            : differences(stencil == ER_CORNER_DIFFERENCES, window);
    float x = slope.x * scale, y = slope.y * scale;
    return (Gradient){x, y, x * x + y * y};
}

ER_INLINE Gradient steeper(Gradient a, Gradient b)
{
    bool second = b.square > a.square;
    return (Gradient){er_either(second, b.x, a.x), er_either(second, b.y, a.y), ER_MAX(a.square, b.square)};
}

ER_INLINE void differentiate_as(ErStencil stencil, bool colour, const ErGradientFilter *filter,
                                ErSmoothRow *const *rows, int count, float *restrict x, float *restrict y,
                                float *restrict size)
{
    float scale = 1 / filter->step, steepness = filter->steepness;
    int reach = er_reach(stencil);
    Window window = {0};
    for (int dy = -reach; dy <= reach; dy++)
        window.rows[ER_MOST_REACH + dy] = (*rows[reach + dy])[0] + reach;
    for (int i = 0; i < count; i++) {
        window.column = i;
        Gradient best = gradient_at(stencil, window, steepness, scale);
        if (colour) {
            window.column = ER_SMOOTH_SPAN + i;
            best = steeper(best, gradient_at(stencil, window, steepness, scale * ER_BLUE_WEIGHT));
            window.column = 2 * ER_SMOOTH_SPAN + i;
            best = steeper(best, gradient_at(stencil, window, steepness, scale * ER_RED_WEIGHT));
        }
        x[i] = best.x;
        y[i] = best.y;
        size[i] = sqrtf(best.square);
    }
}

ER_INLINE void differentiate_by(ErStencil stencil, const ErGradientFilter *filter, int channels,
                                ErSmoothRow *const *rows, int count, int y, ErGradientTile *tile)
{
    if (channels > 1)
        differentiate_as(stencil, true, filter, rows, count, tile->x[y], tile->y[y], tile->size[y]);
    else
        differentiate_as(stencil, false, filter, rows, count, tile->x[y], tile->y[y], tile->size[y]);
}

static void differentiate(const ErGradientFilter *filter, int channels, ErSmoothRow *const *rows, int count, int y,
                          ErGradientTile *tile)
{
    if (filter->stencil == ER_STEP_FIT)
        differentiate_by(ER_STEP_FIT, filter, channels, rows, count, y, tile);
    else if (filter->stencil == ER_FACET_FIT)
        differentiate_by(ER_FACET_FIT, filter, channels, rows, count, y, tile);
    else if (filter->stencil == ER_SOBEL)
        differentiate_by(ER_SOBEL, filter, channels, rows, count, y, tile);
    else if (filter->stencil == ER_CORNER_DIFFERENCES)
        differentiate_by(ER_CORNER_DIFFERENCES, filter, channels, rows, count, y, tile);
    else
        differentiate_by(ER_FIRST_DIFFERENCES, filter, channels, rows, count, y, tile);
}

const ErGradientKernels ER_KERNELS(er_gradient_kernels) = {differentiate};
