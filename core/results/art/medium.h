/* Whether a picture is a drawing or a photograph, and how sharp. */
#ifndef ER_ART_MEDIUM_H
#define ER_ART_MEDIUM_H

#include "study.h"

typedef struct {
    /* Above 0 for a drawing, such as a cartoon or a scan of one, whose lines are print and whose areas are flat. Most
     * photographs are under -2. */
    float odds_of_drawing;
    int sharp; /* the study's blur where the picture's lines are sharp */
} ErMedium;

/* It is all zeros unless the method has `line_odds`. */
ErMedium er_medium_of(const ErDetector *detector, const ErStudy *study);

static inline bool er_is_drawing(ErMedium medium)
{
    return medium.odds_of_drawing > 0;
}

#endif
