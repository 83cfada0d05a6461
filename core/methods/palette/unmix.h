/* A pixel that is not plainly one swatch is a mix of those around it, and perhaps of one more, a thin stroke's. */
#ifndef ER_UNMIX_H
#define ER_UNMIX_H

#include "window.h"

typedef struct {
    ErWindow window;
    uint8_t sure[ER_WINDOW_PLANE]; /* each pixel's swatch, if that is plain */
} ErUnmixScratch;

typedef struct {
    /* Labels a tile, whose window has been read. */
    void (*unmix)(const ErLabelling *labelling, ErRect tile, ErUnmixScratch *scratch);
} ErUnmixKernels;

ER_DECLARE_KERNELS(ErUnmixKernels, er_unmix_kernels);

#endif
