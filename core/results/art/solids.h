/* Solid marks: what is so dark, and so small or so thin, that an illustrator would ink it in. */
#ifndef ER_ART_SOLIDS_H
#define ER_ART_SOLIDS_H

#include "results/pen.h"
#include "study.h"

typedef struct {
    /* The study's size. Above 128 inside a mark, and rising as evenly as the picture darkens; 0 far from any. */
    ErBytes depths;
    ErBytes ink; /* the same for the lines of ink among them */
    ErPoint zoom;
} ErSolids;

/* They are kept with the subject. Only a method with `line_odds` finds any. */
ErStatus er_solids_of(const ErDetector *detector, ErJob *job, double share, const ErSolids **solids);

/* Whether a point of the picture is on a mark in one of their planes, or at its rim. */
bool er_touches(const ErSolids *solids, const ErBytes *plane, ErPoint at);

/* Adds them to a cover, if they have levels. `drawn` says whether its rows are set, and so does the answer. */
bool er_draw_solids(const ErSolids *solids, bool drawn, ErCover *cover);

#endif
