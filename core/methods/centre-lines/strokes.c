#include "strokes.h"

#include <string.h>

typedef struct {
    const ErInk *ink;
    const ErInkKernels *kernels;
    ErStrokeRules rules;
    ErBitmap *strokes;
} Search;

static void fill_window(const ErInk *ink, const ErSpan *span, ErInkWindow *window)
{
    int margin = ER_INK_REACH * window->step;
    for (int row = 0; row < ER_COUNT(window->rows); row++) {
        int y = span->y + (row - ER_INK_REACH) * window->step;
        int16_t *inside = window->rows[row] + margin;
        memcpy(inside, ink->ink + er_ink_index(ink, span->x, y), span->count * sizeof *inside);
        for (int i = 0; i < margin; i++) {
            inside[-1 - i] = ink->ink[er_ink_index(ink, span->x - 1 - i, y)];
            inside[span->count + i] = ink->ink[er_ink_index(ink, span->x + span->count + i, y)];
        }
    }
}

static ErStatus search_part(void *data, int first, int end)
{
    const Search *search = data;
    ErInkWindow window;
    window.step = er_ink_step(search->ink);
    uint16_t found[ER_READ_SPAN];
    for (ErSpan span = {.place = first}; er_next_span(&search->ink->grid, end, &span);) {
        fill_window(search->ink, &span, &window);
        search->kernels->find_strokes(&window, span.count, search->rules, found);
        er_bitmap_mark(search->strokes, &span, found);
    }
    return ER_OK;
}

/* Centre lines keep off the outermost pixels, where they would merge with the border. So a stroke that lies only on
 * those is widened inwards. */
static void widen_from_border(const ErGrid *grid, ErBitmap *pixels)
{
    if (grid->width < 3 || grid->height < 3)
        return;
    for (int x = 0; x < grid->width; x++)
        for (int y = 0, inward = 1; y < grid->height; y += grid->height - 1, inward = -1)
            if (er_bit_at(pixels, er_place(grid, x, y)))
                er_set_bit(pixels, er_place(grid, x, y + inward));
    for (int y = 0; y < grid->height; y++)
        for (int x = 0, inward = 1; x < grid->width; x += grid->width - 1, inward = -1)
            if (er_bit_at(pixels, er_place(grid, x, y)))
                er_set_bit(pixels, er_place(grid, x + inward, y));
}

void er_clear_border(const ErGrid *grid, ErBitmap *pixels)
{
    for (int x = 0; x < grid->width; x++) {
        er_clear_bit(pixels, er_place(grid, x, 0));
        er_clear_bit(pixels, er_place(grid, x, grid->height - 1));
    }
    for (int y = 0; y < grid->height; y++) {
        er_clear_bit(pixels, er_place(grid, 0, y));
        er_clear_bit(pixels, er_place(grid, grid->width - 1, y));
    }
}

ErStatus er_strokes_find(const ErInk *ink, float threshold, ErJob *job, double share, ErStrokes *strokes)
{
    threshold = ER_MIN(threshold, 16000);
    ErStrokeRules rules = {(int16_t)(0.5f * threshold), (int16_t)(0.7f * threshold), (int16_t)(0.3f * threshold),
                           (int16_t)ink->shading};
    Search search = {ink, ER_PICK_KERNELS(job->cpu, er_ink_kernels), rules, &strokes->pixels};
    *strokes = (ErStrokes){.ink = ink};
    ErStatus status = er_bitmap_new(&ink->grid, &strokes->pixels);
    if (status == ER_OK)
        status = er_bitmap_new(&ink->grid, &strokes->hollows);
    if (status == ER_OK)
        status = er_sweep(job, share, &ink->grid, search_part, &search);
    if (status == ER_OK)
        widen_from_border(&ink->grid, &strokes->pixels);
    return status;
}

void er_strokes_free(ErStrokes *strokes)
{
    er_bitmap_free(&strokes->pixels);
    er_bitmap_free(&strokes->hollows);
}
