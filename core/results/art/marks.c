#include "marks.h"

#include "base/arithmetic.h"
#include "methods/contours/evidence.h"

#include <stdlib.h>

static bool has_the_size(const ErMarkSearch *search, const ErIsland *island)
{
    float size = search->size;
    bool inside = island->left > 0 && island->top > 0 && island->right < search->tone.width &&
                  island->bottom < search->tone.height;
    return inside && er_extent(island) <= size / 11 && island->area <= size * size / 400 &&
           island->area >= ER_MAX(size * size / 120000, 4);
}

enum { CELLS = 40, REACH = 2, WINDOW = 2 * REACH + 1, SIDE = CELLS + WINDOW };

/* The corner of the window of cells round an island. */
static int window_of(const ErMarkSearch *search, const ErIsland *island)
{
    float scale = CELLS / search->size / 2;
    return (int)((float)(island->top + island->bottom) * scale) * SIDE +
           (int)((float)(island->left + island->right) * scale);
}

static bool is_print(const ErMarkSearch *search, const ErMark *mark)
{
    int odds = 0;
    for (int direction = 0; direction < ER_DIRECTIONS; direction += 2) {
        ErPoint heading = {(float)er_step_x(direction), (float)er_step_y(direction)};
        odds += er_odds_in(search->print, &search->tone, er_on_ellipse(mark, heading));
    }
    return odds > 4 * (ER_EVEN_ODDS - 8);
}

/* A letter may have any colour, but a broad spot that is not black is an area to be coloured. */
static bool is_letter_or_dot(const ErMarkSearch *search, const ErMark *mark)
{
    float area = mark->island->area, width = 2 * area / mark->rim, colour = mark->tone;
    for (int i = 0; i < 2; i++)
        colour += fabsf((float)er_byte_at(&search->study->chroma[i], (int)mark->middle.x, (int)mark->middle.y) - 128);
    return colour < 90 || width < search->size / (mark->rim > 13 * width || mark->elongation > 1.3f ? 70 : 140);
}

/* A missing eye spoils a page more than a stray dot does, but not more than a large blot. A large shadow is pale,
 * fades at its rim, or leads on into more dark. Where there are people, an animal is less likely. */
static float least_odds_of_eye(const ErMarkSearch *search, const ErMark *mark)
{
    float largeness = ER_MAX(er_logarithm(170 * mark->radius / search->size), 0);
    float paleness = ER_MAX(0.72f - er_darkness_of(mark), 0),
          softness = ER_MAX(0.33f - er_steepness_of(mark) * search->size / 500, 0);
    return (search->people ? -2 : -3.8f) +
           largeness * (0.5f + 9 * paleness + 10 * softness + 2 * ER_MAX(mark->open - 0.08f, 0));
}

/* From 0 at its darkest to 1 at its ground. A cut near half neither breaks a letter nor clogs it. */
static float cut_level(const ErMark *mark)
{
    return (mark->rim_tone - mark->darkest) / (mark->beyond - mark->darkest);
}

/* How much the tone varies above and below it, where a letter has paper. */
static float mottle_of_margins(const ErBytes *tone, const ErIsland *island)
{
    enum { POINTS = 12 };
    int margin = 2 + (island->bottom - island->top) / 8;
    float sum = 0, squares = 0;
    for (int i = 0; i < 2 * POINTS; i++) {
        int x = island->left - margin + i / 2 * (island->right - island->left + 2 * margin) / POINTS;
        int y = i % 2 ? island->top - 1 - margin : island->bottom + margin;
        float level = (float)ER_MAX(er_byte_at(tone, x, y), er_byte_at(tone, x, y + (i % 2 ? -margin : margin)));
        sum += level / (2 * POINTS), squares += level * level / (2 * POINTS);
    }
    return sqrtf(ER_MAX(squares - sum * sum, 0));
}

/* Whether it has a clean shape on an even ground, as a letter, a key or a cheetah's spot has. In a
 * photograph, this notes its unevenness. */
static bool is_plain(const ErMarkSearch *search, ErMark *mark)
{
    float darkness = er_darkness_of(mark), steepness = er_steepness_of(mark);
    bool crisp = darkness > 0.25f && steepness > 0.17f, round = darkness > 0.5f && mark->elongation < 1.1f;
    if (mark->open >= 0.1f || !(crisp || round))
        return false;
    if (!search->focus->photograph)
        return true;
    bool halftone = mark->company > 30 && mark->elongation < 1.15f && er_fill_of(mark) > 0.9f;
    if (halftone || cut_level(mark) < 0.3f)
        return false;
    mark->unevenness =
        ER_MIN(mark->mottle, 1.3f * mottle_of_margins(&search->tone, mark->island)) / (mark->beyond - mark->tone);
    if (is_print(search, mark))
        return mark->unevenness < 0.3f && mark->elongation < 5.5f;
    return mark->unevenness < ER_MIN(0.19f, darkness * steepness) && mark->elongation < 3.2f;
}

static void judge_as_eye(const ErMarkSearch *search, ErMark *mark)
{
    mark->exact = false;
    mark->surety = er_odds_of_eye(search, mark) - least_odds_of_eye(search, mark);
    /* The network may think more of one that falls short. */
    mark->score = mark->surety > -8 ? mark->step / (mark->beyond + 60) : 0;
}

static void judge(const ErMarkSearch *search, ErMark *mark)
{
    er_measure_mark(&search->tone, mark);
    mark->plain = mark->exact = is_plain(search, mark);
    if (mark->exact)
        mark->score = is_letter_or_dot(search, mark) ? 255 - fabsf(cut_level(mark) - 0.52f) : 0;
    else if (search->focus->photograph)
        judge_as_eye(search, mark);
}

/* Letters and spots come several together, and a lone shape is a chance shadow. Stripes are no company for each other,
 * since only the short ones would be filled. The marks go from the top down. */
static bool has_fellows(const ErMark *marks, int count, int index)
{
    const ErMark *own = &marks[index];
    float extent = er_extent(own->island), reach = 3 * extent + 6;
    /* Two strokes on paper are a word, but two dots may be eyes. */
    int lacking = own->unevenness < 0.1f && er_fill_of(own) < 0.8f ? 1 : 2;
    for (int way = -1; way <= 1; way += 2)
        for (int i = index + way;
             i >= 0 && i < count && lacking > 0 && (float)abs(marks[i].island->top - own->island->top) < reach;
             i += way) {
            const ErMark *other = &marks[i];
            lacking -= other->plain && other->elongation < 1.7f && er_extent(other->island) > extent / 2 &&
                       er_distance(other->middle, own->middle) < ER_MAX(reach, 1.5f * er_extent(other->island)) &&
                       fabsf(other->beyond - own->beyond) < 0.2f * own->beyond;
        }
    return lacking == 0;
}

ErStatus er_judge_islands(const ErMarkSearch *search, const ErBytes *plane, int threshold, const ErIslands *islands,
                          ErMark **marks, uint32_t *count)
{
    float crowds[SIDE * SIDE] = {0};
    for (const ErIsland *island = islands->items; island < islands->items + islands->count; island++)
        crowds[window_of(search, island) + REACH * SIDE + REACH] += ER_MIN(125 * er_extent(island) / search->size, 1);
    size_t room = 0;
    for (const ErIsland *island = islands->items; island < islands->items + islands->count; island++) {
        if (!has_the_size(search, island))
            continue;
        ErMark mark = {island, plane, .threshold = threshold};
        const float *window = crowds + window_of(search, island);
        for (int i = 0; i < WINDOW * WINDOW; i++)
            mark.company += window[i / WINDOW * SIDE + i % WINDOW];
        judge(search, &mark);
        if (mark.score <= 0)
            continue;
        ErMark *grown = er_grow(*marks, *count, &room, sizeof mark);
        if (!grown)
            return ER_NO_MEMORY;
        *marks = grown;
        grown[(*count)++] = mark;
    }
    for (uint32_t i = 0; i < *count && search->focus->photograph; i++)
        if ((*marks)[i].exact && !has_fellows(*marks, (int)*count, (int)i))
            judge_as_eye(search, &(*marks)[i]);
    return ER_OK;
}

int er_compare_marks(const void *left, const void *right)
{
    const ErMark *a = left, *b = right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    if (a->threshold != b->threshold)
        return a->threshold < b->threshold ? -1 : 1;
    return (a->island > b->island) - (a->island < b->island);
}
