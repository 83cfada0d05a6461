#include "arithmetic.h"
#include "arrows.h"

#include <string.h>

enum { RIM = ER_GRADIENT_RIM, ROW = ER_GRADIENT_COLUMNS };

/* Across a strong edge P(none) = exp(-e) would round to zero in several pixels, and hide which is the crest.
 * So e is scaled down where it, or a neighbour's across the edge, passes this. */
static const float LARGEST_EXPONENT = 5;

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

/* A label this unlikely hardly ever prevails, and one of zero takes no work. */
ER_INLINE float unless_slight(float probability)
{
    return er_if(probability >= 1.0f / 256, probability);
}

static void label_row(ErNoiseModel model, const ErGradientTile *tile, int row, ErCode *restrict right,
                      ErCode *restrict below)
{
    const float *x = tile->x[RIM + row] + RIM, *y = tile->y[RIM + row] + RIM, *exponent = tile->spare[RIM + row] + RIM;
    for (int i = 0, count = tile->area.width; i < count; i++) {
        float crest = crest_across(model.diagonal, x + i, y + i, exponent + i), height = exponent[i] / crest;
        float edge = 1 - er_decay(ER_MIN(crest, LARGEST_EXPONENT) * height * er_decay(model.sharpening * (1 - height)));
        float share = edge / (fabsf(x[i]) + fabsf(y[i]) + 1e-20f);
        right[i] = er_encode(x[i], unless_slight(share * fabsf(x[i])));
        below[i] = er_encode(y[i], unless_slight(share * fabsf(y[i])));
    }
}

static void label(const void *data, ErGradientTile *tile)
{
    const ErNoiseModel *model = data;
    for (int y = RIM - 1; y <= RIM + tile->area.height; y++)
        find_exponents(model, tile->x[y], tile->y[y], tile->area.width + 2 * RIM, tile->spare[y]);
    for (int row = 0; row < tile->area.height; row++) {
        size_t at = (size_t)(tile->area.y + row) * model->evidence->width + tile->area.x;
        label_row(*model, tile, row, model->evidence->codes[ER_RIGHT] + at, model->evidence->codes[ER_BELOW] + at);
    }
}

/* For three rows, each arrow's probability, or its odds against no edge. */
typedef struct {
    _Alignas(32) float values[3 * ER_ARROWS * ER_ROW];
} Planes;

/* One value for each label of each pixel of a block. */
typedef float Weights[ER_LABELS][ER_BLOCK];

ER_INLINE float no_edge(float upright, float level)
{
    return ER_MAX(1 - upright - level, -0.25f / ER_CERTAIN);
}

ER_INLINE void split_block(bool odds, const ErStateRow *state, const ErFixedRow *fixed, int x, float *restrict planes)
{
    for (int i = 0; i < ER_BLOCK; i++) {
        float upright = er_probability(state->p[ER_RIGHT][x + i]), level = er_probability(state->p[ER_BELOW][x + i]);
        float scale = odds ? 1 / no_edge(upright, level) : 1;
        for (int side = 0; side < ER_SIDES; side++) {
            float value = (side == ER_RIGHT ? upright : level) * scale;
            float positive = ER_MAX(value * (float)fixed->sign[side][x + i], 0);
            planes[(er_arrow(side, false) - 1) * ER_ROW + i] = positive;
            planes[(er_arrow(side, true) - 1) * ER_ROW + i] = value - positive;
        }
    }
}

/* Splits the blocks and the pixels beside them, in steps that straddle the blocks. */
ER_INLINE void split(bool odds, const ErRows *rows, const ErBlocks *blocks, Planes *planes)
{
    for (int block = 0, x = 0; block < blocks->count; block++)
        for (x = ER_MAX(x, blocks->starts[block] - ER_BLOCK / 2); x <= blocks->starts[block] + ER_BLOCK; x += ER_BLOCK)
            for (int row = 0; row < 3; row++)
                split_block(odds, rows->state[row], rows->fixed[row], x, planes->values + row * ER_ARROWS * ER_ROW + x);
}

/* Blocks without any edge stay so. */
static void drop_blank_blocks(const ErRows *rows, const ErBlocks *blocks, ErBlocks *live, ErStateRow *out)
{
    live->count = 0;
    for (int block = 0; block < blocks->count; block++) {
        int x = live->starts[live->count] = blocks->starts[block];
        uint64_t any = 0;
        for (int side = 0; side < ER_SIDES; side++) {
            uint64_t words[ER_BLOCK / 4];
            memcpy(words, rows->state[1]->p[side] + x, sizeof words);
            for (int i = 0; i < ER_COUNT(words); i++)
                any |= words[i];
            memset(out->p[side] + x, 0, sizeof words);
        }
        live->count += any != 0;
    }
}

/* Multiplies the arrows' supports by their own values, and normalises. The weight of no edge is given whole. */
ER_INLINE void normalise(const float *window, Weights weights, int x, ErStateRow *out)
{
    ErLevel levels[ER_SIDES][ER_BLOCK];
    for (int i = 0; i < ER_BLOCK; i++) {
        float sides[ER_SIDES];
        for (int side = 0; side < ER_SIDES; side++) {
            int one = er_arrow(side, false), other = er_arrow(side, true);
            sides[side] = window[er_arrow_offset(ER_CENTRE, one) + i] * weights[one][i] +
                          window[er_arrow_offset(ER_CENTRE, other) + i] * weights[other][i];
        }
        float scale = 1 / (weights[ER_NO_EDGE][i] + sides[ER_RIGHT] + sides[ER_BELOW]);
        for (int side = 0; side < ER_SIDES; side++)
            levels[side][i] = er_level(sides[side] * scale);
    }
    for (int side = 0; side < ER_SIDES; side++)
        memcpy(out->p[side] + x, levels[side], sizeof levels[side]);
}

ER_INLINE void add_products(const ErEntryGroup *group, int factors, const float *restrict window, float *restrict sum)
{
    /* With a known count, GCC interleaves two entries and then fails to vectorise. */
    for (int entry = 0; group->offsets[entry][0] != ER_NO_OFFSET; entry++) {
        const int *offsets = group->offsets[entry];
        const float *a = window + offsets[0], *b = window + offsets[1], *c = window + offsets[2],
                    *d = window + offsets[3];
        for (int i = 0; i < ER_BLOCK; i++)
            sum[i] += a[i] * (factors > 1 ? b[i] : 1) * (factors > 2 ? c[i] : 1) * (factors > 3 ? d[i] : 1);
    }
}

/* Equation 5, divided by the product of the window's nine P(none). The empty entry then gives 1. */
static void sum_entries(const ErDictionaryRule *rule, const float *restrict window, float (*restrict weights)[ER_BLOCK])
{
    for (int centre = 0; centre < ER_LABELS; centre++) {
        for (int i = 0; i < ER_BLOCK; i++)
            weights[centre][i] = centre == ER_NO_EDGE ? 1 : 0;
        add_products(&rule->groups[centre][0], 1, window, weights[centre]);
        add_products(&rule->groups[centre][1], 2, window, weights[centre]);
        add_products(&rule->groups[centre][2], 3, window, weights[centre]);
        add_products(&rule->groups[centre][3], 4, window, weights[centre]);
    }
}

/* 1 + q of Rosenfeld, Hummel and Zucker. */
static void sum_pairs(const ErPairwiseRule *rule, const float *restrict window, float (*restrict weights)[ER_BLOCK])
{
    float pairs[ER_CENTRE][ER_ARROWS][ER_BLOCK];
    for (int place = 0; place < ER_CENTRE; place++)
        for (int arrow = 1; arrow < ER_LABELS; arrow++)
            for (int i = 0; i < ER_BLOCK; i++)
                pairs[place][arrow - 1][i] = window[er_arrow_offset(place, arrow) + i] +
                                             window[er_arrow_offset(ER_WINDOW - 1 - place, arrow) + i];
    for (int centre = 0; centre < ER_LABELS; centre++)
        for (int i = 0; i < ER_BLOCK; i++) {
            float sum = rule->constant[centre];
            for (int place = 0; place < ER_CENTRE; place++)
                for (int arrow = 0; arrow < ER_ARROWS; arrow++)
                    sum += rule->weights[place][arrow][centre] * pairs[place][arrow][i];
            weights[centre][i] = ER_MAX(sum, 1e-6f);
        }
    const float *down = window + er_arrow_offset(ER_CENTRE, ER_ARROW_DOWN);
    for (int i = 0; i < ER_BLOCK; i++)
        weights[ER_NO_EDGE][i] *= no_edge(down[i] + down[ER_ROW + i], down[2 * ER_ROW + i] + down[3 * ER_ROW + i]);
}

ER_INLINE void step(bool by_dictionary, const void *rule, const ErRows *rows, const ErBlocks *blocks, ErStateRow *out)
{
    Planes planes;
    ErBlocks live;
    drop_blank_blocks(rows, blocks, &live, out);
    split(by_dictionary, rows, &live, &planes);
    for (int block = 0; block < live.count; block++) {
        const float *window = planes.values + live.starts[block];
        Weights weights;
        if (by_dictionary)
            sum_entries(rule, window, weights);
        else
            sum_pairs(rule, window, weights);
        normalise(window, weights, live.starts[block], out);
    }
}

static void dictionary(const void *rule, const ErRows *rows, const ErBlocks *blocks, ErStateRow *out)
{
    step(true, rule, rows, blocks, out);
}

static void pairwise(const void *rule, const ErRows *rows, const ErBlocks *blocks, ErStateRow *out)
{
    step(false, rule, rows, blocks, out);
}

const ErArrowKernels ER_KERNELS(er_arrow_kernels) = {label, dictionary, pairwise};
