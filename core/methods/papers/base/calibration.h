/* What the automatic settings need to know of a picture. */
#ifndef ER_CALIBRATION_H
#define ER_CALIBRATION_H

#include "methods/method.h"

/* Levels run from 0 to 1. */
typedef struct {
    float noise;     /* the options' own, or else estimated */
    float smoothing; /* likewise */
    float faintest;  /* the least contrast worth a line, were there no noise */
} ErCalibration;

ErCalibration er_calibrate(const ErPicture *picture, const ErOptions *options);
/* Tells er_chosen() of its noise and smoothing. */
void er_note_calibration(const ErStages *stages, const ErCalibration *calibration);

#define ER_LN_2 0.69314718f

/* A threshold's factor: 4 at a sensitivity of 0, 1 at 50, and a quarter at 100. */
float er_strictness(const ErOptions *options);

/* The contrast that a method takes for an edge: the options' own, or else `usual` moved by the sensitivity. */
float er_threshold(const ErStages *stages, float usual);

#endif
