/* How noisy a picture is, from a sample of patches. */
#ifndef ER_NOISE_H
#define ER_NOISE_H

#include "picture.h"

/* Scale the colour differences to the range and, for independent primaries, the noise of luma. */
#define ER_BLUE_WEIGHT 0.564f
#define ER_RED_WEIGHT 0.713f

/* Levels run from 0 to 1. */
typedef struct {
    float in_any_channel; /* the standard deviation in the noisiest */
    float in_quiet_luma;  /* the same in the quieter patches, from pixel to pixel, to which lines add little */
    float range;          /* of the levels in a busy patch */
} ErNoise;

ErNoise er_estimate_noise(const ErPicture *picture);

#endif
