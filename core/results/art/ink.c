/* Islands are sought in several planes, and each is judged by its cross-sections. */
#include "ink.h"

#include "base/arithmetic.h"
#include "islands.h"
#include "methods/contours/evidence.h"
#include "tones.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    DARK, /* under half as light as its two sides, as a brush stroke is */
    FINE, /* a little darker than its sides, and no wider than a pen */
    BAND, /* of one colour and one width. Its plane is the slope of colour, so the island is its flat middle */
    TINT, /* like a band that was found, where noise or a fill of much the same colour hides that flat middle */
    KINDS
} Kind;

typedef struct {
    Kind kind;
    uint8_t threshold;
} Cut;

static const Cut cuts[] = {{BAND, 60}, {BAND, 26}, {BAND, 14}, {BAND, 8}, {FINE, 140}, {DARK, 128}};

enum { MOST_SECTIONS = 96, MOST_TINTS = 3, SAME_COLOUR = 14 };

/* The pixels of a band's width that lie in its two sloping sides. */
static const float SLOPES = 2.5f;

typedef struct {
    int y, blue, red;
} Colour;

typedef struct {
    Colour colour;
    float width, area;
} Tint;

typedef struct {
    const ErStudy *study;
    const ErCracks *print;
    const ErSolids *solids;
    int size;                      /* the longer side */
    ErBytes plane;                 /* of the kind in hand */
    uint8_t *spare;                /* two planes */
    Tint tints[MOST_TINTS], *tint; /* those of the largest coloured bands, and the one in hand */
} Search;

static Colour colour_at(const ErStudy *study, int x, int y)
{
    return (Colour){er_byte_at(&study->luma, x, y), er_byte_at(&study->chroma[0], x, y),
                    er_byte_at(&study->chroma[1], x, y)};
}

static int difference(Colour a, Colour b)
{
    return abs(a.y - b.y) + abs(a.blue - b.blue) + abs(a.red - b.red);
}

/* The shortest way across an island through one of its pixels. */
typedef struct {
    float width;
    Colour middle, sides[2], beyond[2];
    bool printed, marked;
} Section;

static bool is_inside(const ErBytes *plane, int threshold, int x, int y)
{
    return x >= 0 && y >= 0 && x < plane->width && y < plane->height &&
           plane->levels[(size_t)y * plane->width + x] < threshold;
}

static Section section_at(const Search *search, Cut cut, int x, int y)
{
    const ErBytes *plane = &search->plane;
    Section section = {.width = INFINITY};
    int across = 0, ends[2] = {0};
    for (int direction = 0; direction < ER_DIRECTIONS / 2; direction++) {
        int steps[2] = {1, 1}, most = (int)ER_MIN(section.width + 1, (float)search->size / 16);
        for (int side = 0; side < 2; side++)
            while (steps[side] < most &&
                   is_inside(plane, cut.threshold, x + steps[side] * er_step_x(direction + 4 * side),
                             y + steps[side] * er_step_y(direction + 4 * side)))
                steps[side]++;
        float width = (float)(steps[0] + steps[1] - 1) * (direction % 2 ? 1.414f : 1);
        if (width < section.width)
            section.width = width, across = direction, ends[0] = steps[0], ends[1] = steps[1];
    }
    section.width += cut.kind == BAND ? SLOPES : 0;
    section.marked = er_byte_at(&search->solids->depths, x, y) > ER_RIM;
    int middle = (ends[0] - ends[1]) / 2;
    section.middle = colour_at(search->study, x + middle * er_step_x(across), y + middle * er_step_y(across));
    for (int side = 0; side < 2; side++) {
        int right = er_step_x(across + 4 * side), down = er_step_y(across + 4 * side), end = ends[side];
        int near = end + (cut.kind == BAND ? 3 : 1), far = near + (int)(1.3f * section.width);
        section.sides[side] = colour_at(search->study, x + near * right, y + near * down);
        section.beyond[side] = colour_at(search->study, x + far * right, y + far * down);
        ErPoint rim = {(float)(x + end * right), (float)(y + end * down)};
        section.printed |= search->solids->drawing || er_odds_in(search->print, plane, rim) > ER_EVEN_ODDS - 16;
    }
    return section;
}

/* Spreads them evenly over the island's area, and gives their number. */
static int take_sections(const Search *search, Cut cut, const ErIslands *islands, uint32_t index, Section *sections)
{
    const ErIsland *island = &islands->items[index];
    int gap = ER_MAX((int)island->area / MOST_SECTIONS + 1, 5), next = gap / 2, count = 0;
    for (const ErIslandRun *run = islands->runs + island->first_run; run < islands->runs + island->end_run; run++)
        if (run->island == index) {
            for (; next < run->end - run->left; next += gap)
                sections[count++] = section_at(search, cut, run->left + next, run->y);
            next -= run->end - run->left;
        }
    return count;
}

/* What an island's sections are like. All but the first three are shares of them. */
typedef struct {
    float width, widest; /* the first is the median */
    Colour colour;
    float printed;
    float marked;  /* in a small mark already */
    float even;    /* about as wide as the median */
    float plain;   /* about the mean colour */
    float open;    /* with a side of its own colour */
    float valley;  /* darker than both sides */
    float ridge;   /* lighter than both */
    float striped; /* with another edge close by on each side */
} Stroke;

static Stroke stroke_of(const Section *sections, int count)
{
    float widths[MOST_SECTIONS], share = 1 / (float)count;
    Colour sum = {0};
    for (int i = 0; i < count; i++) {
        widths[i] = sections[i].width;
        Colour own = sections[i].middle;
        sum = (Colour){sum.y + own.y, sum.blue + own.blue, sum.red + own.red};
    }
    qsort(widths, count, sizeof *widths, er_compare_floats);
    Stroke stroke = {.width = widths[count / 2],
                     .widest = widths[count - 1],
                     .colour = {sum.y / count, sum.blue / count, sum.red / count}};
    for (const Section *section = sections; section < sections + count; section++) {
        const Colour *sides = section->sides, own = section->middle;
        stroke.printed += er_if(section->printed, share);
        stroke.marked += er_if(section->marked, share);
        stroke.even += er_if(fabsf(section->width - stroke.width) < 0.9f + 0.16f * stroke.width, share);
        stroke.plain += er_if(difference(own, stroke.colour) < 2 * SAME_COLOUR, share);
        stroke.open += er_if(ER_MIN(difference(own, sides[0]), difference(own, sides[1])) < SAME_COLOUR, share);
        stroke.valley += er_if(own.y + 6 < ER_MIN(sides[0].y, sides[1].y), share);
        stroke.ridge += er_if(own.y > ER_MAX(sides[0].y, sides[1].y), share);
        stroke.striped += er_if(ER_MAX(difference(sides[0], section->beyond[0]),
                                       difference(sides[1], section->beyond[1])) > 3 * SAME_COLOUR,
                                share);
    }
    return stroke;
}

static bool is_black(Colour colour)
{
    return difference(colour, (Colour){0, 128, 128}) < 70;
}

static bool is_ink(const Search *search, Kind kind, const ErIsland *island, const Stroke *stroke)
{
    float size = (float)search->size, width = stroke->width;
    float length = island->area / (kind == BAND ? width - SLOPES : width) / width; /* in widths */
    bool black = is_black(stroke->colour);
    if (stroke->printed < 0.5f || (stroke->marked > 0.7f && er_extent(island) < size / 16))
        return false;
    if (kind == DARK)
        return stroke->open < 0.2f && (black || width < size / 160 || (width < size / 90 && length > 20));
    if (kind == FINE)
        return stroke->open < 0.2f && length > 8;
    if (kind == TINT)
        return stroke->open < 0.2f && length > 4 && stroke->even > 0.5f && stroke->ridge < 0.3f &&
               fabsf(width - search->tint->width) < 1 + 0.3f * width;
    if (stroke->plain < 0.8f || stroke->ridge > 0.3f)
        return false;
    /* Black needs no colouring, so it need only be narrow, as a pupil that touches its lid is. */
    if (black)
        return width < size / 22 && stroke->open < 0.5f &&
               (stroke->widest < size / 15 || (length > 10 && stroke->even > 0.5f));
    /* A stalk is less even than a stroke, and the stripes of a rainbow are neither darker than each other nor alone. */
    return width < size / 45 && length > 10 && stroke->even > 0.6f + 12 * width / size && stroke->open < 0.2f &&
           (stroke->valley > 0.6f || stroke->striped < 0.5f);
}

/* The rim lies halfway between the band's colour and whichever is furthest from that nearby. */
static void write_band(const Search *search, Colour ink, const ErIslandRun *run, const ErBytes *depths)
{
    const ErStudy *study = search->study;
    memset(depths->levels + (size_t)run->y * depths->width + run->left, 255, run->end - run->left);
    for (int y = ER_MAX(run->y - 3, 0); y < ER_MIN(run->y + 4, depths->height); y++)
        for (int x = ER_MAX(run->left - 3, 0); x < ER_MIN(run->end + 3, depths->width); x++) {
            uint8_t *level = &depths->levels[(size_t)y * depths->width + x];
            if (*level > ER_RIM)
                continue;
            int own = difference(colour_at(study, x, y), ink), furthest = ER_MAX(own, SAME_COLOUR);
            for (int direction = 0; direction < ER_DIRECTIONS; direction += 2) {
                Colour near = colour_at(study, x + 2 * er_step_x(direction), y + 2 * er_step_y(direction));
                furthest = ER_MAX(furthest, difference(near, ink));
            }
            *level = (uint8_t)ER_MAX(*level, 255 - 254 * own / furthest);
        }
}

/* It takes the place of a lesser one of its colour, or else of the least. */
static void note_tint(Search *search, Tint tint)
{
    Tint *place = search->tints;
    for (Tint *other = search->tints; other < search->tints + MOST_TINTS; other++) {
        if (other->area > 0 && difference(other->colour, tint.colour) < 2 * SAME_COLOUR) {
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
    ErIslands islands = {0};
    ErStatus status = er_find_islands(&search->plane, cut.threshold, &islands);
    for (uint32_t index = 0; index < islands.count && status == ER_OK; index++) {
        const ErIsland *island = &islands.items[index];
        if (er_extent(island) < (float)search->size / (kind == FINE || kind == TINT ? 32 : 16) || island->area < 8)
            continue;
        Section sections[MOST_SECTIONS];
        Stroke stroke = stroke_of(sections, take_sections(search, cut, &islands, index, sections));
        status = er_job_advance(job, 0);
        if (!is_ink(search, kind, island, &stroke))
            continue;
        if (kind == BAND && !is_black(stroke.colour))
            note_tint(search, (Tint){stroke.colour, stroke.width, island->area});
        for (const ErIslandRun *run = islands.runs + island->first_run; run < islands.runs + island->end_run; run++)
            if (run->island == index && kind == BAND)
                write_band(search, stroke.colour, run, depths);
            else if (run->island == index)
                er_write_run(&search->plane, cut.threshold, run, depths);
    }
    er_clear_islands(&islands);
    return status;
}

/* Stretches each valley to the whole scale, so that one threshold lies halfway down the sides of them all. `spare` is
 * two planes. */
static void deepen_valleys(const ErBytes *shares, int radius, uint8_t *spare)
{
    enum { LEAST_DEPTH = 48 };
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

/* Of the valleys under half. */
static float mean_width(const ErBytes *shares)
{
    size_t width = shares->width, pixels = width * shares->height;
    const uint8_t *levels = shares->levels;
    uint32_t area = 0, rim = 0;
    for (size_t i = width; i < pixels; i++) {
        area += levels[i] < 128;
        rim += ((levels[i] ^ levels[i - 1]) | (levels[i] ^ levels[i - width])) >> 7;
    }
    return 2.2f * (float)area / ((float)rim + 1);
}

static void find_differences(const ErStudy *study, Colour colour, uint8_t *restrict differences)
{
    const uint8_t *luma = study->luma.levels, *blue = study->chroma[0].levels, *red = study->chroma[1].levels;
    for (size_t i = 0, pixels = (size_t)study->luma.width * study->luma.height; i < pixels; i++)
        differences[i] = (uint8_t)ER_MIN(difference((Colour){luma[i], blue[i], red[i]}, colour), 255);
}

static void fill_plane(const Search *search, Kind kind)
{
    const ErBytes *plane = &search->plane, *luma = &search->study->luma;
    size_t pixels = (size_t)plane->width * plane->height;
    uint8_t *spare = search->spare;
    ErBytes other = {plane->width, plane->height, spare + pixels};
    if (kind == DARK) {
        /* What is much wider than the picture's usual stroke is the tip of a dark area. */
        er_find_valleys(luma, 2 + search->size / 70, 8, spare, plane);
        er_find_valleys(luma, 1 + (int)mean_width(plane), 8, spare, plane);
    } else if (kind == FINE) {
        er_find_valleys(luma, 3, 8, spare, plane);
        /* This makes a hairline about as bold as the pen. */
        for (int pass = 0; pass < ER_MIN(search->size / 450, 2); pass++) {
            memcpy(other.levels, plane->levels, pixels);
            er_soften(&other, spare, plane->levels);
        }
        deepen_valleys(plane, 2, spare);
    } else if (kind == TINT) {
        find_differences(search->study, search->tint->colour, plane->levels);
        er_soften(plane, spare, other.levels);
        er_find_valleys(&other, 1 + (int)search->tint->width, 8, spare, plane);
    } else
        find_slopes(search->study, plane->levels);
}

ErStatus er_find_ink(const ErStudy *study, const ErCracks *print, ErJob *job, ErSolids *solids)
{
    const ErBytes *depths = &solids->depths;
    size_t pixels = (size_t)depths->width * depths->height;
    uint8_t *planes = er_allocate(pixels, 3);
    if (!planes)
        return ER_NO_MEMORY;
    Search search = {study,
                     print,
                     solids,
                     ER_MAX(depths->width, depths->height),
                     {depths->width, depths->height, planes},
                     .spare = planes + pixels};
    ErStatus status = ER_OK;
    for (int i = 0; i < ER_COUNT(cuts) && status == ER_OK; i++) {
        if (i == 0 || cuts[i].kind != cuts[i - 1].kind)
            fill_plane(&search, cuts[i].kind);
        status = write_cut(&search, cuts[i], job);
    }
    for (search.tint = search.tints; search.tint < search.tints + MOST_TINTS && status == ER_OK; search.tint++)
        if (search.tint->area > 0) {
            fill_plane(&search, TINT);
            status = write_cut(&search, (Cut){TINT, 150}, job);
        }
    uint8_t *restrict levels = depths->levels;
    const uint8_t *ink = solids->ink.levels;
    for (size_t i = 0; i < pixels; i++)
        levels[i] = ER_MAX(levels[i], ink[i]);
    free(planes);
    return status;
}
