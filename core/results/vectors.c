#include "vectors.h"

#include "offset.h"
#include "paths.h"

#include <stdlib.h>

ErStatus er_end_shape(ErShapeBuilder *builder, ErRole role, ErColour paint)
{
    size_t count = builder->shape_count;
    size_t first = count ? builder->shapes[count - 1].first + builder->shapes[count - 1].count : 0;
    if (first == builder->strokes.paths.stroke_count)
        return ER_OK;
    ErShape *shapes = er_grow(builder->shapes, count, &builder->shape_room, sizeof *shapes);
    if (!shapes)
        return ER_NO_MEMORY;
    builder->shapes = shapes;
    shapes[builder->shape_count++] = (ErShape){first, builder->strokes.paths.stroke_count - first, role,
                                               er_colour_key(paint) >> 8, paint.samples[3]};
    return ER_OK;
}

static ErColour line_paint(const ErDetector *detector)
{
    int colour = detector->options.line_colour;
    return (ErColour){{(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour, 255}};
}

bool er_uses_pens(const ErSettings *settings)
{
    return settings && er_get(settings, "ink-colours") != 0 &&
           er_parameter_applies(er_parameter(er_find_parameter("ink-colours")), settings);
}

static ErStatus trace_strokes(const ErDetector *detector, ErJob *job, ErShapeBuilder *builder)
{
    bool pens = er_uses_pens(&detector->settings);
    ErPaths all = {0};
    ErStatus status = er_trace_strokes(detector, job, pens ? &all : &builder->strokes.paths);
    if (status == ER_OK)
        status = pens ? er_sort_into_pens(detector, &all, job, builder)
                      : er_end_shape(builder, ER_STROKED, line_paint(detector));
    er_paths_free(&all);
    return status;
}

/* In the middle of a stroke there is no step by which to place a border. */
static ErPainting painting_of(const ErDrawing *drawing, const ErRegions *regions, const ErColour *paints)
{
    const ErDetector *detector = drawing->detector;
    const ErEdges *edges = er_map_edges(detector->map);
    return (ErPainting){drawing,
                        regions,
                        paints,
                        detector->method->along_strokes ? NULL : edges,
                        (float)detector->options.path_tolerance,
                        detector->options.stacked};
}

static ErStatus trace_drawing(const ErDrawing *drawing, ErJob *job, ErShapeBuilder *builder)
{
    ErColour *paints = er_allocate_zeroed(drawing->regions.count, sizeof *paints);
    if (!paints)
        return ER_NO_MEMORY;
    for (uint32_t region = 0; region < drawing->regions.count; region++) {
        paints[region] = (drawing->region_paints ? drawing->region_paints : drawing->region_colours)[region];
        paints[region].samples[3] = drawing->region_paints ? paints[region].samples[3] : 255;
    }
    ErPainting painting = painting_of(drawing, &drawing->regions, paints);
    job->scale = 1 - job->done;
    ErStatus status = er_trace_shapes(&painting, job, 1, builder);
    free(paints);
    return status;
}

static ErStatus trace_regions(const ErDetector *detector, ErJob *job, ErShapeBuilder *builder)
{
    ErDrawing *drawing = NULL;
    ErStatus status = er_start_drawing(detector, NULL, 0, job, &drawing);
    if (status == ER_OK)
        status = trace_drawing(drawing, job, builder);
    er_drawing_free(drawing);
    return status;
}

/* Takes the margin off the coordinates, and widens the page to hold what then lies outside the picture. */
static void move_out_of_margin(ErPaths *paths, int margin, ErRect *page)
{
    ErPoint shift = {(float)margin, (float)margin};
    for (ErAnchor *anchor = paths->anchors; margin && anchor && anchor < paths->anchors + paths->anchor_count; anchor++)
        *anchor =
            (ErAnchor){er_minus(anchor->before, shift), er_minus(anchor->at, shift), er_minus(anchor->after, shift)};
    ErPoint low = {0, 0}, high = {(float)page->width, (float)page->height};
    for (size_t i = 0; margin && i < paths->stroke_count; i++)
        er_widen_bounds(paths, &paths->strokes[i], &low, &high);
    int left = (int)floorf(low.x), top = (int)floorf(low.y);
    *page = (ErRect){left, top, (int)ceilf(high.x) - left, (int)ceilf(high.y) - top};
}

/* All its loops are one shape, in the order for cutting. */
static ErStatus trace_silhouette(const ErDetector *detector, const ErPoint *points, size_t point_count, ErJob *job,
                                 ErShapeBuilder *builder, ErRect *page)
{
    int offset = detector->options.offset, margin = offset > 0 ? offset + 2 : 0;
    ErDrawing *drawing = NULL;
    ErRegions regions = {0};
    ErColour *colours = NULL;
    ErStatus status = er_start_drawing(detector, points, point_count, job, &drawing);
    /* Even with no offset, the outline is the hard mask's. */
    if (status == ER_OK && !offset)
        status = er_offset_selection(drawing, job);
    if (status == ER_OK)
        status = er_label_selection(drawing, margin, job, &regions, &colours);
    if (status == ER_OK) {
        ErPainting painting = painting_of(drawing, &regions, colours);
        painting.located = drawing->matte && !offset ? painting.located : NULL;
        job->scale = 1 - job->done;
        status = er_trace_shapes(&painting, job, 0.9, builder);
    }
    if (status == ER_OK)
        status = er_order_strokes(&builder->strokes.paths, regions.grid.width, regions.grid.height, job, 0.1);
    er_drawing_free(drawing);
    er_regions_free(&regions);
    free(colours);
    if (status != ER_OK)
        return status;
    move_out_of_margin(&builder->strokes.paths, margin, page);
    builder->shape_count = 0;
    return er_end_shape(builder, ER_FILLED, line_paint(detector));
}

ErStatus er_trace_vectors(const ErDetector *detector, const ErPoint *points, size_t point_count,
                          const ErControl *control, ErVectors *vectors)
{
    if (!vectors)
        return ER_INVALID;
    *vectors = (ErVectors){0};
    if (!er_detector_ready(detector))
        return ER_INVALID;
    ErResult result = (ErResult)detector->options.result;
    ErJob job = er_job_start(control);
    job.scale = result == ER_PATHS ? 1 : 0.5;
    ErShapeBuilder builder = {0};
    ErRect page = {0, 0, detector->image.width, detector->image.height};
    ErStatus status = result == ER_PATHS       ? trace_strokes(detector, &job, &builder)
                      : result == ER_REGIONS   ? trace_regions(detector, &job, &builder)
                      : result == ER_SELECTION ? trace_silhouette(detector, points, point_count, &job, &builder, &page)
                                               : ER_INVALID;
    *vectors =
        (ErVectors){builder.strokes.paths, builder.shapes, builder.shape_count, page, detector->options.line_width};
    if (status != ER_OK)
        er_vectors_free(vectors);
    return status;
}

void er_vectors_free(ErVectors *vectors)
{
    if (!vectors)
        return;
    er_paths_free(&vectors->paths);
    free(vectors->shapes);
    *vectors = (ErVectors){0};
}
