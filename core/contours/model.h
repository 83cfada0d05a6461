/* The fitted constants of `contours`: small layered functions, fitted by bench/fit. */
#ifndef ER_CONTOURS_MODEL_H
#define ER_CONTOURS_MODEL_H

#include "job.h"
#include "kernels.h"

#include <string.h>

enum {
    ER_SURVEY_CUES = 25,
    ER_SURVEY_HIDDEN = 16,
    ER_SURVEY_ANSWERS = 3,

    ER_CONTEXT_LEVELS = 4,
    ER_CONTEXT_CUES = 10,
    ER_CONTEXT_HIDDEN = 8,
    ER_CONTEXT_PLANES = 4,

    ER_ARC_CUES = 32,
    ER_ARC_HIDDEN = 20,
    ER_ARC_DEEPER = 8,
};

/* A layer holds a row of weights for each input, and then a row of biases. */
#define ER_LAYER_SIZE(inputs, outputs) (((inputs) + 1) * (outputs))

typedef struct {
    float hidden[ER_LAYER_SIZE(ER_SURVEY_CUES, ER_SURVEY_HIDDEN)];
    float answers[ER_LAYER_SIZE(ER_SURVEY_HIDDEN, ER_SURVEY_ANSWERS)];
} ErSurveyModel;

typedef struct {
    float mix[ER_LAYER_SIZE(ER_CONTEXT_CUES + ER_CONTEXT_HIDDEN, ER_CONTEXT_HIDDEN)];
    float spread[2][ER_LAYER_SIZE(3 * ER_CONTEXT_HIDDEN, ER_CONTEXT_HIDDEN)];
} ErLevelModel;

typedef struct {
    ErLevelModel levels[ER_CONTEXT_LEVELS]; /* from fine to coarse */
    float planes[ER_LAYER_SIZE(ER_CONTEXT_HIDDEN, ER_CONTEXT_PLANES)];
} ErContextModel;

typedef struct {
    float hidden[ER_LAYER_SIZE(ER_ARC_CUES, ER_ARC_HIDDEN)];
    float deeper[ER_LAYER_SIZE(ER_ARC_HIDDEN, ER_ARC_DEEPER)];
    float odds[ER_LAYER_SIZE(ER_ARC_DEEPER, 1)];
} ErArcModel;

extern const ErSurveyModel er_survey_model;
extern const ErContextModel er_context_model;
extern const ErArcModel er_photograph_model, er_artwork_model;

/* Exact at powers of two and straight between them: cheap, and the same on every machine. */
ER_INLINE float er_rough_log2(float value)
{
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (float)(bits - (127 << 23)) * (1.0f / (1 << 23));
}

/* Layers work on a multiple of this many samples. */
enum { ER_LANES = 16 };

static inline int er_whole_lanes(int count)
{
    return er_round_up(count, ER_LANES);
}

/* `depth` planes, `stride` floats apart. */
typedef struct {
    float *planes;
    int depth, stride;
} ErSamples;

typedef struct {
    void (*apply)(const float *weights, ErSamples in, ErSamples out, int count, bool rectify);
} ErLayerKernels;

ER_DECLARE_KERNELS(ErLayerKernels, er_layer_kernels);

#endif
