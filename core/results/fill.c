/* Regions as flat colours, and as a selection. */
#include "draw.h"

#include "limit.h"
#include "map/cut.h"

#include <stdlib.h>

static ErColour mean_colour(const ErTotal *total)
{
    double scale = 1 / (257 * (double)total->sums[ER_AREA]);
    int mean[3];
    for (int c = 0; c < 3; c++)
        mean[c] = (int)((double)total->sums[c] * scale + 0.5);
    return er_colour(mean[0], mean[1], mean[2]);
}

/* The pixels of its rim keep a region's mean opacity from being quite none or full. */
static uint8_t opacity_of(const ErTotal *total)
{
    double mean = (double)total->sums[ER_OPACITY] / (257 * (double)total->sums[ER_AREA]);
    return mean < 0.15 * 255 ? 0 : mean > 0.8 * 255 ? 255 : (uint8_t)mean;
}

/* The mean of what is there, with the paper taken out from under it. */
static ErColour mean_paint(const ErTotal *total)
{
    ErColour paint = {{[3] = opacity_of(total)}};
    for (int c = 0; c < 3 && paint.samples[3]; c++) {
        double ink = (double)(65535 * total->sums[ER_AREA] - total->sums[c]) / (double)total->sums[ER_OPACITY];
        paint.samples[c] = (uint8_t)(255.5 - 255 * ER_MIN(ink, 1));
    }
    return paint;
}

/* Strides through the 7 million colours that are light enough to show ink, and meets each once. The stride's
 * digits set regions with near numbers far apart. */
ErColour er_distinct_colour(uint32_t region)
{
    enum { DARKEST = 64, PAPER = 220, LEVELS = 256 - DARKEST, STRIDE = (157 * LEVELS + 129) * LEVELS + 107 };
    uint64_t digits = (region + (uint64_t)1) * STRIDE;
    int red = DARKEST + (int)(digits / LEVELS / LEVELS % LEVELS), green = DARKEST + (int)(digits / LEVELS % LEVELS);
    int blue = DARKEST + (int)(digits % LEVELS);
    /* What would pass for bare paper becomes a yellow that no other has. */
    return er_colour(red, green, ER_MIN(ER_MIN(red, green), blue) >= PAPER ? blue - LEVELS : blue);
}

/* Gives the drawing the regions of the cut, all black. `numbers` gets the one that each of the map's is part of, and is
 * to be freed even if this fails. */
static ErStatus cut_regions(ErDrawing *drawing, ErJob *job, double share, const ErRegionTree **tree, uint32_t **numbers)
{
    ErMap *map = drawing->detector->map;
    *numbers = NULL;
    ErStatus status = er_map_tree(map, job, share, tree);
    if (status != ER_OK)
        return status;
    *numbers = er_allocate((*tree)->regions.count, sizeof **numbers);
    if (!*numbers)
        return ER_NO_MEMORY;
    uint32_t count;
    status = er_cut_regions(*tree, er_map_edges(map)->grades.shown, job, *numbers, &count);
    if (status != ER_OK)
        return status;
    drawing->region_colours = er_allocate_zeroed(count, sizeof *drawing->region_colours);
    return drawing->region_colours ? er_regions_renumber(&(*tree)->regions, *numbers, count, job, &drawing->regions)
                                   : ER_NO_MEMORY;
}

static ErColour on_paper(ErColour paint)
{
    int levels[3];
    for (int c = 0; c < 3; c++)
        levels[c] = 255 - ((255 - paint.samples[c]) * paint.samples[3] + 127) / 255;
    return er_colour(levels[0], levels[1], levels[2]);
}

static ErStatus limit_colours(ErDrawing *drawing, const ErTotal *totals, ErJob *job)
{
    uint32_t count = drawing->regions.count;
    ErColour *paints = drawing->region_paints ? drawing->region_paints : drawing->region_colours;
    float *areas = er_allocate(count, sizeof *areas);
    if (!areas)
        return ER_NO_MEMORY;
    ErStatus status = ER_OK;
    for (uint32_t region = 0; region < count && status == ER_OK; status = er_job_poll(job, region++)) {
        areas[region] = (float)totals[region].sums[ER_AREA];
        paints[region].samples[3] = drawing->region_paints ? paints[region].samples[3] : 255;
    }
    if (status == ER_OK)
        status =
            er_limit_colours(paints, areas, count, drawing->detector->options.colours, job, &drawing->palette_size);
    for (uint32_t region = 0; region < count && status == ER_OK; status = er_job_poll(job, region++))
        drawing->region_colours[region] = on_paper(paints[region]);
    free(areas);
    return status;
}

static ErStatus find_means(ErDrawing *drawing, const ErRegionTree *tree, const uint32_t *numbers, ErJob *job)
{
    const ErTotal *parts;
    ErStatus status = er_map_totals(drawing->detector->map, job, 0.8, &parts);
    /* Where the cut joins nothing, there may be nearly as many regions as pixels, and no need for new totals. */
    bool joined = status == ER_OK && drawing->regions.count < tree->regions.count;
    ErTotal *totals = joined ? er_allocate_zeroed(drawing->regions.count, sizeof *totals) : NULL;
    if (joined && !totals)
        return ER_NO_MEMORY;
    for (uint32_t part = 0; joined && part < tree->regions.count && status == ER_OK; status = er_job_poll(job, part++))
        for (int c = 0; c <= ER_AREA; c++)
            totals[numbers[part]].sums[c] += parts[part].sums[c];
    for (uint32_t region = 0; region < drawing->regions.count && status == ER_OK; status = er_job_poll(job, region++)) {
        const ErTotal *total = joined ? &totals[region] : &parts[region];
        drawing->region_colours[region] = mean_colour(total);
        if (drawing->region_paints)
            drawing->region_paints[region] = mean_paint(total);
    }
    if (status == ER_OK && drawing->detector->options.colours)
        status = limit_colours(drawing, joined ? totals : parts, job);
    free(totals);
    return status;
}

/* Only the ground stays clear: the inside of a drawing on a transparent layer is what needs the colours. */
static ErStatus paint_distinctly(const ErDrawing *drawing, ErJob *job)
{
    enum { ENCLOSED = 1 }; /* the opacity of a clear region until it is found on the border */
    ErColour *paints = drawing->region_paints;
    ErStatus status = ER_OK;
    for (uint32_t region = 0; region < drawing->regions.count && status == ER_OK; status = er_job_poll(job, region++)) {
        drawing->region_colours[region] = er_distinct_colour(region);
        if (paints) {
            bool clear = paints[region].samples[3] == 0;
            paints[region] = drawing->region_colours[region];
            paints[region].samples[3] = clear ? ENCLOSED : 255;
        }
    }
    if (!paints || status != ER_OK)
        return status;
    for (int y = 0; y < drawing->height; y++) {
        int step = y == 0 || y == drawing->height - 1 ? 1 : ER_MAX(drawing->width - 1, 1);
        for (int x = 0; x < drawing->width; x += step) {
            ErColour *paint = &paints[er_region_of_pixel(&drawing->regions, x, y)];
            *paint = paint->samples[3] == ENCLOSED ? (ErColour){0} : *paint;
        }
    }
    for (uint32_t region = 0; region < drawing->regions.count; region++)
        paints[region].samples[3] = paints[region].samples[3] ? 255 : 0;
    return ER_OK;
}

ErStatus er_colour_regions(ErDrawing *drawing, ErJob *job)
{
    const ErRegionTree *tree;
    uint32_t *numbers;
    ErStatus status = cut_regions(drawing, job, 0.6, &tree, &numbers);
    bool distinct = drawing->detector->options.region_colours == ER_DISTINCT_COLOURS, flats = er_draws_flats(drawing);
    if (status == ER_OK && (flats || drawing->detector->image.channels % 2 == 0)) {
        drawing->region_paints = er_allocate(drawing->regions.count, sizeof *drawing->region_paints);
        status = drawing->region_paints ? ER_OK : ER_NO_MEMORY;
    }
    if (status == ER_OK && flats)
        status = er_paint_flats(drawing, job);
    if (status == ER_OK && !flats && (!distinct || drawing->region_paints))
        status = find_means(drawing, tree, numbers, job);
    if (status == ER_OK && !flats && distinct)
        status = paint_distinctly(drawing, job);
    free(numbers);
    return status;
}

int er_palette_size(const ErDrawing *drawing)
{
    return drawing ? drawing->palette_size : 0;
}

int64_t er_region_under(const ErDrawing *drawing, ErPoint point)
{
    if (!drawing || !drawing->region_colours ||
        !(point.x >= 0 && point.y >= 0 && point.x < (float)drawing->width && point.y < (float)drawing->height))
        return -1;
    uint32_t region = er_region_of_pixel(&drawing->regions, (int)point.x, (int)point.y);
    bool leaky = drawing->leaky_things.inside.words && region == drawing->ground;
    return leaky && er_mask_holds(&drawing->leaky_things, (int)point.x, (int)point.y) ? drawing->regions.count : region;
}

ErStatus er_select_regions(ErDrawing *drawing, const ErPoint *points, size_t point_count, ErJob *job)
{
    const ErRegionTree *tree;
    uint32_t *numbers;
    ErStatus status = cut_regions(drawing, job, 1, &tree, &numbers);
    free(numbers);
    for (size_t i = 0; i < point_count && status == ER_OK; i++) {
        int64_t region = er_region_under(drawing, points[i]);
        if (region >= 0)
            drawing->region_colours[region] = er_colour(255, 255, 255);
    }
    return status;
}

/* Writes `count` samples of a row of the picture, which lie `step` pixels apart from column `left` on. */
static void sample_row(const ErDrawing *drawing, double left, int y, double step, int count, int channels, uint8_t *out)
{
    const ErRegions *regions = &drawing->regions;
    int row = er_place(&regions->grid, 0, y), last = drawing->width - 1;
    int place = row + (int)ER_MIN(left, last), end = row + (int)ER_MIN(left + step * (count - 1), last) + 1;
    double per_pixel = 1 / step;
    const ErColour *colours = channels == 4 ? drawing->region_paints : drawing->region_colours;
    for (uint32_t run = er_run_at(regions, place), done = 0; place < end; run++) {
        uint32_t region = er_region_of_run(regions, run);
        place = er_next_bit(&regions->starts, place + 1, end);
        if (place < end && er_region_of_run(regions, run + 1) == region)
            continue;
        /* The first sample at or past the run's end. */
        uint32_t reached = place < end ? count - (int)ER_MAX(count - (place - row - left) * per_pixel, 0) : count;
        er_paint_run(colours[region], (int)(reached - done), channels, out + done * channels);
        done = reached;
    }
}

/* A reduced pixel is the mean of four samples. */
static void read_reduced(const ErDrawing *drawing, const ErReading *reading, int x, int y, int count, uint8_t *out)
{
    uint8_t samples[4][ER_READ_SPAN * 4];
    const double across[] = {0.375, 0.875, 0.125, 0.625}; /* no two share a row or a column */
    double step = 1 / reading->zoom;
    for (int i = 0; i < 4; i++) {
        int row = (int)ER_MIN((y + 0.125 + 0.25 * i) * step, drawing->height - 1);
        sample_row(drawing, (x + across[i]) * step, row, step, count, reading->channels, samples[i]);
    }
    for (int i = 0; i < count * reading->channels; i++)
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): the runs cover the row */
        out[i] = (uint8_t)((samples[0][i] + samples[1][i] + samples[2][i] + samples[3][i] + 2) / 4);
    /* Each colour counts as far as it shows. */
    for (int i = 0; reading->channels == 4 && i < 4 * count; i += 4)
        for (int c = 0; c < 3 && out[i + 3] > 0 && out[i + 3] < 255; c++) {
            int sum = 0, opacity = 0;
            for (int k = 0; k < 4; k++) {
                sum += samples[k][i + c] * samples[k][i + 3];
                opacity += samples[k][i + 3];
            }
            out[i + c] = (uint8_t)(sum / ER_MAX(opacity, 1));
        }
}

void er_read_regions(const ErDrawing *drawing, const ErReading *reading)
{
    ErRect area = reading->area;
    for (int y = 0; y < area.height; y++) {
        uint8_t *out = reading->out + y * reading->stride;
        if (reading->zoom == 1)
            sample_row(drawing, area.x, area.y + y, 1, area.width, reading->channels, out);
        for (int x = 0; x < area.width && reading->zoom < 1; x += ER_READ_SPAN)
            read_reduced(drawing, reading, area.x + x, area.y + y, ER_MIN(ER_READ_SPAN, area.width - x),
                         out + x * reading->channels);
    }
}
