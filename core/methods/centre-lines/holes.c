#include "map/regions.h"
#include "strokes.h"

#include <stdlib.h>

enum { LARGEST_HOLE = 1024, LONGEST_RAY = 96 };

typedef struct {
    _Atomic uint32_t area, ink;
} Hole;

typedef struct {
    const ErInk *ink;
    ErStrokes *strokes;
    ErRegions regions;
    Hole *holes; /* once judged, a pit has an area of 0 */
    uint32_t judged;
} Filling;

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
            hole->area += er_bit_at(&filling->strokes->pixels, span.place + from) ? LARGEST_HOLE + 1 : to - from;
        }
    }
    return ER_OK;
}

/* The stroke on one side of a hole. */
typedef struct {
    int thickness, peak;
} Wall;

static Wall wall_towards(const Filling *filling, int place, int direction)
{
    const ErInk *ink = filling->ink;
    int x = er_place_x(&ink->grid, place), y = er_place_y(&ink->grid, place);
    Wall wall = {0};
    for (int i = 1; i < LONGEST_RAY; i++) {
        int ray_x = x + i * er_step_x(direction), ray_y = y + i * er_step_y(direction);
        if (ray_x < 0 || ray_y < 0 || ray_x == ink->grid.width || ray_y == ink->grid.height)
            break;
        if (er_bit_at(&filling->strokes->pixels, er_place(&ink->grid, ray_x, ray_y))) {
            wall.thickness++;
            wall.peak = ER_MAX(wall.peak, er_ink_at(ink, ray_x, ray_y));
        } else if (wall.thickness) {
            break;
        }
    }
    return wall;
}

/* Whether a disc of ink with that radius lies close by. */
static bool lies_beside_disc(const Filling *filling, int place, float radius)
{
    const ErGrid *grid = &filling->ink->grid;
    for (int i = 0; i < 2 * ER_DIRECTIONS; i++) {
        /* The hole may be long, and in the way of the nearer discs. */
        int direction = i % ER_DIRECTIONS, steps = (int)(radius * (direction % 2 ? 1 : 1.4f));
        float needed = i < ER_DIRECTIONS ? radius : 2 * radius;
        steps *= i < ER_DIRECTIONS ? 1 : 3;
        int x = er_place_x(grid, place) + steps * er_step_x(direction),
            y = er_place_y(grid, place) + steps * er_step_y(direction);
        if (x >= 0 && y >= 0 && x < grid->width && y < grid->height &&
            er_radius_at(filling->strokes, er_place(grid, x, y)) >= needed)
            return true;
    }
    return false;
}

/* A pit is small beside the stroke around it, or beside one at whose ragged edge it lies. It may be larger if it is not
 * bare paper. */
static bool is_pit(const Filling *filling, int place, const Hole *hole)
{
    if (hole->area == 1)
        return true;
    Wall walls[4];
    float area = (float)hole->area;
    int peak = 0;
    for (int side = 0; side < 4; side++) {
        walls[side] = wall_towards(filling, place, 2 * side);
        peak = ER_MAX(peak, walls[side].peak);
    }
    float across = (float)ER_MIN(walls[0].thickness + walls[2].thickness, walls[1].thickness + walls[3].thickness);
    bool shallow = 4 * hole->ink > hole->area * peak;
    float share = shallow ? 0.03f : 0.015f;
    return area <= share * across * across || lies_beside_disc(filling, place, sqrtf(area * 5) + 1);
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
                    er_set_bit(&filling->strokes->pixels, span.place + i);
        }
    return ER_OK;
}

ErStatus er_fill_holes(ErStrokes *strokes, ErJob *job, double share)
{
    const ErGrid *grid = &strokes->ink->grid;
    Filling filling = {.ink = strokes->ink, .strokes = strokes};
    ErStatus status = er_label_areas(grid, &strokes->pixels, job, share / 2, &filling.regions);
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
