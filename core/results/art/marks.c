#include "marks.h"

#include "base/arithmetic.h"
#include "methods/contours/evidence.h"

static bool has_the_size(const ErMarkSearch *search, const ErIsland *island)
{
    float size = search->size;
    bool inside = island->left > 0 && island->top > 0 && island->right < search->tone.width &&
                  island->bottom < search->tone.height;
    return inside && er_extent(island) <= size / 11 && island->area <= size * size / 400 &&
           island->area >= ER_MAX(size * size / 120000, 4);
}

/* The middle and the axes hold the sums of the moments, about the island's corner. Gives the length of the rim. */
static int measure_run(const ErBytes *tone, const ErIsland *island, const ErIslandRun *run, ErMark *sums)
{
    int reach = 2 + (int)(0.4f * sqrtf(island->area)), rim = 0;
    for (int x = run->left, y = run->y; x < run->end; x++) {
        const uint8_t *level = sums->plane->levels + (size_t)y * tone->width + x;
        int own = tone->levels[(size_t)y * tone->width + x];
        ErPoint at = {(float)(x - island->left), (float)(y - island->top)};
        sums->middle = er_plus(sums->middle, at);
        sums->axes[0] = er_along(sums->axes[0], at, at.x);
        sums->axes[1].y += at.y * at.y;
        sums->tone += (float)own;
        sums->deepest = ER_MAX(sums->deepest, sums->threshold - *level);
        for (int direction = 0; direction < ER_DIRECTIONS; direction += 2) {
            int across = er_step_x(direction), down = er_step_y(direction);
            if (level[down * tone->width + across] < sums->threshold)
                continue;
            int beyond = ER_MAX(er_byte_at(tone, x + 2 * across, y + 2 * down),
                                er_byte_at(tone, x + reach * across, y + reach * down));
            rim++;
            sums->step += (float)(er_byte_at(tone, x + across, y + down) - own);
            sums->beyond += (float)beyond;
            sums->open += (float)(4 * beyond < 5 * own + 24);
        }
    }
    return rim;
}

/* The axes are the Cholesky factor of the moments, and a pixel's own add 1/12. */
static void fit_ellipse(const ErIsland *island, ErMark *mark)
{
    ErPoint mean = er_times(mark->middle, 1 / island->area);
    float xx = mark->axes[0].x / island->area - mean.x * mean.x + 1 / 12.0f;
    float xy = mark->axes[0].y / island->area - mean.x * mean.y;
    float yy = mark->axes[1].y / island->area - mean.y * mean.y + 1 / 12.0f;
    mark->middle = er_plus(mean, (ErPoint){(float)island->left + 0.5f, (float)island->top + 0.5f});
    mark->axes[0] = er_times((ErPoint){xx, xy}, 2 / sqrtf(xx));
    mark->axes[1] = (ErPoint){0, 2 * sqrtf(ER_MAX(yy - xy * xy / xx, 1 / 12.0f))};
    mark->radius = sqrtf(mark->axes[0].x * mark->axes[1].y);
    mark->elongation = 2 * (xx + yy) / (mark->radius * mark->radius);
}

/* Gives the length of its rim. */
static float measure(const ErMarkSearch *search, ErMark *mark)
{
    const ErIsland *island = mark->island;
    float rim = 0;
    for (const ErIslandRun *run = island->runs; run; run = run->next)
        rim += (float)measure_run(&search->tone, island, run, mark);
    mark->tone /= island->area;
    mark->step /= rim, mark->beyond /= rim, mark->open /= rim;
    fit_ellipse(island, mark);
    return rim;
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
    return search->drawing || odds > 4 * (ER_EVEN_ODDS - 8);
}

/* A letter may have any colour, but a broad spot that is not black is an area to be coloured. */
static bool is_letter_or_dot(const ErMarkSearch *search, const ErMark *mark, float rim)
{
    float area = mark->island->area, width = 2 * area / rim, colour = mark->tone;
    for (int i = 0; i < 2; i++)
        colour += fabsf((float)er_byte_at(&search->study->chroma[i], (int)mark->middle.x, (int)mark->middle.y) - 128);
    return colour < 90 || width < search->size / (rim > 13 * width || mark->elongation > 1.3f ? 70 : 140);
}

/* A missing eye spoils a page more than a stray dot does, but not more than a large or ragged blot. */
static float least_odds_of_eye(const ErMarkSearch *search, const ErMark *mark, float rim)
{
    float largeness = ER_MAX(er_logarithm(170 * mark->radius / search->size), 0);
    float raggedness = ER_MAX(rim / mark->radius / 8 - 1.15f, 0), paleness = ER_MAX(0.72f - er_darkness_of(mark), 0);
    /* A large shadow fades at its rim, or leads on into more dark. */
    float vagueness =
        8.5f * ER_MAX(0.33f - er_steepness_of(mark) * search->size / 500, 0) + 10 * ER_MAX(mark->open - 0.08f, 0);
    return -2.7f + largeness * (0.45f + 0.5f * raggedness + 4 * paleness) + ER_MAX(largeness - 0.7f, 0) * vagueness;
}

static void judge(const ErMarkSearch *search, ErMark *mark)
{
    float rim = measure(search, mark);
    float darkness = er_darkness_of(mark);
    bool crisp = darkness > 0.25f && er_steepness_of(mark) > 0.22f, round = darkness > 0.5f && mark->elongation < 1.1f;
    /* Keys, a cheetah's spots and a painted number are not seen as print, but are as plain. */
    bool stark = darkness > 0.5f && er_steepness_of(mark) > 0.27f && mark->open < 0.02f && mark->company > 4;
    bool lettered =
        darkness > 0.33f && er_steepness_of(mark) > 0.36f && mark->open < 0.1f && rim * rim > 50 * mark->island->area;
    mark->exact = stark || lettered || ((crisp || round) && mark->open < 0.1f && is_print(search, mark));
    if (mark->exact)
        mark->score = is_letter_or_dot(search, mark, rim) ? 255 + mark->step : 0;
    else if (!search->drawing) {
        mark->surety = er_odds_of_eye(search, mark) - least_odds_of_eye(search, mark, rim);
        mark->score = mark->surety > 0 ? mark->step / (mark->beyond + 60) : 0;
    }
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
    return ER_OK;
}
