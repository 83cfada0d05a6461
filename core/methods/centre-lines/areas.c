#include "areas.h"

typedef struct {
    const ErBitmap *bitmap;
    ErMarks outlines;
} Outlining;

static ErStatus outline(void *data, int first, int end)
{
    const Outlining *outlining = data;
    const ErMarks *outlines = &outlining->outlines;
    for (int place = first; place < end; place += 64) {
        uint64_t own = er_bits_at(outlining->bitmap, place);
        outlines->right.words[place / 64] = own ^ er_bits_at(outlining->bitmap, place + 1);
        outlines->below.words[place / 64] = own ^ er_bits_at(outlining->bitmap, place + outlines->grid.stride);
    }
    return ER_OK;
}

ErStatus er_label_areas(const ErGrid *grid, const ErBitmap *bitmap, ErJob *job, double share, ErRegions *regions)
{
    Outlining outlining = {bitmap, {.grid = *grid, .on_cracks = true}};
    *regions = (ErRegions){0};
    ErStatus status = er_bitmap_new(grid, &outlining.outlines.right);
    if (status == ER_OK)
        status = er_bitmap_new(grid, &outlining.outlines.below);
    if (status == ER_OK)
        status = er_sweep(job, 0, grid, outline, &outlining);
    if (status == ER_OK)
        status = er_regions_label(&outlining.outlines, job, share, regions);
    er_marks_free(&outlining.outlines);
    return status;
}
