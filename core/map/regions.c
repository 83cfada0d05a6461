/* Union-find over runs, on all threads at once. */
#include "regions.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const ErMarks *marks;
    const ErBitmap *by_corners; /* pixels that also connect to each other diagonally; may be NULL */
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

static void join_corners(const Labelling *labelling, int place)
{
    const ErRegions *regions = labelling->regions;
    int stride = regions->grid.stride;
    uint64_t ends = er_bits_at(labelling->by_corners, place) & ~er_bits_at(labelling->by_corners, place + stride);
    for (int step = stride - 1; ends && step <= stride + 1; step += 2)
        for (uint64_t bits = ends & er_bits_at(labelling->by_corners, place + step); bits; bits &= bits - 1) {
            int upper = place + er_lowest_bit(bits);
            er_unite(regions->of_run, er_run_at(regions, upper), er_run_at(regions, upper + step));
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
            er_unite(regions->of_run, er_run_at(regions, upper), er_run_at(regions, upper + stride));
        }
        if (labelling->by_corners)
            join_corners(labelling, place);
    }
    return ER_OK;
}

static ErStatus number_regions(void *data, int first, int end)
{
    ErRegions *regions = data;
    er_number_sets(regions->of_run, regions->starts.ranks[first / 64], regions->starts.ranks[end / 64],
                   &regions->count);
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

static ErStatus label_between(const ErMarks *marks, const ErBitmap *by_corners, ErJob *job, double share,
                              ErRegions *regions)
{
    Labelling labelling = {marks, by_corners, .regions = regions};
    *regions = (ErRegions){.grid = marks->grid};
    ErStatus status = er_bitmap_frame(&regions->grid, &labelling.frame);
    if (status == ER_OK)
        status = label(&labelling, job, share);
    er_bitmap_free(&labelling.frame);
    return status;
}

ErStatus er_regions_label(const ErMarks *marks, ErJob *job, double share, ErRegions *regions)
{
    return label_between(marks, NULL, job, share, regions);
}

typedef struct {
    const ErRegions *regions;
    const uint32_t *numbers;
    ErRegions *copy;
} Renumbering;

static ErStatus renumber(void *data, int first, int end)
{
    const Renumbering *renumbering = data;
    const ErBitmap *starts = &renumbering->regions->starts;
    ErRegions *copy = renumbering->copy;
    int word = first / 64, words = (end - first) / 64;
    memcpy(copy->starts.words + word, starts->words + word, words * sizeof *starts->words);
    memcpy(copy->starts.ranks + word + 1, starts->ranks + word + 1, words * sizeof *starts->ranks);
    for (uint32_t run = starts->ranks[word]; run < starts->ranks[word + words]; run++)
        atomic_init(&copy->of_run[run], renumbering->numbers[er_region_of_run(renumbering->regions, run)]);
    return ER_OK;
}

ErStatus er_regions_renumber(const ErRegions *regions, const uint32_t *numbers, uint32_t count, ErJob *job,
                             ErRegions *copy)
{
    const ErGrid *grid = &regions->grid;
    *copy = (ErRegions){*grid, .of_run = er_allocate(regions->starts.ranks[grid->words], sizeof *copy->of_run),
                        .count = count};
    ErStatus status = er_bitmap_new(grid, &copy->starts);
    copy->starts.ranks = er_allocate(grid->words + 1, sizeof *copy->starts.ranks);
    if (status != ER_OK || !copy->starts.ranks || !copy->of_run)
        return ER_NO_MEMORY;
    copy->starts.ranks[0] = 0;
    return er_sweep(job, 0, grid, renumber, &(Renumbering){regions, numbers, copy});
}

typedef struct {
    const ErRegions *regions;
    const ErBitmap *bitmap;
    _Atomic uint32_t *counts;
} Counting;

static ErStatus count_clear(void *data, int first, int end)
{
    const Counting *counting = data;
    for (ErSpan span = {.place = first}; er_next_span(&counting->regions->grid, end, &span);) {
        uint32_t run = er_run_at(counting->regions, span.place);
        for (int from = 0, to; from < span.count; from = to, run++) {
            to = er_run_end(counting->regions, &span, from);
            uint32_t clear = 0;
            for (int i = from; i < to; i += 64)
                clear += er_count_bits(~er_bits_at(counting->bitmap, span.place + i) << ER_MAX(i + 64 - to, 0));
            if (clear)
                counting->counts[er_region_of_run(counting->regions, run)] += clear;
        }
    }
    return ER_OK;
}

ErStatus er_count_clear(const ErRegions *regions, const ErBitmap *bitmap, ErJob *job, double share,
                        _Atomic uint32_t *counts)
{
    return er_sweep(job, share, &regions->grid, count_clear, &(Counting){regions, bitmap, counts});
}

void er_regions_free(ErRegions *regions)
{
    er_bitmap_free(&regions->starts);
    free((void *)regions->of_run);
}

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

static ErStatus label_areas(const ErGrid *grid, const ErBitmap *bitmap, bool by_corners, ErJob *job, double share,
                            ErRegions *regions)
{
    Outlining outlining = {bitmap, {.grid = *grid, .on_cracks = true}};
    *regions = (ErRegions){0};
    ErStatus status = er_bitmap_new(grid, &outlining.outlines.right);
    if (status == ER_OK)
        status = er_bitmap_new(grid, &outlining.outlines.below);
    if (status == ER_OK)
        status = er_sweep(job, 0, grid, outline, &outlining);
    if (status == ER_OK)
        status = label_between(&outlining.outlines, by_corners ? bitmap : NULL, job, share, regions);
    er_marks_free(&outlining.outlines);
    return status;
}

ErStatus er_label_areas(const ErGrid *grid, const ErBitmap *bitmap, ErJob *job, double share, ErRegions *regions)
{
    return label_areas(grid, bitmap, false, job, share, regions);
}

ErStatus er_label_blobs(const ErGrid *grid, const ErBitmap *bitmap, ErJob *job, double share, ErRegions *regions)
{
    return label_areas(grid, bitmap, true, job, share, regions);
}
