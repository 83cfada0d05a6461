/* A small plane of bytes. */
#ifndef ER_BYTES_H
#define ER_BYTES_H

#include "job.h"

typedef struct {
    int width, height;
    uint8_t *levels;
} ErBytes;

/* Outside the plane, its border repeats. */
static inline int er_byte_at(const ErBytes *plane, int x, int y)
{
    return plane->levels[(size_t)ER_CLAMP(y, 0, plane->height - 1) * plane->width + ER_CLAMP(x, 0, plane->width - 1)];
}

#endif
