/* Smooths the picture as much as its noise needs, and measures the paper's grain and the strokes' depth. */
#include "ink.h"

#include <stdlib.h>

enum { BINS = 1 << 15, ZERO_BIN = BINS / 2, SAMPLED_PLACES = 1 << 20, MOST_SMOOTHING_FOR_NOISE = 6 };

typedef struct {
    uint32_t counts[BINS];
    uint32_t total;
} Histogram;

typedef struct {
    const ErPicture *picture;
    const ErInkKernels *kernels;
    ErInk *ink;
    int16_t bias;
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

/* From the median of the diagonal detail, which level and upright lines do not add to. */
static float estimate_noise(const ErPicture *picture, const ErGrid *grid, Histogram *histogram)
{
    float upper[ER_READ_SPAN + 1], lower[ER_READ_SPAN + 1];
    for (ErSpan span = {0}; next_sample(grid, &span);) {
        er_picture_luma(picture, span.x, span.y, span.count + 1, upper);
        er_picture_luma(picture, span.x, span.y + 1, span.count + 1, lower);
        for (int i = 0; i < span.count; i += 2)
            tally(histogram, (int)(fabsf(upper[i] - upper[i + 1] - lower[i] + lower[i + 1]) * (255 * ER_LEVEL_OF_INK)));
    }
    return quantile(histogram, 0.5) / (2 * 0.6745f * ER_LEVEL_OF_INK);
}

static ErStatus smooth_rows(void *data, int first, int end)
{
    const Gathering *gathering = data;
    const ErInk *ink = gathering->ink;
    float luma[ER_READ_SPAN + 2 * ER_MOST_SMOOTHING];
    for (ErSpan span = {.place = first}; er_next_span(&ink->grid, end, &span);) {
        er_picture_luma(gathering->picture, span.x - ink->smoothing, span.y, span.count + 2 * ink->smoothing, luma);
        gathering->kernels->smooth_row(luma, span.count, ink->smoothing, ink->ink + er_ink_index(ink, span.x, span.y));
    }
    return ER_OK;
}

static ErStatus smooth_columns(void *data, int first, int end)
{
    const Gathering *gathering = data;
    const ErInk *ink = gathering->ink;
    for (ErSpan span = {.place = first}; er_next_span(&ink->grid, end, &span);) {
        const int16_t *rows[2 * ER_MOST_SMOOTHING + 1];
        for (int i = 0; i <= 2 * ink->smoothing; i++)
            rows[i] = ink->ink + er_ink_index(ink, span.x, span.y + i - ink->smoothing);
        gathering->kernels->smooth_column(rows, span.count, ink->smoothing,
                                          ink->tone + er_ink_index(ink, span.x, span.y));
    }
    return ER_OK;
}

/* Only the light tail of the ink is sure to be bare paper. Gives the ink that bare paper has on average. */
static float measure_ink(ErInk *ink, float noise, bool noise_is_given, Histogram *histogram)
{
    *histogram = (Histogram){0};
    for (ErSpan span = {0}; next_sample(&ink->grid, &span);)
        for (int i = 0; i < span.count; i++)
            tally(histogram, ink->ink[er_ink_index(ink, span.x + i, span.y)]);
    float expected = noise * ER_LEVEL_OF_INK / sqrtf(2 * 3.1416f * (float)ink->smoothing + 1);
    float quartile = quantile(histogram, 0.25), spread = (quartile - quantile(histogram, 0.05)) / 0.97f;
    spread = ER_CLAMP(spread, expected, 6 * expected + 3 * ER_LEVEL_OF_INK);
    /* A scan that burns the paper out to white leaves only the dark tail of its grain. */
    float dark_tail = quantile(histogram, 0.9);
    if (quantile(histogram, 0.4) < 0.5f * ER_LEVEL_OF_INK && dark_tail < 12 * ER_LEVEL_OF_INK)
        spread = ER_MAX(spread, ER_MIN(dark_tail, 6 * ER_LEVEL_OF_INK));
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

/* Pencil and chalk leave pits in a broad stroke. Gives the smoothing that suits its width, or 0 if it has few. */
static int smoothing_for_pits(const ErInk *ink)
{
    int inked = 0, borders = 1, pits = 0, level = (int)ER_MAX(0.3f * ink->depth, 3 * ink->grain);
    for (ErSpan span = {0}; next_sample(&ink->grid, &span);)
        for (int x = span.x; x < span.x + span.count; x++) {
            int own = ink->ink[er_ink_index(ink, x, span.y)], rim = INT16_MAX;
            if (own <= level)
                continue;
            for (int i = 0; i < ER_DIRECTIONS; i++) {
                int reach = i % 2 ? 1 : 2;
                rim = ER_MIN(rim, ink->ink[er_ink_index(ink, x + reach * er_step_x(i), span.y + reach * er_step_y(i))]);
                borders += i % 2 == 0 && ink->ink[er_ink_index(ink, x + er_step_x(i), span.y + er_step_y(i))] <= level;
            }
            inked++;
            pits += rim - own > level / 20;
        }
    float width = 2.5f * (float)inked / (float)borders;
    return pits > inked / 500 ? (int)ER_MIN(width * width / 7, ER_MOST_SMOOTHING) : 0;
}

static ErStatus find_ink(Gathering *gathering, const ErOptions *options, float noise, ErJob *job, Histogram *histogram)
{
    ErInk *ink = gathering->ink;
    ErStatus status = er_sweep(job, 0.2, &ink->grid, smooth_rows, gathering);
    if (status == ER_OK)
        status = er_sweep(job, 0.1, &ink->grid, smooth_columns, gathering);
    if (status == ER_OK)
        status = er_subtract_paper(options->ink, job, 0.15, ink);
    if (status != ER_OK)
        return status;
    gathering->bias = (int16_t)measure_ink(ink, noise, options->noise != ER_AUTOMATIC, histogram);
    return er_sweep(job, 0.05, &ink->grid, remove_bias, gathering);
}

ErStatus er_ink_gather(const ErPicture *picture, const ErOptions *options, ErJob *job, ErInk *ink)
{
    size_t pixels = (size_t)picture->width * picture->height;
    *ink = (ErInk){.grid = er_grid(picture->width, picture->height),
                   .tone = er_allocate(pixels, sizeof *ink->tone),
                   .ink = er_allocate(pixels, sizeof *ink->ink)};
    Histogram *histogram = ink->tone && ink->ink ? er_allocate_zeroed(1, sizeof *histogram) : NULL;
    if (!histogram)
        return ER_NO_MEMORY;
    float noise =
        options->noise == ER_AUTOMATIC ? estimate_noise(picture, &ink->grid, histogram) : (float)options->noise;
    ink->noise = noise;
    ink->smoothing = ER_MIN((int)((noise + 2.5f) / 4.5f), MOST_SMOOTHING_FOR_NOISE);

    Gathering gathering = {picture, ER_PICK_KERNELS(job->cpu, er_ink_kernels), ink, 0};
    ErStatus status = find_ink(&gathering, options, noise, job, histogram);
    int smoothing = status == ER_OK ? smoothing_for_pits(ink) : 0;
    ink->pitted = smoothing > 1;
    if (ink->pitted && smoothing > ink->smoothing) {
        ink->smoothing = smoothing;
        status = find_ink(&gathering, options, noise, job, histogram);
    }
    free(histogram);
    return status;
}

void er_ink_free(ErInk *ink)
{
    free(ink->tone);
    free(ink->ink);
}
