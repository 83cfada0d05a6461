/* From green and red paint to the mask of a whole thing. What does not depend on that paint is kept between strokes. */
#ifndef ER_CHOOSER_H
#define ER_CHOOSER_H

#include "mask.h"
#include "methods/method.h"
#include "patches.h"

/* Zeros are a chooser that has made nothing yet. */
typedef struct {
    ErCracks outlines; /* the network's, on the overview */
    ErColours colours; /* likewise */
    ErPatches patches;
    ErMask mask;
} ErChooser;

void er_chooser_clear(ErChooser *chooser);
/* Drops what depends on a set of hints that have changed. */
void er_chooser_forget(ErChooser *chooser, unsigned changed);

/* Makes the mask, unless it is there. It holds the thing under the green paint; with red alone, all but the thing
 * under that; and with neither, the main subject. */
ErStatus er_chooser_choose(ErChooser *chooser, const ErMethod *method, const ErStages *stages, ErJob *job);
uint64_t er_chooser_bytes(int width, int height, const ErMethod *method, const ErOptions *options);

#endif
