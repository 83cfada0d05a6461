/* The method `centre-lines`: take the paper away, thin the ink, then relax the pieces of line and the bridges
 * between them. */
#include "arcs.h"
#include "corrections.h"
#include "dams.h"

#include <stdlib.h>

typedef struct {
    ErStrokes strokes;
    _Atomic uint8_t *probability;
} Edges;

static ErStatus gather(const ErStages *stages, ErJob *job, void **evidence)
{
    ErInk *ink = *evidence = er_allocate(1, sizeof *ink);
    return ink ? er_ink_gather(stages->picture, stages->options, job, ink) : ER_NO_MEMORY;
}

static void free_evidence(void *evidence)
{
    er_ink_free(evidence);
    free(evidence);
}

/* A line must stand out from the grain, and be visible beside the drawing's other strokes. Sensitivity scales
 * the second demand more than the first, below which there is only noise to find. */
static float threshold_for(const ErInk *ink, double sensitivity)
{
    float caution = 1 - (float)sensitivity / 50;
    float factor = caution > 0 ? 1 + 3 * caution : 1 / (1 - caution);
    float visible = ER_MAX(0.12f * ink->depth, 2.5f * ER_LEVEL_OF_INK) * factor * factor;
    return ER_MAX(4.5f * ink->grain * factor, ER_MIN(visible, ER_MAX(0.8f * ink->depth, 2.5f * ER_LEVEL_OF_INK)));
}

static ErStatus relax(const ErStages *stages, ErJob *job, ErHistory *history, void **state)
{
    const ErInk *ink = stages->evidence;
    Edges *edges = *state = er_allocate_zeroed(1, sizeof *edges);
    if (!edges)
        return ER_NO_MEMORY;
    edges->probability = er_allocate_zeroed((size_t)ink->grid.width * ink->grid.height, 1);
    if (!edges->probability)
        return ER_NO_MEMORY;
    ErInkArcs arcs = {
        .ink = ink, .strokes = &edges->strokes, .threshold = threshold_for(ink, stages->options->sensitivity)};
    ErStatus status = er_strokes_find(ink, arcs.threshold, job, 0.2, &edges->strokes);
    if (status == ER_OK)
        status = er_fill_holes(&edges->strokes, job, 0.1);
    if (status == ER_OK)
        status = er_skeleton_find(&edges->strokes, 0.5f * arcs.threshold, job, 0.3, &arcs.skeleton);
    if (status == ER_OK)
        status = er_arcs_find(&arcs, job, 0.1);
    if (status == ER_OK)
        status = er_arcs_find_bridges(&arcs, stages->options->max_gap, job, 0.1);
    if (status == ER_OK)
        status = er_arcs_relax(&arcs, stages->options->iterations, history, job, 0.1, edges->probability);
    if (status == ER_OK && stages->options->iterations > 0)
        status = er_arcs_seal(&arcs, stages->options->max_gap, job, 0.1, edges->probability);
    if (status == ER_OK)
        er_note_chosen(stages, "max-gap", er_arcs_typical_gap(&arcs));
    er_note_chosen(stages, "noise", ink->noise);
    er_note_chosen(stages, "ink",
                   er_find_choice(er_parameter(er_find_parameter("ink")), ink->light ? "light" : "dark"));
    er_arcs_free(&arcs);
    return status;
}

static void free_edges(void *state)
{
    Edges *edges = state;
    er_strokes_free(&edges->strokes);
    free((void *)edges->probability);
    free(edges);
}

static void read_pixels(const ErStages *stages, int x, int y, int count, uint16_t *out)
{
    const Edges *edges = stages->edges;
    const uint8_t *row = er_settled(edges->probability) + (size_t)y * stages->picture->width + x;
    for (int i = 0; i < count; i++)
        out[i] = (uint16_t)(row[i] * 257);
}

static ErStatus locate(const ErStages *stages, ErJob *job, double share, ErGraph *graph)
{
    return er_graph_locate_strokes(graph, &((const Edges *)stages->edges)->strokes, job, share);
}

static ErStatus add_dams(const ErStages *stages, ErJob *job, ErBitmap *lines)
{
    return er_add_dams(stages, &((const Edges *)stages->edges)->strokes, job, lines);
}

static ErStatus correct(const ErStages *stages, ErJob *job, void *edges, void **undo)
{
    return er_correct_centre_lines(stages, job, (uint8_t *)((Edges *)edges)->probability, undo);
}

const ErMethod er_centre_lines_method = {
    .info = {.choice = {"centre-lines", N_("Centre lines"),
                        N_("One line along the middle of each stroke, for scanned drawings and handwriting")},
             .iterations = 8},
    .sensitivity_stage = ER_STAGE_RELAXATION,
    .along_strokes = true,
    .bytes_per_pixel = 28,
    .gather = gather,
    .free_evidence = free_evidence,
    .relax = relax,
    .free_edges = free_edges,
    .read_pixels = read_pixels,
    .locate = locate,
    .add_dams = add_dams,
    .corrector = &(const ErCorrector){correct, er_free_centre_line_corrections},
};
