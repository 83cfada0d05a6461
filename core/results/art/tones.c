#include "tones.h"

#include <string.h>

static void keep_higher(const uint8_t *restrict a, const uint8_t *restrict b, size_t count, uint8_t *restrict out)
{
    for (size_t i = 0; i < count; i++)
        out[i] = ER_MAX(a[i], b[i]);
}

/* Each level becomes the higher of itself and the one at an offset. */
static void pull(const ErBytes *from, int right, int down, uint8_t *to)
{
    int width = from->width, first = ER_CLAMP(-right, 0, width), end = ER_CLAMP(width - right, 0, width);
    for (int y = 0; y < from->height; y++, to += width) {
        const uint8_t *row = from->levels + (size_t)y * width;
        if (y + down < 0 || y + down >= from->height || first >= end) {
            memcpy(to, row, width);
            continue;
        }
        memcpy(to, row, first);
        keep_higher(row + first, row + ((ptrdiff_t)down * width + first + right), end - first, to + first);
        memcpy(to + end, row + end, width - end);
    }
}

/* The reach doubles with each pass. */
static void dilate_along(const ErBytes *plane, int right, int down, int radius, uint8_t *spare)
{
    for (int reached = 0, step; reached < radius; reached += step) {
        step = ER_MIN(reached + 1, radius - reached);
        pull(plane, step * right, step * down, spare);
        pull(&(ErBytes){plane->width, plane->height, spare}, -step * right, -step * down, plane->levels);
    }
}

void er_dilate(const ErBytes *plane, int radius, uint8_t *spare)
{
    dilate_along(plane, 1, 0, radius, spare);
    dilate_along(plane, 0, 1, radius, spare);
}

void er_dilate_round(const ErBytes *plane, int radius, uint8_t *spare)
{
    int slant = (3 * radius + 2) / 10;
    er_dilate(plane, radius - 2 * slant, spare);
    dilate_along(plane, 1, 1, slant, spare);
    dilate_along(plane, 1, -1, slant, spare);
}

void er_invert(const ErBytes *plane)
{
    uint8_t *levels = plane->levels;
    for (size_t i = 0, pixels = (size_t)plane->width * plane->height; i < pixels; i++)
        levels[i] = (uint8_t)~levels[i];
}

void er_close(const ErBytes *plane, int radius, uint8_t *spare)
{
    for (int pass = 0; pass < 2; pass++) {
        er_dilate(plane, radius, spare);
        er_invert(plane);
    }
}

void er_soften(const ErBytes *plane, uint8_t *spare, uint8_t *to)
{
    int width = plane->width;
    for (int y = 0; y < plane->height; y++) {
        const uint8_t *row = plane->levels + (size_t)y * width, *upper = y ? row - width : row;
        const uint8_t *lower = y + 1 < plane->height ? row + width : row;
        uint8_t *restrict column = spare, *restrict out = to + (size_t)y * width;
        for (int x = 0; x < width; x++)
            column[x] = (uint8_t)((upper[x] + 2 * row[x] + lower[x] + 2) / 4);
        for (int x = 1; x < width - 1; x++)
            out[x] = (uint8_t)((column[x - 1] + 2 * column[x] + column[x + 1] + 2) / 4);
        out[0] = column[0];
        out[width - 1] = column[width - 1];
    }
}

void er_find_valleys(const ErBytes *tone, int radius, int veil, uint8_t *spare, const ErBytes *shares)
{
    size_t pixels = (size_t)tone->width * tone->height;
    const uint8_t *own = tone->levels;
    uint8_t *levels = memcpy(shares->levels, own, pixels);
    er_close(shares, radius, spare);
    for (size_t i = 0; i < pixels; i++)
        levels[i] = (uint8_t)(255.0f * (float)(own[i] + veil) / (float)(levels[i] + veil));
}
