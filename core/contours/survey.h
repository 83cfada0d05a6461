/* What a sample of the picture says about the whole: its noise, its softness, and what kind of picture it is. */
#ifndef ER_CONTOURS_SURVEY_H
#define ER_CONTOURS_SURVEY_H

#include "model.h"
#include "planes.h"

typedef struct {
    float cues[ER_SURVEY_CUES]; /* logarithms of five quantiles of the gradient, at five sizes */
    float noise[ER_COLOURS];    /* standard deviations */
    float clumping;             /* the share of the luma noise that the finest size does not show */
    float contrast;             /* of the strongest edges */
    float common_contrast;      /* of the strongest 3% of places */
    bool photograph;            /* rather than artwork: flat or shaded areas, perhaps under noise */
    float enlargement;          /* of a photograph, over one that is sharp at each pixel */
    float blur;                 /* of artwork's edges, as a Gaussian's sigma in pixels */
} ErSurvey;

ErStatus er_survey(const ErWorking *working, ErJob *job, ErSurvey *survey);

#endif
