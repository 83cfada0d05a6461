/* A coarse histogram of the colours of each kind of pixel that may show a swatch. */
#ifndef ER_CENSUS_H
#define ER_CENSUS_H

#include "window.h"

typedef struct {
    ErTint mean;
    uint32_t count;
    ErPixelKind kind;
    float miss; /* free for the reader's use */
} ErTally;

typedef struct {
    ErTally *tallies; /* by kind, and then the most common first */
    int count;
    bool crisp; /* hardly any pixel is a blend */
} ErCensus;

/* Free the tallies even if this fails. */
ErStatus er_take_census(const ErPicture *picture, int grain, ErJob *job, double share, ErCensus *census);

#endif
