#include "draw.h"

#include "bitmap.h"

int er_result_channels(ErResult result)
{
    return result == ER_LINES ? 4 : result == ER_REGIONS ? 3 : 1;
}

typedef struct {
    const ErDetector *detector;
    const ErRaster *raster;
    ErGrid grid;
} Copy;

static ErStatus copy_probability(void *data, int first, int end)
{
    const Copy *copy = data;
    ErStatus status = ER_OK;
    for (ErSpan span = {.place = first}; status == ER_OK && er_next_span(&copy->grid, end, &span);)
        status = er_read_probability(copy->detector, (ErRect){span.x, span.y, span.count, 1}, ER_U8,
                                     er_raster_at(copy->raster, span.x, span.y), span.count);
    return status;
}

ErStatus er_draw(const ErDetector *detector, const ErPoint *points, size_t point_count, const ErControl *control,
                 uint8_t *out, size_t stride)
{
    if (!er_detector_ready(detector) || !out || (point_count && !points))
        return ER_INVALID;
    ErResult result = (ErResult)detector->options.result;
    ErRaster raster = {out, stride, er_result_channels(result)};
    if (result == ER_PATHS || stride < (size_t)detector->image.width * raster.channels)
        return ER_INVALID;

    ErJob job = er_job_start(control);
    if (result == ER_PROBABILITY) {
        Copy copy = {detector, &raster, er_grid(detector->image.width, detector->image.height)};
        return er_sweep(&job, 1, &copy.grid, copy_probability, &copy);
    }
    if (result == ER_REGIONS)
        return er_draw_regions(detector, &job, &raster);
    if (result == ER_SELECTION && point_count)
        return er_select_regions(detector, points, point_count, &job, &raster);
    return er_draw_lines(detector, &job, &raster);
}
