/* The raster results. */
#ifndef ER_DRAW_H
#define ER_DRAW_H

#include "../detector.h"

typedef struct {
    uint8_t *pixels;
    size_t stride;
    int channels;
} ErRaster;

static inline uint8_t *er_raster_at(const ErRaster *raster, int x, int y)
{
    return raster->pixels + y * raster->stride + (size_t)x * raster->channels;
}

/* In colour, or on a raster of one channel as a mask. */
ErStatus er_draw_lines(const ErDetector *detector, ErJob *job, const ErRaster *raster);
ErStatus er_draw_regions(const ErDetector *detector, ErJob *job, const ErRaster *raster);
ErStatus er_select_regions(const ErDetector *detector, const ErPoint *points, size_t point_count, ErJob *job,
                           const ErRaster *raster);

#endif
