/* The probabilities of the map's edges, less those of what is dropped. */
#include "detector.h"
#include "methods/choosing/drop.h"

#include <string.h>

static bool can_read(const ErDetector *detector, ErRect area)
{
    return er_detector_ready(detector) && er_lies_within(area, detector->image.width, detector->image.height);
}

static void store_samples(const uint16_t *restrict levels, int count, ErDepth depth, void *restrict out)
{
    if (depth == ER_U8)
        for (int i = 0; i < count; i++)
            ((uint8_t *)out)[i] = (uint8_t)(levels[i] >> 8);
    else if (depth == ER_U16)
        memcpy(out, levels, count * sizeof *levels);
    else
        for (int i = 0; i < count; i++)
            ((float *)out)[i] = (float)levels[i] / 65535;
}

ErStatus er_read_probability(const ErDetector *detector, ErRect area, ErDepth depth, void *out, size_t stride)
{
    if (!can_read(detector, area) || !out || !er_is_depth(depth) || stride < (size_t)area.width << depth)
        return ER_INVALID;
    const ErEdges *edges = er_map_edges(detector->map);
    uint16_t levels[ER_READ_SPAN];
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x += ER_READ_SPAN) {
            int count = ER_MIN(ER_READ_SPAN, area.width - x);
            edges->read_pixels(edges->source, area.x + x, area.y + y, count, levels);
            er_drop_levels(er_kept_mask(detector), area.x + x, area.y + y, count, levels);
            store_samples(levels, count, depth, (char *)out + y * stride + ((size_t)x << depth));
        }
    return ER_OK;
}

ErStatus er_read_cracks(const ErDetector *detector, ErRect area, uint16_t *right, uint16_t *below)
{
    if (!can_read(detector, area) || !right || !below || !er_map_edges(detector->map)->on_cracks)
        return ER_INVALID;
    const ErEdges *edges = er_map_edges(detector->map);
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x += ER_READ_SPAN) {
            size_t at = (size_t)y * area.width + x;
            int count = ER_MIN(ER_READ_SPAN, area.width - x);
            edges->read(edges->source, area.x + x, area.y + y, count, right + at, below + at);
            er_drop_levels(er_kept_mask(detector), area.x + x, area.y + y, count, right + at);
            er_drop_levels(er_kept_mask(detector), area.x + x, area.y + y, count, below + at);
        }
    return ER_OK;
}
