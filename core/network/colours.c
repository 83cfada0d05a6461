/* A reduction shares each pixel between the two nearest new ones in each direction. A plain mean of blocks would turn
 * a halftone into moire. */
#include "colours.h"

#include <math.h>
#include <string.h>

enum { MARGIN = ER_NETWORK_MARGIN, TASK_COLUMNS = 4096, TASK_ROWS = 24 };

typedef struct {
    const ErView *view;
    ErRect area;   /* with the margins */
    ErRect inside; /* the part of that which the view has; the tiles cover it */
    const ErColours *colours;
    ErTiling tiling;
    double step_x, step_y; /* the picture's pixels to each of the view's */
    int room;              /* for the picture's samples under one row of a tile */
} Reading;

/* In the view's pixels. */
static ErRect tile_of(const Reading *reading, int index)
{
    ErRect tile = er_tile(&reading->tiling, index);
    return (ErRect){reading->inside.x + tile.x, reading->inside.y + tile.y, tile.width, tile.height};
}

static float *colour_at(const Reading *reading, int plane, int x, int y)
{
    return er_colour_row(reading->colours, plane, y - reading->area.y - MARGIN) + (x - reading->area.x - MARGIN);
}

static ErStatus copy_tile(void *data, int index, void *scratch)
{
    (void)scratch;
    const Reading *reading = data;
    ErRect tile = tile_of(reading, index);
    for (int y = tile.y; y < tile.y + tile.height; y++)
        er_picture_colour(reading->view->picture, tile.x, y, tile.width, colour_at(reading, 0, tile.x, y),
                          colour_at(reading, 1, tile.x, y), colour_at(reading, 2, tile.x, y));
    return ER_OK;
}

/* The picture's pixels between the centre of one of the view's and that of the next. */
typedef struct {
    int first, end;
    float way;           /* how far `end` lies from the one centre towards the next */
    float before, after; /* the two's shares of all of them */
} Gap;

static Gap gap_after(int pixel, double step, int side)
{
    Gap gap = {(int)ceil((pixel + 0.5) * step - 0.5), (int)ceil((pixel + 1.5) * step - 0.5), 0, 0, 0};
    gap.first = ER_CLAMP(gap.first, 0, side), gap.end = ER_CLAMP(gap.end, 0, side);
    int count = gap.end - gap.first;
    gap.way = (float)((gap.end + 0.5) / step - 0.5 - pixel);
    gap.after = (float)(count * (gap.way - (count + 1) / (2 * step)));
    gap.before = (float)count - gap.after;
    return gap;
}

/* A pixel's channels, and whatever follows them. */
typedef float Samples __attribute__((vector_size(4 * sizeof(float))));

/* `columns` begin at the first gap, and the weights of each add up to `weight`. */
static void reduce_row(const Reading *reading, ErRect tile, int y, const Gap *gaps, const float *columns, float weight)
{
    int channels = reading->view->picture->image.channels;
    float slope = (float)(1 / reading->step_x), *out = colour_at(reading, 0, tile.x, y);
    Samples carried = {0};
    for (int x = -1; x < tile.width; x++, gaps++) {
        Samples sum = {0}, ramp = {0}, column;
        for (int i = gaps->first; i < gaps->end; i++, columns += channels) {
            memcpy(&column, columns, sizeof column);
            sum += column;
            ramp += sum;
        }
        Samples share = gaps->way * sum - slope * ramp, whole = carried + (sum - share);
        carried = share;
        if (x < 0)
            continue;
        float colour[3];
        er_colour_of_sum((float[]){whole[0], whole[1], whole[2], whole[3]}, channels,
                         weight * (gaps[-1].after + gaps->before), colour);
        for (int plane = 0; plane < 3; plane++)
            out[plane * reading->colours->plane_stride + x] = colour[plane];
    }
}

static ErStatus reduce_tile(void *data, int index, void *scratch)
{
    const Reading *reading = data;
    const ErPicture *picture = reading->view->picture;
    ErRect tile = tile_of(reading, index);
    int room = reading->room;
    float *sums = scratch, *ramps = sums + room, *rows[2] = {ramps + room, ramps + 2 * room};
    Gap *gaps = (Gap *)(ramps + 3 * room), above = {0};
    for (int x = -1; x < tile.width; x++)
        gaps[x + 1] = gap_after(tile.x + x, reading->step_x, picture->width);

    ErRect band = {gaps[0].first, 0, gaps[tile.width].end - gaps[0].first, 0};
    float slope = (float)(1 / reading->step_y);
    memset(rows[0], 0, sizeof(float[2]) * room);
    for (int y = tile.y - 1; y < tile.y + tile.height; y++) {
        Gap gap = gap_after(y, reading->step_y, picture->height);
        for (band.y = gap.first; band.y < gap.end; band.y += band.height) {
            band.height = ER_MIN(gap.end - band.y, ER_MOST_SUMMED_ROWS);
            er_picture_sum_rows(picture, band, sums, ramps);
            ER_PICK_KERNELS(picture->cpu, er_colour_kernels)
                ->share_out(sums, ramps, gap.way - slope * (float)(gap.end - band.y - band.height), slope,
                            band.width * picture->image.channels, rows[y & 1], rows[~y & 1]);
        }
        if (y >= tile.y)
            reduce_row(reading, tile, y, gaps, rows[y & 1], above.after + gap.before);
        memset(rows[y & 1], 0, sizeof(float) * room);
        above = gap;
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

ErColours er_colours_in(void *scratch, int width, int height)
{
    int stride = with_margins(width), rows = with_margins(height);
    return (ErColours){stride - 2 * MARGIN, rows - 2 * MARGIN, stride, (size_t)stride * rows, scratch};
}

ErStatus er_read_colours(const ErView *view, ErRect area, ErJob *job, double share, void *scratch, ErColours *colours)
{
    ErRect whole = {area.x - MARGIN, area.y - MARGIN, with_margins(area.width), with_margins(area.height)};
    *colours = er_colours_in(scratch, area.width, area.height);
    ErRect inside = er_overlap(whole, (ErRect){0, 0, view->width, view->height});
    Reading reading = {view,
                       whole,
                       inside,
                       colours,
                       .step_x = (double)view->picture->width / view->width,
                       .step_y = (double)view->picture->height / view->height};
    int tile_width = (int)(TASK_COLUMNS / reading.step_x) + 1;
    reading.tiling = er_tiling(inside.width, inside.height, tile_width, TASK_ROWS);
    int columns = (int)((tile_width + 1) * reading.step_x) + 2;
    reading.room = er_round_up(columns * view->picture->image.channels + (int)sizeof(Samples), ER_ALIGNMENT);
    size_t task_bytes = sizeof(float[4]) * reading.room + sizeof(Gap) * (tile_width + 1);
    ErStatus status = reading.step_x == 1 && reading.step_y == 1
                          ? er_parallel(job, share, reading.tiling.count, 0, copy_tile, &reading)
                          : er_parallel(job, share, reading.tiling.count, task_bytes, reduce_tile, &reading);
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

void er_grey_row(const float *restrict luma, int count, uint8_t *restrict out)
{
    for (int x = 0; x < count; x++) {
        /* Transparency reads as less than black. */
        float level = luma[x] * (luma[x] < 0 ? -510.0f : 255.0f) + 0.5f;
        out[x] = (uint8_t)ER_MIN(level, 255);
    }
}
