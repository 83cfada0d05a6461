/* The shapes of the strokes, and where their middles lie. */
#include "ink.h"

#include <string.h>

enum { LONGEST_CUT = 128 };

typedef struct {
    const ErInk *ink;
    const ErInkKernels *kernels;
    ErStrokeRules rules;
    ErBitmap *strokes;
} Search;

static void fill_window(const ErInk *ink, const ErSpan *span, ErInkWindow *window)
{
    for (int row = 0; row < ER_COUNT(window->rows); row++) {
        int y = span->y + row - ER_INK_REACH;
        int16_t *inside = window->rows[row] + ER_INK_REACH;
        memcpy(inside, ink->ink + er_ink_index(ink, span->x, y), span->count * sizeof *inside);
        for (int i = 0; i < ER_INK_REACH; i++) {
            inside[-1 - i] = ink->ink[er_ink_index(ink, span->x - 1 - i, y)];
            inside[span->count + i] = ink->ink[er_ink_index(ink, span->x + span->count + i, y)];
        }
    }
}

static ErStatus search_part(void *data, int first, int end)
{
    const Search *search = data;
    ErInkWindow window;
    uint16_t found[ER_READ_SPAN];
    for (ErSpan span = {.place = first}; er_next_span(&search->ink->grid, end, &span);) {
        fill_window(search->ink, &span, &window);
        search->kernels->find_strokes(&window, span.count, search->rules, found);
        er_bitmap_mark(search->strokes, &span, found);
    }
    return ER_OK;
}

ErStatus er_find_strokes(const ErInk *ink, float threshold, ErJob *job, double share, ErBitmap *strokes)
{
    threshold = ER_MIN(threshold, 16000);
    /* Grain would cut a stroke to lace under the rules that part two clean ones. */
    ErStrokeRules rules = {(int16_t)(0.5f * threshold), (int16_t)(0.7f * threshold), ink->pitted ? 72 : 128,
                           ink->pitted ? 80 : 32};
    Search search = {ink, ER_PICK_KERNELS(job->cpu, er_ink_kernels), rules, strokes};
    ErStatus status = er_bitmap_new(&ink->grid, strokes);
    return status == ER_OK ? er_sweep(job, share, &ink->grid, search_part, &search) : status;
}

/* The pixels along a cut, numbered from the one that it was made through. */
typedef struct {
    const ErInk *ink;
    int x, y, direction;
} Ray;

static size_t index_on(const Ray *ray, int i)
{
    return er_ink_index(ray->ink, ray->x + i * er_step_x(ray->direction), ray->y + i * er_step_y(ray->direction));
}

/* Counts on from `count` how many more pixels of the stroke lie one way. Far out it takes strides. */
static int run_length(const Ray *ray, const ErBitmap *strokes, int way, int count, int most)
{
    const ErGrid *grid = &ray->ink->grid;
    int dx = way * er_step_x(ray->direction), dy = way * er_step_y(ray->direction);
    most = ER_MIN(most, dx > 0 ? grid->width - 1 - ray->x : dx ? ray->x : most);
    most = ER_MIN(most, dy > 0 ? grid->height - 1 - ray->y : dy ? ray->y : most);
    int place = er_place(grid, ray->x, ray->y), step = way * er_step(grid, ray->direction);
    for (int next; (next = count + 1 + count / 6) <= most && er_bit_at(strokes, place + next * step);)
        count = next;
    while (count < most && er_bit_at(strokes, place + (count + 1) * step))
        count++;
    return count;
}

typedef struct {
    int direction, behind, ahead;
    float length;
} Cut;

/* Always lengthens the cut that is shortest so far, so none is followed far past the one that wins. */
static Cut shortest_cut(Ray ray, const ErBitmap *strokes)
{
    Cut cuts[4] = {{.direction = 0}, {.direction = 1}, {.direction = 2}, {.direction = 3}};
    bool whole[4] = {false};
    for (;;) {
        int best = 0;
        for (int i = 1; i < 4; i++)
            best = cuts[i].length < cuts[best].length ? i : best;
        Cut *cut = &cuts[best];
        if (whole[best])
            return *cut;
        int most = 6 + 2 * ER_MAX(cut->behind, cut->ahead);
        ray.direction = best;
        cut->behind = run_length(&ray, strokes, -1, cut->behind, most);
        cut->ahead = run_length(&ray, strokes, 1, cut->ahead, most);
        cut->length = (float)(cut->behind + cut->ahead + 1) * (best % 2 ? 1.4142f : 1);
        whole[best] = ER_MAX(cut->behind, cut->ahead) < most || most >= LONGEST_CUT;
    }
}

/* Ink counts only between two levels, so that neither the paper's grain nor the stroke's moves the centre. The
 * inside of a broad stroke counts in full. */
static float centre_of(const Ray *ray, Cut cut, int peak)
{
    int full = cut.length > 5 ? peak / 2 : peak, inside = ER_MAX(cut.behind + cut.ahead - 7, 0);
    int total = 1 + full * inside, moment = full * inside * (cut.ahead - cut.behind) / 2;
    for (int i = -cut.behind - 1; i <= cut.ahead + 1; i += i == 3 - cut.behind ? inside + 1 : 1) {
        int weight = ray->ink->ink[index_on(ray, i)] - peak / 4;
        weight = ER_CLAMP(weight, 0, full);
        moment += weight * i;
        total += weight;
    }
    return (float)moment / (float)total;
}

static int lightest_beyond(const Ray *ray, int rim, int way)
{
    int lightest = INT16_MIN;
    for (int i = 1; i <= 2 + ER_MIN(ray->ink->smoothing / 2, 4); i++)
        lightest = ER_MAX(lightest, ray->ink->tone[index_on(ray, rim + way * i)]);
    return lightest;
}

ErSection er_cut_stroke(const ErInk *ink, const ErBitmap *strokes, int place)
{
    Ray ray = {ink, er_place_x(&ink->grid, place), er_place_y(&ink->grid, place), 0};
    Cut cut = shortest_cut(ray, strokes);
    ray.direction = cut.direction;
    size_t own = index_on(&ray, 0), deepest = own;
    for (int i = -cut.behind; i <= cut.ahead; i += 1 + (cut.behind + cut.ahead) / 6)
        deepest = ink->ink[index_on(&ray, i)] > ink->ink[deepest] ? index_on(&ray, i) : deepest;
    int one = lightest_beyond(&ray, -cut.behind, -1), other = lightest_beyond(&ray, cut.ahead, 1);
    int dimmer = ER_MIN(one, other), darkest = ink->tone[deepest];
    ErPoint way = {(float)er_step_x(cut.direction), (float)er_step_y(cut.direction)};
    return (ErSection){.centre = er_times(way, centre_of(&ray, cut, ink->ink[deepest])),
                       .width = cut.length,
                       .contrast = (float)ER_MIN(2 * (dimmer - ink->tone[own]), ink->ink[own]),
                       .one_sided = dimmer - darkest < (ER_MAX(one, other) - darkest) / 10};
}

typedef struct {
    const ErGraph *graph;
    const ErInk *ink;
    const ErBitmap *strokes;
} Locating;

static ErStatus locate_part(void *data, int first, int end)
{
    const Locating *locating = data;
    ErNode *node = er_node(locating->graph, first);
    ER_FOR_EACH_BIT (place, &locating->graph->places, first, end) {
        bool bridge = !er_bit_at(locating->strokes, place);
        ErSection section = bridge ? (ErSection){.width = 3} : er_cut_stroke(locating->ink, locating->strokes, place);
        /* Thinning comes close to the middle, so a cut that says otherwise went across the corner of an end. */
        er_set_shift(node, er_length(section.centre) < 1.1f + 0.03f * section.width ? section.centre : (ErPoint){0, 0});
        node++->blur = (uint8_t)ER_CLAMP(1.4f + 0.6f * section.width, 2, ER_MOST_BLUR);
    }
    return ER_OK;
}

ErStatus er_graph_locate_strokes(ErGraph *graph, const ErInk *ink, const ErBitmap *strokes, ErJob *job, double share)
{
    return er_sweep(job, share, &graph->grid, locate_part, &(Locating){graph, ink, strokes});
}
