#include "arrows.h"
#include "base/arithmetic.h"

enum { RIM = ER_GRADIENT_RIM, ROW = ER_GRADIENT_COLUMNS };

static void find_exponents(const ErNoiseModel *model, const float *x, const float *y, int count, float *restrict out)
{
    float correlation = model->correlation, scale = 1 / (2 * model->variance * (1 - correlation * correlation));
    for (int i = 0; i < count; i++)
        out[i] = (x[i] * x[i] + y[i] * y[i] - 2 * correlation * x[i] * y[i]) * scale;
}

/* The exponent of a neighbour across the edge, unless it faces the other way and so belongs to another. */
ER_INLINE float rival(const float *x, const float *y, const float *exponent, int step)
{
    return er_if(x[0] * x[step] + y[0] * y[step] > 0, exponent[step]);
}

/* Of two equal pixels the left is the crest, and failing that the upper. */
ER_INLINE float crest_across(float diagonal, const float *x, const float *y, const float *exponent)
{
    const float favour = 1.03f;
    float upper = er_either(er_falls_steeply(x[0], y[0]), 1 / favour, favour);
    float in_row = ER_MAX(rival(x, y, exponent, -1) * favour, rival(x, y, exponent, 1) / favour);
    float in_column = ER_MAX(rival(x, y, exponent, -ROW) * upper, rival(x, y, exponent, ROW) / upper);
    float crest = ER_MIN(er_either(fabsf(x[0]) >= diagonal * fabsf(y[0]), in_row, INFINITY),
                         er_either(fabsf(y[0]) >= diagonal * fabsf(x[0]), in_column, INFINITY));
    return ER_MAX(crest, exponent[0] + 1e-20f);
}

/* An int, so that its callers need not branch. */
ER_INLINE int rises_twice(const float *x, const float *y, const float *exponent, int step)
{
    float near = rival(x, y, exponent, step), far = rival(x, y, exponent, 2 * step);
    return (near > exponent[0]) & (far > near);
}

/* Whether the crest is two or more pixels away, and so outside the window. */
ER_INLINE bool is_on_flank(const float *x, const float *y, const float *exponent)
{
    bool upright = fabsf(x[0]) >= fabsf(y[0]);
    bool in_row = rises_twice(x, y, exponent, -1) | rises_twice(x, y, exponent, 1);
    bool in_column = rises_twice(x, y, exponent, -ROW) | rises_twice(x, y, exponent, ROW);
    return (upright & in_row) | (!upright & in_column);
}

/* A label this unlikely hardly ever prevails, and one of zero takes no work. */
ER_INLINE float unless_slight(float probability)
{
    return er_if(probability >= 1.0f / 256, probability);
}

ER_INLINE void label_row(ErNoiseModel model, bool weak_flanks, const ErGradientTile *tile, int row,
                         ErCode *restrict right, ErCode *restrict below)
{
    const float *x = tile->x[RIM + row] + RIM, *y = tile->y[RIM + row] + RIM, *exponent = tile->spare[RIM + row] + RIM;
    for (int i = 0, count = tile->area.width; i < count; i++) {
        float crest = crest_across(model.diagonal, x + i, y + i, exponent + i), height = exponent[i] / crest;
        float edge = 1 - er_decay(ER_MIN(crest, model.largest) * height * er_decay(model.sharpening * (1 - height)));
        if (weak_flanks)
            edge *= er_either(is_on_flank(x + i, y + i, exponent + i), 0.2f, 1);
        float share = edge / (fabsf(x[i]) + fabsf(y[i]) + 1e-20f);
        right[i] = er_encode(x[i], unless_slight(share * fabsf(x[i])));
        below[i] = er_encode(y[i], unless_slight(share * fabsf(y[i])));
    }
}

static void label(const void *data, ErGradientTile *tile)
{
    const ErNoiseModel *model = data;
    for (int y = RIM - 2; y < RIM + tile->area.height + 2; y++)
        find_exponents(model, tile->x[y], tile->y[y], tile->area.width + 2 * RIM, tile->spare[y]);
    for (int row = 0; row < tile->area.height; row++) {
        size_t at = (size_t)(tile->area.y + row) * model->evidence->width + tile->area.x;
        ErCode *right = model->evidence->codes[ER_RIGHT] + at, *below = model->evidence->codes[ER_BELOW] + at;
        if (model->weak_flanks)
            label_row(*model, true, tile, row, right, below);
        else
            label_row(*model, false, tile, row, right, below);
    }
}

const ErArrowKernels ER_KERNELS(er_arrow_kernels) = {label};
