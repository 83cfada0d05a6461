/* The paper's tone is a morphological closing of the picture, on cells of 8 by 8 pixels. That spans any stroke
 * narrower than its window, and still follows a slope or the edge of a shadow. */
#include "ink.h"

#include <stdlib.h>
#include <string.h>

enum { CELL = ER_PAPER_CELL, LEAST_RADIUS = 5, MOST_RADIUS = 16, NO_TONE = -20000 };

/* Cells go on for `radius` beyond the picture, with no tone, so that a slope is followed right to the border. */
typedef struct {
    ErInk *ink;
    ErGrid grid;
    int radius;
    int16_t *means, *peaks[2], *spare; /* the peaks of the tone, and of its inverse */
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
            memcpy(tones + row * CELL, ink->ink + er_ink_index(ink, x, y + row), CELL * sizeof *tones);
        else
            for (int i = 0; i < CELL; i++)
                tones[row * CELL + i] = ink->ink[er_ink_index(ink, x + i, y + row)];
    int sum = 0;
    for (int i = 0; i < CELL * CELL; i++) {
        highest = ER_MAX(highest, tones[i]);
        lowest = ER_MIN(lowest, tones[i]);
        sum += tones[i];
    }
    /* Hatching may be half ink, so busy cells give dark ink the benefit of the doubt. */
    paper->means[index] = (int16_t)(sum / (CELL * CELL) + (highest - lowest) / 8);
    paper->peaks[0][index] = highest;
    paper->peaks[1][index] = (int16_t)(ER_WHITE_TONE - lowest);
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
            int64_t lean = paper->peaks[1][i] - paper->peaks[0][i] - 2 * paper->means[i] + ER_WHITE_TONE;
            votes += lean * llabs(lean);
        }
    return votes > 0;
}

/* No shadow takes so much of the light so suddenly. */
static bool is_solid_beside(int tone, int paper_tone)
{
    return 100 * tone < 36 * paper_tone && paper_tone - tone > 64 * ER_LEVEL_OF_INK;
}

/* A cell at the edge of a solid may have only a blurred glimpse of the paper, which the closing hands on to others. */
static bool is_solid_cell(const Paper *paper, int index, int paper_tone)
{
    int tone = paper->spare[index],
        mean = paper->ink->light ? ER_WHITE_TONE - paper->means[index] : paper->means[index];
    return is_solid_beside(2 * mean < tone ? mean : tone, paper_tone);
}

/* Gives each solid cell of a row the tone of a much lighter one that the sweep has passed. An edge may be a cell wide.
 */
static bool spread_paper(const Paper *paper, int16_t *cells, int y, int way)
{
    int across = cells_in(paper->ink->grid.width), down = cells_in(paper->ink->grid.height);
    bool changed = false;
    for (int x = way > 0 ? 0 : across - 1; x >= 0 && x < across; x += way) {
        int index = cell_index(paper, x, y);
        for (int i = 0; i < ER_DIRECTIONS && is_solid_cell(paper, index, ER_WHITE_TONE); i++) {
            int reach = way * (1 + i / 4), direction = ER_WEST + i % 4;
            int far_x = x + reach * er_step_x(direction), far_y = y + reach * er_step_y(direction);
            int16_t tone = cells[cell_index(paper, far_x, far_y)];
            if (9 * tone > 10 * cells[index] && is_solid_cell(paper, index, tone) && far_x >= 0 && far_y >= 0 &&
                far_x < across && far_y < down) {
                cells[index] = tone;
                changed = true;
            }
        }
    }
    return changed;
}

/* The closing sinks into an area of ink that is wider than its window. Carries the paper's tone across those, unless
 * they are most of the picture: then they are the paper, with something bright on it. */
static ErStatus span_solids(const Paper *paper, ErJob *job)
{
    enum { MOST_SWEEPS = 8 };
    int across = cells_in(paper->ink->grid.width), down = cells_in(paper->ink->grid.height);
    int16_t *cells = paper->peaks[paper->ink->light];
    size_t total = (size_t)paper->grid.width * paper->grid.height, spanned = 0;
    memcpy(paper->spare, cells, total * sizeof *cells);
    ErStatus status = ER_OK;
    for (int sweep = 0, changed = true; sweep < MOST_SWEEPS && (changed || sweep < 2) && status == ER_OK; sweep++) {
        changed = false;
        for (int i = 0; i < down && status == ER_OK; i++) {
            changed |= spread_paper(paper, cells, sweep % 2 ? down - 1 - i : i, sweep % 2 ? -1 : 1);
            status = i % (1 + (1 << 16) / across) ? ER_OK : er_job_advance(job, 0);
        }
    }
    for (size_t i = 0; i < total; i++)
        spanned += cells[i] != paper->spare[i];
    if (3 * spanned > 2 * (size_t)across * down)
        memcpy(cells, paper->spare, total * sizeof *cells);
    return status;
}

/* The paper's tone at each cell's top left corner is the lowest of the four cells there. Between such corners it
 * is nowhere above the cell's own, so the edge of a shadow leaves next to no ink. */
static ErStatus find_corners(void *data, int first, int end)
{
    const Paper *paper = data;
    const int16_t *cells = paper->peaks[paper->ink->light];
    int across = cells_in(paper->ink->grid.width), down = cells_in(paper->ink->grid.height);
    for (int i = first; i < ER_MIN(end, (across + 1) * (down + 1)); i++) {
        int x = i % (across + 1), y = i / (across + 1), left = ER_MAX(x - 1, 0), right = ER_MIN(x, across - 1);
        const int16_t *upper = cells + cell_index(paper, 0, ER_MAX(y - 1, 0));
        const int16_t *lower = cells + cell_index(paper, 0, ER_MIN(y, down - 1));
        paper->ink->paper[i] = ER_MIN(ER_MIN(upper[left], upper[right]), ER_MIN(lower[left], lower[right]));
    }
    return ER_OK;
}

static int tone_between_cells(const ErInk *ink, int cell_x, int y)
{
    const int16_t *corner = ink->paper + (size_t)(y / CELL) * ink->paper_stride + cell_x;
    return corner[0] * (CELL - y % CELL) + corner[ink->paper_stride] * (y % CELL);
}

static int tone_within_cell(int left, int right, int x)
{
    return (left * CELL + (right - left) * x) / (CELL * CELL);
}

int er_paper_at(const ErInk *ink, int x, int y)
{
    x = ER_CLAMP(x, 0, ink->grid.width - 1);
    y = ER_CLAMP(y, 0, ink->grid.height - 1);
    return tone_within_cell(tone_between_cells(ink, x / CELL, y), tone_between_cells(ink, x / CELL + 1, y), x % CELL);
}

static ErStatus subtract(void *data, int first, int end)
{
    const ErInk *ink = data;
    int16_t tones[ER_READ_SPAN + 2 * CELL] = {0};
    bool light = ink->light;
    for (ErSpan span = {.place = first}; er_next_span(&ink->grid, end, &span);) {
        int skipped = span.x % CELL, right = tone_between_cells(ink, span.x / CELL, span.y);
        for (int start = 0; start < skipped + span.count; start += CELL) {
            int left = right;
            right = tone_between_cells(ink, (span.x + start) / CELL + 1, span.y);
            for (int i = 0; i < CELL; i++)
                tones[start + i] = (int16_t)tone_within_cell(left, right, i);
        }
        int16_t *row = ink->ink + er_ink_index(ink, span.x, span.y);
        for (int i = 0; i < span.count; i++)
            row[i] = (int16_t)(tones[skipped + i] - (light ? ER_WHITE_TONE - row[i] : row[i]));
    }
    return ER_OK;
}

ErStatus er_subtract_paper(int choice, ErJob *job, double share, ErInk *ink)
{
    int across = cells_in(ink->grid.width), down = cells_in(ink->grid.height);
    int radius = ER_CLAMP(ER_MIN(across, down) / 20, LEAST_RADIUS, MOST_RADIUS);
    Paper paper = {.ink = ink, .grid = er_grid(across + 2 * radius, down + 2 * radius), .radius = radius};
    size_t count = (size_t)paper.grid.width * paper.grid.height;
    ink->paper_stride = across + 1;
    if (!ink->paper)
        ink->paper = er_allocate((size_t)(across + 1) * (down + 1), sizeof *ink->paper);
    paper.means = ink->paper ? er_allocate(4 * count, sizeof *paper.means) : NULL;
    if (!paper.means)
        return ER_NO_MEMORY;
    paper.peaks[0] = paper.means + count;
    paper.peaks[1] = paper.means + 2 * count;
    paper.spare = paper.means + 3 * count;

    ErStatus status = er_sweep(job, share / 2, &paper.grid, measure_cells, &paper);
    for (int i = 0; i < 2 && status == ER_OK; i++)
        status = negate_highest(&paper, job, paper.peaks[i]);
    if (status == ER_OK) {
        ink->light = choice == ER_AUTOMATIC_INK ? looks_like_light_ink(&paper) : choice == ER_LIGHT_INK;
        status = negate_highest(&paper, job, paper.peaks[ink->light]);
    }
    if (status == ER_OK)
        status = span_solids(&paper, job);
    if (status == ER_OK)
        status = er_sweep(job, 0, &paper.grid, find_corners, &paper);
    if (status == ER_OK)
        status = er_sweep(job, share / 2, &ink->grid, subtract, ink);
    free(paper.means);
    return status;
}
