#include "tones.h"

#include <string.h>

static void keep_higher(const uint8_t *restrict a, const uint8_t *restrict b, size_t count, uint8_t *restrict out)
{
    for (size_t i = 0; i < count; i++)
        out[i] = ER_MAX(a[i], b[i]);
}

/* The reach doubles with each pass. */
void er_dilate(const ErBytes *bytes, int radius, uint8_t *spare)
{
    size_t width = bytes->width, pixels = width * bytes->height;
    uint8_t *plane = bytes->levels;
    for (int reached = 0; reached < radius; reached += ER_MIN(reached + 1, radius - reached)) {
        size_t step = ER_MIN(reached + 1, radius - reached), shift = ER_MIN(step, width),
               rows = ER_MIN(step * width, pixels);
        for (size_t row = 0; row < pixels; row += width) {
            memcpy(spare + row + width - shift, plane + row + width - shift, shift);
            keep_higher(plane + row, plane + row + shift, width - shift, spare + row);
            memcpy(plane + row, spare + row, shift);
            keep_higher(spare + row, spare + row + shift, width - shift, plane + row + shift);
        }
        memcpy(spare + pixels - rows, plane + pixels - rows, rows);
        keep_higher(plane, plane + rows, pixels - rows, spare);
        memcpy(plane, spare, rows);
        keep_higher(spare, spare + rows, pixels - rows, plane + rows);
    }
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
