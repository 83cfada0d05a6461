/* Whether a picture is a drawing or a photograph, and how sharp. */
#ifndef ER_ART_MEDIUM_H
#define ER_ART_MEDIUM_H

#include "study.h"

/* Above 0 for a drawing, such as a cartoon or a scan of one, whose lines are print and whose areas are flat. Most
 * photographs are under -2. It takes the network's odds of any line, and that lettering or line art is near. */
float er_odds_of_drawing(const ErStudy *study, const struct ErCracks *lines, const struct ErCracks *print);

/* The study's blur where the picture's lines are sharp. */
int er_sharp_blur(const ErStudy *study, const struct ErCracks *lines);

#endif
