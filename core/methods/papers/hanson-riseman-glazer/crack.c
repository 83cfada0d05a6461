#include "crack.h"
#include "methods/papers/base/calibration.h"

#include <math.h>

/* The paper tries .25, .5 and .67. Anti-aliased outlines mostly hold at .5, and reliably at .6. */
static double line_end_conditional(const ErOptions *options)
{
    if (options->v01 != ER_AUTOMATIC)
        return options->v01;
    static const double by_quarter[] = {0, 0.25, 0.6, 0.67, 0.75};
    int quarter = ER_MIN((int)(options->sensitivity / 25), 3);
    return by_quarter[quarter] +
           (by_quarter[quarter + 1] - by_quarter[quarter]) * (options->sensitivity / 25 - quarter);
}

/* In noise units, noise itself reaches 0.4. */
static ErLevel faintest_support(const ErOptions *options)
{
    return er_level(ER_MIN((options->noise_units ? 0.4f : 0.2f) * er_strictness(options), 0.9f));
}

static int16_t coefficient(long value)
{
    return (int16_t)ER_MIN(value, INT16_MAX);
}

static ErCrackForm form_of(const double *conditionals)
{
    long v[ER_CONTEXTS];
    for (int i = 0; i < ER_CONTEXTS; i++)
        v[i] = lround(conditionals[i] * ER_FULL_SUPPORT);
    long none = v[ER_V02] - v[ER_V22], one = v[ER_V12] - v[ER_V22];
    return (ErCrackForm){.constant = coefficient(v[ER_V22]),
                         .none = coefficient(none),
                         .one = coefficient(one),
                         .none_none = coefficient(v[ER_V00] - v[ER_V02] - none),
                         .none_one = coefficient(v[ER_V01] - v[ER_V02] - one),
                         .one_one = coefficient(v[ER_V11] - v[ER_V12] - one)};
}

static ErCrackRule crack_rule(const ErOptions *options)
{
    /* Figure 18. */
    static const double if_present[] = {0, 1, 0, 1, 1, 1}, if_absent[] = {0, 0, 0, 1, 1, 0};
    double chosen[] = {options->v00, line_end_conditional(options), options->v02, options->v11, options->v12,
                       options->v22};
    return (ErCrackRule){.formula = options->rule,
                         .form = form_of(options->rule == ER_FORMULATION_A ? if_present : chosen),
                         .form_if_absent = form_of(if_absent),
                         .suppressed = er_level(options->suppress ? 1 - (float)options->suppression_factor : 0),
                         .width_support = (float)options->width_support,
                         .region_support = (float)options->region_support,
                         .faintest = faintest_support(options)};
}

static ErStatus relax(const ErStages *stages, ErJob *job, ErHistory *history, void **edges)
{
    ErCrackRule constants = crack_rule(stages->options);
    er_note_chosen(stages, "v01", line_end_conditional(stages->options));
    ErRule rule = {.step = ER_PICK_KERNELS(job->cpu, er_crack_kernels)->step,
                   .constants = &constants,
                   .depth = ((const ErContrasts *)stages->evidence)->traits[0][0] ? 5 : ER_MOST_DEPTH,
                   .restart = stages->options->restart,
                   .restless = 20};
    return er_relax_field(stages, &rule, job, history, edges);
}

static void read_pixels(const ErStages *stages, int x, int y, int count, uint16_t *restrict out)
{
    const ErLevel *right = er_levels_at(stages, ER_RIGHT, x, y), *below = er_levels_at(stages, ER_BELOW, x, y);
    for (int i = 0; i < count; i++)
        out[i] = er_widen(ER_MIN(right[i], below[i]));
}

static void read_cracks(const ErStages *stages, int x, int y, int count, uint16_t *right, uint16_t *below)
{
    for (int side = 0; side < ER_SIDES; side++) {
        const ErLevel *levels = er_levels_at(stages, side, x, y);
        uint16_t *out = side == ER_RIGHT ? right : below;
        for (int i = 0; i < count; i++)
            out[i] = er_widen(levels[i]);
    }
}

const ErMethod er_crack_method = {
    .info = {.choice = {"crack", N_("Crack relaxation (1980)"),
                        N_("Exact outlines between the pixels of clean artwork, by Hanson, Riseman and Glazer")},
             .from_papers = true,
             .on_cracks = true,
             .iterations = 20},
    .sensitivity_stage = ER_STAGE_RELAXATION,
    .bytes_per_pixel = 18,
    .gather = er_gather_cracks,
    .free_evidence = er_contrasts_free,
    .relax = relax,
    .free_edges = er_field_free,
    .read_pixels = read_pixels,
    .read_cracks = read_cracks,
};
