/* A small plane of bytes. */
#ifndef ER_BYTES_H
#define ER_BYTES_H

#include "job.h"
#include "point.h"

typedef struct {
    int width, height;
    uint8_t *levels;
} ErBytes;

/* Outside the plane, its border repeats. */
static inline int er_byte_at(const ErBytes *plane, int x, int y)
{
    return plane->levels[(size_t)ER_CLAMP(y, 0, plane->height - 1) * plane->width + ER_CLAMP(x, 0, plane->width - 1)];
}

/* Between the four nearest pixels, whose middles lie at halves. */
static inline float er_level_between(const ErBytes *plane, ErPoint at)
{
    float across = ER_CLAMP(at.x - 0.5f, 0, (float)(plane->width - 1));
    float down = ER_CLAMP(at.y - 0.5f, 0, (float)(plane->height - 1));
    int x = (int)across, y = (int)down, right = x + 1 < plane->width, below = y + 1 < plane->height ? plane->width : 0;
    const uint8_t *own = plane->levels + (size_t)y * plane->width + x;
    float upper = (float)own[0] + (across - (float)x) * (float)(own[right] - own[0]);
    float lower = (float)own[below] + (across - (float)x) * (float)(own[below + right] - own[below]);
    return upper + (down - (float)y) * (lower - upper);
}

#endif
