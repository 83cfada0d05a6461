/* Hysteresis. Each tile links what it can on its own; then chains are followed from where they cross between tiles. */
#include "ridges.h"

#include <stdlib.h>
#include <string.h>

enum { TILE_WIDTH = 1024, TILE_HEIGHT = 256, STEPS_BETWEEN_REPORTS = 1 << 18 };

typedef struct {
    const ErRidges *ridges;
    const ErRidgeKernels *kernels;
    ErTiling tiling;
    uint16_t low, high;
    uint8_t *marks;
} Linking;

typedef struct {
    int x, y;
} Pixel;

typedef struct {
    Pixel *pixels;
    size_t count;
} Stack;

static uint8_t *mark_at(const Linking *linking, int x, int y)
{
    return linking->marks + (size_t)y * linking->tiling.width + x;
}

static ErRect window_within(ErRect bounds, Pixel centre)
{
    int x = ER_MAX(centre.x - 1, bounds.x), y = ER_MAX(centre.y - 1, bounds.y);
    return (ErRect){x, y, ER_MIN(centre.x + 2, bounds.x + bounds.width) - x,
                    ER_MIN(centre.y + 2, bounds.y + bounds.height) - y};
}

static bool touches_edge(const Linking *linking, ErRect bounds, Pixel pixel)
{
    ErRect window = window_within(bounds, pixel);
    int seen = 0;
    for (int y = 0; y < 3; y++) {
        const uint8_t *row = mark_at(linking, window.x, window.y + ER_MIN(y, window.height - 1));
        seen |= row[0] | row[window.width / 2] | row[window.width - 1];
    }
    return seen & ER_EDGE;
}

static void admit(const Linking *linking, Pixel pixel, Stack *stack)
{
    *mark_at(linking, pixel.x, pixel.y) = ER_EDGE;
    stack->pixels[stack->count++] = pixel;
}

static void spread_from_top(const Linking *linking, ErRect bounds, Stack *stack)
{
    ErRect window = window_within(bounds, stack->pixels[--stack->count]);
    for (int y = window.y; y < window.y + window.height; y++)
        for (int x = window.x; x < window.x + window.width; x++)
            if (*mark_at(linking, x, y) == ER_WEAK)
                admit(linking, (Pixel){x, y}, stack);
}

/* Moves along the row to the next weak pixel before `end` that touches an edge. */
static bool find_seed(const Linking *linking, ErRect bounds, int end, Pixel *pixel)
{
    const uint8_t *row = mark_at(linking, 0, pixel->y);
    for (const uint8_t *weak; (weak = memchr(row + pixel->x, ER_WEAK, end - pixel->x)); pixel->x++) {
        pixel->x = (int)(weak - row);
        if (touches_edge(linking, bounds, *pixel))
            return true;
    }
    return false;
}

static ErStatus link_tile(void *data, int index, void *scratch)
{
    const Linking *linking = data;
    ErRect tile = er_tile(&linking->tiling, index);
    for (int y = tile.y; y < tile.y + tile.height; y++)
        linking->kernels->classify(linking->ridges->strengths + (size_t)y * linking->tiling.width + tile.x, tile.width,
                                   linking->low, linking->high, mark_at(linking, tile.x, y));
    Stack stack = {scratch, 0};
    for (int y = tile.y; linking->low < linking->high && y < tile.y + tile.height; y++)
        for (Pixel seed = {tile.x, y}; find_seed(linking, tile, tile.x + tile.width, &seed);)
            for (admit(linking, seed, &stack); stack.count;)
                spread_from_top(linking, tile, &stack);
    return ER_OK;
}

typedef struct {
    Stack stack;
    size_t capacity, steps;
} Crossing;

static ErStatus make_room(Crossing *crossing)
{
    Pixel *pixels = er_grow(crossing->stack.pixels, crossing->stack.count + 8, &crossing->capacity, sizeof *pixels);
    if (!pixels)
        return ER_NO_MEMORY;
    crossing->stack.pixels = pixels;
    return ER_OK;
}

static ErStatus follow_from_row(const Linking *linking, Pixel seed, int end, ErJob *job, Crossing *crossing)
{
    ErRect whole = {0, 0, linking->tiling.width, linking->tiling.height};
    ErStatus status = ER_OK;
    while (status == ER_OK && find_seed(linking, whole, end, &seed))
        for (admit(linking, seed, &crossing->stack); status == ER_OK && crossing->stack.count;) {
            spread_from_top(linking, whole, &crossing->stack);
            status = make_room(crossing);
            if (status == ER_OK && ++crossing->steps % STEPS_BETWEEN_REPORTS == 0)
                status = er_job_advance(job, 0);
        }
    return status;
}

static ErStatus follow_from_border(const Linking *linking, ErRect tile, ErJob *job, Crossing *crossing)
{
    ErStatus status = er_job_advance(job, 0);
    int right = tile.x + tile.width, last = tile.y + tile.height - 1;
    for (int y = tile.y; status == ER_OK && y <= last; y++) {
        status =
            follow_from_row(linking, (Pixel){tile.x, y}, y == tile.y || y == last ? right : tile.x + 1, job, crossing);
        if (status == ER_OK)
            status = follow_from_row(linking, (Pixel){right - 1, y}, right, job, crossing);
    }
    return status;
}

ErStatus er_link(const ErRidges *ridges, uint16_t low, uint16_t high, ErJob *job, double share, uint8_t *marks)
{
    Linking linking = {.ridges = ridges,
                       .kernels = ER_PICK_KERNELS(job->cpu, er_ridge_kernels),
                       .tiling = er_tiling(ridges->width, ridges->height, TILE_WIDTH, TILE_HEIGHT),
                       .low = ER_MIN(low, high),
                       .high = high};
    linking.marks = marks;
    size_t stack_bytes = sizeof(Pixel) * ER_MIN(TILE_WIDTH, ridges->width) * ER_MIN(TILE_HEIGHT, ridges->height);
    ErStatus status = er_parallel(job, share, linking.tiling.count, stack_bytes, link_tile, &linking);

    Crossing crossing = {0};
    status = status == ER_OK ? make_room(&crossing) : status;
    for (int i = 0; status == ER_OK && low < high && i < linking.tiling.count; i++)
        status = follow_from_border(&linking, er_tile(&linking.tiling, i), job, &crossing);
    free(crossing.stack.pixels);
    return status;
}
