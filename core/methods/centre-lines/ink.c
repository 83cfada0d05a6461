/* Smooths the picture as much as its noise needs, and measures the paper's grain and the strokes' depth. */
#include "ink.h"
#include "base/blur.h"
#include "base/noise.h"

#include <math.h>
#include <stdlib.h>

enum { BINS = 1 << 15, ZERO_BIN = BINS / 2, SAMPLED_PLACES = 1 << 20, TILE_WIDTH = 320, TILE_HEIGHT = 256 };

typedef struct {
    uint32_t counts[BINS];
    uint32_t total;
} Histogram;

typedef struct {
    ErPicture picture;
    ErTiling tiling;
    ErGaussian gaussian;
    ErInk *ink;
    int16_t bias;
    ErProbes probes;
} Gathering;

static void tally(Histogram *histogram, int value)
{
    histogram->counts[ER_CLAMP(value + ZERO_BIN, 0, BINS - 1)]++;
    histogram->total++;
}

static float quantile(const Histogram *histogram, double fraction)
{
    int bin = 0;
    for (uint32_t below = histogram->counts[0]; below < fraction * histogram->total;)
        below += histogram->counts[++bin];
    return (float)(bin - ZERO_BIN);
}

/* Takes a small picture whole, and of a large one a million pixels in spans spread evenly over it. */
static bool next_sample(const ErGrid *grid, ErSpan *span)
{
    int places = grid->words * 64;
    span->count *= places / SAMPLED_PLACES + 1;
    return er_next_span(grid, places, span);
}

/* The sum of the steps along the rows, with transparency read as `ground`. */
static double steps_on(ErPicture picture, const ErGrid *grid, float ground)
{
    float luma[ER_READ_SPAN + 1];
    double sum = 0;
    picture.ground = ground;
    for (ErSpan span = {0}; next_sample(grid, &span);) {
        er_picture_luma(&picture, span.x, span.y, span.count + 1, luma);
        float below[ER_READ_SPAN];
        er_picture_luma(&picture, span.x, span.y + 1, span.count, below);
        for (int i = 0; i < span.count; i++)
            sum += fabsf(luma[i + 1] - luma[i]) + fabsf(below[i] - luma[i]);
    }
    return sum;
}

/* Transparency is paper: white or black, whichever shows the strokes better. */
static float ground_for(const ErPicture *picture, const ErGrid *grid, int choice)
{
    if (choice != ER_AUTOMATIC_INK || picture->image.channels % 2)
        return choice == ER_LIGHT_INK ? 0 : 1;
    return steps_on(*picture, grid, 0) > 2 * steps_on(*picture, grid, 1) ? 0 : 1;
}

static ErStatus smooth_tile(void *data, int index, void *scratch)
{
    const Gathering *gathering = data;
    ErRect tile = er_tile(&gathering->tiling, index);
    float luma[1][ER_SMOOTH_SPAN];
    er_smoother_start(scratch, &gathering->picture, &gathering->gaussian, tile.x, tile.y, tile.width, 1);
    for (int y = tile.y; y < tile.y + tile.height; y++) {
        er_smoother_next(scratch, luma);
        int16_t *tones = gathering->ink->ink + er_ink_index(gathering->ink, tile.x, y);
        for (int i = 0; i < tile.width; i++)
            tones[i] = (int16_t)(luma[0][i] * ER_WHITE_TONE + 0.5f);
    }
    return ER_OK;
}

/* The mean ink of the barest blocks, leaving out a few. */
static float barest_ink(const ErInk *ink, Histogram *histogram)
{
    enum { SIDE = 8, MOST_BLOCKS_ALONG = 48 };
    *histogram = (Histogram){0};
    int width = ink->grid.width, height = ink->grid.height;
    for (int y = 0; y < height; y += ER_MAX(height / MOST_BLOCKS_ALONG, SIDE))
        for (int x = 0; x < width; x += ER_MAX(width / MOST_BLOCKS_ALONG, SIDE)) {
            int sum = 0;
            for (int i = 0; i < SIDE * SIDE; i++)
                sum += er_ink_at(ink, x + i % SIDE, y + i / SIDE);
            tally(histogram, sum / (SIDE * SIDE));
        }
    return quantile(histogram, 0.02);
}

/* Only the light tail of the ink is sure to be bare paper. Gives the ink that bare paper has on average. */
static float measure_ink(ErInk *ink, bool noise_is_given, Histogram *histogram)
{
    /* Hatching all over would pass for grain. But the paper's tone is that of its lightest grains, so even the barest
     * paper holds ink of over twice its grain. */
    float most_grain = ER_MAX(barest_ink(ink, histogram) / 2, 7 * ER_LEVEL_OF_INK);
    *histogram = (Histogram){0};
    for (ErSpan span = {0}; next_sample(&ink->grid, &span);)
        for (int i = 0; i < span.count; i++)
            tally(histogram, ink->ink[er_ink_index(ink, span.x + i, span.y)]);
    float expected = ink->noise * ER_LEVEL_OF_INK / sqrtf(4 * 3.1416f * ink->smoothing * ink->smoothing + 1);
    float quartile = quantile(histogram, 0.25), spread = (quartile - quantile(histogram, 0.05)) / 0.97f;
    spread = ER_CLAMP(ER_MIN(spread, most_grain), expected, 6 * expected + 3 * ER_LEVEL_OF_INK);
    /* A scan that burns the paper out to white leaves only the dark tail of its grain. */
    float dark_tail = quantile(histogram, 0.9);
    if (quantile(histogram, 0.4) < 0.5f * ER_LEVEL_OF_INK && dark_tail < 12 * ER_LEVEL_OF_INK)
        spread = ER_MAX(spread, ER_MIN(dark_tail, 6 * ER_LEVEL_OF_INK / ER_MAX(ink->smoothing, 1)));
    ink->grain = noise_is_given ? expected : spread;
    float bias = ER_MIN(ER_MIN(quartile + 0.6745f * spread, quantile(histogram, 0.5)), 5 * spread);

    double squares = 1, cubes = 0;
    for (int bin = ZERO_BIN + (int)ER_CLAMP(bias + 4 * ink->grain, 0, ZERO_BIN); bin < BINS; bin++) {
        double depth = (double)(bin - ZERO_BIN) - bias;
        squares += histogram->counts[bin] * depth * depth;
        cubes += histogram->counts[bin] * depth * depth * depth;
    }
    ink->depth = (float)(cubes / squares);
    return bias;
}

static ErStatus remove_bias(void *data, int first, int end)
{
    const Gathering *gathering = data;
    for (ErSpan span = {.place = first}; er_next_span(&gathering->ink->grid, end, &span);) {
        int16_t *row = gathering->ink->ink + er_ink_index(gathering->ink, span.x, span.y), bias = gathering->bias;
        for (int i = 0; i < span.count; i++)
            row[i] = (int16_t)(row[i] - bias);
    }
    return ER_OK;
}

/* Keeps every other probe when there is no room for more. */
static void add_probe(ErProbes *probes, int x, int y, uint32_t *spacing)
{
    probes->items[probes->count].x = x;
    probes->items[probes->count++].y = y;
    if (probes->count < ER_COUNT(probes->items))
        return;
    probes->count /= 2;
    *spacing *= 2;
    for (int i = 0; i < probes->count; i++)
        probes->items[i] = probes->items[2 * i];
}

/* The edges are where the ink passes half of a typical stroke's. How steeply it does so gives their softness. */
static void measure_edges(ErInk *ink, Histogram *histogram, ErProbes *probes)
{
    *histogram = (Histogram){0};
    probes->count = 0;
    uint32_t spacing = 1, inked = 0;
    int half = (int)(ink->depth / 2);
    for (ErSpan span = {0}; next_sample(&ink->grid, &span);)
        for (int x = span.x; x < span.x + span.count; x++) {
            int own = er_ink_at(ink, x, span.y), right = er_ink_at(ink, x + 1, span.y),
                below = er_ink_at(ink, x, span.y + 1);
            if ((own > half) == (right > half) && (own > half) == (below > half))
                continue;
            if (own > half && inked++ % spacing == 0)
                add_probe(probes, x, span.y, &spacing);
            tally(histogram, ER_MAX(abs(right - own), abs(below - own)));
        }
    float pixels = histogram->total ? ink->depth / (quantile(histogram, 0.5) + 1) : 0;
    ink->softness = (int)ER_CLAMP(1 + 0.5f * pixels, 2, 16);
}

/* A drawing is shaded if many of its ink's edges have no bare paper beside them. In any other, uneven ink is only a
 * mottled stroke. */
static float darkest_shading(const ErInk *ink, const ErProbes *probes)
{
    int on_shading = 0, step = er_ink_step(ink);
    for (int i = 0; i < probes->count; i++) {
        int palest = INT16_MAX;
        for (int dy = -3 * step; dy <= 3 * step; dy += step)
            for (int dx = -3 * step; dx <= 3 * step; dx += step)
                palest = ER_MIN(palest, er_ink_at(ink, probes->items[i].x + dx, probes->items[i].y + dy));
        on_shading += (float)palest > ink->depth / 10;
    }
    return 8 * on_shading > probes->count ? ink->depth * (0.7f + (float)on_shading / (float)probes->count) : 0;
}

/* Smooths no more than it takes to sink the noise well below the strokes, since close strokes would melt. Both
 * arguments are in levels of 255. */
static float smoothing_for_noise(float noise, float contrast)
{
    float excess = 45 * noise / (contrast + 1), enough = ER_MAX((excess * excess - 1) / (4 * 3.1416f), 0.25f);
    return noise < 0.4f ? 0 : sqrtf(ER_MIN(ER_MIN(0.25f + noise / 9, enough), 3));
}

static ErStatus find_ink(Gathering *gathering, const ErOptions *options, ErJob *job, Histogram *histogram)
{
    ErInk *ink = gathering->ink;
    gathering->gaussian = er_gaussian(ink->smoothing);
    ErStatus status = er_parallel(job, 0.3, gathering->tiling.count, sizeof(ErSmoother), smooth_tile, gathering);
    if (status == ER_OK)
        status = er_subtract_paper(options->ink, job, 0.15, ink);
    if (status != ER_OK)
        return status;
    gathering->bias = (int16_t)measure_ink(ink, options->noise != ER_AUTOMATIC, histogram);
    if (gathering->bias)
        status = er_sweep(job, 0.05, &ink->grid, remove_bias, gathering);
    if (status == ER_OK)
        measure_edges(ink, histogram, &gathering->probes);
    return status;
}

ErStatus er_ink_gather(const ErPicture *picture, const ErOptions *options, ErJob *job, ErInk *ink)
{
    *ink = (ErInk){.grid = er_grid(picture->width, picture->height),
                   .ink = er_allocate((size_t)picture->width * picture->height, sizeof *ink->ink)};
    Histogram *histogram = ink->ink ? er_allocate(1, sizeof *histogram) : NULL;
    if (!histogram)
        return ER_NO_MEMORY;
    Gathering gathering = {*picture, er_tiling(picture->width, picture->height, TILE_WIDTH, TILE_HEIGHT), .ink = ink};
    gathering.picture.ground = ground_for(picture, &ink->grid, options->ink);
    ErNoise noise = er_estimate_noise(&gathering.picture);
    ink->noise = options->noise == ER_AUTOMATIC ? 255 * noise.in_quiet_luma : (float)options->noise;
    ink->smoothing = smoothing_for_noise(ink->noise, 255 * noise.range);

    ErStatus status = find_ink(&gathering, options, job, histogram);
    float smoothing = 0;
    if (status == ER_OK)
        status = er_smoothing_for_grain(&gathering.picture, ink, &gathering.probes, &smoothing);
    if (status == ER_OK && smoothing > ink->smoothing) {
        ink->smoothing = smoothing;
        status = find_ink(&gathering, options, job, histogram);
    }
    if (status == ER_OK)
        ink->shading = darkest_shading(ink, &gathering.probes);
    free(histogram);
    return status;
}

void er_ink_free(ErInk *ink)
{
    free(ink->ink);
    free(ink->paper);
}
