/* The lines of ink that a drawing has already. Each is inked in, where the pen would draw both its sides. */
#ifndef ER_ART_INK_H
#define ER_ART_INK_H

#include "medium.h"
#include "solids.h"

/* Adds them to the small marks that `solids` has so far. */
ErStatus er_find_ink(const ErStudy *study, ErMedium medium, ErJob *job, ErSolids *solids);

#endif
