/* Which arcs an illustrator would draw, with `declutter`. */
#ifndef ER_ART_CHOICE_H
#define ER_ART_CHOICE_H

#include "map/cut.h"
#include "traits.h"

/* 1 at the parameter's middle. */
static inline float er_declutter_of(const ErDetector *detector)
{
    return (float)detector->options.declutter / 50;
}

/* An arc's strength, raised or lowered by its traits. That of a line that the user drew is infinite. */
float er_merit(const ErArc *arc, const ErTraits *traits, float amount);

/* Hides the clutter in a cut, and shows faint outlines. */
ErStatus er_choose_arcs(const ErDetector *detector, const ErTraits *traits, ErJob *job, ErCut *cut);
/* Shows the cheapest way from each tip of an outline on to another line. */
ErStatus er_close_outlines(const ErDetector *detector, const ErTraits *traits, ErJob *job, ErCut *cut);
/* Joins each area that is too small for a crayon to a neighbour, and hides the background's scraps. */
ErStatus er_tidy_areas(const ErDetector *detector, const ErTraits *traits, const ErCurves *curves, ErJob *job,
                       ErCut *cut);
/* Hides a line that ends with this arc, if it lies in the background and is weak, or loose and short. */
void er_hide_scrap(const ErDetector *detector, const ErTraits *traits, const ErCurves *curves, uint32_t arc,
                   ErCut *cut);

#endif
