#include "base/arithmetic.h"
#include "rules.h"

#include <string.h>

/* For three rows, each arrow's probability, or its odds against no edge times a gain. */
typedef struct {
    _Alignas(32) float values[3 * ER_ARROWS * ER_ROW];
} Planes;

/* One value for each label of each pixel of a block. */
typedef float Weights[ER_LABELS][ER_BLOCK];

ER_INLINE float no_edge(float upright, float level)
{
    return ER_MAX(1 - upright - level, -0.25f / ER_CERTAIN);
}

ER_INLINE void split_block(bool odds, float gain, const ErStateRow *state, const ErFixedRow *fixed, int x,
                           float *restrict planes)
{
    for (int i = 0; i < ER_BLOCK; i++) {
        float upright = er_probability(state->p[ER_RIGHT][x + i]), level = er_probability(state->p[ER_BELOW][x + i]);
        float scale = odds ? gain / no_edge(upright, level) : 1;
        for (int side = 0; side < ER_SIDES; side++) {
            float value = (side == ER_RIGHT ? upright : level) * scale;
            float positive = ER_MAX(value * (float)fixed->sign[side][x + i], 0);
            planes[(er_arrow(side, false) - 1) * ER_ROW + i] = positive;
            planes[(er_arrow(side, true) - 1) * ER_ROW + i] = value - positive;
        }
    }
}

/* Splits the blocks and the pixels beside them, in steps that straddle the blocks. */
ER_INLINE void split(bool odds, float gain, const ErRows *rows, const ErBlocks *blocks, Planes *planes)
{
    for (int block = 0, x = 0; block < blocks->count; block++)
        for (x = ER_MAX(x, blocks->starts[block] - ER_BLOCK / 2); x <= blocks->starts[block] + ER_BLOCK; x += ER_BLOCK)
            for (int row = 0; row < 3; row++)
                split_block(odds, gain, rows->state[row], rows->fixed[row], x,
                            planes->values + row * ER_ARROWS * ER_ROW + x);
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

/* Equation 5, divided by the product of the window's nine P(none) over its prior. The empty entry then gives 1. */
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

/* In equation 4 a certain edge stays so, as an impossible one does. Otherwise every line would wear away from its
 * ends, which the dictionary lacks. The trace keeps the arrows of a pixel that no entry fits. */
ER_INLINE void keep_certain_edges(const ErStateRow *state, int x, Weights weights)
{
    for (int i = 0; i < ER_BLOCK; i++) {
        bool certain = state->p[ER_RIGHT][x + i] + state->p[ER_BELOW][x + i] <= ER_CERTAIN + 1;
        weights[ER_NO_EDGE][i] = er_if(!certain, weights[ER_NO_EDGE][i]);
        for (int arrow = 1; arrow < ER_LABELS; arrow++)
            weights[arrow][i] += er_if(certain, 1e-20f);
    }
}

/* The sum over the neighbours and their labels of a compatibility times a probability, and the rule's constant. */
static void sum_pairs(const ErPairwiseRule *rule, const float *restrict window, float (*restrict sums)[ER_BLOCK])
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
            sums[centre][i] = ER_MAX(sum, 1e-6f);
        }
}

ER_INLINE float support_of_one(const ErPairwiseRule *rule, int centre, int half, int place, const float *window)
{
    float sum = rule->with_none[half][centre];
    for (int arrow = 1; arrow < ER_LABELS; arrow++)
        sum += rule->weights[half][arrow - 1][centre] * window[er_arrow_offset(place, arrow)];
    return ER_MAX(sum, 1e-3f);
}

/* Peleg's support: each neighbour has its own sum, and they are multiplied. */
static void multiply_pairs(const ErPairwiseRule *restrict rule, const float *restrict window,
                           float (*restrict products)[ER_BLOCK])
{
    for (int centre = 0; centre < ER_LABELS; centre++)
#pragma omp simd
        for (int i = 0; i < ER_BLOCK; i++) {
            float product = 1;
#pragma GCC unroll 4
            for (int place = 0; place < ER_CENTRE; place++)
                product *= support_of_one(rule, centre, place, place, window + i) *
                           support_of_one(rule, centre, place, ER_WINDOW - 1 - place, window + i);
            products[centre][i] = product;
        }
}

ER_INLINE void weigh_no_edge(const float *window, Weights weights)
{
    const float *down = window + er_arrow_offset(ER_CENTRE, ER_ARROW_DOWN);
    for (int i = 0; i < ER_BLOCK; i++)
        weights[ER_NO_EDGE][i] *= no_edge(down[i] + down[ER_ROW + i], down[2 * ER_ROW + i] + down[3 * ER_ROW + i]);
}

/* Adds the slopes, and takes the nearest probabilities: all fall by one amount, but not below zero.
 * As in the other rules, an arrow that has reached zero stays there. */
ER_INLINE void climb(const ErRows *rows, Weights slopes, int x, ErStateRow *restrict out)
{
    for (int i = 0; i < ER_BLOCK; i++) {
        float moved[ER_SIDES], none = 1 + slopes[ER_NO_EDGE][i];
        for (int side = 0; side < ER_SIDES; side++) {
            float p = er_probability(rows->state[1]->p[side][x + i]);
            int sign = rows->fixed[1]->sign[side][x + i];
            float slope = er_either(sign < 0, slopes[er_arrow(side, true)][i], slopes[er_arrow(side, false)][i]);
            moved[side] = er_either(p > 0, p + slope, -1);
            none -= p;
        }
        float high = ER_MAX(moved[0], moved[1]), low = ER_MIN(moved[0], moved[1]), first = ER_MAX(high, none);
        float two = high + ER_MAX(low, none), three = high + low + none;
        float fall = ER_MAX(ER_MAX(first - 1, (two - 1) / 2), (three - 1) / 3);
        for (int side = 0; side < ER_SIDES; side++)
            out->p[side][x + i] = er_level(ER_MAX(moved[side] - fall, 0));
    }
}

static void dictionary(const void *constants, const ErRows *rows, const ErBlocks *blocks, ErStateRow *out)
{
    const ErDictionaryRule *rule = constants;
    Planes planes;
    ErBlocks live;
    drop_blank_blocks(rows, blocks, &live, out);
    split(true, rule->arrow_gain, rows, &live, &planes);
    for (const int *x = live.starts; x < live.starts + live.count; x++) {
        Weights weights;
        sum_entries(rule, planes.values + *x, weights);
        keep_certain_edges(rows->state[1], *x, weights);
        normalise(planes.values + *x, weights, *x, out);
    }
}

ER_INLINE void pairwise(ErPairwiseFormula formula, const ErPairwiseRule *rule, const ErRows *rows,
                        const ErBlocks *blocks, ErStateRow *out)
{
    Planes planes;
    ErBlocks live;
    drop_blank_blocks(rows, blocks, &live, out);
    split(false, 1, rows, &live, &planes);
    for (const int *x = live.starts; x < live.starts + live.count; x++) {
        Weights weights;
        (formula == ER_PELEG ? multiply_pairs : sum_pairs)(rule, planes.values + *x, weights);
        if (formula == ER_BERTHOD_FAUGERAS) {
            climb(rows, weights, *x, out);
        } else {
            weigh_no_edge(planes.values + *x, weights);
            normalise(planes.values + *x, weights, *x, out);
        }
    }
}

static void rosenfeld(const void *rule, const ErRows *rows, const ErBlocks *blocks, ErStateRow *out)
{
    pairwise(ER_ROSENFELD, rule, rows, blocks, out);
}

static void peleg(const void *rule, const ErRows *rows, const ErBlocks *blocks, ErStateRow *out)
{
    pairwise(ER_PELEG, rule, rows, blocks, out);
}

static void berthod_faugeras(const void *rule, const ErRows *rows, const ErBlocks *blocks, ErStateRow *out)
{
    pairwise(ER_BERTHOD_FAUGERAS, rule, rows, blocks, out);
}

const ErRuleKernels ER_KERNELS(er_rule_kernels) = {dictionary, {rosenfeld, peleg, berthod_faugeras}};
