#include "draw.h"

#include "cutout/cutout.h"
#include "offset.h"
#include "reduce.h"

#include <stdlib.h>

int er_result_channels(ErResult result)
{
    return result == ER_LINES || result == ER_CUT_OUT ? 4 : result == ER_REGIONS ? 3 : 1;
}

int er_result_channels_for(const ErSettings *settings, int picture_channels)
{
    ErResult result = (ErResult)er_get(settings, "result");
    return er_result_channels(result) +
           (result == ER_REGIONS && (picture_channels % 2 == 0 || er_makes_flats(settings)));
}

ErStatus er_start_drawing(const ErDetector *detector, const ErPoint *points, size_t point_count, ErJob *job,
                          ErDrawing **made)
{
    if (!er_detector_ready(detector) || (point_count && !points) || detector->options.result == ER_PATHS)
        return ER_INVALID;
    ErDrawing *drawing = *made = er_allocate(1, sizeof *drawing);
    if (!drawing)
        return ER_NO_MEMORY;
    *drawing = (ErDrawing){.detector = detector,
                           .result = (ErResult)detector->options.result,
                           .width = detector->image.width,
                           .height = detector->image.height,
                           .cpu = job->cpu};
    if (drawing->result == ER_PROBABILITY)
        return ER_OK;
    if (drawing->result == ER_REGIONS) {
        ErStatus status = er_colour_regions(drawing, job);
        return status == ER_OK ? er_drop_regions(drawing, job) : status;
    }
    bool of_lines = drawing->result == ER_LINES || !(point_count || er_chosen_mask(detector));
    ErStatus status = of_lines ? er_draw_lines(drawing, job) : er_draw_matte(drawing, points, point_count, job);
    bool offset = drawing->result == ER_SELECTION && detector->options.offset;
    return status == ER_OK && offset ? er_offset_selection(drawing, job) : status;
}

static ErStatus kept_if_whole(ErStatus status, ErDrawing **drawing)
{
    if (status != ER_OK) {
        er_drawing_free(*drawing);
        *drawing = NULL;
    }
    return status;
}

ErStatus er_drawing_new(const ErDetector *detector, const ErPoint *points, size_t point_count, const ErControl *control,
                        ErDrawing **drawing)
{
    if (!drawing)
        return ER_INVALID;
    *drawing = NULL;
    ErJob job = er_job_start(control);
    return kept_if_whole(er_start_drawing(detector, points, point_count, &job, drawing), drawing);
}

ErStatus er_drawing_of_paths(const ErPaths *paths, int width, int height, const ErControl *control, ErDrawing **drawing)
{
    if (!drawing)
        return ER_INVALID;
    *drawing = NULL;
    if (!paths || width < 1 || height < 1 || ER_MAX(width, height) > ER_MAX_SIDE ||
        (int64_t)width * height > ER_MAX_PIXELS)
        return ER_INVALID;
    ErJob job = er_job_start(control);
    ErDrawing *made = *drawing = er_allocate(1, sizeof *made);
    if (!made)
        return ER_NO_MEMORY;
    *made = (ErDrawing){.result = ER_PATHS, .width = width, .height = height, .cpu = job.cpu};
    ErStatus status = ER_OK;
    for (size_t i = 0; i < paths->stroke_count && status == ER_OK; i++) {
        status = er_pen_along(&made->track, paths, &paths->strokes[i], 1.5f);
        if (status == ER_OK)
            status = er_job_poll(&job, i);
    }
    return kept_if_whole(status == ER_OK ? er_file_track(&made->track, width, height, &job) : status, drawing);
}

ErStatus er_drawing_finish(const ErDrawing *drawing, const ErControl *control)
{
    ErJob job = er_job_start(control);
    return !drawing ? ER_INVALID : drawing->matte ? er_matte_finish(drawing->matte, &job, 1) : ER_OK;
}

void er_drawing_free(ErDrawing *drawing)
{
    if (!drawing)
        return;
    er_bitmap_free(&drawing->hairlines);
    er_clear_track(&drawing->track);
    free(drawing->solids.depths.levels);
    er_regions_free(&drawing->regions);
    free(drawing->region_colours);
    free(drawing->region_paints);
    er_mask_clear(&drawing->leaky_things);
    if (drawing->matte)
        er_matte_clear(drawing->matte);
    free(drawing->matte);
    free(drawing);
}

ER_INLINE void repeat(ErColour colour, int count, int channels, uint8_t *restrict out)
{
    enum { PIXELS = 16 };
    uint8_t pattern[4 * PIXELS];
    for (int i = 0; i < PIXELS; i++)
        memcpy(pattern + channels * i, colour.samples, 4);
    for (int i = 0; i + PIXELS < count; i += PIXELS)
        memcpy(out + channels * i, pattern, channels * PIXELS);
    if (count >= PIXELS)
        memcpy(out + channels * (count - PIXELS), pattern, channels * PIXELS);
    else
        memcpy(out, pattern, channels * count);
}

void er_paint_run(ErColour colour, int count, int channels, uint8_t *out)
{
    if (channels == 4)
        repeat(colour, count, 4, out);
    else if (channels == 3)
        repeat(colour, count, 3, out);
    else
        memset(out, colour.samples[3], count);
}

static bool can_read_as(const ErDrawing *drawing, int channels, ErDepth depth)
{
    if (drawing->result == ER_PROBABILITY)
        return channels == 1;
    int most = drawing->region_paints ? 4 : er_result_channels(drawing->result);
    bool has_depth = depth == ER_U8 || (drawing->result == ER_CUT_OUT && (depth == ER_U16 || depth == ER_FLOAT));
    return has_depth && channels >= 1 && channels != 2 && channels <= most;
}

ErStatus er_read_view(const ErDrawing *drawing, double zoom, ErRect area, int channels, uint8_t *out, size_t stride)
{
    if (!drawing || !can_read_as(drawing, channels, ER_U8))
        return ER_INVALID;
    if (drawing->result == ER_PROBABILITY)
        return er_read_probability_view(drawing->detector, zoom, area, out, stride);
    if (!out || !er_lies_in_view(area, zoom, drawing->width, drawing->height) || stride < (size_t)area.width * channels)
        return ER_INVALID;
    if (drawing->dilated)
        return er_read_dilated(drawing, &(ErReading){zoom, area, channels, out, stride});
    if (drawing->matte)
        return er_read_matte(drawing, &(ErReading){zoom, area, channels, out, stride}, ER_U8);
    if (area.width > 0)
        (drawing->region_colours ? er_read_regions : er_read_lines)(drawing,
                                                                    &(ErReading){zoom, area, channels, out, stride});
    return ER_OK;
}

ErStatus er_read_drawing(const ErDrawing *drawing, ErRect area, int channels, ErDepth depth, void *out, size_t stride)
{
    if (!drawing || !can_read_as(drawing, channels, depth))
        return ER_INVALID;
    if (depth == ER_U8)
        return er_read_view(drawing, 1, area, channels, out, stride);
    if (drawing->result == ER_PROBABILITY)
        return er_read_probability(drawing->detector, area, depth, out, stride);
    if (!out || !er_lies_within(area, drawing->width, drawing->height) ||
        stride < (size_t)area.width * channels << depth)
        return ER_INVALID;
    return er_read_matte(drawing, &(ErReading){1, area, channels, out, stride}, depth);
}

typedef struct {
    ErDrawing *drawing;
    ErTiling tiling;
    uint8_t *out;
    size_t stride;
} Copy;

static ErStatus copy_tile(void *data, int index, void *scratch)
{
    (void)scratch;
    const Copy *copy = data;
    ErRect tile = er_tile(&copy->tiling, index);
    int channels = er_result_channels(copy->drawing->result);
    return er_read_drawing(copy->drawing, tile, channels, ER_U8,
                           copy->out + tile.y * copy->stride + (size_t)tile.x * channels, copy->stride);
}

ErStatus er_draw(const ErDetector *detector, const ErPoint *points, size_t point_count, const ErControl *control,
                 uint8_t *out, size_t stride)
{
    if (!er_detector_ready(detector) || !out ||
        stride < (size_t)detector->image.width * er_result_channels((ErResult)detector->options.result))
        return ER_INVALID;
    ErJob job = er_job_start(control);
    job.scale = 0.9;
    Copy copy = {.tiling = er_tiling(detector->image.width, detector->image.height, 8192, 64), .stride = stride};
    copy.out = out;
    ErStatus status = er_start_drawing(detector, points, point_count, &job, &copy.drawing);
    job.scale = 1 - job.done;
    if (status == ER_OK && copy.drawing->matte)
        status = er_matte_finish(copy.drawing->matte, &job, 0);
    if (status == ER_OK)
        status = er_parallel(&job, 1, copy.tiling.count, 0, copy_tile, &copy);
    er_drawing_free(copy.drawing);
    return status;
}
