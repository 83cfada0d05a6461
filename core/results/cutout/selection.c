/* What paint and picked regions choose together. */
#include "cutout.h"

#include <stdlib.h>

/* Sets the runs of the picked regions, or else clears all the others. */
static ErStatus apply_picked_regions(const ErDrawing *drawing, bool adding, ErJob *job, ErMask *mask)
{
    const ErRegions *regions = &drawing->regions;
    ErStatus status = ER_OK;
    for (int y = 0; y < drawing->height && status == ER_OK; y++) {
        int row = er_place(&regions->grid, 0, y), end = row + drawing->width;
        uint32_t run = er_run_at(regions, row);
        for (int place = row, next; place < end && status == ER_OK; place = next, run++) {
            next = er_next_bit(&regions->starts, place + 1, end);
            if ((drawing->region_colours[er_region_of_run(regions, run)].samples[0] > 0) == adding)
                er_mask_set_run(mask, place - row, y, next - place, adding);
            status = er_job_poll(job, run);
        }
    }
    return status;
}

ErStatus er_draw_matte(ErDrawing *drawing, ErJob *job)
{
    const ErDetector *detector = drawing->detector;
    const ErHints *hints = er_hints_of(detector);
    ErMatte *matte = drawing->matte = er_allocate(1, sizeof *matte);
    ErStatus status = matte ? er_matte_new(&detector->picture, drawing->result == ER_CUT_OUT, matte) : ER_NO_MEMORY;
    if (status != ER_OK)
        return status;
    ErMask *mask = &matte->source.mask;
    bool picked = drawing->region_colours, painted = er_has_hints(hints, ER_CUTTING_HINTS);
    status = painted || !picked ? er_mask_copy(er_chosen_mask(detector), mask)
                                : er_mask_new(drawing->width, drawing->height, mask);
    /* The regions of a drawing meet under its ink, where no two colours mix. */
    matte->hard = picked && detector->method->along_strokes;
    /* Picked regions add to what green chooses. Red alone only takes away from them. */
    if (status == ER_OK && picked)
        status = apply_picked_regions(drawing, !painted || er_has_hints(hints, 1U << ER_HINT_KEEP), job, mask);
    if (status == ER_OK && picked)
        status = er_mask_obey_dabs(mask, hints, job);
    return status == ER_OK ? er_matte_begin(matte, job) : status;
}
