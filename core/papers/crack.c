#include "crack.h"

/* The paper's series of V01 is .25, .5 and .67. */
static double line_end_conditional(const ErOptions *options)
{
    if (options->v01 != ER_AUTOMATIC)
        return options->v01;
    double place = options->sensitivity / 50;
    return place <= 1 ? 0.25 * place : 0.25 + (0.67 - 0.25) * (place - 1);
}

static ErStatus relax(const ErStages *stages, ErJob *job, ErHistory *history, void **edges)
{
    const ErOptions *options = stages->options;
    ErCrackRule constants = {.formula = options->rule,
                             .conditionals = {(float)options->v00, (float)line_end_conditional(options),
                                              (float)options->v02, (float)options->v11, (float)options->v12,
                                              (float)options->v22},
                             .suppression = options->suppress ? (float)options->suppression_factor : 1,
                             .width_support = (float)options->width_support,
                             .region_support = (float)options->region_support};
    ErRule rule = {ER_PICK_KERNELS(job->avx2, er_crack_kernels)->step, &constants, options->restart};
    return er_relax_field(stages, &rule, job, history, edges);
}

static const uint16_t *levels_at(const ErStages *stages, int side, int x, int y)
{
    return ((const ErField *)stages->edges)->levels[side] + (size_t)y * stages->picture->width + x;
}

static void read_pixels(const ErStages *stages, int x, int y, int count, uint16_t *restrict out)
{
    const uint16_t *right = levels_at(stages, ER_RIGHT, x, y), *below = levels_at(stages, ER_BELOW, x, y);
    for (int i = 0; i < count; i++)
        out[i] = er_widen(ER_MAX(right[i], below[i]));
}

static void read_cracks(const ErStages *stages, int x, int y, int count, uint16_t *right, uint16_t *below)
{
    for (int side = 0; side < ER_SIDES; side++) {
        const uint16_t *levels = levels_at(stages, side, x, y);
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
    .free_evidence = er_evidence_free,
    .relax = relax,
    .free_edges = er_field_free,
    .read_pixels = read_pixels,
    .read_cracks = read_cracks,
};
