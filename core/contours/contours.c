/* The default method: closed outlines with nothing to tune. docs/contours.md explains it. */
#include "strengths.h"

#include <stdlib.h>

static ErStatus gather(const ErStages *stages, ErJob *job, void **evidence)
{
    *evidence = er_allocate(1, sizeof(ErEvidence));
    return *evidence ? er_gather_evidence(stages->picture, stages->options, job, *evidence) : ER_NO_MEMORY;
}

static void free_evidence(void *evidence)
{
    er_evidence_clear(evidence);
    free(evidence);
}

/* In a photograph, the least regions are beads on its lines. In artwork a single dot is meant. */
static float min_area(const ErOptions *options, const ErEvidence *evidence)
{
    if (options->min_region == ER_AUTOMATIC)
        return evidence->photograph ? 14 : 0;
    return (float)options->min_region / (float)(evidence->working.scale * evidence->working.scale);
}

static ErStatus relax(const ErStages *stages, ErJob *job, ErHistory *history, void **edges)
{
    const ErEvidence *evidence = stages->evidence;
    int iterations = ER_MIN(stages->options->iterations, ER_ITERATIONS);
    ErRelaxation relaxation = {evidence,   evidence->photograph ? &er_photograph_model : &er_artwork_model,
                               iterations, min_area(stages->options, evidence),
                               job->cpu,   history->rows};
    history->count = iterations + 1;
    *edges = er_allocate_zeroed(1, sizeof(ErStrengths));
    return *edges ? er_find_strengths(&relaxation, job, *edges) : ER_NO_MEMORY;
}

static void free_edges(void *edges)
{
    free(((ErStrengths *)edges)->rows);
    free(edges);
}

/* The highest sensitivity shows the faintest strength that is kept. */
static void tone(const ErStages *stages, const uint8_t *strengths, int count, uint16_t *out)
{
    int middle = (int)(128.5 + (50 - stages->options->sensitivity) * 1.15);
    ER_PICK_KERNELS(stages->picture->cpu, er_strength_kernels)->tone(strengths, middle, count, out);
}

static void read_pixels(const ErStages *stages, int x, int y, int count, uint16_t *out)
{
    uint8_t shown[ER_READ_SPAN];
    er_show_strengths(stages->edges, stages->picture->cpu, x, y, count, shown);
    tone(stages, shown, count, out);
}

static void read_cracks(const ErStages *stages, int x, int y, int count, uint16_t *right, uint16_t *below)
{
    tone(stages, er_strength_row(stages->edges, y, false) + x, count, right);
    tone(stages, er_strength_row(stages->edges, y, true) + x, count, below);
}

const ErMethod er_contours_method = {
    .info = {{"contours", N_("Contours"), N_("Closed, clean outlines from any picture, with nothing to tune")},
             .on_cracks = true,
             .iterations = ER_ITERATIONS},
    .sensitivity_stage = ER_STAGE_RESULT,
    .bytes_per_pixel = 12,
    .gather = gather,
    .free_evidence = free_evidence,
    .relax = relax,
    .free_edges = free_edges,
    .read_pixels = read_pixels,
    .read_cracks = read_cracks,
};
