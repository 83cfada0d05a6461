/* Regions as flat colours, and as a selection. */
#include "draw.h"
#include "regions.h"

#include <stdlib.h>
#include <string.h>

enum { MEAN_COLOURS, DISTINCT_COLOURS };
enum { WEIGHT = 3, RECENT_REGIONS = 256 };

typedef struct {
    _Atomic uint64_t sums[4]; /* red, green and blue of 65535, and the pixels; whole numbers add in any order */
} Total;

typedef struct {
    uint32_t region;
    uint64_t sums[4];
} Subtotal;

typedef struct {
    const ErDetector *detector;
    const ErRaster *raster;
    ErRegions regions;
    uint32_t first, count; /* the regions in hand */
    Total *totals;         /* theirs, for mean colours */
    bool *chosen;          /* for a selection */
} Fill;

static void hand_in(const Fill *fill, Subtotal *subtotal)
{
    for (int c = 0; c <= WEIGHT && subtotal->sums[WEIGHT]; c++)
        atomic_fetch_add_explicit(&fill->totals[subtotal->region].sums[c], subtotal->sums[c], memory_order_relaxed);
    *subtotal = (Subtotal){0};
}

static void add_pixels(uint16_t *const rows[3], int from, int to, Subtotal *subtotal)
{
    uint32_t sums[3] = {0};
    for (int i = from; i < to; i++)
        for (int c = 0; c < 3; c++)
            sums[c] += rows[c][i];
    for (int c = 0; c < 3; c++)
        subtotal->sums[c] += sums[c];
    subtotal->sums[WEIGHT] += to - from;
}

/* Subtotals keep the threads from fighting over the totals of large regions. */
static ErStatus add_up(void *data, int first, int end)
{
    const Fill *fill = data;
    Subtotal recent[RECENT_REGIONS] = {0};
    uint16_t levels[3][ER_READ_SPAN], *const rows[3] = {levels[0], levels[1], levels[2]};
    for (ErSpan span = {.place = first}; er_next_span(&fill->regions.grid, end, &span);) {
        er_picture_on_paper(&fill->detector->picture, span.x, span.y, span.count, rows);
        for (int from = 0, to; from < span.count; from = to) {
            to = er_run_end(&fill->regions, &span, from);
            uint32_t region = er_region_at(&fill->regions, span.place + from) - fill->first;
            if (region >= fill->count)
                continue;
            Subtotal *subtotal = &recent[region % RECENT_REGIONS];
            if (subtotal->region != region)
                hand_in(fill, subtotal);
            subtotal->region = region;
            add_pixels(rows, from, to, subtotal);
        }
    }
    for (int i = 0; i < RECENT_REGIONS; i++)
        hand_in(fill, &recent[i]);
    return ER_OK;
}

static void mean_colour(const Total *total, uint8_t *colour)
{
    double scale = 1 / (257 * (double)total->sums[WEIGHT]);
    for (int c = 0; c < 3; c++)
        colour[c] = (uint8_t)((double)total->sums[c] * scale + 0.5);
}

/* Strides through the 7 million colours that are light enough to show ink, and meets each once. The stride's
 * digits set regions with near numbers far apart. */
static void distinct_colour(uint32_t region, uint8_t *colour)
{
    enum { DARKEST = 64, LEVELS = 256 - DARKEST, STRIDE = (157 * LEVELS + 129) * LEVELS + 107 };
    uint64_t digits = (region + (uint64_t)1) * STRIDE;
    for (int c = 2; c >= 0; c--, digits /= LEVELS)
        colour[c] = (uint8_t)(DARKEST + digits % LEVELS);
}

static void paint_run(const Fill *fill, uint32_t region, int count, uint8_t *out)
{
    if (fill->chosen) {
        memset(out, fill->chosen[region] ? 255 : 0, count);
        return;
    }
    uint8_t colour[4] = {0};
    if (fill->totals)
        mean_colour(&fill->totals[region], colour);
    else
        distinct_colour(region, colour);
    /* Four bytes are one store, and the next pixel covers the spare one. */
    for (int i = 0; i < count - 1; i++)
        memcpy(out + 3 * i, colour, 4);
    memcpy(out + 3 * (count - 1), colour, 3);
}

static ErStatus paint(void *data, int first, int end)
{
    const Fill *fill = data;
    for (ErSpan span = {.place = first}; er_next_span(&fill->regions.grid, end, &span);)
        for (int from = 0, to; from < span.count; from = to) {
            to = er_run_end(&fill->regions, &span, from);
            uint32_t region = er_region_at(&fill->regions, span.place + from) - fill->first;
            if (region < fill->count)
                paint_run(fill, region, to - from, er_raster_at(fill->raster, span.x + from, span.y));
        }
    return ER_OK;
}

/* Where nearly every pixel is a region, the totals would outweigh the picture, so they are taken in batches. */
static ErStatus paint_means(Fill *fill, ErJob *job, double share)
{
    const ErGrid *grid = &fill->regions.grid;
    uint32_t all = fill->regions.count, batch = grid->width * grid->height / 5 + 1;
    ErStatus status = ER_OK;
    for (fill->first = 0; fill->first < all && status == ER_OK; fill->first += batch) {
        fill->count = ER_MIN(batch, all - fill->first);
        double part = share * fill->count / all / 2;
        fill->totals = er_allocate_zeroed(fill->count, sizeof *fill->totals);
        status = fill->totals ? er_sweep(job, part, grid, add_up, fill) : ER_NO_MEMORY;
        if (status == ER_OK)
            status = er_sweep(job, part, grid, paint, fill);
        free(fill->totals);
    }
    return status;
}

ErStatus er_draw_regions(const ErDetector *detector, ErJob *job, const ErRaster *raster)
{
    Fill fill = {.detector = detector, .raster = raster};
    ErStatus status = er_regions_find(detector, job, 0.4, &fill.regions);
    fill.count = fill.regions.count;
    if (status == ER_OK)
        status = detector->options.region_colours == MEAN_COLOURS
                     ? paint_means(&fill, job, 0.6)
                     : er_sweep(job, 0.6, &fill.regions.grid, paint, &fill);
    er_regions_free(&fill.regions);
    return status;
}

ErStatus er_select_regions(const ErDetector *detector, const ErPoint *points, size_t point_count, ErJob *job,
                           const ErRaster *raster)
{
    Fill fill = {.detector = detector, .raster = raster};
    const ErGrid *grid = &fill.regions.grid;
    ErStatus status = er_regions_find(detector, job, 0.7, &fill.regions);
    fill.count = fill.regions.count;
    if (status == ER_OK) {
        fill.chosen = er_allocate_zeroed(fill.count, sizeof *fill.chosen);
        status = fill.chosen ? ER_OK : ER_NO_MEMORY;
    }
    for (size_t i = 0; i < point_count && status == ER_OK; i++) {
        ErPoint point = points[i];
        if (point.x >= 0 && point.y >= 0 && point.x < (float)grid->width && point.y < (float)grid->height)
            fill.chosen[er_region_at(&fill.regions, er_place(grid, (int)point.x, (int)point.y))] = true;
    }
    if (status == ER_OK)
        status = er_sweep(job, 0.3, grid, paint, &fill);
    free(fill.chosen);
    er_regions_free(&fill.regions);
    return status;
}
