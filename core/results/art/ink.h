/* The lines of ink that a picture has already. Each is inked in, where the pen would draw both its sides. */
#ifndef ER_ART_INK_H
#define ER_ART_INK_H

#include "solids.h"

/* Adds them to the small marks that `solids` has so far. `print` is the odds that lettering or line art is near. */
ErStatus er_find_ink(const ErStudy *study, const struct ErCracks *print, ErJob *job, ErSolids *solids);

#endif
