/* The detector's insides, for the result stage. */
#ifndef ER_DETECTOR_H
#define ER_DETECTOR_H

#include "method.h"

struct ErDetector {
    ErImage image;
    ErStage next; /* the first stage that has not run; edges can be read at ER_STAGE_RESULT */
    ErSettings settings;
    ErOptions options;
    const ErMethod *method;
    ErPicture picture;
    void *evidence, *edges;
    ErHistory history;
};

bool er_detector_ready(const ErDetector *detector);

#endif
