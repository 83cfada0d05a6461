/* Hands the method's edges to the map. */
#include "detector.h"

static void read_pixels(const void *source, int x, int y, int count, uint16_t *levels)
{
    ErStages stages = er_stages_of(source);
    ((const ErDetector *)source)->method->read_pixels(&stages, x, y, count, levels);
}

static void read_strengths(const void *source, int x, int y, int count, uint8_t *strengths)
{
    ErStages stages = er_stages_of(source);
    ((const ErDetector *)source)->method->read_strengths(&stages, x, y, count, strengths);
}

static void tone(const void *source, const uint8_t *strengths, int count, uint16_t *levels)
{
    ErStages stages = er_stages_of(source);
    ((const ErDetector *)source)->method->tone(&stages, strengths, count, levels);
}

static void read_edges(const void *source, int x, int y, int count, uint16_t *levels, uint16_t *below)
{
    const ErMethod *method = ((const ErDetector *)source)->method;
    ErStages stages = er_stages_of(source);
    if (method->info.on_cracks)
        method->read_cracks(&stages, x, y, count, levels, below);
    else
        method->read_pixels(&stages, x, y, count, levels);
}

static void read_colours(const void *source, int x, int y, int count, uint16_t *const rows[4])
{
    const ErMethod *method = ((const ErDetector *)source)->method;
    ErStages stages = er_stages_of(source);
    if (method->read_colours)
        method->read_colours(&stages, x, y, count, rows);
    else
        er_picture_on_paper(stages.picture, x, y, count, rows);
}

static ErStatus locate(const void *source, ErJob *job, double share, ErGraph *graph)
{
    const ErMethod *method = ((const ErDetector *)source)->method;
    ErStages stages = er_stages_of(source);
    return method->locate ? method->locate(&stages, job, share, graph)
                          : er_graph_locate_steps(graph, stages.picture, job, share);
}

static ErStatus add_dams(const void *source, ErJob *job, ErBitmap *lines)
{
    ErStages stages = er_stages_of(source);
    return ((const ErDetector *)source)->method->add_dams(&stages, job, lines);
}

void er_prepare_map(const ErDetector *detector)
{
    const ErMethod *method = detector->method;
    ErStages stages = er_stages_of(detector);
    ErEdges edges = {.picture = &detector->picture,
                     .on_cracks = method->info.on_cracks,
                     .grades = method->grades ? method->grades(&stages) : (ErGrades){0},
                     .source = detector,
                     .read = read_edges,
                     .read_pixels = read_pixels,
                     .read_strengths = read_strengths,
                     .tone = tone,
                     .read_colours = read_colours,
                     .locate = locate,
                     .add_dams = method->add_dams ? add_dams : NULL};
    er_map_prepare(detector->map, &edges, (float)detector->options.path_tolerance);
}
