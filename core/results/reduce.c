#include "reduce.h"

#include "methods/choosing/drop.h"

#include <string.h>

/* A pixel stands for no more than this many across, so that it fits in one read. */
enum { LARGEST_STEP = ER_READ_SPAN / 2 };

/* An area narrow enough that each row of the picture under it is one read. */
static void read_strip(const ErDetector *detector, double step, ErRect area, uint8_t *out, size_t stride)
{
    const ErReduceKernels *kernels = ER_PICK_KERNELS(detector->picture.cpu, er_reduce_kernels);
    ErStages stages = er_stages_of(detector);
    int width = detector->image.width, height = detector->image.height;
    int left = ER_MIN((int)(area.x * step), width - 1), columns[ER_READ_SPAN + 1];
    double end = ER_MIN(width, left + ER_READ_SPAN - 1);
    for (int i = 0; i <= area.width; i++) {
        int column = (int)(256 * (ER_MIN((area.x + i) * step, end) - left));
        columns[i] = i ? ER_MAX(column, columns[i - 1] + 1) : column;
    }
    int count = ER_MIN((columns[area.width] >> 8) + 1, width - left);
    uint16_t levels[ER_READ_SPAN], light[ER_READ_SPAN + 1];
    for (int row = 0; row < area.height; row++) {
        double top = ER_MIN((area.y + row) * step, height - 1),
               bottom = ER_MIN(top + ER_MIN(step, LARGEST_STEP), height);
        memset(light, 0, sizeof light);
        for (int y = (int)top; y < bottom; y++) {
            double share = (ER_MIN(y + 1, bottom) - ER_MAX(y, top)) / (bottom - top);
            detector->method->read_pixels(&stages, left, y, count, levels);
            er_drop_levels(er_kept_mask(detector), left, y, count, levels);
            kernels->add_light(levels, (uint16_t)(share * 65535), count, light);
        }
        kernels->mean_levels(light, columns, area.width, out + row * stride);
    }
}

ErStatus er_read_probability_view(const ErDetector *detector, double zoom, ErRect area, uint8_t *out, size_t stride)
{
    if (zoom == 1)
        return er_read_probability(detector, area, ER_U8, out, stride);
    if (!er_detector_ready(detector) || !out || stride < (size_t)area.width ||
        !er_lies_in_view(area, zoom, detector->image.width, detector->image.height))
        return ER_INVALID;
    int most = ER_MAX((int)((ER_READ_SPAN - 3) * zoom), 1);
    /* A few rows at a time, so that the strips of one row are read while it is in the cache. */
    for (int y = 0; y < area.height; y += 8)
        for (int x = 0; x < area.width; x += most) {
            ErRect strip = {area.x + x, area.y + y, ER_MIN(most, area.width - x), ER_MIN(8, area.height - y)};
            read_strip(detector, 1 / zoom, strip, out + y * stride + x, stride);
        }
    return ER_OK;
}
