/* The paper's tone is a morphological closing of the picture, on cells of 8 by 8 pixels. That spans any stroke
 * narrower than its window, and still follows a slope or the edge of a shadow. */
#include "ink.h"

#include <stdlib.h>
#include <string.h>

enum { AUTOMATIC_INK, DARK_INK, LIGHT_INK };
enum { CELL = 8, LEAST_RADIUS = 5, MOST_RADIUS = 16, NO_TONE = -20000 };

/* Cells go on for `radius` beyond the picture, with no tone, so that a slope is followed right to the border. */
typedef struct {
    ErInk *ink;
    ErGrid grid;
    int radius;
    int16_t *means, *peaks[2], *spare; /* the peaks of the tone, and of its negative */
    bool light_ink;
} Paper;

typedef struct {
    const ErGrid *grid;
    const int16_t *from;
    int16_t *to;
    int radius, step, sign;
} Filter;

static int cell_index(const Paper *paper, int x, int y)
{
    return (y + paper->radius) * paper->grid.width + x + paper->radius;
}

static int cells_in(int pixels)
{
    return (pixels + CELL - 1) / CELL;
}

static void measure_cell(const Paper *paper, int x, int y, int index)
{
    const ErInk *ink = paper->ink;
    int16_t tones[CELL * CELL], highest = NO_TONE, lowest = -NO_TONE;
    for (int row = 0; row < CELL; row++)
        if (x + CELL <= ink->grid.width)
            memcpy(tones + row * CELL, ink->tone + er_ink_index(ink, x, y + row), CELL * sizeof *tones);
        else
            for (int i = 0; i < CELL; i++)
                tones[row * CELL + i] = ink->tone[er_ink_index(ink, x + i, y + row)];
    int sum = 0;
    for (int i = 0; i < CELL * CELL; i++) {
        highest = ER_MAX(highest, tones[i]);
        lowest = ER_MIN(lowest, tones[i]);
        sum += tones[i];
    }
    paper->means[index] = (int16_t)(sum / (CELL * CELL));
    paper->peaks[0][index] = highest;
    paper->peaks[1][index] = (int16_t)-lowest;
}

static ErStatus measure_cells(void *data, int first, int end)
{
    const Paper *paper = data;
    for (ErSpan span = {.place = first}; er_next_span(&paper->grid, end, &span);)
        for (int i = 0; i < span.count; i++) {
            int x = span.x + i - paper->radius, y = span.y - paper->radius, index = cell_index(paper, x, y);
            if (x >= 0 && y >= 0 && x * CELL < paper->ink->grid.width && y * CELL < paper->ink->grid.height)
                measure_cell(paper, x * CELL, y * CELL, index);
            else
                paper->peaks[0][index] = paper->peaks[1][index] = NO_TONE;
        }
    return ER_OK;
}

/* Along a row the window runs on into the next, where it meets only cells that change nothing in the picture. */
static ErStatus filter_part(void *data, int first, int end)
{
    const Filter *filter = data;
    int count = filter->grid->width * filter->grid->height;
    end = ER_MIN(end, count);
    for (int i = first; i < end; i++)
        filter->to[i] = INT16_MIN;
    for (int offset = -filter->radius * filter->step; offset <= filter->radius * filter->step; offset += filter->step)
        for (int i = ER_MAX(first, -offset), stop = ER_MIN(end, count - offset); i < stop; i++)
            filter->to[i] = ER_MAX(filter->to[i], filter->from[i + offset]);
    for (int i = first; i < end; i++)
        filter->to[i] = (int16_t)(filter->to[i] * filter->sign);
    return ER_OK;
}

/* Replaces each cell with minus the highest around it, so that doing it twice is a closing. */
static ErStatus negate_highest(const Paper *paper, ErJob *job, int16_t *cells)
{
    const ErGrid *grid = &paper->grid;
    int radius = paper->radius;
    ErStatus status = er_sweep(job, 0, grid, filter_part, &(Filter){grid, cells, paper->spare, radius, 1, 1});
    if (status == ER_OK)
        status = er_sweep(job, 0, grid, filter_part, &(Filter){grid, paper->spare, cells, radius, grid->width, -1});
    return status;
}

/* Most of a drawing is near its paper's tone and far from its ink's. */
static bool looks_like_light_ink(const Paper *paper)
{
    int64_t votes = 0;
    for (int y = 0; y < cells_in(paper->ink->grid.height); y++)
        for (int x = 0, i = cell_index(paper, 0, y); x < cells_in(paper->ink->grid.width); x++, i++) {
            int64_t lean = paper->peaks[1][i] - paper->peaks[0][i] - 2 * paper->means[i];
            votes += lean * llabs(lean);
        }
    return votes > 0;
}

/* The paper's tone at each cell's top left corner is the lowest of the four cells there. Between such corners it
 * is nowhere above the cell's own, so the edge of a shadow leaves next to no ink. */
static ErStatus find_corners(void *data, int first, int end)
{
    const Paper *paper = data;
    const int16_t *cells = paper->peaks[paper->light_ink];
    int across = cells_in(paper->ink->grid.width), down = cells_in(paper->ink->grid.height);
    for (int i = first; i < ER_MIN(end, (across + 1) * (down + 1)); i++) {
        int x = i % (across + 1), y = i / (across + 1), left = ER_MAX(x - 1, 0), right = ER_MIN(x, across - 1);
        const int16_t *upper = cells + cell_index(paper, 0, ER_MAX(y - 1, 0));
        const int16_t *lower = cells + cell_index(paper, 0, ER_MIN(y, down - 1));
        paper->spare[cell_index(paper, x, y)] =
            ER_MIN(ER_MIN(upper[left], upper[right]), ER_MIN(lower[left], lower[right]));
    }
    return ER_OK;
}

static int tone_between_cells(const Paper *paper, int cell_x, int y)
{
    const int16_t *corner = paper->spare + cell_index(paper, cell_x, y / CELL);
    return corner[0] * (CELL - y % CELL) + corner[paper->grid.width] * (y % CELL);
}

static ErStatus subtract(void *data, int first, int end)
{
    const Paper *paper = data;
    int16_t tones[ER_READ_SPAN + 2 * CELL] = {0}, sign = paper->light_ink ? -1 : 1;
    for (ErSpan span = {.place = first}; er_next_span(&paper->ink->grid, end, &span);) {
        int skipped = span.x % CELL, right = tone_between_cells(paper, span.x / CELL, span.y);
        for (int start = 0; start < skipped + span.count; start += CELL) {
            int left = right;
            right = tone_between_cells(paper, (span.x + start) / CELL + 1, span.y);
            for (int i = 0; i < CELL; i++)
                tones[start + i] = (int16_t)((left * CELL + (right - left) * i) / (CELL * CELL));
        }
        size_t index = er_ink_index(paper->ink, span.x, span.y);
        int16_t *restrict tone = paper->ink->tone + index, *restrict ink = paper->ink->ink + index;
        for (int i = 0; i < span.count; i++) {
            tone[i] = (int16_t)(tone[i] * sign);
            ink[i] = (int16_t)(tones[skipped + i] - tone[i]);
        }
    }
    return ER_OK;
}

ErStatus er_subtract_paper(int choice, ErJob *job, double share, ErInk *ink)
{
    int across = cells_in(ink->grid.width), down = cells_in(ink->grid.height);
    int radius = ER_CLAMP(ER_MIN(across, down) / 20, LEAST_RADIUS, MOST_RADIUS);
    Paper paper = {.ink = ink, .grid = er_grid(across + 2 * radius, down + 2 * radius), .radius = radius};
    size_t count = (size_t)paper.grid.width * paper.grid.height;
    paper.means = er_allocate(4 * count, sizeof *paper.means);
    if (!paper.means)
        return ER_NO_MEMORY;
    paper.peaks[0] = paper.means + count;
    paper.peaks[1] = paper.means + 2 * count;
    paper.spare = paper.means + 3 * count;

    ErStatus status = er_sweep(job, share / 2, &paper.grid, measure_cells, &paper);
    for (int i = 0; i < 2 && status == ER_OK; i++)
        status = negate_highest(&paper, job, paper.peaks[i]);
    if (status == ER_OK) {
        ink->light = paper.light_ink = choice == AUTOMATIC_INK ? looks_like_light_ink(&paper) : choice == LIGHT_INK;
        status = negate_highest(&paper, job, paper.peaks[paper.light_ink]);
    }
    if (status == ER_OK)
        status = er_sweep(job, 0, &paper.grid, find_corners, &paper);
    if (status == ER_OK)
        status = er_sweep(job, share / 2, &ink->grid, subtract, &paper);
    free(paper.means);
    return status;
}
