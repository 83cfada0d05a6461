#include "context.h"

#include <stdlib.h>
#include <string.h>

/* Cues and the two spreading layers each look one place further. A row of a layer is a multiple of ER_LANES long. */
enum { MARGIN = 3, TILE_WIDTH = 124, TILE_HEIGHT = 64, ROW = TILE_WIDTH + 2 * (MARGIN - 1), PADDED = ROW + ER_LANES };
enum { INPUTS = ER_CONTEXT_CUES + ER_CONTEXT_HIDDEN, ROWS = TILE_HEIGHT + 2 * MARGIN };

typedef struct {
    float pyramid[ROWS][ER_PYRAMID_PLANES][PADDED];
    float inputs[ROWS][INPUTS][PADDED];
    float hidden[2][ROWS][ER_CONTEXT_HIDDEN][PADDED];
    float surroundings[3 * ER_CONTEXT_HIDDEN][PADDED];
    float out[ER_CONTEXT_HIDDEN][PADDED];
} Scratch;

typedef struct {
    int level;
    const ErPlanes *pyramid, *coarser;
    ErPlanes *out;
    ErCpu cpu;
    ErTiling tiling;
} Refinement;

static ErSamples samples(float *first_plane, int depth)
{
    return (ErSamples){first_plane, depth, PADDED};
}

/* Fills hidden[0] for the tile and two places around it. */
static void mix_cues(const Refinement *step, ErRect tile, Scratch *s)
{
    ErRect area = {tile.x - 2, tile.y - 2, er_whole_lanes(tile.width + 4), tile.height + 4};
    er_planes_read(step->pyramid, (ErRect){area.x - 1, area.y - 1, area.width + 2, area.height + 2}, s->pyramid[0][0],
                   ER_PYRAMID_PLANES * PADDED, PADDED);
    if (step->coarser)
        er_planes_read_doubled(step->coarser, area, s->inputs[0][ER_CONTEXT_CUES], INPUTS * PADDED, PADDED);
    else
        memset(s->inputs, 0, area.height * sizeof s->inputs[0]);
    for (int y = 0; y < area.height; y++) {
        ErSamples inputs = samples(s->inputs[y][0], INPUTS);
        ER_PICK_KERNELS(step->cpu, er_context_kernels)
            ->cues(s->pyramid[y + 1][0] + 1, area.width, ER_PYRAMID_PLANES * PADDED, PADDED, inputs);
        ER_PICK_KERNELS(step->cpu, er_layer_kernels)
            ->apply(er_context_model.levels[step->level].mix, inputs, samples(s->hidden[0][y][0], ER_CONTEXT_HIDDEN),
                    area.width, true);
    }
}

/* Makes row y of a layer from rows y to y + 2 of the one before. */
static void spread(const Refinement *step, int layer, int y, int width, Scratch *s, float *out)
{
    ErSamples surroundings = samples(s->surroundings[0], 3 * ER_CONTEXT_HIDDEN);
    ER_PICK_KERNELS(step->cpu, er_context_kernels)
        ->surroundings(samples(s->hidden[layer][y + 1][0] + 1, ER_CONTEXT_HIDDEN), width, ER_CONTEXT_HIDDEN * PADDED,
                       surroundings);
    ER_PICK_KERNELS(step->cpu, er_layer_kernels)
        ->apply(er_context_model.levels[step->level].spread[layer], surroundings, samples(out, ER_CONTEXT_HIDDEN),
                er_whole_lanes(width), true);
}

static ErStatus refine_tile(void *data, int index, void *scratch)
{
    const Refinement *step = data;
    Scratch *s = scratch;
    ErRect tile = er_tile(&step->tiling, index);
    memset(s->surroundings, 0, sizeof s->surroundings);
    mix_cues(step, tile, s);
    for (int y = 0; y < tile.height + 2; y++)
        spread(step, 0, y, tile.width + 2, s, s->hidden[1][y][0]);
    for (int y = 0; y < tile.height; y++) {
        float *row = s->hidden[0][0][0];
        spread(step, 1, y, tile.width, s, row);
        if (step->level == 0) {
            ER_PICK_KERNELS(step->cpu, er_layer_kernels)
                ->apply(er_context_model.planes, samples(row, ER_CONTEXT_HIDDEN), samples(s->out[0], ER_CONTEXT_PLANES),
                        er_whole_lanes(tile.width), false);
            row = s->out[0];
        }
        for (int plane = 0; plane < step->out->count; plane++)
            er_planes_write(step->out, plane, tile.x, tile.y + y, tile.width, row + plane * PADDED);
    }
    return ER_OK;
}

ErStatus er_find_context(const ErWorking *working, ErJob *job, double share, ErPlanes *context)
{
    ErPlanes pyramid[ER_CONTEXT_LEVELS] = {{0}};
    ErStatus status = er_build_pyramid(working, job, share / 4, pyramid);
    *context = (ErPlanes){0};
    for (int level = ER_CONTEXT_LEVELS - 1; level >= 0; level--) {
        ErPlanes coarser = *context, *source = &pyramid[level];
        Refinement step = {level,   source,   coarser.values ? &coarser : NULL,
                           context, job->cpu, er_tiling(source->width, source->height, TILE_WIDTH, TILE_HEIGHT)};
        int depth = level ? ER_CONTEXT_HIDDEN : ER_CONTEXT_PLANES;
        *context = (ErPlanes){source->width, source->height, depth, level ? 1.0f / 512 : 1.0f / 2048, job->cpu, NULL};
        if (status == ER_OK)
            status = er_planes_allocate(context);
        if (status == ER_OK)
            status = er_parallel(job, share * 9 / 16 / (1 << 2 * level), step.tiling.count, sizeof(Scratch),
                                 refine_tile, &step);
        free(coarser.values);
        free(source->values);
    }
    return status;
}
