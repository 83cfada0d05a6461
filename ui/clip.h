/* Cuts paths at the border of the selection. */
#ifndef UI_CLIP_H
#define UI_CLIP_H

#include "subject.h"

/* Fills two empty arrays, of ErStroke and ErAnchor, with the selected parts of the paths. */
void clip_paths(const ErPaths *paths, const Subject *subject, GArray *strokes, GArray *anchors);

#endif
