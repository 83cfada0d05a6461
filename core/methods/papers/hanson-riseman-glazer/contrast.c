/* The evidence of `crack`, tile by tile. */
#include "crack.h"
#include "methods/papers/base/gradient.h"

#include <string.h>

enum { TILE = ER_STRIP_HEIGHT, RIM = ER_STRIP_RIM, SIDE = ER_STRIP_ROWS };

typedef struct {
    const ErPicture *picture;
    const ErContrastKernels *kernels;
    ErContrastRule rule;
    ErGaussian gaussian;
    ErTiling tiling;
    ErContrasts *evidence;
} Gathering;

typedef struct {
    ErStrip strip;
    float luma[SIDE][ER_SMOOTH_SPAN];
    ErSmoother smoother;
} Buffers;

/* `start` and `count` run along the cracks, and `depth` across them. */
static void fill_strip(Buffers *buffers, int side, int start, int count, int depth, int radius)
{
    int first = ER_STRIP_MARGIN - radius, from = RIM + start - radius, columns = count + 2 * radius;
    for (int row = 0; row < depth + 2 * RIM; row++) {
        float *out = buffers->strip.luma[row] + first;
        if (side == ER_BELOW)
            memcpy(out, buffers->luma[row] + from, columns * sizeof *out);
        else
            for (int i = 0; i < columns; i++)
                out[i] = buffers->luma[from + i][row];
        for (int i = columns; i < er_round_up(count, ER_STRIP_LANES) + 2 * radius; i++)
            out[i] = 0;
    }
}

ER_INLINE void copy_out(const void *strip, size_t size, bool transposed, ErRect area, int width, void *plane)
{
    for (int y = 0; y < area.height; y++) {
        char *out = (char *)plane + ((size_t)(area.y + y) * width + area.x) * size;
        if (!transposed)
            memcpy(out, (const char *)strip + y * ER_STRIP_WIDTH * size, area.width * size);
        for (int x = 0; transposed && x < area.width; x++)
            memcpy(out + x * size, (const char *)strip + (x * ER_STRIP_WIDTH + y) * size, size);
    }
}

static void gather_side(const Gathering *work, Buffers *buffers, ErRect tile, int side)
{
    bool transposed = side == ER_RIGHT;
    int along = transposed ? tile.height : tile.width, depth = transposed ? tile.width : tile.height;
    const ErContrasts *evidence = work->evidence;
    for (int start = 0; start < along; start += ER_STRIP_WIDTH) {
        int count = ER_MIN(ER_STRIP_WIDTH, along - start);
        fill_strip(buffers, side, start, count, depth, work->rule.radius);
        work->kernels->find(&work->rule, er_round_up(count, ER_STRIP_LANES), depth, &buffers->strip);
        ErRect area = transposed ? (ErRect){tile.x, tile.y + start, depth, count}
                                 : (ErRect){tile.x + start, tile.y, count, depth};
        copy_out(buffers->strip.codes, sizeof(int16_t), transposed, area, evidence->width, evidence->codes[side]);
        for (int trait = 0; work->rule.traits && trait < ER_TRAITS; trait++)
            copy_out(buffers->strip.traits[trait], 1, transposed, area, evidence->width, evidence->traits[side][trait]);
    }
}

static ErStatus gather_tile(void *data, int index, void *scratch)
{
    const Gathering *work = data;
    Buffers *buffers = scratch;
    ErRect tile = er_tile(&work->tiling, index);
    er_smoother_start(&buffers->smoother, work->picture, &work->gaussian, tile.x - RIM, tile.y - RIM,
                      tile.width + 2 * RIM, 1);
    for (int y = 0; y < tile.height + 2 * RIM; y++)
        er_smoother_next(&buffers->smoother, &buffers->luma[y]);
    for (int side = 0; side < ER_SIDES; side++)
        gather_side(work, buffers, tile, side);
    return ER_OK;
}

/* The paper's evidence is unsmoothed and blind to noise. With `noise_units` the range is held above the noise. */
static void allow_for_noise(const ErStages *stages, Gathering *work)
{
    const ErOptions *options = stages->options;
    float noise = 0, smoothing = (float)ER_MAX(options->smoothing, 0);
    work->rule.least = 1e-9f;
    if (options->noise_units) {
        const float certain_deviations = 6;
        ErCalibration calibration = er_calibrate(stages->picture, options);
        /* Cracks break up on soft diagonals, so they take less smoothing than pixels. */
        smoothing = options->smoothing == ER_AUTOMATIC ? 0.6f * calibration.smoothing : smoothing;
        noise = calibration.noise;
        float deviation = noise * er_gradient_filter(ER_FIRST_DIFFERENCES, smoothing).deviation;
        work->rule.least = ER_MAX(certain_deviations * deviation, calibration.faintest);
    }
    er_note_calibration(stages, &(ErCalibration){.noise = noise, .smoothing = smoothing});
    work->gaussian = er_gaussian(smoothing);
    work->rule.sharpening = er_sharpening(smoothing) / 5;
}

ErStatus er_gather_cracks(const ErStages *stages, ErJob *job, void **evidence)
{
    const ErOptions *options = stages->options;
    const ErPicture *picture = stages->picture;
    Gathering work = {.picture = picture,
                      .kernels = ER_PICK_KERNELS(job->cpu, er_contrast_kernels),
                      .rule = {.radius = options->window / 2,
                               .scale = (float)options->contrast_scale,
                               .collect = options->collect,
                               .traits = options->width_support > 0 || options->region_support > 0},
                      .tiling = er_tiling(picture->width, picture->height, TILE, TILE)};
    allow_for_noise(stages, &work);
    ErStatus status = er_contrasts_new(picture, work.rule.traits, evidence);
    work.evidence = *evidence;
    return status != ER_OK ? status : er_parallel(job, 1, work.tiling.count, sizeof(Buffers), gather_tile, &work);
}
