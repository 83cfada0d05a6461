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
    _Atomic(struct ErEnclosure *) *enclosures; /* the first few answers of er_add_enclosed_thing() on these patches */
    ErMask mask;
    bool chooses;    /* the mask is in force */
    bool encloses;   /* er_add_enclosed_thing() may be called */
    bool unfinished; /* the last update failed */
} ErChooser;

void er_chooser_clear(ErChooser *chooser);
/* Drops what depends on a set of hints that have changed. */
void er_chooser_forget(ErChooser *chooser, unsigned changed);

/* Makes what the settings and hints need, unless it is there. The mask holds the thing under the green paint; with red
 * alone, all but the thing under that; and with neither, the main subject. */
ErStatus er_chooser_update(ErChooser *chooser, const ErMethod *method, const ErStages *stages, ErJob *job);
/* Adds the thing at a pixel to a mask, if outlines all but enclose one. */
ErStatus er_add_enclosed_thing(const ErChooser *chooser, const ErPicture *picture, int x, int y, ErJob *job,
                               ErMask *mask);
uint64_t er_chooser_bytes(int width, int height, const ErMethod *method, const ErOptions *options);

#endif
