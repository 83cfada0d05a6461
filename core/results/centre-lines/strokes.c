/* The shapes of the strokes, and where their middles lie. */
#include "ink.h"

#include <string.h>

enum { LONGEST_CUT = 256 };

typedef struct {
    const ErInk *ink;
    const ErInkKernels *kernels;
    int16_t faintest, margin;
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
        search->kernels->find_strokes(&window, span.count, search->faintest, search->margin, found);
        er_bitmap_mark(search->strokes, &span, found);
    }
    return ER_OK;
}

ErStatus er_find_strokes(const ErInk *ink, float threshold, ErJob *job, double share, ErBitmap *strokes)
{
    threshold = ER_MIN(threshold, 16000);
    Search search = {ink, ER_PICK_KERNELS(job->avx2, er_ink_kernels), (int16_t)(0.5f * threshold),
                     (int16_t)(0.7f * threshold), strokes};
    ErStatus status = er_bitmap_new(&ink->grid, strokes);
    return status == ER_OK ? er_sweep(job, share, &ink->grid, search_part, &search) : status;
}

/* How many more pixels of the stroke lie one way. The frame is blank, so the count stops there. */
static int run_length(const ErBitmap *strokes, int place, int step, int most)
{
    int count = 0;
    while (count < most && er_bit_at(strokes, place + (count + 1) * step))
        count++;
    return count;
}

typedef struct {
    int direction, behind, ahead;
    float length;
} Cut;

/* All four cuts grow together, so the work is set by the shortest. */
static Cut shortest_cut(const ErGrid *grid, const ErBitmap *strokes, int place)
{
    for (int most = 4;; most *= 2) {
        Cut best = {.length = INFINITY};
        for (int direction = 0; direction < 4; direction++) {
            int step = er_step(grid, direction);
            Cut cut = {direction, run_length(strokes, place, -step, most), run_length(strokes, place, step, most), 0};
            cut.length = (float)(cut.behind + cut.ahead + 1) * (direction % 2 ? 1.4142f : 1);
            if (cut.length < best.length)
                best = cut;
        }
        if (ER_MAX(best.behind, best.ahead) < most || most >= LONGEST_CUT)
            return best;
    }
}

ErSection er_cut_stroke(const ErInk *ink, const ErBitmap *strokes, int place)
{
    Cut cut = shortest_cut(&ink->grid, strokes, place);
    int x = er_place_x(&ink->grid, place), y = er_place_y(&ink->grid, place);
    int dx = er_step_x(cut.direction), dy = er_step_y(cut.direction);

    /* Ink counts only between two levels, so that neither the paper's grain nor the stroke's moves the centre. */
    int peak = 0, darkest = INT16_MAX, moment = 0, total = 1;
    for (int i = -cut.behind; i <= cut.ahead; i++) {
        peak = ER_MAX(peak, ink->ink[er_ink_index(ink, x + i * dx, y + i * dy)]);
        darkest = ER_MIN(darkest, ink->tone[er_ink_index(ink, x + i * dx, y + i * dy)]);
    }
    for (int i = -cut.behind - 1; i <= cut.ahead + 1; i++) {
        int weight = ink->ink[er_ink_index(ink, x + i * dx, y + i * dy)] - peak / 4;
        weight = ER_CLAMP(weight, 0, cut.length > 5 ? peak / 2 : peak);
        moment += weight * i;
        total += weight;
    }
    int sides[2] = {INT16_MIN, INT16_MIN};
    for (int beyond = 1; beyond <= 2 + ER_MIN(ink->smoothing / 2, 4); beyond++)
        for (int side = 0; side < 2; side++) {
            int i = side ? cut.ahead + beyond : -cut.behind - beyond;
            sides[side] = ER_MAX(sides[side], ink->tone[er_ink_index(ink, x + i * dx, y + i * dy)]);
        }
    size_t own = er_ink_index(ink, x, y);
    int contrast = 2 * (ER_MIN(sides[0], sides[1]) - ink->tone[own]);
    return (ErSection){er_times((ErPoint){(float)dx, (float)dy}, (float)moment / (float)total), cut.length,
                       (float)ER_MIN(contrast, ink->ink[own]),
                       ER_MIN(sides[0], sides[1]) - darkest < (ER_MAX(sides[0], sides[1]) - darkest) / 10};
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
