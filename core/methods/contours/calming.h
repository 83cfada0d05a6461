/* Touches that make the network's evidence steadier to trace. */
#ifndef ER_CONTOURS_CALMING_H
#define ER_CONTOURS_CALMING_H

#include "cracks.h"

enum { ER_WIDEST_CALMED = 1408 };

/* Blurs the log-odds where they are low, as their ripples there are chance. Sure lines stay as sharp as they are. */
void er_smooth_doubt(const ErCracks *odds, ErRect tile);

/* The network is sure of print's own lines, so a doubtful one among them is likely a false link between two letters.
 * This lowers the odds where print is nearby. */
void er_doubt_near_print(const ErCracks *odds, const ErCracks *print_nearby, ErRect tile);

/* A line through the middle of its pixels would waver between the cracks on their two sides. Moving all evidence on by
 * an eighth of a pixel settles it on the side that shows in those pixels. */
void er_break_ties(const ErCracks *odds, ErRect tile);

#endif
