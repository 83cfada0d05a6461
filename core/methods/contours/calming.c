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

static void doubt_row(const uint8_t *restrict nearby, int count, uint8_t *restrict row)
{
    enum { LIKELY = 128, RAMP = 32, MOST = 20 };
    for (int x = 0; x < count; x++) {
        int16_t doubt = (int16_t)(SURE - row[x]), print = (int16_t)(nearby[x] - LIKELY);
        doubt = ER_CLAMP(doubt, 0, RAMP), print = ER_CLAMP(print, 0, RAMP);
        int16_t lowered = (int16_t)(row[x] - (uint16_t)(MOST * doubt * print) / (RAMP * RAMP));
        row[x] = (uint8_t)ER_MAX(lowered, 0);
    }
}

void er_doubt_near_print(const ErCracks *odds, const ErCracks *print_nearby, ErRect tile)
{
    for (int y = 2 * tile.y; y < 2 * (tile.y + tile.height); y++)
        doubt_row(er_crack_row(print_nearby, y / 2, false) + tile.x, tile.width,
                  er_crack_row(odds, y / 2, y % 2) + tile.x);
}

static void move_an_eighth(const uint8_t *restrict from, int count, uint8_t *restrict row)
{
    for (int x = 0; x < count; x++)
        row[x] = (uint8_t)((7 * row[x] + from[x] + 4) >> 3);
}

void er_break_ties(const ErCracks *odds, ErRect tile)
{
    for (int y = tile.y + tile.height - 1; y >= tile.y; y--) {
        uint8_t *right = er_crack_row(odds, y, false) + tile.x, *below = er_crack_row(odds, y, true) + tile.x;
        PaddedRow before;
        copy_row(right, tile.width, before);
        move_an_eighth(before, tile.width, right);
        if (y > tile.y)
            move_an_eighth(er_crack_row(odds, y - 1, true) + tile.x, tile.width, below);
    }
}
