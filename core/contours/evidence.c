#include "evidence.h"

#include "arithmetic.h"
#include "context.h"

#include <math.h>
#include <stdlib.h>

static const float LEVEL = 1.0f / 255;

/* A photograph's boundaries are found at half the resolution of its finest detail, which is texture.
 * Artwork keeps every pixel until its edges are several wide. */
static int own_scale(const ErSurvey *survey)
{
    if (survey->photograph)
        return survey->enlargement < 1.5f ? 2 : (int)(2 * survey->enlargement + 0.5f);
    return ER_MAX((int)(survey->blur / 1.25f), 1);
}

static void weigh_noise(const ErSurvey *survey, const ErOptions *options, ErEvidence *evidence)
{
    /* Rounding to levels is noise too, and shows as bands in a gradient. */
    float rounding = 0.3f * ER_MAX(evidence->working.picture->quantum, LEVEL);
    float luma = ER_MAX(survey->noise[0], rounding);
    for (int c = 0; c < ER_COLOURS; c++)
        evidence->weights[c] = evidence->photograph ? 1 : ER_MAX(luma / ER_MAX(survey->noise[c], luma), 0.4f);
    evidence->noise = luma;
    if (options->noise != ER_AUTOMATIC)
        evidence->noise = ER_MAX((float)options->noise * LEVEL / (float)evidence->working.scale, rounding);
    evidence->contrast = ER_MAX(survey->contrast, LEVEL);
}

/* Returns the gain of white noise in a difference between neighbours. */
static float make_taps(ErEvidence *evidence)
{
    float sigma = evidence->smoothing, *taps = evidence->taps;
    evidence->radius = sigma < 0.36f ? 0 : sigma < 1 ? 2 : sigma < 1.9f ? 4 : ER_MOST_SMOOTHING_RADIUS;
    er_gaussian_taps(sigma, evidence->radius, taps);
    float along = 0, across = 0;
    for (int i = evidence->radius; i >= 0; i--) {
        float step = taps[i] - (i < evidence->radius ? taps[i + 1] : 0);
        along += (i ? 2.0f : 1.0f) * taps[i] * taps[i];
        across += 2 * step * step;
    }
    return sqrtf(along * across);
}

/* The contrast that must stand out of the noise. Faint edges may lie beside the strongest, or have escaped the
 * survey; but where strong ones abound, as in lettering, their fine detail matters more. */
static float contrast_to_keep(const ErSurvey *survey)
{
    float faint = ER_CLAMP(survey->contrast, 12 * LEVEL, 40 * LEVEL);
    return ER_MAX(faint, ER_MAX(0.6f * survey->contrast, 1.2f * survey->common_contrast));
}

static void choose_smoothing(const ErSurvey *survey, ErEvidence *evidence)
{
    float clumping = survey->clumping, share = evidence->noise / contrast_to_keep(survey);
    float for_noise = 3.7f * (1 - clumping) * share, for_clumps = 9 * clumping * share;
    float sigma = evidence->photograph ? ER_MAX(for_noise, 0.7f)
                                       : ER_MAX(0.25f + for_noise + for_clumps, 0.7f * (evidence->blur - 0.5f));
    evidence->smoothing = ER_MIN(sigma, 2.8f);
    float gain = make_taps(evidence);
    evidence->unit = evidence->photograph ? LEVEL : evidence->noise * gain;
}

ErStatus er_gather_evidence(const ErPicture *picture, const ErOptions *options, ErJob *job, ErEvidence *evidence)
{
    ErSurvey survey;
    *evidence = (ErEvidence){0};
    ErStatus status = er_working_open(picture, 1, job, 0, &evidence->working);
    if (status == ER_OK)
        status = er_survey(&evidence->working, job, &survey);
    if (status != ER_OK)
        return status;
    if (options->kind != ER_ANY_KIND)
        survey.photograph = options->kind == ER_PHOTOGRAPH;
    int scale = options->scale == ER_AUTOMATIC ? own_scale(&survey) : options->scale;
    evidence->photograph = survey.photograph;
    evidence->blur = ER_MAX(survey.blur / (float)scale, 0.5f);

    /* Noise and contrast are wanted as they are at that scale. */
    status = er_working_open(picture, scale, job, 0.25, &evidence->working);
    if (status == ER_OK && scale > 1)
        status = er_survey(&evidence->working, job, &survey);
    if (status != ER_OK)
        return status;
    weigh_noise(&survey, options, evidence);
    choose_smoothing(&survey, evidence);
    return evidence->photograph ? er_find_context(&evidence->working, job, 0.75, &evidence->context) : ER_OK;
}

void er_evidence_clear(ErEvidence *evidence)
{
    free(evidence->working.reduced.values);
    free(evidence->context.values);
    *evidence = (ErEvidence){0};
}
