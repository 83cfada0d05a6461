#include "black.h"

#include "islands.h"
#include "tones.h"

#include <stdlib.h>
#include <string.h>

/* Distances from black: the most that a scan's may have, and how much more still looks like it, or nearly. */
enum { PALEST_BLACK = 60, BLACK = 25, NEARLY_BLACK = 56 };

static size_t pixels_of(const ErBytes *plane)
{
    return (size_t)plane->width * plane->height;
}

static void find_distances(const ErStudy *study, uint8_t *restrict distances)
{
    const uint8_t *luma = study->luma.levels, *blue = study->chroma[0].levels, *red = study->chroma[1].levels;
    for (size_t i = 0, pixels = pixels_of(&study->luma); i < pixels; i++)
        distances[i] = (uint8_t)ER_MIN(luma[i] + abs(blue[i] - 128) + abs(red[i] - 128), 255);
}

/* The picture's own black is its darkest thousandth. */
static int black_of(const ErBytes *distances)
{
    enum { STEP = 7 };
    size_t pixels = pixels_of(distances), counts[256] = {0};
    for (size_t i = 0; i < pixels; i += STEP)
        counts[distances->levels[i]]++;
    int black = 0;
    for (size_t sum = counts[0]; sum * STEP * 1000 < pixels; sum += counts[black])
        black++;
    return black;
}

/* Each distance becomes the share of the way from black to the lightest colour nearby, so that the rim lies just past
 * half, and meets the pen. `spare` is three planes. */
static void find_rims(const ErBytes *distances, int black, uint8_t *spare)
{
    size_t pixels = pixels_of(distances);
    ErBytes lightest = {distances->width, distances->height, memcpy(spare + pixels, distances->levels, pixels)};
    ErBytes darkest = {distances->width, distances->height, memcpy(spare + 2 * pixels, distances->levels, pixels)};
    er_dilate(&lightest, 3, spare);
    er_invert(&darkest);
    er_dilate(&darkest, 3, spare);
    uint8_t *restrict levels = distances->levels;
    const uint8_t *light = lightest.levels, *dark = darkest.levels;
    for (size_t i = 0; i < pixels; i++) {
        int share = (int)(230.0f * (float)(levels[i] - black) / (float)ER_MAX(light[i] - black, 2 * BLACK));
        int least_share = ER_RIM / BLACK * (255 - dark[i] - black);
        levels[i] = (uint8_t)ER_CLAMP(ER_MAX(share, least_share), 0, 255);
    }
}

static bool reaches(const ErIsland *island, const ErBytes *cores)
{
    for (const ErIslandRun *run = island->runs; run; run = run->next)
        for (int x = run->left; x < run->end; x++)
            if (cores->levels[(size_t)run->y * cores->width + x] < ER_RIM)
                return true;
    return false;
}

/* Turns a plane that is dark where the picture is nearly black into the depths of the hollows. A hollow has room for a
 * crayon all along it, and is somewhere too broad for a mark. `spare` is two planes. */
static ErStatus find_hollows(const ErBytes *plane, float pen, uint8_t *spare)
{
    size_t pixels = pixels_of(plane);
    float size = (float)ER_MAX(plane->width, plane->height);
    int crayon = 1 + (int)(size / 200), rim = 1 + (int)ER_CLAMP(pen, size / 300, size / 70),
        scratch = 1 + (int)(size / 400);
    /* A fine, light line is drawn once by the pen, and needs no rims. */
    er_invert(plane);
    er_dilate(plane, scratch, spare);
    er_invert(plane);
    er_dilate_round(plane, scratch + rim + crayon, spare);
    ErBytes other = {plane->width, plane->height, memcpy(spare + pixels, plane->levels, pixels)};
    er_dilate_round(&other, (int)(size / 36) - rim - crayon, spare);
    ErIslands islands = {0};
    ErStatus status = er_find_islands(plane, ER_RIM, &islands);
    ErBytes hollows = {plane->width, plane->height, memset(spare, 0, pixels)};
    for (uint32_t i = 0; i < islands.count && status == ER_OK; i++)
        if (reaches(&islands.items[i], &other))
            er_write_island(plane, ER_RIM, &islands.items[i], &hollows);
    er_clear_islands(&islands);
    er_dilate_round(&hollows, crayon, other.levels);
    er_soften(&hollows, other.levels, plane->levels);
    return status;
}

ErStatus er_write_black(const ErStudy *study, float pen, uint8_t *spare, const ErBytes *depths)
{
    size_t pixels = pixels_of(depths);
    ErBytes shares = {depths->width, depths->height, spare}, hollows = {depths->width, depths->height, spare + pixels};
    find_distances(study, hollows.levels);
    er_soften(&hollows, spare + 2 * pixels, shares.levels);
    int black = black_of(&shares);
    if (black > PALEST_BLACK)
        return ER_OK;
    const uint8_t *distances = shares.levels;
    uint8_t *levels = hollows.levels;
    for (size_t i = 0; i < pixels; i++)
        levels[i] = (uint8_t)ER_CLAMP(ER_RIM + 2 * (distances[i] - black - NEARLY_BLACK), 0, 255);
    find_rims(&shares, black, spare + 2 * pixels);
    ErStatus status = find_hollows(&hollows, pen, spare + 2 * pixels);
    const uint8_t *outside = shares.levels, *hollow = hollows.levels;
    uint8_t *restrict out = depths->levels;
    for (size_t i = 0; i < pixels; i++)
        out[i] = (uint8_t)ER_MAX(out[i], 255 - ER_MAX(outside[i], hollow[i]));
    return status;
}
