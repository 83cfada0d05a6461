/* Islands are sought in several planes, and each is judged by its cross-sections. */
#include "ink.h"

#include "black.h"
#include "profile.h"
#include "tones.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    DARK, /* under half as light as its two sides, as a brush stroke is */
    FINE, /* a little darker than its sides, and no wider than a pen */
    BAND, /* of one colour and one width. Its plane is the slope of colour, so the island is its flat middle */
    TINT, /* like a band that was found, where noise or a fill of much the same colour hides that flat middle */
} Kind;

typedef struct {
    Kind kind;
    uint8_t threshold;
} Cut;

/* A photograph gets only the last. */
static const Cut cuts[] = {{BAND, 60}, {BAND, 26}, {BAND, 14}, {BAND, 8}, {FINE, 140}, {DARK, 128}};

enum { MOST_TINTS = 3 };

typedef struct {
    ErShade colour;
    float width, area;
} Tint;

typedef struct {
    const ErStudy *study;
    const ErSolids *solids;
    int size;           /* the longer side */
    ErBytes plane;      /* of the kind in hand */
    uint8_t *spare;     /* two planes */
    float area, length; /* of the black strokes */
    bool drawing;
    Tint tints[MOST_TINTS], tint; /* those of the largest coloured bands, and the one in hand */
} Search;

static bool is_black(ErShade colour)
{
    return er_shade_difference(colour, (ErShade){0, 128, 128}) < 70;
}

static bool is_ink(const Search *search, Kind kind, const ErIsland *island, const ErProfile *profile)
{
    float size = (float)search->size, width = profile->width, length = profile->length;
    if (profile->marked > 0.7f && er_extent(island) < size / 16)
        return false;
    /* In a photograph, a stripe or a crack is as dark as ink, but makes no such long and even net. */
    if (!search->drawing)
        return length > 60 && er_extent(island) > size / 3 && profile->open < 0.2f && profile->even > 0.5f &&
               profile->plain > 0.7f;
    if (kind == DARK)
        return profile->open < 0.2f && (width < size / 160 || length > (is_black(profile->colour) ? 6 : 20));
    if (kind == FINE)
        return profile->open < 0.2f && length > 8;
    if (kind == TINT)
        return profile->open < 0.2f && length > 4 && profile->even > 0.5f && profile->ridge < 0.3f &&
               fabsf(width - search->tint.width) < 1 + 0.3f * width;
    if (profile->plain < 0.8f || profile->ridge > 0.3f || (is_black(profile->colour) && profile->widest > size / 15))
        return false;
    /* The stripes of a rainbow are neither darker than each other nor alone. */
    if (profile->open > 0.2f || (profile->valley < 0.6f && profile->striped > 0.55f))
        return false;
    /* A stalk is less even than a stroke, and shorter than a net of outlines. */
    return (width < size / 45 && length > 10 && profile->even > 0.6f + 12 * width / size) ||
           (width < size / 30 && length > 120 && profile->ridge < 0.1f);
}

/* The rim lies halfway between the band's colour and whichever is furthest from that nearby. */
static void write_band(const Search *search, ErShade ink, const ErIslandRun *run, const ErBytes *depths)
{
    const ErStudy *study = search->study;
    /* An island may have leaked into a dark fill. */
    for (int x = run->left; x < run->end; x++)
        if (er_shade_difference(er_shade_at(study, x, run->y), ink) < 4 * ER_SAME_SHADE)
            depths->levels[(size_t)run->y * depths->width + x] = 255;
    for (int y = ER_MAX(run->y - 3, 0); y < ER_MIN(run->y + 4, depths->height); y++)
        for (int x = ER_MAX(run->left - 3, 0); x < ER_MIN(run->end + 3, depths->width); x++) {
            uint8_t *level = &depths->levels[(size_t)y * depths->width + x];
            if (*level > ER_RIM)
                continue;
            int own = er_shade_difference(er_shade_at(study, x, y), ink), furthest = ER_MAX(own, ER_SAME_SHADE);
            for (int direction = 0; direction < ER_DIRECTIONS; direction += 2) {
                ErShade near = er_shade_at(study, x + 2 * er_step_x(direction), y + 2 * er_step_y(direction));
                furthest = ER_MAX(furthest, er_shade_difference(near, ink));
            }
            *level = (uint8_t)ER_MAX(*level, 255 - 254 * own / furthest);
        }
}

/* It takes the place of a lesser one of its colour, or else of the least. */
static void note_tint(Search *search, Tint tint)
{
    Tint *place = search->tints;
    for (Tint *other = search->tints; other < search->tints + MOST_TINTS; other++) {
        if (other->area > 0 && er_shade_difference(other->colour, tint.colour) < 2 * ER_SAME_SHADE) {
            place = other;
            break;
        }
        place = other->area < place->area ? other : place;
    }
    *place = tint.area > place->area ? tint : *place;
}

static ErStatus write_cut(Search *search, Cut cut, ErJob *job)
{
    const ErBytes *depths = &search->solids->ink;
    Kind kind = cut.kind;
    ErProfiling profiling = {search->study, search->solids, &search->plane, cut.threshold, kind == BAND};
    ErIslands islands = {0};
    ErStatus status = er_find_islands(&search->plane, cut.threshold, &islands);
    for (uint32_t index = 0; index < islands.count && status == ER_OK; index++) {
        const ErIsland *island = &islands.items[index];
        if (er_extent(island) < (float)search->size / (kind == FINE || kind == TINT ? 32 : 16) || island->area < 8)
            continue;
        ErProfile profile = er_profile_of(&profiling, island);
        status = er_job_advance(job, 0);
        if (!is_ink(search, kind, island, &profile))
            continue;
        if (kind == BAND && !is_black(profile.colour))
            note_tint(search, (Tint){profile.colour, profile.width, island->area});
        if (is_black(profile.colour))
            search->area += profile.length * profile.width * profile.width,
                search->length += profile.length * profile.width;
        if (kind != BAND)
            er_write_island(&search->plane, cut.threshold, island, depths);
        for (const ErIslandRun *run = island->runs; run && kind == BAND; run = run->next)
            write_band(search, profile.colour, run, depths);
    }
    er_clear_islands(&islands);
    return status;
}

/* Stretches each valley to the whole scale, so that one threshold lies halfway down the sides of them all. `spare` is
 * two planes. */
static void deepen_valleys(const ErBytes *shares, int radius, uint8_t *spare)
{
    enum { LEAST_DEPTH = 42 };
    size_t pixels = (size_t)shares->width * shares->height;
    uint8_t *restrict levels = shares->levels;
    ErBytes depths = {shares->width, shares->height, memcpy(spare + pixels, levels, pixels)};
    er_invert(&depths);
    er_dilate(&depths, radius, spare);
    const uint8_t *deepest = depths.levels;
    for (size_t i = 0; i < pixels; i++)
        levels[i] = (uint8_t)(255 - 255.0f * (float)(255 - levels[i]) / (float)ER_MAX(deepest[i], LEAST_DEPTH));
}

static uint8_t slope_at(const uint8_t *level, size_t width)
{
    return (uint8_t)ER_MAX(abs(level[1] - level[-1]), abs(level[width] - *(level - width)));
}

/* Chroma counts for less, since JPEG smears it. */
static void find_slopes(const ErStudy *study, uint8_t *restrict slopes)
{
    size_t width = study->luma.width, pixels = width * study->luma.height;
    const uint8_t *luma = study->luma.levels, *blue = study->chroma[0].levels, *red = study->chroma[1].levels;
    memset(slopes, 0, pixels);
    for (size_t i = width; i + width < pixels; i++) {
        uint8_t own = slope_at(luma + i, width);
        slopes[i] = (uint8_t)ER_MAX(own, (slope_at(blue + i, width) + slope_at(red + i, width) + 1) / 2);
    }
}

static void find_differences(const ErStudy *study, ErShade colour, uint8_t *restrict differences)
{
    const uint8_t *luma = study->luma.levels, *blue = study->chroma[0].levels, *red = study->chroma[1].levels;
    for (size_t i = 0, pixels = (size_t)study->luma.width * study->luma.height; i < pixels; i++)
        differences[i] = (uint8_t)ER_MIN(er_shade_difference((ErShade){luma[i], blue[i], red[i]}, colour), 255);
}

static void fill_plane(const Search *search, Kind kind)
{
    const ErBytes *plane = &search->plane, *luma = &search->study->luma;
    size_t pixels = (size_t)plane->width * plane->height;
    uint8_t *spare = search->spare;
    ErBytes other = {plane->width, plane->height, spare + pixels};
    if (kind == DARK) {
        er_find_valleys(luma, 2 + search->size / 150, 16, spare, plane);
    } else if (kind == FINE) {
        er_find_valleys(luma, 3, 100, spare, plane);
        /* This makes a hairline about as bold as the pen. */
        for (int pass = 0; pass < ER_MIN(search->size / 450, 2); pass++) {
            memcpy(other.levels, plane->levels, pixels);
            er_soften(&other, spare, plane->levels);
        }
        deepen_valleys(plane, 2, spare);
    } else if (kind == TINT) {
        find_differences(search->study, search->tint.colour, plane->levels);
        er_soften(plane, spare, other.levels);
        er_find_valleys(&other, 1 + (int)search->tint.width, 8, spare, plane);
    } else
        find_slopes(search->study, plane->levels);
}

ErStatus er_find_ink(const ErStudy *study, ErMedium medium, ErJob *job, ErSolids *solids)
{
    /* A cartoon that is shaded or textured passes for a photograph, though only just. */
    if (medium.odds_of_drawing < -1.3f)
        return ER_OK;
    const ErBytes *depths = &solids->depths;
    size_t pixels = (size_t)depths->width * depths->height;
    uint8_t *planes = er_allocate(pixels, 5);
    if (!planes)
        return ER_NO_MEMORY;
    Search search = {study,
                     solids,
                     ER_MAX(depths->width, depths->height),
                     {depths->width, depths->height, planes},
                     .spare = planes + pixels,
                     .drawing = er_is_drawing(medium)};
    ErStatus status = ER_OK;
    int first = search.drawing ? 0 : ER_COUNT(cuts) - 1;
    for (int i = first; i < ER_COUNT(cuts) && status == ER_OK; i++) {
        if (i == first || cuts[i].kind != cuts[i - 1].kind)
            fill_plane(&search, cuts[i].kind);
        status = write_cut(&search, cuts[i], job);
    }
    for (int i = 0; i < MOST_TINTS && status == ER_OK; i++)
        if (search.tints[i].area > 0) {
            search.tint = search.tints[i];
            fill_plane(&search, TINT);
            status = write_cut(&search, (Cut){TINT, 150}, job);
        }
    if (status == ER_OK && search.drawing)
        status = er_write_black(study, search.area / (search.length + 1), planes, &solids->ink);
    uint8_t *restrict levels = depths->levels;
    const uint8_t *ink = solids->ink.levels;
    for (size_t i = 0; i < pixels; i++)
        levels[i] = ER_MAX(levels[i], ink[i]);
    free(planes);
    return status;
}
