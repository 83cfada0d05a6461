/* An eye in a photograph has a ragged rim, which an illustrator would draw round. */
#include "marks.h"
#include "tones.h"

#include <string.h>

/* The level that the given area of a plane lies above. */
static int level_under(const ErBytes *plane, float area)
{
    int counts[256] = {0}, level = 255;
    for (size_t i = 0; i < (size_t)plane->width * plane->height; i++)
        counts[plane->levels[i]]++;
    for (int above = counts[level]; level > 4 && (float)above < area; above += counts[level])
        level--;
    return level;
}

/* The island, closed and blurred. */
static void fill_patch(const ErMark *mark, ErRect area, float radius, uint8_t *spare, const ErBytes *patch)
{
    const ErIsland *island = mark->island;
    size_t pixels = (size_t)area.width * area.height;
    memset(patch->levels, 0, pixels);
    for (const ErIslandRun *run = island->runs; run; run = run->next)
        memset(patch->levels + (size_t)(run->y - area.y) * area.width + run->left - area.x, 255, run->end - run->left);
    er_close(patch, (int)(mark->radius / 3), spare);
    ErBytes other = {area.width, area.height, spare + pixels};
    for (int pass = 0; pass <= (int)ER_MIN(radius * radius / 5, 14); pass++) {
        er_soften(patch, spare, other.levels);
        er_soften(&other, spare, patch->levels);
    }
}

void er_write_blob(const ErMarkSearch *search, const ErMark *mark, uint8_t *spare, const ErBytes *depths)
{
    const ErIsland *island = mark->island;
    const ErBytes *luma = &search->study->luma;
    /* A dot much finer than two pens would pass for dirt. */
    float radius = ER_MAX(1.03f * mark->radius, search->size / 280);
    int margin = 4 + (int)radius;
    ErRect area =
        er_overlap((ErRect){island->left - margin, island->top - margin, island->right - island->left + 2 * margin,
                            island->bottom - island->top + 2 * margin},
                   (ErRect){0, 0, depths->width, depths->height});
    ErBytes patch = {area.width, area.height, spare + 2 * (size_t)area.width * area.height};
    fill_patch(mark, area, radius, spare, &patch);
    int rim = level_under(&patch, 3.14f * radius * radius);

    ErPoint glint = er_glint_of(luma, mark);
    /* A glint would make an eye of any doubtful spot. */
    bool glints = mark->surety > 1.7f && radius > ER_MAX(search->size / 150, 4) &&
                  (float)er_byte_at(luma, (int)glint.x, (int)glint.y) > mark->tone + 50;
    glint = er_between(mark->middle, glint, 0.55f);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) {
            float depth = (float)(ER_RIM * er_byte_at(&patch, x - area.x, y - area.y)) / (float)rim;
            float from_glint = er_distance(glint, (ErPoint){(float)x + 0.5f, (float)y + 0.5f}) - radius / 4;
            depth = ER_MIN(depth, glints ? ER_CLAMP(ER_RIM + 40 * from_glint, 8, 255) : 255);
            uint8_t *level = &depths->levels[(size_t)y * depths->width + x];
            *level = depth < 8 ? *level : (uint8_t)ER_MAX(*level, depth);
        }
}
