/* A reduction shares each pixel between the two nearest new ones in each direction. A plain mean of blocks would turn
 * a halftone into moire. */
#include "colours.h"

#include <math.h>
#include <string.h>

enum { MARGIN = ER_NETWORK_MARGIN, TASK_COLUMNS = 2048, TASK_ROWS = 24 };

typedef struct {
    const ErView *view;
    ErRect area; /* with the margins */
    const ErColours *colours;
    ErTiling tiling;
    double step_x, step_y; /* the picture's pixels to each of the view's */
    int room;              /* for the picture's pixels under one row of a tile */
} Reading;

static float *tile_row(const Reading *reading, ErRect tile, int plane, int y)
{
    return er_colour_row(reading->colours, plane, tile.y + y - MARGIN) + tile.x - MARGIN;
}

static ErStatus copy_tile(void *data, int index, void *scratch)
{
    (void)scratch;
    const Reading *reading = data;
    ErRect tile = er_tile(&reading->tiling, index);
    for (int y = 0; y < tile.height; y++)
        er_picture_colour(reading->view->picture, reading->area.x + tile.x, reading->area.y + tile.y + y, tile.width,
                          tile_row(reading, tile, 0, y), tile_row(reading, tile, 1, y), tile_row(reading, tile, 2, y));
    return ER_OK;
}

/* The first of the picture's pixels whose centre is not before that of the view's pixel. */
static int first_after(int pixel, double step)
{
    return (int)ceil((pixel + 0.5) * step - 0.5);
}

/* How far one of the picture's pixels lies from the view's pixel before it, towards the next. */
static float way_from(int pixel, int source, double step)
{
    return (float)((source + 0.5) / step - 0.5 - pixel);
}

/* `sums` holds three planes of columns whose weights add up to `weight`. */
static void reduce_row(const Reading *reading, ErRect tile, int y, const float *sums, const float *ways, float weight)
{
    int left = reading->area.x + tile.x, origin = first_after(left - 1, reading->step_x), i = 0;
    float carried[4] = {0};
    for (int x = -1; x < tile.width; x++) {
        float own[4], next[4] = {0};
        memcpy(own, carried, sizeof own);
        for (int end = first_after(left + x + 1, reading->step_x) - origin; i < end; i++) {
            const float column[4] = {sums[i], sums[reading->room + i], sums[2 * reading->room + i], weight};
            for (int c = 0; c < 4; c++) {
                own[c] += (1 - ways[i]) * column[c];
                next[c] += ways[i] * column[c];
            }
        }
        for (int plane = 0; plane < 3 && x >= 0; plane++)
            tile_row(reading, tile, plane, y)[x] = own[plane] / own[3];
        memcpy(carried, next, sizeof next);
    }
}

static ErStatus reduce_tile(void *data, int index, void *scratch)
{
    const Reading *reading = data;
    const ErPicture *picture = reading->view->picture;
    ErRect tile = er_tile(&reading->tiling, index);
    int left = reading->area.x + tile.x, top = reading->area.y + tile.y, room = reading->room;
    int origin = first_after(left - 1, reading->step_x);
    int count = first_after(left + tile.width, reading->step_x) - origin;
    float *ways = scratch, *row = ways + room, *sums[2] = {row + 3 * room, row + 6 * room}, weights[2] = {0};
    for (int x = left - 1, source = origin; x < left + tile.width; x++)
        for (; source < first_after(x + 1, reading->step_x); source++)
            ways[source - origin] = way_from(x, source, reading->step_x);

    memset(sums[0], 0, sizeof(float[6]) * room);
    for (int y = -1, source = first_after(top - 1, reading->step_y); y < tile.height; y++) {
        int own = y & 1, next = !own;
        for (; source < first_after(top + y + 1, reading->step_y); source++) {
            float way = way_from(top + y, source, reading->step_y);
            er_picture_colour(picture, origin, source, count, row, row + room, row + 2 * room);
            for (int plane = 0; plane < 3; plane++)
                ER_PICK_KERNELS(picture->cpu, er_colour_kernels)
                    ->share_out(row + plane * room, way, count, sums[next] + plane * room, sums[own] + plane * room);
            weights[next] += way;
            weights[own] += 1 - way;
        }
        if (y >= 0)
            reduce_row(reading, tile, y, sums[own], ways, weights[own]);
        memset(sums[own], 0, sizeof(float[3]) * room);
        weights[own] = 0;
    }
    return ER_OK;
}

/* The place inside a side that a mirror at its ends shows, kept within what was read. */
static int mirrored(int place, int side, int first, int count)
{
    int seen = place < 0 ? -1 - place : place >= side ? 2 * side - 1 - place : place;
    return ER_CLAMP(seen, ER_MAX(first, 0), ER_MIN(first + count, side) - 1) - first;
}

/* A repeated border would draw noise out into streaks, which look like lines. */
static void mirror_outside(const Reading *reading, float *plane)
{
    ErRect area = reading->area;
    int first = ER_MAX(-area.x, 0), end = ER_MIN(reading->view->width - area.x, area.width);
    for (float *row = plane; row < plane + reading->colours->plane_stride; row += area.width)
        for (int x = first ? 0 : end; x < area.width; x = x + 1 == first ? end : x + 1)
            row[x] = row[mirrored(area.x + x, reading->view->width, area.x, area.width)];
    for (int y = 0; y < area.height; y++) {
        int source = mirrored(area.y + y, reading->view->height, area.y, area.height);
        if (source != y)
            memcpy(plane + (size_t)y * area.width, plane + (size_t)source * area.width, area.width * sizeof *plane);
    }
}

static int with_margins(int side)
{
    return er_round_up(side, ER_NETWORK_BLOCK) + 2 * MARGIN;
}

size_t er_colours_scratch(int width, int height)
{
    return sizeof(float[3]) * with_margins(width) * with_margins(height);
}

ErStatus er_read_colours(const ErView *view, ErRect area, ErJob *job, double share, void *scratch, ErColours *colours)
{
    ErRect whole = {area.x - MARGIN, area.y - MARGIN, with_margins(area.width), with_margins(area.height)};
    *colours = (ErColours){whole.width - 2 * MARGIN, whole.height - 2 * MARGIN, whole.width,
                           (size_t)whole.width * whole.height, scratch};
    Reading reading = {view, whole, colours, .step_x = (double)view->picture->width / view->width,
                       .step_y = (double)view->picture->height / view->height};
    int tile_width = (int)(TASK_COLUMNS / reading.step_x) + 1;
    reading.tiling = er_tiling(whole.width, whole.height, tile_width, TASK_ROWS);
    reading.room = er_round_up((int)((tile_width + 1) * reading.step_x) + 2, ER_ALIGNMENT);
    ErStatus status =
        reading.step_x == 1 && reading.step_y == 1
            ? er_parallel(job, share, reading.tiling.count, 0, copy_tile, &reading)
            : er_parallel(job, share, reading.tiling.count, sizeof(float[10]) * reading.room, reduce_tile, &reading);
    for (int plane = 0; status == ER_OK && plane < 3; plane++)
        mirror_outside(&reading, colours->planes + plane * colours->plane_stride);
    return status;
}

void er_flip_colours(const ErColours *colours)
{
    for (float *row = colours->planes; row < colours->planes + 3 * colours->plane_stride; row += colours->stride) {
        float *restrict first = row, *restrict last = row + colours->stride - 1;
        for (int i = 0; i < colours->stride / 2; i++) {
            float value = first[i];
            first[i] = last[-i];
            last[-i] = value;
        }
    }
}
