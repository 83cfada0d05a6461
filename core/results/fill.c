/* Regions as flat colours, and as a selection. */
#include "draw.h"

#include <stdlib.h>

enum { MEAN_COLOURS, DISTINCT_COLOURS };
enum { WEIGHT = 3, RECENT_REGIONS = 256, REGIONS_IN_PART = 1 << 16 };

typedef struct {
    _Atomic uint64_t sums[4]; /* red, green and blue of 65535, and the pixels; whole numbers add in any order */
} Total;

typedef struct {
    uint32_t region;
    uint64_t sums[4];
} Subtotal;

typedef struct {
    const ErPicture *picture;
    const ErRegions *regions;
    ErColour *colours;
    uint32_t first, count; /* the regions in hand */
    Total *totals;         /* theirs, for mean colours */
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
    for (ErSpan span = {.place = first}; er_next_span(&fill->regions->grid, end, &span);) {
        er_picture_on_paper(fill->picture, span.x, span.y, span.count, rows);
        for (int from = 0, to; from < span.count; from = to) {
            to = er_run_end(fill->regions, &span, from);
            uint32_t region = er_region_at(fill->regions, span.place + from) - fill->first;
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

static ErColour mean_colour(const Total *total)
{
    double scale = 1 / (257 * (double)total->sums[WEIGHT]);
    int mean[3];
    for (int c = 0; c < 3; c++)
        mean[c] = (int)((double)total->sums[c] * scale + 0.5);
    return er_colour(mean[0], mean[1], mean[2]);
}

/* Strides through the 7 million colours that are light enough to show ink, and meets each once. The stride's
 * digits set regions with near numbers far apart. */
static ErColour distinct_colour(uint32_t region)
{
    enum { DARKEST = 64, LEVELS = 256 - DARKEST, STRIDE = (157 * LEVELS + 129) * LEVELS + 107 };
    uint64_t digits = (region + (uint64_t)1) * STRIDE;
    return er_colour(DARKEST + (int)(digits / LEVELS / LEVELS % LEVELS), DARKEST + (int)(digits / LEVELS % LEVELS),
                     DARKEST + (int)(digits % LEVELS));
}

static ErStatus choose_colours(void *data, int first, int end)
{
    const Fill *fill = data;
    for (int i = first; i < end; i++)
        fill->colours[fill->first + i] = fill->totals ? mean_colour(&fill->totals[i]) : distinct_colour(i);
    return ER_OK;
}

/* Where nearly every pixel is a region, the totals would outweigh the picture, so they are taken in batches. */
static ErStatus find_means(Fill *fill, ErJob *job, double share)
{
    const ErGrid *grid = &fill->regions->grid;
    uint32_t all = fill->regions->count, batch = grid->width * grid->height / 10 + 1;
    ErStatus status = ER_OK;
    for (fill->first = 0; fill->first < all && status == ER_OK; fill->first += batch) {
        fill->count = ER_MIN(batch, all - fill->first);
        fill->totals = er_allocate_zeroed(fill->count, sizeof *fill->totals);
        status = fill->totals ? er_sweep(job, share * fill->count / all, grid, add_up, fill) : ER_NO_MEMORY;
        if (status == ER_OK)
            status = er_sweep_items(job, 0, (int)fill->count, REGIONS_IN_PART, choose_colours, fill);
        free(fill->totals);
    }
    return status;
}

static ErStatus find_black_regions(ErDrawing *drawing, ErJob *job, double share)
{
    ErStatus status = er_regions_find(drawing->detector, job, share, &drawing->regions);
    if (status != ER_OK)
        return status;
    drawing->region_colours = er_allocate_zeroed(drawing->regions.count, sizeof *drawing->region_colours);
    return drawing->region_colours ? ER_OK : ER_NO_MEMORY;
}

ErStatus er_colour_regions(ErDrawing *drawing, ErJob *job)
{
    ErStatus status = find_black_regions(drawing, job, 0.6);
    if (status != ER_OK)
        return status;
    Fill fill = {&drawing->detector->picture, &drawing->regions, drawing->region_colours,
                 .count = drawing->regions.count};
    return drawing->detector->options.region_colours == MEAN_COLOURS
               ? find_means(&fill, job, 0.4)
               : er_sweep_items(job, 0.4, (int)fill.count, REGIONS_IN_PART, choose_colours, &fill);
}

ErStatus er_select_regions(ErDrawing *drawing, const ErPoint *points, size_t point_count, ErJob *job)
{
    ErStatus status = find_black_regions(drawing, job, 1);
    for (size_t i = 0; i < point_count && status == ER_OK; i++) {
        ErPoint point = points[i];
        if (point.x >= 0 && point.y >= 0 && point.x < (float)drawing->width && point.y < (float)drawing->height) {
            int place = er_place(&drawing->regions.grid, (int)point.x, (int)point.y);
            drawing->region_colours[er_region_at(&drawing->regions, place)] = er_colour(255, 255, 255);
        }
    }
    return status;
}

void er_read_regions(const ErDrawing *drawing, int x, int y, int count, int channels, uint8_t *out)
{
    const ErRegions *regions = &drawing->regions;
    ErSpan span = {er_place(&regions->grid, x, y), x, y, count};
    for (int from = 0, to; from < count; from = to) {
        to = er_run_end(regions, &span, from);
        er_paint_run(drawing->region_colours[er_region_at(regions, span.place + from)], to - from, channels,
                     out + from * channels);
    }
}
