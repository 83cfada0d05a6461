/* A method's stages, run one at a time, so that a test can read or set the probabilities between them. */
#ifndef TRIAL_H
#define TRIAL_H

#include "canvas.h"
#include "check.h"
#include "methods/papers/base/field.h"

typedef struct {
    ErSettings settings;
    ErControl control;
    ErPicture picture;
    ErContrasts *evidence;
    ErMeasures measures[201];
    int measure_count;
} Trial;

/* With the method's own evidence. The canvas must outlive the trial. */
Trial trial_of_canvas(const Canvas *canvas, ErSettings settings);
/* With evidence of zero, for trial_set(). */
Trial trial_of_size(int width, int height, ErSettings settings);
/* The sign of the probability is that of the contrast. */
void trial_set(Trial *trial, int side, int x, int y, double signed_probability);
ErField *trial_relax(Trial *trial, int iterations);
void trial_free(Trial *trial);

/* Beyond the border these two follow the rule that the picture repeats. */
double probability_at(const Trial *trial, const ErField *field, int side, int x, int y);
int sign_at(const Trial *trial, int side, int x, int y);

/* One iteration's result at one place. */
double relax_once(Trial *trial, int side, int x, int y);

void set(ErSettings *settings, const char *name, double value);
void choose(ErSettings *settings, const char *name, const char *choice);
/* Overlapping discs, in noise. */
Canvas noisy_discs(int width, int height, double noise, uint64_t seed);
/* A grey canvas's level from 0 to 1, where its border repeats. */
double grey_at(const Canvas *canvas, int x, int y);

#endif
