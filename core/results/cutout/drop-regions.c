#include "cutout.h"

#include <stdlib.h>

/* Free the new regions even if this fails. */
static ErStatus split_runs(const ErRegions *whole, const ErMask *mask, ErJob *job, ErRegions *split)
{
    const ErGrid *grid = &whole->grid;
    *split = (ErRegions){*grid, .count = whole->count + 1};
    if (er_bitmap_new(grid, &split->starts) != ER_OK)
        return ER_NO_MEMORY;
    uint64_t *starts = split->starts.words;
    for (int i = 0; i < grid->words; i++)
        starts[i] = whole->starts.words[i] | (mask->inside.words[i] ^ er_bits_at(&mask->inside, 64 * i - 1));
    for (int y = 0, past_end = er_place(grid, grid->width, 0); y < grid->height; y++, past_end += grid->stride)
        starts[past_end / 64] &= ~((uint64_t)1 << past_end % 64);
    if (er_bitmap_rank(grid, &split->starts) != ER_OK)
        return ER_NO_MEMORY;
    split->of_run = er_allocate(split->starts.ranks[grid->words], sizeof *split->of_run);
    if (!split->of_run)
        return ER_NO_MEMORY;
    uint32_t run = 0;
    ER_FOR_EACH_BIT (place, &split->starts, 0, 64 * grid->words) {
        uint32_t region = er_bit_at(&mask->inside, place) ? er_region_at(whole, place) : whole->count;
        atomic_store_explicit(&split->of_run[run], region, memory_order_relaxed);
        if (er_job_poll(job, run++) != ER_OK)
            return ER_CANCELLED;
    }
    return ER_OK;
}

static ErStatus add_dropped_colour(ErDrawing *drawing)
{
    uint32_t count = drawing->regions.count;
    ErColour *colours = er_allocate(count + 1, sizeof *colours), *paints = er_allocate(count + 1, sizeof *paints);
    for (uint32_t region = 0; colours && paints && region < count; region++) {
        colours[region] = paints[region] = drawing->region_colours[region];
        paints[region].samples[3] = UINT8_MAX;
        paints[region] = drawing->region_paints ? drawing->region_paints[region] : paints[region];
    }
    free(drawing->region_colours);
    free(drawing->region_paints);
    drawing->region_colours = colours;
    drawing->region_paints = paints;
    if (!colours || !paints)
        return ER_NO_MEMORY;
    colours[count] = er_colour(255, 255, 255);
    paints[count] = (ErColour){0};
    return ER_OK;
}

ErStatus er_drop_regions(ErDrawing *drawing, ErJob *job)
{
    const ErMask *mask = er_chosen_mask(drawing->detector);
    ErStatus status = mask ? add_dropped_colour(drawing) : ER_OK;
    if (!mask || status != ER_OK)
        return status;
    ErRegions whole = drawing->regions;
    status = split_runs(&whole, mask, job, &drawing->regions);
    er_regions_free(&whole);
    return status;
}
