#include "reduce.h"

#include "methods/choosing/drop.h"

#include <string.h>

/* A pixel stands for no more than this many across, so that it fits in one read. */
enum { LARGEST_STEP = ER_READ_SPAN / 2 };

/* Whether edges are kept or dropped is first asked for this many columns of a strip at once. */
enum { BLOCK = 64 };

typedef struct {
    const ErDetector *detector;
    const ErReduceKernels *kernels;
    uint16_t tones[256]; /* the probability of each strength */
} Reducing;

static void add_row(const Reducing *reducing, const ErSides *blocks, ErRect row, uint16_t weight, uint16_t *light)
{
    ErMap *map = reducing->detector->map;
    const ErMask *mask = er_kept_mask(reducing->detector);
    const ErSpots *spots = er_map_spots(map, row.y);
    if (!spots) {
        const ErEdges *edges = er_map_edges(map);
        uint16_t levels[ER_READ_SPAN];
        edges->read_pixels(edges->source, row.x, row.y, row.width, levels);
        er_drop_levels(mask, row.x, row.y, row.width, levels);
        reducing->kernels->add_light(levels, weight, row.width, light);
        return;
    }
    const uint32_t *end = spots->items + spots->row_starts[row.y % ER_BAND_ROWS + 1];
    for (const uint32_t *spot = er_first_spot(spots, row.x, row.y); spot < end && (int)(*spot >> 8) < row.x + row.width;
         spot++) {
        int x = (int)(*spot >> 8);
        ErSides sides = blocks[(x - row.x) / BLOCK];
        uint16_t level = sides == ER_ALL_OUTSIDE ? 0 : reducing->tones[*spot & 255];
        if (sides == ER_BOTH_SIDES && level) {
            uint16_t kept = level;
            er_drop_levels(mask, x, row.y, 1, &kept);
            level = kept;
        }
        light[x - row.x] += er_weighted_light(level, weight);
    }
}

/* An area narrow enough that each row of the picture under it is one read. */
static void read_strip(const Reducing *reducing, double step, ErRect area, uint8_t *out, size_t stride)
{
    const ErDetector *detector = reducing->detector;
    int width = detector->image.width, height = detector->image.height;
    int left = ER_MIN((int)(area.x * step), width - 1), columns[ER_READ_SPAN + 1];
    double end = ER_MIN(width, left + ER_READ_SPAN - 1);
    for (int i = 0; i <= area.width; i++) {
        int column = (int)(256 * (ER_MIN((area.x + i) * step, end) - left));
        columns[i] = i ? ER_MAX(column, columns[i - 1] + 1) : column;
    }
    int count = ER_MIN((columns[area.width] >> 8) + 1, width - left);
    int first = (int)ER_MIN(area.y * step, height - 1),
        last = (int)ER_MIN((area.y + area.height) * step + 1, height - 1);
    ErSides blocks[ER_READ_SPAN / BLOCK];
    for (int x = 0; x < count; x += BLOCK)
        blocks[x / BLOCK] = er_sides_near(er_kept_mask(detector), (ErRect){left + x, first, BLOCK, last - first + 1});
    uint16_t light[ER_READ_SPAN + 1];
    for (int row = 0; row < area.height; row++) {
        double top = ER_MIN((area.y + row) * step, height - 1),
               bottom = ER_MIN(top + ER_MIN(step, LARGEST_STEP), height);
        memset(light, 0, sizeof light);
        for (int y = (int)top; y < bottom; y++) {
            double share = (ER_MIN(y + 1, bottom) - ER_MAX(y, top)) / (bottom - top);
            add_row(reducing, blocks, (ErRect){left, y, count, 1}, (uint16_t)(share * 65535), light);
        }
        reducing->kernels->mean_levels(light, columns, area.width, out + row * stride);
    }
}

ErStatus er_read_probability_view(const ErDetector *detector, double zoom, ErRect area, uint8_t *out, size_t stride)
{
    if (zoom == 1)
        return er_read_probability(detector, area, ER_U8, out, stride);
    if (!er_detector_ready(detector) || !out || stride < (size_t)area.width ||
        !er_lies_in_view(area, zoom, detector->image.width, detector->image.height))
        return ER_INVALID;
    Reducing reducing = {detector, .kernels = ER_PICK_KERNELS(detector->picture.cpu, er_reduce_kernels)};
    const ErEdges *edges = er_map_edges(detector->map);
    uint8_t strengths[ER_COUNT(reducing.tones)];
    for (int i = 0; i < ER_COUNT(strengths); i++)
        strengths[i] = (uint8_t)i;
    if (edges->grades.strengths)
        edges->tone(edges->source, strengths, ER_COUNT(strengths), reducing.tones);
    int most = ER_MAX((int)((ER_READ_SPAN - 3) * zoom), 1);
    /* A few rows at a time, so that the strips of one row are read while it is in the cache. */
    for (int y = 0; y < area.height; y += 8)
        for (int x = 0; x < area.width; x += most) {
            ErRect strip = {area.x + x, area.y + y, ER_MIN(most, area.width - x), ER_MIN(8, area.height - y)};
            read_strip(&reducing, 1 / zoom, strip, out + y * stride + x, stride);
        }
    return ER_OK;
}
