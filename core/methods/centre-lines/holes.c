#include "ink.h"
#include "map/regions.h"

#include <stdlib.h>

enum { LARGEST_HOLE = 1024, LONGEST_RAY = 96 };

typedef struct {
    _Atomic uint32_t area, ink;
} Hole;

typedef struct {
    const ErInk *ink;
    ErBitmap *strokes;
    ErMarks outlines;
    ErRegions regions;
    Hole *holes; /* once judged, a pit has an area of 0 */
    uint32_t judged;
} Filling;

static ErStatus outline(void *data, int first, int end)
{
    const Filling *filling = data;
    for (int place = first; place < end; place += 64) {
        uint64_t own = er_bits_at(filling->strokes, place);
        filling->outlines.right.words[place / 64] = own ^ er_bits_at(filling->strokes, place + 1);
        filling->outlines.below.words[place / 64] =
            own ^ er_bits_at(filling->strokes, place + filling->ink->grid.stride);
    }
    return ER_OK;
}

/* A region that has outgrown any pit is no longer counted, so its sums may vary, but its verdict cannot. */
static ErStatus measure(void *data, int first, int end)
{
    const Filling *filling = data;
    for (ErSpan span = {.place = first}; er_next_span(&filling->ink->grid, end, &span);) {
        const int16_t *row = filling->ink->ink + er_ink_index(filling->ink, span.x, span.y);
        for (int from = 0, to; from < span.count; from = to) {
            to = er_run_end(&filling->regions, &span, from);
            Hole *hole = &filling->holes[er_region_at(&filling->regions, span.place + from)];
            if (hole->area > LARGEST_HOLE)
                continue;
            uint32_t sum = 0;
            for (int i = from; i < to; i++)
                sum += ER_MAX(row[i], 0);
            hole->ink += sum;
            hole->area += er_bit_at(filling->strokes, span.place + from) ? LARGEST_HOLE + 1 : to - from;
        }
    }
    return ER_OK;
}

/* A pit is small beside the stroke around it, and in grainy strokes may be larger if it is not bare paper. */
static bool is_pit(const Filling *filling, int place, const Hole *hole)
{
    const ErInk *ink = filling->ink;
    int x = er_place_x(&ink->grid, place), y = er_place_y(&ink->grid, place), peak = 0, walls[4] = {0};
    for (int side = 0; side < 4; side++)
        for (int i = 1; i < LONGEST_RAY; i++) {
            int ray_x = x + i * er_step_x(2 * side), ray_y = y + i * er_step_y(2 * side);
            if (ray_x < 0 || ray_y < 0 || ray_x == ink->grid.width || ray_y == ink->grid.height)
                break;
            if (er_bit_at(filling->strokes, er_place(&ink->grid, ray_x, ray_y))) {
                walls[side]++;
                peak = ER_MAX(peak, ink->ink[er_ink_index(ink, ray_x, ray_y)]);
            } else if (walls[side]) {
                break;
            }
        }
    uint32_t both_walls = ER_MIN(walls[0] + walls[2], walls[1] + walls[3]), area = hole->area;
    bool shallow = ink->pitted && 4 * hole->ink > area * peak;
    return area <= 2 || 8 * area <= (shallow ? 12 : 1) * both_walls * both_walls;
}

static ErStatus judge(void *data, int first, int end)
{
    Filling *filling = data;
    ER_FOR_EACH_BIT (place, &filling->regions.starts, first, end)
        if (er_region_at(&filling->regions, place) == filling->judged) {
            Hole *hole = &filling->holes[filling->judged++];
            if (hole->area <= LARGEST_HOLE && is_pit(filling, place, hole))
                hole->area = 0;
        }
    return ER_OK;
}

static ErStatus fill(void *data, int first, int end)
{
    const Filling *filling = data;
    for (ErSpan span = {.place = first}; er_next_span(&filling->ink->grid, end, &span);)
        for (int from = 0, to; from < span.count; from = to) {
            to = er_run_end(&filling->regions, &span, from);
            if (filling->holes[er_region_at(&filling->regions, span.place + from)].area == 0)
                for (int i = from; i < to; i++)
                    er_set_bit(filling->strokes, span.place + i);
        }
    return ER_OK;
}

ErStatus er_fill_holes(const ErInk *ink, ErJob *job, double share, ErBitmap *strokes)
{
    const ErGrid *grid = &ink->grid;
    Filling filling = {.ink = ink, .strokes = strokes, .outlines = {.grid = *grid, .on_cracks = true}};
    ErStatus status = er_bitmap_new(grid, &filling.outlines.right);
    if (status == ER_OK)
        status = er_bitmap_new(grid, &filling.outlines.below);
    if (status == ER_OK)
        status = er_sweep(job, 0, grid, outline, &filling);
    if (status == ER_OK)
        status = er_regions_label(&filling.outlines, job, share / 2, &filling.regions);
    er_marks_free(&filling.outlines);
    if (status == ER_OK) {
        filling.holes = er_allocate_zeroed(filling.regions.count, sizeof *filling.holes);
        status = filling.holes ? er_sweep(job, share / 4, grid, measure, &filling) : ER_NO_MEMORY;
    }
    if (status == ER_OK)
        status = er_sweep_in_order(job, 0, grid, judge, &filling);
    if (status == ER_OK)
        status = er_sweep(job, share / 4, grid, fill, &filling);
    free(filling.holes);
    er_regions_free(&filling.regions);
    return status;
}
