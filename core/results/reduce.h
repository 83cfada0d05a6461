/* The probabilities, reduced. Each pixel is the mean of the light that it stands for, as on GIMP's canvas. */
#ifndef ER_REDUCE_H
#define ER_REDUCE_H

#include "base/kernels.h"
#include "detector.h"

#include <math.h>

static inline bool er_lies_in_view(ErRect area, double zoom, int width, int height)
{
    return zoom > 0 && zoom <= 1 && er_lies_within(area, (int)ceil(width * zoom), (int)ceil(height * zoom));
}

/* Light is taken as the square of a level, which is close to sRGB's curve. */
static inline uint16_t er_weighted_light(uint16_t level, uint16_t weight_of_65536)
{
    uint16_t light = (uint16_t)((uint32_t)level * level >> 16);
    return (uint16_t)((uint32_t)light * weight_of_65536 >> 16);
}

typedef struct {
    void (*add_light)(const uint16_t *levels, uint16_t weight, int count, uint16_t *sums);
    /* Levels of 255 from the light between each two of `count` + 1 columns, in 256ths of a pixel. */
    void (*mean_levels)(const uint16_t *light, const int *columns, int count, uint8_t *out);
} ErReduceKernels;

ER_DECLARE_KERNELS(ErReduceKernels, er_reduce_kernels);

#endif
