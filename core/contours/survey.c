#include "survey.h"

#include "arithmetic.h"
#include "context.h"

#include <math.h>
#include <stdlib.h>

enum { PATCH = 64, MOST_PATCHES = 144, SIZES = 5, QUANTILES = ER_SURVEY_CUES / SIZES };
enum { BINS = 128, BINS_PER_OCTAVE = 8, LOWEST_OCTAVE = -14 };

typedef struct {
    int32_t counts[BINS];
} Histogram;

typedef struct {
    Histogram gradients[SIZES];
    float noise[ER_COLOURS + 1]; /* and then luma's at the finest size */
    bool blank;
} Patch;

typedef struct {
    const ErWorking *working;
    int across, down;
    Patch *patches;
} Sampling;

typedef struct {
    float colours[ER_COLOURS][PATCH][PATCH];
    int width, height;
} Pixels;

static void count_row(Histogram *histogram, const float *values, int count)
{
    int bins[PATCH];
    for (int i = 0; i < count; i++)
        bins[i] = (int)((er_rough_log2(values[i]) - LOWEST_OCTAVE) * BINS_PER_OCTAVE);
    for (int i = 0; i < count; i++)
        histogram->counts[ER_CLAMP(bins[i], 0, BINS - 1)]++;
}

/* The inverse of er_rough_log2(). */
static float rough_exp2(float exponent)
{
    return ldexpf(1 + exponent - floorf(exponent), (int)floorf(exponent));
}

static float bin_value(float bin)
{
    return rough_exp2(bin / BINS_PER_OCTAVE + LOWEST_OCTAVE);
}

static int total(const Histogram *histogram)
{
    int sum = 0;
    for (int bin = 0; bin < BINS; bin++)
        sum += histogram->counts[bin];
    return sum;
}

static float quantile(const Histogram *histogram, float share)
{
    float wanted = share * (float)total(histogram);
    for (int bin = 0; bin < BINS; wanted -= (float)histogram->counts[bin++])
        if (wanted < (float)histogram->counts[bin])
            return bin_value((float)bin + wanted / (float)histogram->counts[bin]);
    return 0;
}

/* Edges spoil only the largest values, so this takes the mean of the lowest 40%: 0.256 sigma in Gaussian noise. */
static float deviation(const Histogram *histogram)
{
    int wanted = total(histogram) * 2 / 5, left = wanted - histogram->counts[0];
    float sum = 0;
    for (int bin = 1; bin < BINS && left > 0; left -= histogram->counts[bin++])
        sum += (float)ER_MIN(left, histogram->counts[bin]) * bin_value((float)bin + 0.5f);
    return sum / (float)ER_MAX(wanted, 1) / 0.256f;
}

static void count_gradients(const Pixels *pixels, Histogram *histogram)
{
    int count = pixels->width - 1;
    for (int y = 0; y + 1 < pixels->height; y++) {
        float lengths[PATCH] = {0};
        for (int c = 0; c < ER_COLOURS; c++) {
            const float *upper = pixels->colours[c][y], *lower = pixels->colours[c][y + 1];
            for (int x = 0; x < count; x++) {
                float falling = lower[x + 1] - upper[x], rising = lower[x] - upper[x + 1];
                lengths[x] += falling * falling + rising * rising;
            }
        }
        for (int i = 0; i < count; i++)
            lengths[i] = sqrtf(lengths[i] / 2);
        count_row(histogram, lengths, count);
    }
}

/* From the difference that neither shading nor an upright edge has. */
static float noise_of(const Pixels *pixels, int colour, int step)
{
    Histogram histogram = {{0}};
    int count = (pixels->width - 2 + step) / step;
    for (int y = 0; y + 1 < pixels->height; y += step) {
        const float *upper = pixels->colours[colour][y], *lower = pixels->colours[colour][y + 1];
        float twists[PATCH];
        for (int i = 0, x = 0; i < count; i++, x += step)
            twists[i] = fabsf((upper[x] + lower[x + 1]) - (upper[x + 1] + lower[x])) / 2;
        count_row(&histogram, twists, count);
    }
    return deviation(&histogram);
}

static void halve(ErCpu cpu, Pixels *pixels)
{
    pixels->width /= 2;
    pixels->height /= 2;
    for (int c = 0; c < ER_COLOURS; c++)
        for (int y = 0; y < pixels->height; y++) {
            float row[PATCH / 2];
            ER_PICK_KERNELS(cpu, er_context_kernels)
                ->halve(pixels->colours[c][2 * y], pixels->colours[c][2 * y + 1], pixels->width, row);
            memcpy(pixels->colours[c][y], row, pixels->width * sizeof *row);
        }
}

/* Patches spread evenly from one end to the other. */
static int patch_start(int index, int count, int side)
{
    return (int)((int64_t)ER_MAX(side - PATCH, 0) * index / ER_MAX(count - 1, 1));
}

static ErStatus sample_patch(void *data, int index, void *scratch)
{
    const Sampling *sampling = data;
    const ErWorking *working = sampling->working;
    Patch *patch = &sampling->patches[index];
    Pixels *pixels = scratch;
    ErRect area = {patch_start(index % sampling->across, sampling->across, working->width),
                   patch_start(index / sampling->across, sampling->down, working->height),
                   pixels->width = ER_MIN(PATCH, working->width), pixels->height = ER_MIN(PATCH, working->height)};
    er_working_read(working, area, pixels->colours[0][0], PATCH, PATCH * PATCH);
    for (int size = 0; size < SIZES; size++, halve(working->picture->cpu, pixels)) {
        count_gradients(pixels, &patch->gradients[size]);
        /* JPEG and demosaicing hide noise from the finest size. The cap keeps dense detail from counting as noise. */
        for (int c = 0; c < ER_COLOURS && size < 3 && pixels->width * pixels->height >= 100; c++) {
            float noise = noise_of(pixels, c, size == 0 ? 2 : 1) * (float)(1 << size), finer = patch->noise[c];
            /* A coarser size has fewer samples and more edges, so it counts only when it is clearly noisier. */
            patch->noise[c] =
                size == 0 ? noise : ER_CLAMP(0.8f * noise, finer, 1.15f * finer + (size == 1 ? 0.5f : 2.0f) / 255);
        }
        if (size == 0)
            patch->noise[ER_COLOURS] = patch->noise[0];
    }
    patch->blank = patch->gradients[1].counts[0] == total(&patch->gradients[1]);
    return ER_OK;
}

/* Blank patches are margins or transparency, and say nothing about the rest. */
static float median_noise(const Patch *patches, int count, int colour)
{
    float values[MOST_PATCHES] = {0};
    int used = 0;
    for (int i = 0; i < count; i++)
        if (!patches[i].blank)
            values[used++] = patches[i].noise[colour];
    qsort(values, used, sizeof *values, er_compare_floats);
    return values[used / 2];
}

static void summarise(const Patch *patches, int count, ErSurvey *survey)
{
    static const float shares[QUANTILES] = {0.25f, 0.55f, 0.85f, 0.97f, 0.997f};
    for (int size = 0; size < SIZES; size++) {
        Histogram all = {{0}};
        for (int i = 0; i < count; i++)
            for (int bin = 0; bin < BINS && !patches[i].blank; bin++)
                all.counts[bin] += patches[i].gradients[size].counts[bin];
        for (int k = 0; k < QUANTILES; k++)
            survey->cues[size * QUANTILES + k] = er_rough_log2(255 * quantile(&all, shares[k]) + 0.125f);
        if (size <= 2 && total(&all)) {
            survey->contrast = quantile(&all, shares[QUANTILES - 1]);
            survey->common_contrast = quantile(&all, shares[QUANTILES - 2]);
        }
    }
    for (int c = 0; c < ER_COLOURS; c++)
        survey->noise[c] = median_noise(patches, count, c);
    survey->clumping = (survey->noise[0] - median_noise(patches, count, ER_COLOURS)) / (survey->noise[0] + 0.5f / 255);
}

/* Exactly flat, in most places of the patches that are not blank. No photograph is, at size 1. */
static bool mostly_flat(const ErSurvey *survey, int size)
{
    return survey->cues[size * QUANTILES + 1] < -2.5f;
}

/* Flat areas with hard edges need no guessing, and their fine patterns would pass for noise or blur. */
static void recognise_crisp_artwork(ErSurvey *survey)
{
    const float *strongest = survey->cues + QUANTILES - 1;
    bool crisp = mostly_flat(survey, 0) && strongest[0] > 3;
    for (int size = 1; size < SIZES; size++)
        crisp &= strongest[0] > strongest[size * QUANTILES] - 0.25f;
    if (!crisp)
        return;
    survey->photograph = false;
    survey->blur = 0.5f;
    survey->contrast = rough_exp2(strongest[0]) / 255;
    survey->clumping = 0;
    memset(survey->noise, 0, sizeof survey->noise);
}

static void interpret(const ErWorking *working, ErSurvey *survey)
{
    float cues[ER_SURVEY_CUES][ER_LANES] = {{0}}, hidden[ER_SURVEY_HIDDEN][ER_LANES],
          answers[ER_SURVEY_ANSWERS][ER_LANES];
    for (int i = 0; i < ER_SURVEY_CUES; i++)
        cues[i][0] = survey->cues[i];
    ErSamples middle = {hidden[0], ER_SURVEY_HIDDEN, ER_LANES};
    er_layer_kernels_baseline.apply(er_survey_model.hidden, (ErSamples){cues[0], ER_SURVEY_CUES, ER_LANES}, middle,
                                    ER_LANES, true);
    er_layer_kernels_baseline.apply(er_survey_model.answers, middle,
                                    (ErSamples){answers[0], ER_SURVEY_ANSWERS, ER_LANES}, ER_LANES, false);
    /* An icon or a strip is too small to judge, and has no pixels to spare. */
    bool small = ER_MIN(working->width, working->height) < PATCH;
    survey->photograph = !small && !mostly_flat(survey, 1) && answers[0][0] > 0;
    survey->enlargement = rough_exp2(ER_CLAMP(answers[1][0], 0, 3));
    survey->blur = small ? 0.5f : rough_exp2(ER_CLAMP(answers[2][0], -1, 4));
}

ErStatus er_survey(const ErWorking *working, ErJob *job, ErSurvey *survey)
{
    /* Patches overlap where they can, so that no edge falls between two. */
    Sampling sampling = {working, working->width / (PATCH - 4) + 1, working->height / (PATCH - 4) + 1, NULL};
    while (sampling.across * sampling.down > MOST_PATCHES) {
        sampling.across -= sampling.across / 8;
        sampling.down -= sampling.down / 8;
    }
    int count = sampling.across * sampling.down;
    *survey = (ErSurvey){0};
    sampling.patches = er_allocate_zeroed(count, sizeof(Patch));
    ErStatus status =
        sampling.patches ? er_parallel(job, 0, count, sizeof(Pixels), sample_patch, &sampling) : ER_NO_MEMORY;
    if (status == ER_OK) {
        summarise(sampling.patches, count, survey);
        interpret(working, survey);
        recognise_crisp_artwork(survey);
    }
    free(sampling.patches);
    return status;
}
