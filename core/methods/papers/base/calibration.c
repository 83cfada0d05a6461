#include "calibration.h"
#include "base/arithmetic.h"
#include "base/noise.h"

#include <math.h>

ErCalibration er_calibrate(const ErPicture *picture, const ErOptions *options)
{
    ErNoise estimate = er_estimate_noise(picture);
    float noise = estimate.in_any_channel;
    if (options->noise != ER_AUTOMATIC)
        noise = (float)options->noise / 255 * picture->gain;
    float smoothing = ER_MIN(0.6f + 0.4f * sqrtf(noise * 255), 3);
    float faintest = ER_CLAMP(0.2f * (estimate.range - 6 * noise), 4.0f / 255, 24.0f / 255);
    return (ErCalibration){noise, options->smoothing == ER_AUTOMATIC ? smoothing : (float)options->smoothing, faintest};
}

void er_note_calibration(const ErStages *stages, const ErCalibration *calibration)
{
    er_note_chosen(stages, "noise", calibration->noise * 255 / stages->picture->gain);
    er_note_chosen(stages, "smoothing", calibration->smoothing);
}

float er_strictness(const ErOptions *options)
{
    return 4 * er_decay((float)options->sensitivity * ER_LN_2 / 25);
}

float er_threshold(const ErStages *stages, float usual)
{
    const ErOptions *options = stages->options;
    if (options->threshold != ER_AUTOMATIC)
        return (float)options->threshold / 255 * stages->picture->gain;
    float threshold = usual * er_strictness(options);
    er_note_chosen(stages, "threshold", threshold * 255 / stages->picture->gain);
    return threshold;
}
