/* The initial probabilities of the five labels, and their reading. */
#include "arrows.h"

#include <math.h>

ErStatus er_gather_arrows(const ErStages *stages, bool thin, ErJob *job, void **evidence)
{
    ErStatus status = er_contrasts_new(stages->picture, false, evidence);
    if (status != ER_OK)
        return status;
    ErCalibration calibration = er_calibrate(stages->picture, stages->options);
    /* With less, the two sides of a hairline would share a window, which the dictionary forbids. */
    if (stages->options->smoothing == ER_AUTOMATIC)
        calibration.smoothing = ER_MAX(calibration.smoothing, 1.1f);
    ErGradientFilter filter =
        er_gradient_filter(er_chosen_stencil(stages->options, ER_FIRST_DIFFERENCES), calibration.smoothing);

    /* The threshold is the contrast of an upright step that is as likely an edge as not. */
    float deviations = sqrtf(2 * 0.69314718f * (1 - filter.correlation * filter.correlation));
    /* Smoothed noise runs in streaks that the dictionary takes for chains, so it must count for more. */
    float streaks = 1 + 1.5f * ER_MIN(filter.spread, 1);
    float usual = ER_MAX(calibration.noise * filter.deviation * deviations * streaks, calibration.faintest / 2);
    float deviation = ER_MAX(er_threshold(stages, usual), 1e-4f) / deviations;
    ErNoiseModel model = {.evidence = *evidence,
                          .variance = deviation * deviation,
                          .correlation = filter.correlation,
                          .sharpening = er_sharpening(filter.spread) * (thin ? 10.0f : 1.0f),
                          .diagonal = thin ? 0.7f : 1};
    return er_scan_gradient(stages->picture, &filter, job, ER_PICK_KERNELS(job->cpu, er_arrow_kernels)->label, &model);
}

void er_read_arrows(const ErStages *stages, int x, int y, int count, uint16_t *restrict out)
{
    const ErLevel *upright = er_levels_at(stages, ER_RIGHT, x, y), *level = er_levels_at(stages, ER_BELOW, x, y);
    for (int i = 0; i < count; i++)
        out[i] = er_widen((ErLevel)ER_MAX(upright[i] + level[i], ER_CERTAIN));
}
