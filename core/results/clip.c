/* Cuts paths at the border of a mask. */
#include "base/bezier.h"

typedef struct {
    const ErImage *mask;
    ErPathBuilder kept;
    bool drawing; /* the last stroke ends where the next segment starts */
    bool whole;   /* nothing of the stroke in hand has been left out */
} Clipping;

static bool is_inside(const ErImage *mask, const ErCubic *cubic, int step, int steps)
{
    ErPoint middle = er_cubic_at(cubic, ((float)step + 0.5f) / (float)steps);
    size_t x = (size_t)ER_CLAMP(middle.x, 0, (float)(mask->width - 1));
    size_t y = (size_t)ER_CLAMP(middle.y, 0, (float)(mask->height - 1));
    return ((const uint8_t *)mask->pixels)[y * mask->stride + x] >= 128;
}

static ErStatus keep_part(Clipping *clipping, ErSegment part)
{
    ErStatus status = clipping->drawing ? ER_OK : er_begin_stroke(&clipping->kept, part.from);
    clipping->drawing = true;
    return status == ER_OK ? er_add_segment(&clipping->kept, part) : status;
}

static ErStatus clip_segment(Clipping *clipping, ErSegment segment)
{
    ErCubic cubic = er_cubic_of(segment);
    ErStatus status = ER_OK;
    for (int step = 0, steps = er_cubic_steps(&cubic, 1, 1); step < steps && status == ER_OK; step++) {
        int first = step;
        while (step < steps && is_inside(clipping->mask, &cubic, step, steps))
            step++;
        if (step > first)
            status =
                keep_part(clipping, er_segment_part(segment, (float)first / (float)steps, (float)step / (float)steps));
        if (step < steps)
            clipping->drawing = clipping->whole = false;
    }
    return status;
}

ErStatus er_clip_paths(ErPaths *paths, const ErImage *mask)
{
    if (!paths || !mask || !mask->pixels || mask->channels != 1 || mask->depth != ER_U8 || mask->width < 1 ||
        mask->height < 1 || mask->stride < (size_t)mask->width)
        return ER_INVALID;
    Clipping clipping = {.mask = mask};
    ErStatus status = ER_OK;
    for (size_t i = 0; i < paths->stroke_count && status == ER_OK; i++) {
        const ErStroke *stroke = &paths->strokes[i];
        clipping.drawing = false;
        clipping.whole = true;
        for (size_t index = 0; index < er_segment_count(stroke) && status == ER_OK; index++)
            status = clip_segment(&clipping, er_segment_of(paths, stroke, index));
        if (status == ER_OK && clipping.whole && stroke->closed)
            er_close_stroke(&clipping.kept);
    }
    er_paths_free(status == ER_OK ? paths : &clipping.kept.paths);
    if (status == ER_OK)
        *paths = clipping.kept.paths;
    return status;
}
