/* Draws solid marks at any zoom. */
#include "solids.h"

#include "islands.h"

#include <string.h>

/* The plane is blended with a quadratic spline, whose rims stay round when it is enlarged. */
typedef struct {
    int middle;
    float weights[3], slopes[3];
} Taps;

static Taps taps_at(float position)
{
    int middle = (int)position;
    float t = position - (float)middle;
    return (Taps){middle, {(1 - t) * (1 - t) / 2, 0.5f + t * (1 - t), t * t / 2}, {t - 1, 1 - 2 * t, t}};
}

static bool is_blank(const ErBytes *depths, int left, int right, int y)
{
    const uint8_t *row = depths->levels + (size_t)ER_MIN(y, depths->height - 1) * depths->width;
    uint8_t any = 0;
    for (int x = ER_MIN(left, depths->width - 1), end = ER_MIN(right + 1, depths->width); x < end; x++)
        any |= row[x];
    return !any;
}

bool er_touches(const ErSolids *solids, const ErBytes *plane, ErPoint at)
{
    int left = (int)(at.x * solids->zoom.x) - 1, top = (int)(at.y * solids->zoom.y) - 1;
    if (!er_byte_at(plane, left + 1, top + 1))
        return false;
    for (int i = 0; i < 9; i++)
        if (er_byte_at(plane, left + i % 3, top + i / 3) > ER_RIM)
            return true;
    return false;
}

bool er_draw_solids(const ErSolids *solids, bool drawn, ErCover *cover)
{
    const ErBytes *depths = &solids->depths;
    ErRect area = cover->area;
    ErPoint step = er_times(solids->zoom, 1 / cover->zoom);
    for (int y = 0; y < area.height && depths->levels; y++) {
        Taps down = taps_at(((float)(area.y + y) + 0.5f) * step.y);
        if (is_blank(depths, (int)((float)area.x * step.x), (int)((float)(area.x + area.width) * step.x), down.middle))
            continue;
        if (!drawn)
            memset(cover->rows, 0, area.height * sizeof *cover->rows);
        drawn = true;
        for (int x = 0; x < area.width; x++) {
            float position = ((float)(area.x + x) + 0.5f) * step.x, depth = -128.5f;
            if (!er_byte_at(depths, (int)position, down.middle))
                continue;
            Taps across = taps_at(position);
            ErPoint slope = {0, 0};
            for (int i = 0; i < 9; i++) {
                float level = (float)er_byte_at(depths, across.middle + i % 3 - 1, down.middle + i / 3 - 1);
                depth += level * across.weights[i % 3] * down.weights[i / 3];
                slope.x += level * across.slopes[i % 3] * down.weights[i / 3];
                slope.y += level * across.weights[i % 3] * down.slopes[i / 3];
            }
            float share = 0.5f + depth / (er_length(slope) * step.x + 1e-3f);
            uint8_t level = (uint8_t)(255.9f * ER_CLAMP(share, 0, 1));
            cover->rows[y][x] = ER_MAX(cover->rows[y][x], level);
        }
    }
    return drawn;
}
