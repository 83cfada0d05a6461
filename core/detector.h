/* The detector's insides, for the result stage. */
#ifndef ER_DETECTOR_H
#define ER_DETECTOR_H

#include "map/map.h"
#include "methods/choosing/chooser.h"
#include "methods/method.h"

struct ErDetector {
    ErImage image;
    ErStage next; /* the first stage that has not run; edges can be read at ER_STAGE_RESULT */
    ErSettings settings;
    ErSettings chosen; /* what the stages took for automatic values; NaN for the others */
    ErOptions options;
    const ErMethod *method;
    ErPicture picture;
    void *evidence, *edges;
    ErRect changed; /* the pixels, since the evidence was gathered */
    ErHistory history;
    ErMap *map;
    ErHints hints; /* without tiles until some are set */
    void *undo;    /* the corrector's */
    bool half_corrected;
    ErChooser chooser;
};

/* What green and red paint choose, or a cut-out's own subject. NULL if there is neither, and so nothing is dropped. */
static inline const ErMask *er_chosen_mask(const ErDetector *detector)
{
    return detector->chooser.chooses ? &detector->chooser.mask : NULL;
}

/* The same for probabilities, which beside a selection or a cut-out show what else there is to pick. */
static inline const ErMask *er_kept_mask(const ErDetector *detector)
{
    return detector->options.result < ER_SELECTION ? er_chosen_mask(detector) : NULL;
}

/* NULL if none is painted. */
static inline const ErHints *er_hints_of(const ErDetector *detector)
{
    return detector->hints.present ? &detector->hints : NULL;
}

static inline ErStages er_stages_of(const ErDetector *detector)
{
    return (ErStages){.picture = &detector->picture,
                      .options = &detector->options,
                      .evidence = detector->evidence,
                      .edges = detector->edges,
                      .hints = er_hints_of(detector)};
}

bool er_detector_ready(const ErDetector *detector);
/* Tells the map where the edges are, and what the settings ask of it. */
void er_prepare_map(const ErDetector *detector);

static inline bool er_is_depth(ErDepth depth)
{
    return depth == ER_U8 || depth == ER_U16 || depth == ER_FLOAT;
}

static inline bool er_lies_within(ErRect area, int width, int height)
{
    return area.x >= 0 && area.y >= 0 && area.width >= 0 && area.height >= 0 && area.width <= width - area.x &&
           area.height <= height - area.y;
}

#endif
