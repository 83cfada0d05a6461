/* What paint and picked regions choose together. */
#include "cutout.h"

#include <stdlib.h>

enum { PIXELS_BETWEEN_REPORTS = 1 << 21 };

/* Whether a region has most of the picture's border. */
static bool is_ground(const ErDrawing *drawing, uint32_t region)
{
    enum { LOOKS = 64 };
    int own = 0, right = drawing->width - 1, bottom = drawing->height - 1;
    for (int i = 0; i < LOOKS; i++) {
        int x = right * i / LOOKS, y = bottom * i / LOOKS;
        own += (er_region_of_pixel(&drawing->regions, x, 0) == region) +
               (er_region_of_pixel(&drawing->regions, x, bottom) == region) +
               (er_region_of_pixel(&drawing->regions, 0, y) == region) +
               (er_region_of_pixel(&drawing->regions, right, y) == region);
    }
    return own > 2 * LOOKS;
}

/* A point in the ground between two things finds those things, which have regions of their own and do not leak. */
static bool lies_mostly_in_ground(const ErDrawing *drawing, const ErMask *things)
{
    int step = 1 + ER_MAX(drawing->width, drawing->height) / 256, all = 0, own = 0;
    for (int y = 0; y < drawing->height; y += step)
        for (int x = 0; x < drawing->width; x += step)
            if (er_mask_holds(things, x, y)) {
                all++;
                own += er_region_of_pixel(&drawing->regions, x, y) == drawing->ground;
            }
    return 2 * own > all;
}

/* A thing whose outline has a gap, as where a pale one meets its shadow, is one region with the ground. If every point
 * in the ground lies in such a thing, those things are picked in its place. */
static ErStatus pick_leaky_things(ErDrawing *drawing, const ErPoint *points, size_t point_count, ErJob *job)
{
    const ErDetector *detector = drawing->detector;
    ErMask things = {0};
    ErStatus status = ER_OK;
    bool enclosed = detector->chooser.encloses;
    for (size_t i = 0; i < point_count && enclosed && status == ER_OK; i++) {
        int64_t region = er_region_under(drawing, points[i]);
        if (region < 0 || !is_ground(drawing, (uint32_t)region))
            continue;
        int x = (int)points[i].x, y = (int)points[i].y;
        drawing->ground = (uint32_t)region;
        if (!things.inside.words)
            status = er_mask_new(drawing->width, drawing->height, &things);
        if (status == ER_OK && !er_mask_holds(&things, x, y))
            status = er_add_enclosed_thing(&detector->chooser, &detector->picture, x, y, job, &things);
        enclosed = status == ER_OK && er_mask_holds(&things, x, y);
    }
    if (enclosed && things.inside.words && lies_mostly_in_ground(drawing, &things))
        drawing->leaky_things = things;
    else
        er_mask_clear(&things);
    return status;
}

typedef enum { UNPICKED, PICKED, LEAKY_GROUND } Pick;

static Pick pick_of(const ErDrawing *drawing, uint32_t run)
{
    uint32_t region = er_region_of_run(&drawing->regions, run);
    if (drawing->leaky_things.inside.words && region == drawing->ground)
        return LEAKY_GROUND;
    return drawing->region_colours[region].samples[0] ? PICKED : UNPICKED;
}

static ErStatus mask_picked_regions(const ErDrawing *drawing, ErJob *job, ErMask *mask)
{
    const ErRegions *regions = &drawing->regions;
    bool leaky = drawing->leaky_things.inside.words;
    ErStatus status =
        leaky ? er_mask_copy(&drawing->leaky_things, mask) : er_mask_new(drawing->width, drawing->height, mask);
    for (int y = 0; y < drawing->height && status == ER_OK; y++) {
        int row = er_place(&regions->grid, 0, y), end = row + drawing->width;
        uint32_t run = er_run_at(regions, row), last = er_run_at(regions, end - 1);
        for (int place = row, next; place < end; place = next) {
            Pick pick = pick_of(drawing, run++);
            while (run <= last && pick_of(drawing, run) == pick)
                run++;
            next = run <= last ? er_place_of_rank(&regions->starts, run, place) : end;
            if (pick == PICKED || (pick == UNPICKED && leaky))
                er_mask_set_run(mask, place - row, y, next - place, pick == PICKED);
        }
        status = y % (1 + PIXELS_BETWEEN_REPORTS / drawing->width) ? ER_OK : er_job_advance(job, 0);
    }
    return status;
}

static ErStatus mask_points(ErDrawing *drawing, const ErPoint *points, size_t point_count, ErJob *job, ErMask *mask)
{
    const ErDetector *detector = drawing->detector;
    const ErHints *hints = er_hints_of(detector);
    ErStatus status = er_select_regions(drawing, points, point_count, job);
    if (status == ER_OK)
        status = pick_leaky_things(drawing, points, point_count, job);
    if (status == ER_OK)
        status = mask_picked_regions(drawing, job, mask);
    if (status != ER_OK || !er_has_hints(hints, ER_CUTTING_HINTS))
        return status;
    /* Picked regions add to what green chooses. Red alone only takes away from them. */
    er_mask_combine(mask, er_chosen_mask(detector), er_has_hints(hints, 1U << ER_HINT_KEEP));
    return er_mask_obey_dabs(mask, hints, job);
}

ErStatus er_draw_matte(ErDrawing *drawing, const ErPoint *points, size_t point_count, ErJob *job)
{
    const ErDetector *detector = drawing->detector;
    ErMatte *matte = drawing->matte = er_allocate(1, sizeof *matte);
    ErStatus status = matte ? er_matte_new(&detector->picture, drawing->result == ER_CUT_OUT, matte) : ER_NO_MEMORY;
    if (status != ER_OK)
        return status;
    /* The regions of a drawing meet under its ink, where no two colours mix. */
    matte->hard = point_count && detector->method->along_strokes;
    matte->source.of_patches = !point_count && !detector->method->along_strokes;
    return point_count ? mask_points(drawing, points, point_count, job, &matte->source.mask)
                       : er_mask_copy(er_chosen_mask(detector), &matte->source.mask);
}
