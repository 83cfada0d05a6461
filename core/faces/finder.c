/* A light network looks at the picture at halving sizes, and at each knows faces whose unit is 6 to 19 pixels. */
#include "finder.h"

#include <stdlib.h>

enum { LONGEST_VIEW = 640, SHORTEST_VIEW = 20, CELL = 8, USUAL_UNIT = 11 };

/* A cell's outputs: the log-odds of a face, half the way to its middle, and five times the logarithm of its unit. */
enum { ODDS, WAY, UNIT = WAY + 2 };

/* The landmarks' network has the last word, so this one may be in doubt. */
static const float LEAST_ODDS = -0.5f;

static ErPoint pair_at(const uint8_t *cell, int output, float factor)
{
    return er_times((ErPoint){er_output_value(cell[output]), er_output_value(cell[output + 1])}, factor);
}

/* Of a complex number, as (1 + z / 256) to the power of 256. */
static ErPoint exponential(ErPoint z)
{
    ErPoint power = {1 + z.x / 256, z.y / 256};
    for (int i = 0; i < 8; i++)
        power = (ErPoint){power.x * power.x - power.y * power.y, 2 * power.x * power.y};
    return power;
}

/* A mistake of a very different size must not hide a face. */
static bool are_rivals(ErFrame a, ErFrame b)
{
    return er_frames_overlap(a, b) && er_length(a.unit) < 3 * er_length(b.unit) &&
           er_length(b.unit) < 3 * er_length(a.unit);
}

static void suggest(ErFrame frame, float odds, ErFaces *faces)
{
    ErFace *items = faces->items;
    int kept = 0;
    for (int i = 0; i < faces->count; i++)
        if (items[i].odds[ER_IS_FACE] >= odds && are_rivals(items[i].frame, frame))
            return;
    for (int i = 0; i < faces->count; i++)
        if (!are_rivals(items[i].frame, frame))
            items[kept++] = items[i];
    faces->count = ER_MIN(kept + 1, ER_MOST_FACES);
    for (; kept > 0 && items[kept - 1].odds[ER_IS_FACE] < odds; kept--)
        if (kept < ER_MOST_FACES)
            items[kept] = items[kept - 1];
    if (kept < ER_MOST_FACES)
        items[kept] = (ErFace){frame, .odds = {odds}};
}

static void read_cells(const ErTensor *cells, const ErBytes *picture, float step, ErFaces *faces)
{
    for (int y = 0; y < cells->height; y++)
        for (int x = 0; x < cells->width; x++) {
            const uint8_t *cell = er_cell(cells, x, y);
            if (er_output_value(cell[ODDS]) < LEAST_ODDS)
                continue;
            ErPoint middle = er_along(pair_at(cell, WAY, 2), (ErPoint){(float)x + 0.5f, (float)y + 0.5f}, CELL);
            ErFrame frame = {er_times(middle, step),
                             er_times(exponential(pair_at(cell, UNIT, 0.2f)), USUAL_UNIT * step)};
            if (frame.middle.x > 0 && frame.middle.y > 0 && frame.middle.x < (float)picture->width &&
                frame.middle.y < (float)picture->height)
                suggest(frame, er_output_value(cell[ODDS]), faces);
        }
}

static ErGlance whole_view(const ErBytes *picture, float step)
{
    return (ErGlance){&er_face_finder_weights,
                      {{0, 0}, {step, 0}},
                      er_round_up(1 + (int)((float)picture->width / step), ER_NETWORK_BLOCK),
                      er_round_up(1 + (int)((float)picture->height / step), ER_NETWORK_BLOCK)};
}

ErStatus er_suggest_faces(const ErBytes *plane, ErJob *job, ErFaces *faces)
{
    float finest = ER_MAX((float)ER_MAX(plane->width, plane->height) / LONGEST_VIEW, 0.8f);
    ErGlance largest = whole_view(plane, finest);
    size_t work_bytes = er_glance_scratch(&largest) + ER_ALIGNMENT;
    uint8_t *memory = er_allocate(work_bytes + (size_t)plane->width * plane->height / 4, 1);
    ErStatus status = memory ? ER_OK : ER_NO_MEMORY;
    ErBytes level = *plane;
    faces->count = 0;
    for (int times = 1, halved = 1; status == ER_OK; times *= 2) {
        float step = finest * (float)times;
        if ((float)ER_MIN(plane->width, plane->height) < SHORTEST_VIEW * step)
            break;
        for (; step > 1.5f * (float)halved && status == ER_OK; halved *= 2)
            status = er_halve_plane(&level, memory + work_bytes, job);
        ErTensor cells;
        ErGlance view = whole_view(plane, step);
        view.frame.unit.x /= (float)halved;
        if (status == ER_OK)
            status = er_glance(&level, &view, job, er_aligned(memory), &cells);
        if (status == ER_OK)
            read_cells(&cells, plane, step, faces);
    }
    free(memory);
    return status;
}
