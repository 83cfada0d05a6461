#include "marks.h"

#include "detector.h"

typedef struct {
    const ErDetector *detector;
    ErMarks *marks;
} Reading;

static ErStatus read_part(void *data, int first, int end)
{
    const Reading *reading = data;
    ErMarks *marks = reading->marks;
    uint16_t levels[ER_READ_SPAN], below[ER_READ_SPAN];
    for (ErSpan span = {.place = first}; er_next_span(&marks->grid, end, &span);) {
        ErRect area = {span.x, span.y, span.count, 1};
        ErStatus status = marks->on_cracks
                              ? er_read_cracks(reading->detector, area, levels, below)
                              : er_read_probability(reading->detector, area, ER_U16, levels, sizeof levels);
        if (status != ER_OK)
            return status;
        if (marks->on_cracks && span.x + span.count == marks->grid.width)
            levels[span.count - 1] = 0;
        er_bitmap_mark(marks->on_cracks ? &marks->right : &marks->pixels, &span, levels);
        if (marks->on_cracks && span.y < marks->grid.height - 1)
            er_bitmap_mark(&marks->below, &span, below);
    }
    return ER_OK;
}

ErStatus er_marks_read(const ErDetector *detector, ErJob *job, double share, ErMarks *marks)
{
    *marks = (ErMarks){.grid = er_grid(detector->image.width, detector->image.height),
                       .on_cracks = detector->method->info.on_cracks};
    ErStatus status = er_bitmap_new(&marks->grid, marks->on_cracks ? &marks->right : &marks->pixels);
    if (status == ER_OK && marks->on_cracks)
        status = er_bitmap_new(&marks->grid, &marks->below);
    if (status == ER_OK)
        status = er_sweep(job, share, &marks->grid, read_part, &(Reading){detector, marks});
    if (status == ER_OK && !marks->on_cracks)
        status = er_thin(job, 0, &marks->grid, &marks->pixels);
    return status;
}

void er_marks_free(ErMarks *marks)
{
    er_bitmap_free(&marks->right);
    er_bitmap_free(&marks->below);
    er_bitmap_free(&marks->pixels);
}
