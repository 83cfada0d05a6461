/* Shrinking a selection is growing the rest. */
#include "offset.h"

#include "dilate.h"

#include <limits.h>
#include <stdlib.h>

/* A wider pen is slow, so its line is the dilation of a hairline. */
static const float WIDEST_PEN = 50;

static float offset_width(const ErOptions *options)
{
    return (float)(options->line_width + 2 * options->offset);
}

float er_selecting_pen(const ErOptions *options)
{
    return options->offset > 0 && offset_width(options) > WIDEST_PEN ? 1 : offset_width(options);
}

static ErStatus mark_hairlines(const ErTrack *track, ErJob *job, ErBitmap *bitmap, const ErGrid *grid)
{
    ErStatus status = er_bitmap_new(grid, bitmap);
    for (size_t i = 0; i < track->piece_count && status == ER_OK; status = er_job_poll(job, i++)) {
        ErPoint to = track->dabs[track->pieces[i]].at, chord = er_minus(track->dabs[track->pieces[i] - 1].at, to);
        int steps = 1 + (int)ER_MAX(fabsf(chord.x), fabsf(chord.y));
        chord = er_times(chord, 1 / (float)steps);
        for (int step = 0; step <= steps; step++) {
            ErPoint at = er_along(to, chord, (float)step);
            er_set_bit(bitmap, er_place(grid, ER_CLAMP((int)at.x, 0, grid->width - 1),
                                        ER_CLAMP((int)at.y, 0, grid->height - 1)));
        }
    }
    return status;
}

ErStatus er_offset_selection(ErDrawing *selection, ErJob *job)
{
    const ErOptions *options = &selection->detector->options;
    if (selection->matte) {
        selection->matte->hard = true;
        selection->dilated = &selection->matte->source.mask.inside;
        selection->radius = options->offset;
        return ER_OK;
    }
    if (er_selecting_pen(options) == offset_width(options))
        return ER_OK;
    ErGrid grid = er_grid(selection->width, selection->height);
    selection->dilated = &selection->hairlines;
    selection->radius = (int)ER_MIN(offset_width(options) / 2, ER_LARGEST_RADIUS);
    return mark_hairlines(&selection->track, job, &selection->hairlines, &grid);
}

/* A part of a reading, whose pixels add up the share of them that lies in gaps. */
typedef struct {
    ErReading reading;
    int samples; /* the rows of the picture that stand for one of these */
    int end;     /* of the dilation's columns */
} Viewing;

static void add_share(uint8_t *pixel, double share)
{
    *pixel = (uint8_t)ER_MIN(*pixel + (int)(share + 0.5), 255);
}

static void view_gap(void *data, int row, int x, int end)
{
    const Viewing *viewing = data;
    const ErReading *reading = &viewing->reading;
    int width = reading->area.width, full = 256 / viewing->samples;
    uint8_t *out = reading->out + row / viewing->samples * reading->stride;
    double from = ER_MAX(x * reading->zoom - reading->area.x, 0);
    double to = end == viewing->end ? width : ER_MIN(end * reading->zoom - reading->area.x, width);
    int first = (int)from, last = (int)to;
    if (from >= to)
        return;
    add_share(out + first, full * (ER_MIN(to, first + 1) - from));
    for (int i = first + 1; i < last; i++)
        out[i] = (uint8_t)ER_MIN(out[i] + full, 255);
    if (last > first && last < width)
        add_share(out + last, full * (to - last));
}

static ErStatus read_part(const ErDrawing *selection, Viewing viewing)
{
    const ErReading *reading = &viewing.reading;
    ErRect area = reading->area;
    double step = 1 / reading->zoom, within = ER_MIN(step, ER_LONGEST_DILATION / 2.0);
    /* A reduced picture's last row and column are only partly there. */
    double right = reading->zoom < 1 ? selection->width : INT_MAX,
           bottom = reading->zoom < 1 ? selection->height : INT_MAX;
    ErGrid grid = er_grid(selection->width, selection->height);
    ErDilation dilation = {&grid, selection->dilated, selection->radius < 0, abs(selection->radius),
                           .x = (int)ER_MIN(area.x * step, right - 1)};
    viewing.end = (int)ER_MIN(ceil((area.x + area.width - 1) * step + within), right);
    dilation.width = viewing.end - dilation.x;
    dilation.take_gap = view_gap;
    dilation.data = &viewing;
    for (int y = 0; y < area.height; y++) {
        memset(reading->out + y * reading->stride, 0, area.width);
        for (int i = 0; i < viewing.samples; i++)
            dilation.rows[dilation.row_count++] =
                (int)floor(ER_MIN((area.y + y) * step + (i + 0.5) / viewing.samples * within, bottom - 1));
    }
    ErStatus status = ER_PICK_KERNELS(selection->cpu, er_dilate_kernels)->dilate(&dilation);
    for (int y = 0; y < area.height && !dilation.inverted; y++)
        for (uint8_t *pixel = reading->out + y * reading->stride, *end = pixel + area.width; pixel < end; pixel++)
            *pixel = (uint8_t)(255 - *pixel);
    return status;
}

ErStatus er_read_dilated(const ErDrawing *selection, const ErReading *reading)
{
    int samples = reading->zoom < 1 ? 2 : 1, most = ER_MAX((int)((ER_LONGEST_DILATION - 2) * reading->zoom), 1);
    ErTiling tiling =
        er_tiling(reading->area.width, reading->area.height, most, ER_MIN(most, ER_MOST_DILATED_ROWS / samples));
    ErStatus status = ER_OK;
    for (int i = 0; i < tiling.count && status == ER_OK; i++) {
        ErRect tile = er_tile(&tiling, i);
        Viewing viewing = {*reading, .samples = samples};
        viewing.reading.area = (ErRect){reading->area.x + tile.x, reading->area.y + tile.y, tile.width, tile.height};
        viewing.reading.out += tile.y * reading->stride + tile.x;
        status = read_part(selection, viewing);
    }
    return status;
}

enum { ROWS_IN_PART = 62, MOST_IN_PART = 1 << 20 };

typedef struct {
    const ErDrawing *selection;
    int margin;
    ErGrid grid;
    ErBitmap inside;
    const ErRegions *regions;
    ErColour *colours;
} Labelling;

/* The first and the last of a part's rows are shared with other parts. */
static ErStatus mark_selection(void *data, int first, int end)
{
    Labelling *labelling = data;
    const ErGrid *grid = &labelling->grid;
    int top = ER_MAX(er_place_y(grid, first), 0), bottom = ER_MIN(er_place_y(grid, end - 1) + 1, grid->height);
    ErTiling tiling = er_tiling(grid->width, ER_MAX(bottom - top, 0), ER_READ_SPAN, ER_MOST_DILATED_ROWS);
    uint8_t levels[ER_MOST_DILATED_ROWS][ER_READ_SPAN];
    for (int i = 0; i < tiling.count; i++) {
        ErRect tile = er_tile(&tiling, i);
        if (er_place(grid, tile.x, top + tile.y) >= end ||
            er_place(grid, tile.x + tile.width, top + tile.y + tile.height - 1) <= first)
            continue;
        ErReading reading = {1,
                             {tile.x - labelling->margin, top + tile.y - labelling->margin, tile.width, tile.height},
                             1,
                             (uint8_t *)levels,
                             ER_READ_SPAN};
        if (!labelling->selection->dilated)
            er_read_lines(labelling->selection, &reading);
        else if (er_read_dilated(labelling->selection, &reading) != ER_OK)
            return ER_NO_MEMORY;
        for (int y = 0; y < tile.height; y++) {
            int row = er_place(grid, tile.x, top + tile.y + y), from = ER_MAX(first - row, 0),
                to = ER_MIN(end - row, tile.width);
            if (from < to)
                er_bitmap_mark_bytes(&labelling->inside, row + from, to - from, levels[y] + from, 128);
        }
    }
    return ER_OK;
}

static ErStatus colour_regions(void *data, int first, int end)
{
    const Labelling *labelling = data;
    ER_FOR_EACH_BIT (place, &labelling->regions->starts, first, end)
        if (er_bit_at(&labelling->inside, place))
            labelling->colours[er_region_at(labelling->regions, place)] = er_colour(255, 255, 255);
    return ER_OK;
}

ErStatus er_label_selection(const ErDrawing *selection, int margin, ErJob *job, ErRegions *regions, ErColour **colours)
{
    int width = selection->width + 2 * margin, height = selection->height + 2 * margin;
    if ((int64_t)width * height > ER_MAX_PIXELS)
        return ER_TOO_LARGE;
    Labelling labelling = {selection, margin, er_grid(width, height), .regions = regions};
    const ErGrid *grid = &labelling.grid;
    int part = er_round_up(ER_MIN(ROWS_IN_PART * grid->stride, MOST_IN_PART), 64);
    ErStatus status = er_bitmap_new(grid, &labelling.inside);
    if (status == ER_OK)
        status = er_sweep_items(job, 0, 64 * grid->words, part, mark_selection, &labelling);
    if (status == ER_OK)
        status = er_label_areas(grid, &labelling.inside, job, 0, regions);
    if (status == ER_OK) {
        labelling.colours = *colours = er_allocate_zeroed(regions->count, sizeof **colours);
        status = *colours ? er_sweep_in_order(job, 0, grid, colour_regions, &labelling) : ER_NO_MEMORY;
    }
    er_bitmap_free(&labelling.inside);
    return status;
}
