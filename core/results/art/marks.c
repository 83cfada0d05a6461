/* The weights here were set by eye, on photographs of people, animals and signs. */
#include "marks.h"

#include "methods/contours/evidence.h"

#include <stdlib.h>

typedef struct {
    const ErMarkSearch *search;
    ErMarkKind kind;
    int threshold;
    float size; /* the longer side */
} Judging;

/* Sums at first, and then means. */
typedef struct {
    float rim;     /* in cracks; 0 if the island is of the wrong size */
    float tone;    /* inside */
    float step;    /* in tone, across the rim */
    float beyond;  /* the tone a little way outside */
    float line;    /* from 0 to 1: how surely the network sees the rim */
    float open;    /* the share of the rim that leads on into more dark */
    float level;   /* the share of it with no step at all */
    float company; /* how many islands are near. A fleck of fur or bark is one of many, and an eye is not */
    int deepest;   /* below the threshold */
} Measures;

static bool is_small(const Judging *judging, const ErIsland *island)
{
    const ErBytes *plane = judging->search->planes;
    float size = judging->size;
    bool inside = island->left > 0 && island->top > 0 && island->right < plane->width && island->bottom < plane->height;
    return inside && er_extent(island) <= size / 11 && island->area <= size * size / 400;
}

static bool has_the_size(const Judging *judging, const ErIsland *island)
{
    float size = judging->size;
    return is_small(judging, island) && island->area >= ER_MAX(size * size / 50000, 4);
}

static void measure_run(const Judging *judging, const ErIslandRun *run, int reach, Measures *sums)
{
    const ErBytes *tone = &judging->search->planes[ER_SPOT], *plane = &judging->search->planes[judging->kind];
    for (int x = run->left, y = run->y; x < run->end; x++) {
        int own = er_byte_at(tone, x, y);
        sums->tone += (float)own;
        sums->deepest = ER_MAX(sums->deepest, judging->threshold - er_byte_at(plane, x, y));
        for (int direction = 0; direction < ER_DIRECTIONS; direction += 2) {
            int across = er_step_x(direction), down = er_step_y(direction);
            if (er_byte_at(plane, x + across, y + down) < judging->threshold)
                continue;
            int near = er_byte_at(tone, x + 2 * across, y + 2 * down);
            int far = er_byte_at(tone, x + reach * across, y + reach * down), beyond = ER_MAX(near, far);
            sums->rim++;
            int step = er_byte_at(tone, x + across, y + down) - own;
            sums->step += (float)step;
            sums->level += (float)(step <= 2 && near - own <= 4);
            sums->beyond += (float)beyond;
            sums->open += (float)(4 * beyond < 5 * own + 24);
            sums->line += (float)er_byte_at(&judging->search->lines, x, y) / 255;
        }
    }
}

static void count_company(const Judging *judging, const ErIslands *islands, Measures *measures)
{
    enum { CELLS = 40, REACH = 2, WINDOW = 2 * REACH + 1, SIDE = CELLS + WINDOW };
    float counts[SIDE][SIDE] = {0}, scale = CELLS / judging->size / 2;
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t index = 0; index < islands->count; index++) {
            const ErIsland *island = &islands->items[index];
            int x = (int)((float)(island->left + island->right) * scale);
            int y = (int)((float)(island->top + island->bottom) * scale);
            if (pass == 0)
                counts[REACH + y][REACH + x] += ER_MIN(125 * er_extent(island) / judging->size, 1);
            for (int i = 0; i < WINDOW * WINDOW && pass == 1 && measures[index].rim > 0; i++)
                measures[index].company += counts[y + i / WINDOW][x + i % WINDOW];
        }
}

/* From 0 to 1: how surely a thing's outline crosses a frame round an island. */
static float outline_at(const Judging *judging, const ErIsland *island, int margin)
{
    const ErBytes *plane = judging->search->planes;
    int best = 0;
    int left = island->left - margin, right = island->right + margin;
    for (int top = island->top - margin, bottom = island->bottom + margin, y = top; y <= bottom; y++)
        for (int x = left; x <= right; x += y == top || y == bottom ? 1 : right - left) {
            float across = (float)x / (float)plane->width, down = (float)y / (float)plane->height;
            int odds = er_odds_near(judging->search->outlines, ER_CLAMP(across, 0, 1), ER_CLAMP(down, 0, 1));
            best = ER_MAX(best, odds);
        }
    return ER_CLAMP((float)(best - ER_EVEN_ODDS + 26) / 24, 0, 1);
}

/* An island that an outline both touches and leads away from is only a shadow along it. */
static float outline_beside(const Judging *judging, const ErIsland *island)
{
    float near = outline_at(judging, island, 0), far = outline_at(judging, island, 3 + (int)(judging->size / 300));
    return ER_MIN(near, far);
}

static float darkness_of(const Measures *own)
{
    return (own->beyond - own->tone) / (own->beyond + 25);
}

static float steepness_of(const Measures *own)
{
    return own->step / (ER_MAX(own->beyond - own->tone, 0) + 1);
}

/* What counts against a spot: being small, pale, ragged, soft, open or one of many, or else too large for an eye. */
static float doubt_of_spot(const Judging *judging, const ErIsland *island, const Measures *own, float smallness)
{
    float raggedness = own->rim * own->rim / (20 * island->area) - 1;
    float elongation = er_extent(island) * er_extent(island) / island->area - 2;
    float softness = (own->beyond - own->tone) / (own->step + 0.5f) / ER_MAX(judging->size, 700) * 1000 - 5;
    float largeness = sqrtf(island->area) / judging->size * 50 - 1;
    return 0.3f * smallness + 0.8f * (0.5f - darkness_of(own)) + 0.002f * ER_MAX(own->tone - 50, 0) +
           0.025f * ER_MIN(raggedness, 3) + 0.05f * ER_CLAMP(softness, -2, 10) + 1.2f * own->open +
           0.03f * ER_MIN(own->company, 12) + 0.008f * ER_MIN(own->company, 6) * ER_CLAMP(elongation, 0, 5) +
           0.4f * ER_MAX(largeness, 0);
}

static float score_of(const Judging *judging, const ErIsland *island, const Measures *own)
{
    const ErMarkSearch *search = judging->search;
    float darkness = darkness_of(own), steepness = steepness_of(own);
    bool crisp = own->line > 0.85f && own->step > 0.22f * (own->beyond - own->tone);
    /* An eye or a spot is round, and a letter is crisp. Any other mark would look like a blot. */
    bool round = er_extent(island) * er_extent(island) < 3 * island->area && own->open < 0.25f;
    if (!round && !(crisp && own->open < 0.05f))
        return 0;
    /* The tip of a dark shape is a valley too. */
    if (judging->kind == ER_FEATURE && own->level > 0.03f)
        return 0;
    if (judging->kind == ER_SPOT && (own->line < 0.12f || darkness < 0.3f))
        return 0;
    float blur =
        (float)(er_byte_at(&search->study->blur, (island->left + island->right) / 2, island->top) - search->sharp) / 32;
    float smallness = 1 - ER_MIN(sqrtf(island->area) / judging->size * 80, 1);
    float shadow = 0.45f * outline_beside(judging, island) * ER_CLAMP(1.5f - 4 * steepness * darkness, 0, 1);
    if (judging->kind == ER_FEATURE) {
        float doubt = 1.5f * shadow * (smallness + 0.2f) + 0.04f * own->company + 0.9f * own->open;
        return (float)(own->line + ER_MIN((float)(own->deepest + 216 - judging->threshold) / 150, 0.4f) >
                       0.33f + doubt + 0.5f * ER_MAX(blur - 0.8f, 0));
    }
    float doubt = doubt_of_spot(judging, island, own, smallness) + shadow * smallness + 0.5f * ER_MAX(blur - 1.15f, 0);
    return own->line > 0.22f + doubt ? own->step * (own->line + 0.3f) / (own->beyond + 60) : 0;
}

ErStatus er_judge_islands(const ErMarkSearch *search, ErMarkKind kind, int threshold, const ErIslands *islands,
                          ErMark *marks)
{
    Judging judging = {search, kind, threshold, (float)ER_MAX(search->lines.width, search->lines.height)};
    Measures *measures = er_allocate_zeroed(islands->count, sizeof *measures);
    if (!measures)
        return ER_NO_MEMORY;
    for (size_t i = 0; i < islands->run_count; i++) {
        const ErIslandRun *run = &islands->runs[i];
        const ErIsland *island = &islands->items[run->island];
        if (has_the_size(&judging, island))
            measure_run(&judging, run, 2 + (int)(0.4f * sqrtf(island->area)), &measures[run->island]);
    }
    count_company(&judging, islands, measures);
    for (uint32_t i = 0; i < islands->count; i++) {
        Measures own = measures[i];
        marks[i] = (ErMark){islands, i, kind, threshold, 0};
        if (own.rim == 0)
            continue;
        own.tone /= islands->items[i].area;
        own.step /= own.rim, own.beyond /= own.rim, own.line /= own.rim, own.open /= own.rim, own.level /= own.rim;
        marks[i].score = score_of(&judging, &islands->items[i], &own);
        /* A feature is found at a pale threshold, and drawn at one nearer its own tone. */
        int darkest = threshold - own.deepest;
        if (kind == ER_FEATURE)
            marks[i].threshold = ER_MIN(threshold, darkest + 42 * (255 - darkest) / 100);
    }
    free(measures);
    return ER_OK;
}
