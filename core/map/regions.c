/* Union-find over runs, on all threads at once. A set's root is always its first run, whatever the order. */
#include "regions.h"

#include "detector.h"

#include <stdlib.h>

/* Until the regions are numbered, `of_run` holds how many runs back each run's parent is. */
typedef struct {
    const ErMarks *marks;
    ErBitmap frame;
    ErRegions *regions;
} Labelling;

static ErStatus find_starts(void *data, int first, int end)
{
    const Labelling *labelling = data;
    for (int place = first; place < end; place += 64)
        labelling->regions->starts.words[place / 64] =
            (er_bits_at(&labelling->marks->right, place - 1) | er_bits_at(&labelling->frame, place - 1)) &
            ~er_bits_at(&labelling->frame, place);
    return ER_OK;
}

static uint32_t find_root(_Atomic uint32_t *back, uint32_t run)
{
    for (uint32_t distance; (distance = atomic_load_explicit(&back[run], memory_order_relaxed));) {
        uint32_t further = atomic_load_explicit(&back[run - distance], memory_order_relaxed);
        if (further)
            atomic_store_explicit(&back[run], distance + further, memory_order_relaxed);
        run -= distance + further;
    }
    return run;
}

static void unite(_Atomic uint32_t *back, uint32_t a, uint32_t b)
{
    for (;;) {
        a = find_root(back, a);
        b = find_root(back, b);
        uint32_t later = ER_MAX(a, b), still_a_root = 0;
        if (a == b || atomic_compare_exchange_strong(&back[later], &still_a_root, later - ER_MIN(a, b)))
            return;
    }
}

static ErStatus join_rows(void *data, int first, int end)
{
    const Labelling *labelling = data;
    const ErRegions *regions = labelling->regions;
    const ErBitmap *below = &labelling->marks->below;
    int stride = regions->grid.stride;
    for (int place = first; place < end; place += 64) {
        uint64_t open = ~(er_bits_at(below, place) | er_bits_at(&labelling->frame, place) |
                          er_bits_at(&labelling->frame, place + stride));
        uint64_t new_pair = er_bits_at(&regions->starts, place) | er_bits_at(&regions->starts, place + stride) |
                            er_bits_at(below, place - 1);
        for (uint64_t bits = open & new_pair; bits; bits &= bits - 1) {
            int upper = place + er_lowest_bit(bits);
            unite(regions->of_run, er_run_at(regions, upper), er_run_at(regions, upper + stride));
        }
    }
    return ER_OK;
}

static ErStatus number_regions(void *data, int first, int end)
{
    ErRegions *regions = data;
    for (uint32_t run = regions->starts.ranks[first / 64]; run < regions->starts.ranks[end / 64]; run++) {
        uint32_t back = regions->of_run[run];
        atomic_store_explicit(&regions->of_run[run], back ? regions->of_run[run - back] : regions->count++,
                              memory_order_relaxed);
    }
    return ER_OK;
}

static ErStatus label(Labelling *labelling, ErJob *job, double share)
{
    ErRegions *regions = labelling->regions;
    const ErGrid *grid = &regions->grid;
    ErStatus status = er_bitmap_new(grid, &regions->starts);
    if (status == ER_OK)
        status = er_sweep(job, 0, grid, find_starts, labelling);
    if (status == ER_OK)
        status = er_bitmap_rank(grid, &regions->starts);
    if (status != ER_OK)
        return status;
    regions->of_run = er_allocate_zeroed(regions->starts.ranks[grid->words], sizeof *regions->of_run);
    status = regions->of_run ? er_sweep(job, share, grid, join_rows, labelling) : ER_NO_MEMORY;
    return status == ER_OK ? er_sweep_in_order(job, 0, grid, number_regions, regions) : status;
}

ErStatus er_regions_label(const ErMarks *marks, ErJob *job, double share, ErRegions *regions)
{
    Labelling labelling = {.marks = marks, .regions = regions};
    *regions = (ErRegions){.grid = marks->grid};
    ErStatus status = er_bitmap_frame(&regions->grid, &labelling.frame);
    if (status == ER_OK)
        status = label(&labelling, job, share);
    er_bitmap_free(&labelling.frame);
    return status;
}

ErStatus er_regions_find(const ErDetector *detector, ErJob *job, double share, ErRegions *regions)
{
    ErMarks marks;
    *regions = (ErRegions){0};
    ErStatus status = er_marks_read(detector, job, share / 2, &marks);
    if (status == ER_OK && !marks.on_cracks)
        status = er_marks_to_cracks(&detector->picture, job, &marks);
    if (status == ER_OK)
        status = er_regions_label(&marks, job, share / 2, regions);
    er_marks_free(&marks);
    return status;
}

void er_regions_free(ErRegions *regions)
{
    er_bitmap_free(&regions->starts);
    free((void *)regions->of_run);
}
