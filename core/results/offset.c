/* Dilation by a disc, a run of pixels at a time. Shrinking a selection is growing the rest. */
#include "offset.h"

#include <stdlib.h>

typedef struct {
    const ErDrawing *selection;
    int radius, margin;
    bool shrinks;
    ErGrid grid;
    ErBitmap growing, rest; /* before; the frame is not selected */
    ErBitmap grown;
    ErDrawing *result;
} Offsetting;

static ErStatus read_selection(void *data, int first, int end)
{
    Offsetting *offsetting = data;
    const ErDrawing *selection = offsetting->selection;
    ErBitmap *in = offsetting->shrinks ? &offsetting->rest : &offsetting->growing;
    ErBitmap *out = offsetting->shrinks ? &offsetting->growing : &offsetting->rest;
    bool same_grid = selection->matte && offsetting->margin == 0;
    if (same_grid)
        memcpy(in->words + first / 64, selection->matte->source.mask.inside.words + first / 64, (end - first) / 8);
    for (ErSpan span = {.place = first}; !same_grid && er_next_span(&offsetting->grid, end, &span);) {
        uint8_t levels[ER_READ_SPAN];
        int x = span.x - offsetting->margin, y = span.y - offsetting->margin;
        ErRect row = er_overlap((ErRect){x, y, span.count, 1}, (ErRect){0, 0, selection->width, selection->height});
        if (row.width > 0 && row.height > 0 && er_read_drawing(selection, row, 1, ER_U8, levels, row.width) == ER_OK)
            er_bitmap_mark_bytes(in, span.place + row.x - x, row.width, levels, 128);
    }
    for (int word = first / 64; word < end / 64; word++)
        out->words[word] = ~in->words[word];
    return ER_OK;
}

/* Notes the runs of one row, widened by `reach`: `ends` gets how far the furthest that begins at each pixel goes. */
static void widen_runs(const Offsetting *offsetting, const ErSpan *span, int y, int reach, int16_t *ends)
{
    const ErGrid *grid = &offsetting->grid;
    int origin = er_place(grid, span->x, y),
        stop = er_place(grid, ER_MIN(span->x + span->count + reach, grid->width + 1), y);
    for (int place = er_place(grid, ER_MAX(span->x - reach, -1), y);
         (place = er_next_bit(&offsetting->growing, place, stop)) < stop;) {
        int from = ER_MAX(place - origin - reach, 0);
        place = er_next_bit(&offsetting->rest, place, stop);
        ends[from] = (int16_t)ER_MAX(ends[from], ER_MIN(place - origin + reach, span->count));
    }
}

static ErStatus grow(void *data, int first, int end)
{
    Offsetting *offsetting = data;
    /* Along a slope, the nearest pixel's centre lies a little further in than the edge does. */
    const float radius = (float)offsetting->radius + 0.35f;
    for (ErSpan span = {.place = first}; er_next_span(&offsetting->grid, end, &span);) {
        int16_t ends[ER_READ_SPAN] = {0};
        int last = ER_MIN(span.y + offsetting->radius, offsetting->grid.height);
        for (int y = ER_MAX(span.y - offsetting->radius, -1); y <= last && ends[0] < span.count; y++)
            widen_runs(offsetting, &span, y, (int)sqrtf(radius * radius - (float)((y - span.y) * (y - span.y))), ends);
        uint8_t inside[ER_READ_SPAN];
        for (int x = 0, furthest = 0; x < span.count; x++) {
            furthest = ER_MAX(furthest, ends[x]);
            inside[x] = x < furthest;
        }
        er_bitmap_mark_bytes(&offsetting->grown, span.place, span.count, inside, 1);
    }
    return ER_OK;
}

static ErStatus colour_regions(void *data, int first, int end)
{
    const Offsetting *offsetting = data;
    const ErDrawing *result = offsetting->result;
    ER_FOR_EACH_BIT (place, &result->regions.starts, first, end)
        if (er_bit_at(&offsetting->grown, place) != offsetting->shrinks)
            result->region_colours[er_region_at(&result->regions, place)] = er_colour(255, 255, 255);
    return ER_OK;
}

static ErStatus offset_regions(Offsetting *offsetting, ErJob *job)
{
    const ErSweep steps[] = {read_selection, grow};
    ErDrawing *result = offsetting->result;
    ErStatus status = ER_OK;
    for (int i = 0; i < ER_COUNT(steps) && status == ER_OK; i++)
        status = er_sweep(job, 0, &offsetting->grid, steps[i], offsetting);
    if (status == ER_OK)
        status = er_label_areas(&offsetting->grid, &offsetting->grown, job, 0, &result->regions);
    if (status != ER_OK)
        return status;
    result->region_colours = er_allocate_zeroed(result->regions.count, sizeof *result->region_colours);
    return result->region_colours ? er_sweep_in_order(job, 0, &offsetting->grid, colour_regions, offsetting)
                                  : ER_NO_MEMORY;
}

ErStatus er_offset_selection(ErDrawing **selection, int offset, int margin, ErJob *job)
{
    int width = (*selection)->width + 2 * margin, height = (*selection)->height + 2 * margin;
    if ((int64_t)width * height > ER_MAX_PIXELS)
        return ER_TOO_LARGE;
    ErDrawing *result = er_allocate(1, sizeof *result);
    if (!result)
        return ER_NO_MEMORY;
    *result = (ErDrawing){
        .detector = (*selection)->detector, .result = ER_SELECTION, .width = width, .height = height, .cpu = job->cpu};
    if ((*selection)->matte)
        (*selection)->matte->hard = true;
    ErGrid grid = er_grid(width, height);
    Offsetting offsetting = {*selection, abs(offset), margin, offset < 0, grid, .result = result};
    ErBitmap *const bitmaps[] = {&offsetting.growing, &offsetting.rest, &offsetting.grown};
    ErStatus status = ER_OK;
    for (int i = 0; i < ER_COUNT(bitmaps) && status == ER_OK; i++)
        status = er_bitmap_new(&grid, bitmaps[i]);
    if (status == ER_OK)
        status = offset_regions(&offsetting, job);
    for (int i = 0; i < ER_COUNT(bitmaps); i++)
        er_bitmap_free(bitmaps[i]);
    result->before_offset = *selection;
    *selection = result;
    return status;
}
