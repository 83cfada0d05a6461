#include "marks.h"

typedef struct {
    const ErEdges *edges;
    ErMarks *marks;
} Reading;

static void read_probabilities(const ErEdges *edges, const ErSpan *span, uint8_t *first, uint8_t *below)
{
    uint16_t levels[2][ER_READ_SPAN];
    edges->read(edges->source, span->x, span->y, span->count, levels[0], levels[1]);
    for (int plane = 0; plane <= edges->on_cracks; plane++)
        for (int i = 0, count = span->count; i < count; i++)
            (plane ? below : first)[i] = (uint8_t)(levels[plane][i] >> 8);
}

static ErStatus read_part(void *data, int first, int end)
{
    const Reading *reading = data;
    const ErGrades *grades = &reading->edges->grades;
    ErMarks *marks = reading->marks;
    const ErGrid *grid = &marks->grid;
    uint8_t bytes[2][ER_READ_SPAN], least = grades->strengths ? grades->faintest : 128;
    for (ErSpan span = {.place = first}; er_next_span(grid, end, &span);) {
        const uint8_t *levels = bytes[0], *below = bytes[1];
        if (grades->strengths) {
            levels = grades->strengths + 2 * (size_t)span.y * grid->width + span.x;
            below = levels + grid->width;
        } else {
            read_probabilities(reading->edges, &span, bytes[0], bytes[1]);
        }
        /* There are no cracks along the border. */
        int inner = span.count - (marks->on_cracks && span.x + span.count == grid->width);
        er_bitmap_mark_bytes(marks->on_cracks ? &marks->right : &marks->pixels, span.place, inner, levels, least);
        if (marks->on_cracks && span.y < grid->height - 1)
            er_bitmap_mark_bytes(&marks->below, span.place, span.count, below, least);
    }
    return ER_OK;
}

ErStatus er_marks_read(const ErEdges *edges, ErJob *job, double share, ErMarks *marks)
{
    *marks = (ErMarks){.grid = er_grid(edges->picture->width, edges->picture->height),
                       .on_cracks = edges->on_cracks,
                       .grades = edges->grades};
    ErStatus status = er_bitmap_new(&marks->grid, marks->on_cracks ? &marks->right : &marks->pixels);
    if (status == ER_OK && marks->on_cracks)
        status = er_bitmap_new(&marks->grid, &marks->below);
    if (status == ER_OK)
        status = er_sweep(job, share, &marks->grid, read_part, &(Reading){edges, marks});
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
