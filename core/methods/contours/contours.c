/* The default method: the lines that a person would trace, with nothing to tune. docs/contours.md explains it. */
#include "corrections.h"
#include "relax.h"
#include "tracing.h"

#include <stdlib.h>

static ErStatus gather(const ErStages *stages, ErJob *job, void **evidence)
{
    er_note_chosen(stages, "scale", er_overview_step(stages->picture->width, stages->picture->height, ER_AUTOMATIC));
    if (*evidence)
        return er_renew_evidence(stages->picture, stages->options, stages->changed, job, *evidence);
    *evidence = er_allocate(1, sizeof(ErEvidence));
    return *evidence ? er_gather_evidence(stages->picture, stages->options, job, *evidence) : ER_NO_MEMORY;
}

static void free_evidence(void *evidence)
{
    er_evidence_clear(evidence);
    free(evidence);
}

static ErStatus relax(const ErStages *stages, ErJob *job, ErHistory *history, void **edges)
{
    er_note_chosen(stages, "min-region", er_automatic_least_area(stages->picture, stages->options));
    *edges = er_allocate_zeroed(1, sizeof(ErCracks));
    return *edges ? er_trace_contours(stages->picture, stages->options, stages->evidence, job, history, *edges)
                  : ER_NO_MEMORY;
}

static void free_edges(void *edges)
{
    free(((ErCracks *)edges)->rows);
    free(edges);
}

/* The highest sensitivity shows the faintest strength that is kept. */
static uint8_t least_shown(double sensitivity)
{
    return (uint8_t)(ER_SHOWN + 0.5 + (50 - sensitivity) * 1.15);
}

static ErGrades grades(const ErStages *stages)
{
    const ErCracks *strengths = stages->edges;
    return (ErGrades){strengths->rows, least_shown(100), ER_SHOWN, least_shown(stages->options->sensitivity)};
}

static void tone(const ErStages *stages, const uint8_t *strengths, int count, uint16_t *out)
{
    int middle = least_shown(stages->options->sensitivity);
    ER_PICK_KERNELS(stages->picture->cpu, er_strength_kernels)->tone(strengths, middle, count, out);
}

static void read_strengths(const ErStages *stages, int x, int y, int count, uint8_t *out)
{
    er_show_cracks(stages->edges, stages->picture->cpu, x, y, count, out);
}

static void read_pixels(const ErStages *stages, int x, int y, int count, uint16_t *out)
{
    uint8_t shown[ER_READ_SPAN];
    read_strengths(stages, x, y, count, shown);
    tone(stages, shown, count, out);
}

static void read_cracks(const ErStages *stages, int x, int y, int count, uint16_t *right, uint16_t *below)
{
    tone(stages, er_crack_row(stages->edges, y, false) + x, count, right);
    tone(stages, er_crack_row(stages->edges, y, true) + x, count, below);
}

static const ErCracks *outlines(const ErStages *stages)
{
    return &((const ErEvidence *)stages->evidence)->things;
}

static const ErCracks *line_odds(const ErStages *stages)
{
    return &((const ErEvidence *)stages->evidence)->overview;
}

static const ErCracks *print_odds(const ErStages *stages)
{
    return &((const ErEvidence *)stages->evidence)->print_nearby;
}

static const ErFaces *faces(const ErStages *stages)
{
    return &((const ErEvidence *)stages->evidence)->faces;
}

const ErMethod er_contours_method = {
    .info = {{"contours", N_("Contours"),
              N_("The lines that a person would trace, in any picture, with nothing to tune")},
             .on_cracks = true,
             .iterations = ER_CONTOUR_ITERATIONS},
    .sensitivity_stage = ER_STAGE_RESULT,
    .bytes_per_pixel = 8,
    .more_bytes = er_tracing_bytes,
    .renews_evidence = true,
    .gather = gather,
    .free_evidence = free_evidence,
    .relax = relax,
    .free_edges = free_edges,
    .read_pixels = read_pixels,
    .read_cracks = read_cracks,
    .grades = grades,
    .read_strengths = read_strengths,
    .tone = tone,
    .outlines = outlines,
    .line_odds = line_odds,
    .print_odds = print_odds,
    .faces = faces,
    .corrector = &er_contours_corrector,
};
