/* The network places a line to within a pixel, and so may clip a corner. Where the pixels leave no doubt, as in
 * artwork without anti-aliasing, their word is added to its own. */
#ifndef ER_CONTOURS_STEPS_H
#define ER_CONTOURS_STEPS_H

#include "base/kernels.h"
#include "network/network.h"

typedef struct {
    /* Raises the cracks that are clean steps, in a row of pixels from (x, y). With `sides`, those of thin stripes too.
     */
    void (*favour_steps)(const ErColours *colours, int x, int y, int count, bool sides, uint8_t *right, uint8_t *below);
} ErStepKernels;

ER_DECLARE_KERNELS(ErStepKernels, er_step_kernels);

#endif
