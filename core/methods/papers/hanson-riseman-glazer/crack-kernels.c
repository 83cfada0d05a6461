/* One iteration of the 1980 method (II.8, III and IV), or of Prager's. */
#include "base/arithmetic.h"
#include "crack.h"

/* A crack, by its side and its pixel's place from the one being updated. */
typedef struct {
    int side, dx, dy;
} Place;

/* For each side: the three cracks at one end, the three at the other, and the two parallel ones. */
static const Place CONTEXT[ER_SIDES][8] = {{{ER_BELOW, 0, -1},
                                            {ER_BELOW, 1, -1},
                                            {ER_RIGHT, 0, -1},
                                            {ER_BELOW, 0, 0},
                                            {ER_BELOW, 1, 0},
                                            {ER_RIGHT, 0, 1},
                                            {ER_RIGHT, -1, 0},
                                            {ER_RIGHT, 1, 0}},
                                           {{ER_RIGHT, -1, 0},
                                            {ER_RIGHT, -1, 1},
                                            {ER_BELOW, -1, 0},
                                            {ER_RIGHT, 0, 0},
                                            {ER_RIGHT, 0, 1},
                                            {ER_BELOW, 1, 0},
                                            {ER_BELOW, 0, -1},
                                            {ER_BELOW, 0, 1}}};

/* The chances that an end has no other edge, and exactly one. */
typedef struct {
    ErLevel none, one;
} Vertex;

/* Levels are negative and their products positive, so adding a product takes it away. */
ER_INLINE Vertex vertex(ErLevel a, ErLevel b, ErLevel c)
{
    int16_t both = er_product(a, b);
    ErLevel either = (ErLevel)(a + b + both), neither = (ErLevel)(ER_CERTAIN - either);
    ErLevel single = (ErLevel)(either + both);
    int16_t only_c = er_product(neither, c);
    return (Vertex){(ErLevel)(neither + only_c), (ErLevel)(single + er_product(single, c) - only_c)};
}

ER_INLINE int16_t weigh(Vertex end, int16_t if_none, int16_t if_one, int16_t anyway)
{
    return (int16_t)(anyway - er_product(end.none, if_none) - er_product(end.one, if_one));
}

/* Equation 6, of ER_FULL_SUPPORT. */
ER_INLINE int16_t support(ErCrackForm form, Vertex a, Vertex b)
{
    int16_t f = weigh(a, weigh(b, form.none_none, form.none_one, form.none),
                      weigh(b, form.none_one, form.one_one, form.one), weigh(b, form.none, form.one, form.constant));
    f = (int16_t)ER_MAX(f, 0);
    return (int16_t)ER_MIN(f, ER_FULL_SUPPORT);
}

ER_INLINE ErLevel level_at(const ErRows *rows, Place place, int x)
{
    return rows->state[1 + place.dy]->p[place.side][x + place.dx];
}

ER_INLINE float trait_at(const ErRows *rows, Place place, int trait, int x)
{
    return rows->fixed[1 + place.dy]->traits[place.side][trait][x + place.dx];
}

/* A neighbour counts for less as the widths of the two differ (VI.3). Only cracks in line measure width alike. */
ER_INLINE float by_width(float weight, const ErRows *rows, Place own, Place other, int x, float p)
{
    float width = trait_at(rows, own, ER_WIDTH, x), other_width = trait_at(rows, other, ER_WIDTH, x);
    return own.side == other.side ? p * (1 - weight * fabsf(width - other_width) / (width + other_width + 1)) : p;
}

/* It counts for more if the tones on their two sides are alike, and for less if not (VI.4). */
ER_INLINE float by_regions(float weight, const ErRows *rows, Place own, Place other, int x, float p)
{
    float dark = trait_at(rows, own, ER_DARK_SIDE, x), other_dark = trait_at(rows, other, ER_DARK_SIDE, x);
    float light = trait_at(rows, own, ER_LIGHT_SIDE, x), other_light = trait_at(rows, other, ER_LIGHT_SIDE, x);
    float contrasts = light - dark + other_light - other_dark + 1;
    float unlike = ER_MIN((fabsf(dark - other_dark) + fabsf(light - other_light)) / contrasts, 1);
    return p * (1 + weight * ((1 - unlike) * (1 - p) - unlike * unlike));
}

ER_INLINE ErLevel continuation(const ErCrackRule *rule, bool traits, const ErRows *rows, int side, int index, int x)
{
    Place own = {side, 0, 0}, other = CONTEXT[side][index];
    ErLevel level = level_at(rows, other, x);
    if (!traits)
        return level;
    float p = by_width(rule->width_support, rows, own, other, x, er_probability(level));
    return er_level(by_regions(rule->region_support, rows, own, other, x, p));
}

ER_INLINE Vertex end_of(const ErCrackRule *rule, bool traits, const ErRows *rows, int side, int first, int x)
{
    return vertex(continuation(rule, traits, rows, side, first, x),
                  continuation(rule, traits, rows, side, first + 1, x),
                  continuation(rule, traits, rows, side, first + 2, x));
}

ER_INLINE ErLevel rival(const ErRows *rows, int side, int index, int x)
{
    Place place = CONTEXT[side][index];
    int16_t sign = rows->fixed[1 + place.dy]->sign[side][x + place.dx];
    /* Its level if the two have the same sign, and else 0. */
    return (ErLevel)(level_at(rows, place, x) & -((int16_t)(sign * rows->fixed[1]->sign[side][x]) == 1));
}

/* The f of equation 7, negated like a level but of ER_FULL_SUPPORT. */
ER_INLINE int16_t context(const ErCrackRule *rule, ErCrackFormula formula, bool traits, const ErRows *rows, int side,
                          int x)
{
    Vertex a = end_of(rule, traits, rows, side, 0, x), b = end_of(rule, traits, rows, side, 3, x);
    int16_t f = support(rule->form, a, b);
    if (formula == ER_FORMULATION_A) {
        int16_t if_absent = support(rule->form_if_absent, a, b);
        f = (int16_t)(if_absent - er_product(rows->state[1]->p[side][x], (int16_t)(f - if_absent)));
    }
    ErLevel before = rival(rows, side, 6, x), after = rival(rows, side, 7, x);
    ErLevel rivalled = (ErLevel)(before + after + er_product(before, after));
    return er_product(f, (ErLevel)(ER_CERTAIN + er_product(rivalled, rule->suppressed)));
}

/* Equation 7. The trace added to p and to 1 - p matters only at 0 / 0, where it gives f. */
ER_INLINE ErLevel normalise(float p, float f)
{
    const float trace = 1e-6f;
    float present = (p - trace) * f, absent = (ER_CERTAIN - p - trace) * (ER_CERTAIN - f);
    return er_level(present / (present + absent));
}

/* Prager's likeliest count of the edges at an end. It is that of those with over half the strongest one's level. */
ER_INLINE int16_t count_edges(const ErCrackRule *rule, bool traits, const ErRows *rows, int side, int first, int x)
{
    ErLevel a = continuation(rule, traits, rows, side, first, x);
    ErLevel b = continuation(rule, traits, rows, side, first + 1, x);
    ErLevel c = continuation(rule, traits, rows, side, first + 2, x);
    ErLevel stronger = ER_MIN(a, b), strongest = ER_MIN(stronger, c), half = (ErLevel)(strongest / 2);
    ErLevel least = ER_MIN(half, rule->faintest);
    return (int16_t)((a < least) + (b < least) + (c < least));
}

/* Links and junctions rise by a step. Lone edges and spurs fall, as does an edge beside a stronger parallel one. */
ER_INLINE ErLevel prager(const ErCrackRule *rule, bool traits, const ErRows *rows, int side, int x)
{
    int16_t a = count_edges(rule, traits, rows, side, 0, x), b = count_edges(rule, traits, rows, side, 3, x);
    int16_t fewer = ER_MIN(a, b), more = ER_MAX(a, b);
    ErLevel level = rows->state[1]->p[side][x], before = rival(rows, side, 6, x), after = rival(rows, side, 7, x);
    bool beaten = (rule->suppressed != 0) & ((before < level) | (after < level));
    bool falls = beaten | ((fewer == 0) & (more != 1)), rises = !beaten & (fewer == 1);
    int moved = level + (rises - falls) * ER_PRAGERS_STEP;
    return (ErLevel)ER_CLAMP(moved, ER_CERTAIN, 0);
}

ER_INLINE void step_side(ErCrackRule rule, ErCrackFormula formula, bool traits, ErRows rows, int side, int first,
                         int count, ErLevel *restrict out)
{
    for (int x = first; x < first + count * ER_BLOCK; x++)
        out[x] = (ErLevel)(formula == ER_PRAGERS_RULE ? prager(&rule, traits, &rows, side, x)
                                                      : 2 * context(&rule, formula, traits, &rows, side, x));
    /* Two short loops overlap their work better than one long one. */
    for (int x = first; formula == ER_FORMULATION_B && x < first + count * ER_BLOCK; x++)
        out[x] = normalise(rows.state[1]->p[side][x], out[x]);
}

ER_INLINE void step_as(const ErCrackRule *rule, ErCrackFormula formula, const ErRows *rows, int first, int count,
                       ErStateRow *out)
{
    if (rule->width_support > 0 || rule->region_support > 0) {
        step_side(*rule, formula, true, *rows, ER_RIGHT, first, count, out->p[ER_RIGHT]);
        step_side(*rule, formula, true, *rows, ER_BELOW, first, count, out->p[ER_BELOW]);
    } else {
        step_side(*rule, formula, false, *rows, ER_RIGHT, first, count, out->p[ER_RIGHT]);
        step_side(*rule, formula, false, *rows, ER_BELOW, first, count, out->p[ER_BELOW]);
    }
}

/* Adjoining blocks are taken together, as a vector may hold more than one. */
static void step(const void *constants, const ErRows *rows, const ErBlocks *blocks, ErStateRow *out)
{
    const ErCrackRule *rule = constants;
    for (int block = 0, count; block < blocks->count; block += count) {
        int first = blocks->starts[block];
        for (count = blocks->count - block; blocks->starts[block + count - 1] != first + (count - 1) * ER_BLOCK;)
            count /= 2;
        if (rule->formula == ER_FORMULATION_B)
            step_as(rule, ER_FORMULATION_B, rows, first, count, out);
        else if (rule->formula == ER_FORMULATION_A)
            step_as(rule, ER_FORMULATION_A, rows, first, count, out);
        else if (rule->formula == ER_PRAGERS_RULE)
            step_as(rule, ER_PRAGERS_RULE, rows, first, count, out);
        else
            step_as(rule, ER_BASIC_RULE, rows, first, count, out);
    }
}

const ErCrackKernels ER_KERNELS(er_crack_kernels) = {step};
