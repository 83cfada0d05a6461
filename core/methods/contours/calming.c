#include "calming.h"

#include <string.h>

/* Blurring lowers a crest by about CREST_LOSS. */
enum { DOUBTFUL = 116, SURE = 132, CREST_LOSS = 2 };

/* A row with its ends repeated. */
typedef uint8_t PaddedRow[ER_WIDEST_CALMED + 2];

static void copy_row(const uint8_t *row, int count, PaddedRow copy)
{
    memcpy(copy + 1, row, count);
    copy[0] = row[0];
    copy[count + 1] = row[count - 1];
}

static void smooth_row(const uint8_t *restrict above, const uint8_t *restrict own, const uint8_t *restrict below,
                       int count, uint8_t *restrict out)
{
    for (int x = 0; x < count; x++) {
        int16_t sum = 8 + 16 * CREST_LOSS, highest = 0;
        for (int i = x; i < x + 3; i++) {
            sum = (int16_t)(sum + (above[i] + 2 * own[i] + below[i]) * (i == x + 1 ? 2 : 1));
            uint8_t high = ER_MAX(above[i], below[i]);
            high = ER_MAX(high, own[i]);
            highest = ER_MAX(highest, high);
        }
        int16_t doubt = (int16_t)ER_CLAMP(SURE - highest, 0, SURE - DOUBTFUL);
        out[x] = (uint8_t)((sum / 16 * doubt + own[x + 1] * (SURE - DOUBTFUL - doubt)) / (SURE - DOUBTFUL));
    }
}

void er_smooth_doubt(const ErCracks *odds, ErRect tile)
{
    for (int below = 0; below < 2; below++) {
        PaddedRow rows[3];
        for (int y = -1; y <= tile.height; y++) {
            const uint8_t *next = er_crack_row(odds, tile.y + ER_CLAMP(y, 0, tile.height - 1), below) + tile.x;
            copy_row(next, tile.width, rows[(y + 1) % 3]);
            if (y > 0)
                smooth_row(rows[(y + 2) % 3], rows[y % 3], rows[(y + 1) % 3], tile.width,
                           er_crack_row(odds, tile.y + y - 1, below) + tile.x);
        }
    }
}

void er_break_ties(const ErCracks *odds, ErRect tile)
{
    for (int y = tile.y + tile.height - 1; y >= tile.y; y--) {
        uint8_t *right = er_crack_row(odds, y, false) + tile.x, *below = er_crack_row(odds, y, true) + tile.x;
        const uint8_t *above = er_crack_row(odds, ER_MAX(y - 1, tile.y), true) + tile.x;
        for (int x = tile.width - 1; x > 0; x--)
            right[x] = (uint8_t)((7 * right[x] + right[x - 1] + 4) >> 3);
        for (int x = 0; x < tile.width; x++)
            below[x] = (uint8_t)((7 * below[x] + above[x] + 4) >> 3);
    }
}
