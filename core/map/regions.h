/* The regions that the edges close. Every pixel is in exactly one. */
#ifndef ER_REGIONS_H
#define ER_REGIONS_H

#include "base/union-find.h"
#include "marks.h"

/* A run is a stretch of a row with no edge across it. */
typedef struct {
    ErGrid grid;
    ErBitmap starts;   /* the first pixel of each run */
    ErSetLink *of_run; /* regions are numbered in the order of their first pixels */
    uint32_t count;
} ErRegions;

/* Free the regions even if these fail. The first takes the marks' cracks. */
ErStatus er_regions_label(const ErMarks *marks, ErJob *job, double share, ErRegions *regions);
/* The same for the areas of a bitmap, both set and clear. Pixels connect by their sides. */
ErStatus er_label_areas(const ErGrid *grid, const ErBitmap *bitmap, ErJob *job, double share, ErRegions *regions);
/* The same, but set pixels connect by their corners too. */
ErStatus er_label_blobs(const ErGrid *grid, const ErBitmap *bitmap, ErJob *job, double share, ErRegions *regions);
/* A copy in which each region takes the number that `numbers` has for it, of `count` in all. */
ErStatus er_regions_renumber(const ErRegions *regions, const uint32_t *numbers, uint32_t count, ErJob *job,
                             ErRegions *copy);
/* Adds to each region's count its pixels that are clear in a bitmap. */
ErStatus er_count_clear(const ErRegions *regions, const ErBitmap *bitmap, ErJob *job, double share,
                        _Atomic uint32_t *counts);
void er_regions_free(ErRegions *regions);

static inline uint32_t er_run_at(const ErRegions *regions, int place)
{
    return er_rank(&regions->starts, place + 1) - 1;
}

static inline uint32_t er_region_of_run(const ErRegions *regions, uint32_t run)
{
    return atomic_load_explicit(&regions->of_run[run], memory_order_relaxed);
}

static inline uint32_t er_region_at(const ErRegions *regions, int place)
{
    return er_region_of_run(regions, er_run_at(regions, place));
}

/* Where the run that holds pixel `from` of a span ends. */
static inline int er_run_end(const ErRegions *regions, const ErSpan *span, int from)
{
    return er_next_bit(&regions->starts, span->place + from + 1, span->place + span->count) - span->place;
}

/* Gives each marked pixel to a neighbouring region, and so sets the marks' cracks. */
ErStatus er_marks_to_cracks(const ErPicture *picture, ErJob *job, ErMarks *marks);

static inline uint32_t er_region_of_pixel(const ErRegions *regions, int x, int y)
{
    return er_region_at(regions, er_place(&regions->grid, x, y));
}

#endif
