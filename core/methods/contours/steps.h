/* The network places a line to within a pixel, and so may clip a corner. Where the pixels leave no doubt, as in
 * artwork without anti-aliasing, their word is added to its own. */
#ifndef ER_CONTOURS_STEPS_H
#define ER_CONTOURS_STEPS_H

#include "cracks.h"
#include "network/network.h"

typedef struct {
    /* Raises the cracks of a tile that are clean steps. With `sides`, those of thin stripes too. The tile begins at
     * `origin` in the colours. */
    void (*favour_steps)(const ErColours *colours, ErCorner origin, bool sides, ErRect tile, const ErCracks *odds);
} ErStepKernels;

ER_DECLARE_KERNELS(ErStepKernels, er_step_kernels);

#endif
