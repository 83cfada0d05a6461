/* One iteration of the 1980 method (II.8, III and IV). */
#include "arithmetic.h"
#include "crack.h"

/* A crack, by its side and its pixel's place from the one being updated. */
typedef struct {
    int side, dx, dy;
} Place;

/* For each side: the three cracks at one end, the three at the other, and the two parallel ones. */
static const Place CONTEXT[ER_SIDES][8] = {
    {{ER_BELOW, 0, -1}, {ER_BELOW, 1, -1}, {ER_RIGHT, 0, -1}, {ER_BELOW, 0, 0},
     {ER_BELOW, 1, 0}, {ER_RIGHT, 0, 1}, {ER_RIGHT, -1, 0}, {ER_RIGHT, 1, 0}},
    {{ER_RIGHT, -1, 0}, {ER_RIGHT, -1, 1}, {ER_BELOW, -1, 0}, {ER_RIGHT, 0, 0},
     {ER_RIGHT, 0, 1}, {ER_BELOW, 1, 0}, {ER_BELOW, 0, -1}, {ER_BELOW, 0, 1}}};

/* The chances that an end has no other edge, and exactly one. */
typedef struct {
    float none, one;
} Vertex;

ER_INLINE Vertex vertex(float a, float b, float c)
{
    float both = a * b, either = a + b - both, neither = 1 - either, single = either - both, only_c = neither * c;
    return (Vertex){neither - only_c, single - single * c + only_c};
}

/* The sum over the contexts, with "more than one" written as 1 - none - one. */
typedef struct {
    float constant, none, one, none_none, none_one, one_one;
} Form;

static Form form_of(const float *v)
{
    float none = v[ER_V02] - v[ER_V22], one = v[ER_V12] - v[ER_V22];
    return (Form){v[ER_V22], none, one, v[ER_V00] - v[ER_V02] - none, v[ER_V01] - v[ER_V02] - one,
                  v[ER_V11] - v[ER_V12] - one};
}

ER_INLINE float support(Form form, Vertex a, Vertex b)
{
    return a.none * (form.none_none * b.none + form.none_one * b.one + form.none) +
           a.one * (form.none_one * b.none + form.one_one * b.one + form.one) +
           (form.none * b.none + form.one * b.one + form.constant);
}

ER_INLINE float probability_at(const ErRows *rows, Place place, int x)
{
    return rows->state[1 + place.dy]->p[place.side][x + place.dx];
}

ER_INLINE float trait_at(const ErRows *rows, Place place, int trait, int x)
{
    return rows->fixed[1 + place.dy]->traits[place.side][trait][x + place.dx];
}

/* The share of a neighbour's probability that counts, as their widths (VI.3) and regions (VI.4) differ. */
ER_INLINE float likeness(const ErCrackRule *rule, const ErRows *rows, Place own, Place other, int x)
{
    float width = trait_at(rows, own, ER_WIDTH, x), other_width = trait_at(rows, other, ER_WIDTH, x);
    float dark = trait_at(rows, own, ER_DARK_SIDE, x), other_dark = trait_at(rows, other, ER_DARK_SIDE, x);
    float light = trait_at(rows, own, ER_LIGHT_SIDE, x), other_light = trait_at(rows, other, ER_LIGHT_SIDE, x);
    float widths = fabsf(width - other_width) / (width + other_width + 1);
    float regions = (fabsf(dark - other_dark) + fabsf(light - other_light)) / (light - dark + other_light - other_dark + 1);
    return (1 - rule->width_support * widths) * (1 - rule->region_support * ER_MIN(regions, 1));
}

ER_INLINE float continuation(const ErCrackRule *rule, bool traits, const ErRows *rows, int side, int index, int x)
{
    Place place = CONTEXT[side][index];
    float p = probability_at(rows, place, x);
    return traits ? p * likeness(rule, rows, (Place){side, 0, 0}, place, x) : p;
}

ER_INLINE Vertex end_of(const ErCrackRule *rule, bool traits, const ErRows *rows, int side, int first, int x)
{
    return vertex(continuation(rule, traits, rows, side, first, x), continuation(rule, traits, rows, side, first + 1, x),
                  continuation(rule, traits, rows, side, first + 2, x));
}

ER_INLINE float rival(const ErRows *rows, int side, int index, int x)
{
    Place place = CONTEXT[side][index];
    float p = probability_at(rows, place, x);
    return rows->fixed[1 + place.dy]->sign[side][x + place.dx] == rows->fixed[1]->sign[side][x] ? p : 0;
}

/* Equation 7. The trace added to p and to 1 - p matters only at 0 / 0, where it gives f. */
ER_INLINE float normalise(float p, float f)
{
    const float trace = 1e-12f;
    float present = (p + trace) * f;
    return present / (present + (1 - p + trace) * (1 - f));
}

ER_INLINE void step_side(ErCrackRule rule, ErCrackFormula formula, bool traits, ErRows rows, int side, int first,
                         int end, float *restrict out)
{
    /* Figure 18. */
    static const float present[ER_CONTEXTS] = {0, 1, 0, 1, 1, 1}, absent[ER_CONTEXTS] = {0, 0, 0, 1, 1, 0};
    Form form = form_of(formula == ER_FORMULATION_A ? present : rule.conditionals), form_if_absent = form_of(absent);
    float spared = 1 - rule.suppression;
    for (int x = first; x < end; x++) {
        Vertex a = end_of(&rule, traits, &rows, side, 0, x), b = end_of(&rule, traits, &rows, side, 3, x);
        float p = rows.state[1]->p[side][x], f = support(form, a, b);
        if (formula == ER_FORMULATION_A)
            f = p * f + (1 - p) * support(form_if_absent, a, b);
        float unrivalled = (1 - rival(&rows, side, 6, x)) * (1 - rival(&rows, side, 7, x));
        f = er_snap(f * (rule.suppression + spared * unrivalled));
        out[x] = formula == ER_FORMULATION_B ? er_snap(normalise(p, f)) : f;
    }
}

ER_INLINE void step_as(const ErCrackRule *rule, ErCrackFormula formula, const ErRows *rows, int first, int end,
                       ErStateRow *out)
{
    if (rule->width_support > 0 || rule->region_support > 0) {
        step_side(*rule, formula, true, *rows, ER_RIGHT, first, end, out->p[ER_RIGHT]);
        step_side(*rule, formula, true, *rows, ER_BELOW, first, end, out->p[ER_BELOW]);
    } else {
        step_side(*rule, formula, false, *rows, ER_RIGHT, first, end, out->p[ER_RIGHT]);
        step_side(*rule, formula, false, *rows, ER_BELOW, first, end, out->p[ER_BELOW]);
    }
}

static void step(const void *constants, const ErRows *rows, int first, int end, ErStateRow *out)
{
    const ErCrackRule *rule = constants;
    if (rule->formula == ER_FORMULATION_B)
        step_as(rule, ER_FORMULATION_B, rows, first, end, out);
    else if (rule->formula == ER_FORMULATION_A)
        step_as(rule, ER_FORMULATION_A, rows, first, end, out);
    else
        step_as(rule, ER_BASIC_RULE, rows, first, end, out);
}

const ErCrackKernels ER_KERNELS(er_crack_kernels) = {step};
