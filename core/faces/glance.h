/* Running a network over a grey picture at any place, size and slant. */
#ifndef ER_FACES_GLANCE_H
#define ER_FACES_GLANCE_H

#include "base/bytes.h"
#include "face.h"
#include "network/network.h"

/* The network's input is `width` by `height`, in whole blocks. Its corner and its step to the right are the frame.
 * That step should be under 1.5 of the plane's pixels. */
typedef struct {
    const ErWeights *weights;
    ErFrame frame;
    int width, height;
} ErGlance;

size_t er_glance_scratch(const ErGlance *glance);
/* The output lies in `scratch`, which is aligned. */
ErStatus er_glance(const ErBytes *plane, const ErGlance *glance, ErJob *job, uint8_t *scratch, ErTensor *output);
/* For a longer step. `half` gets the new levels, and may be the plane's own memory. */
ErStatus er_halve_plane(ErBytes *plane, uint8_t *half, ErJob *job);

#endif
