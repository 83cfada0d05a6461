/* Line art: the lines of a cut, drawn as an illustrator would. docs/results.md describes each parameter. */
#ifndef ER_ART_H
#define ER_ART_H

#include "solids.h"

/* Whether the settings ask for more than the paths in an even pen. */
bool er_wants_art(const ErOptions *options);
/* White paint and dropped things take their ink with them. */
bool er_hints_allow_ink(const ErDetector *detector, ErPoint at);
/* Fills and files a track. Free the solids' levels even if this fails. */
ErStatus er_draw_art(const ErDetector *detector, ErJob *job, ErTrack *track, ErSolids *solids);

#endif
