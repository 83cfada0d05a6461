/* The initial probabilities of the five labels, and their reading. */
#include "arrows.h"

#include <math.h>

ErStatus er_gather_arrows(const ErStages *stages, const ErArrowNeeds *needs, ErJob *job, void **evidence)
{
    ErStatus status = er_contrasts_new(stages->picture, false, evidence);
    if (status != ER_OK)
        return status;
    ErCalibration calibration = er_calibrate(stages->picture, stages->options);
    /* With less, the two sides of a hairline would share a window, which the dictionary forbids. */
    if (stages->options->smoothing == ER_AUTOMATIC)
        calibration.smoothing = ER_MAX(calibration.smoothing, 1.1f);
    er_note_calibration(stages, &calibration);
    ErGradientFilter filter =
        er_gradient_filter(er_chosen_stencil(stages, ER_FIRST_DIFFERENCES), calibration.smoothing);

    float unshared = 1 - filter.correlation * filter.correlation;
    float median = calibration.noise * filter.deviation * sqrtf(2 * ER_LN_2 * unshared);
    float margin = needs->margin + needs->streaks * ER_MIN(filter.spread, needs->widest);
    float threshold = ER_MAX(er_threshold(stages, ER_MAX(median * margin, calibration.faintest / 2)), 1e-4f);
    float deviation = threshold / sqrtf(2 * needs->balance * unshared);
    ErNoiseModel model = {.evidence = *evidence,
                          .variance = deviation * deviation,
                          .correlation = filter.correlation,
                          .largest = needs->largest,
                          .sharpening = er_sharpening(filter.spread) * needs->sharpening,
                          .diagonal = needs->diagonal,
                          .weak_flanks = needs->weak_flanks};
    return er_scan_gradient(stages->picture, &filter, job, ER_PICK_KERNELS(job->cpu, er_arrow_kernels)->label, &model);
}

void er_read_arrows(const ErStages *stages, int x, int y, int count, uint16_t *restrict out)
{
    const ErLevel *upright = er_levels_at(stages, ER_RIGHT, x, y), *level = er_levels_at(stages, ER_BELOW, x, y);
    for (int i = 0; i < count; i++)
        out[i] = er_widen((ErLevel)ER_MAX(upright[i] + level[i], ER_CERTAIN));
}
