#include "picture.h"

#include <stdlib.h>

/* A deep picture that spans less than this is stretched to it: a microscope's 12 bits, say. */
static const float FAINT_SPAN = 0.5f;

static const ErPictureKernels *kernels(const ErPicture *picture)
{
    return ER_PICK_KERNELS(picture->cpu, er_picture_kernels);
}

typedef struct {
    const ErPicture *picture;
    ErTiling tiling;
    ErSampleRange *ranges;
} RangeScan;

static ErStatus scan_tile(void *data, int index, void *scratch)
{
    (void)scratch;
    const RangeScan *scan = data;
    ErRect tile = er_tile(&scan->tiling, index);
    ErSampleRange range = {.low = 1};
    for (int y = tile.y; y < tile.y + tile.height; y++)
        kernels(scan->picture)->widen_range(&scan->picture->image, tile.x, y, tile.width, &range);
    scan->ranges[index] = range;
    return ER_OK;
}

static ErStatus find_range(const ErPicture *picture, ErJob *job, ErSampleRange *range)
{
    RangeScan scan = {picture, er_tiling(picture->width, picture->height, 4096, 64), NULL};
    scan.ranges = er_allocate(scan.tiling.count, sizeof *scan.ranges);
    ErStatus status = scan.ranges ? er_parallel(job, 1, scan.tiling.count, 0, scan_tile, &scan) : ER_NO_MEMORY;
    for (int i = 0; status == ER_OK && i < scan.tiling.count; i++) {
        range->low = ER_MIN(range->low, scan.ranges[i].low);
        range->high = ER_MAX(range->high, scan.ranges[i].high);
        range->deep |= scan.ranges[i].deep;
    }
    free(scan.ranges);
    return status;
}

ErStatus er_picture_open(const ErImage *image, ErJob *job, ErPicture *picture)
{
    *picture = (ErPicture){*image, image->width, image->height, job->cpu, .gain = 1, .quantum = 1.0f / 255};
    if (image->depth == ER_U8)
        return ER_OK;

    ErSampleRange range = {.low = 1};
    ErStatus status = find_range(picture, job, &range);
    if (status != ER_OK || !range.deep)
        return status;
    float span = range.high - range.low;
    /* A span of a few 16-bit levels or less is rounding, not a picture. */
    if (span > 1.5f / 65535 && span < FAINT_SPAN) {
        picture->gain = FAINT_SPAN / span;
        picture->offset = range.low - span / 2;
    }
    picture->quantum = picture->gain / 65535;
    return ER_OK;
}

void er_repeat_border(float *row, int first, int end, int count)
{
    for (int i = 0; i < first; i++)
        row[i] = row[first];
    for (int i = end; i < count; i++)
        row[i] = row[end - 1];
}

void er_picture_colour(const ErPicture *picture, int x, int y, int count, float *luma, float *blue, float *red)
{
    int first = ER_CLAMP(-x, 0, count - 1), end = ER_CLAMP(picture->width - x, first + 1, count);
    const ErImage *image = &picture->image;
    size_t pixel_bytes = (size_t)image->channels << image->depth;
    er_prefetch((const char *)image->pixels + ER_CLAMP(y + 2, 0, picture->height - 1) * image->stride +
                    ER_CLAMP(x, 0, picture->width - 1) * pixel_bytes,
                (end - first) * pixel_bytes);
    kernels(picture)->colour(picture, ER_CLAMP(x, 0, picture->width - 1), ER_CLAMP(y, 0, picture->height - 1),
                             end - first, luma + first, blue ? blue + first : NULL, red ? red + first : NULL);
    er_repeat_border(luma, first, end, count);
    if (blue && red) {
        er_repeat_border(blue, first, end, count);
        er_repeat_border(red, first, end, count);
    }
}

void er_picture_luma(const ErPicture *picture, int x, int y, int count, float *luma)
{
    er_picture_colour(picture, x, y, count, luma, NULL, NULL);
}

void er_picture_on_paper(const ErPicture *picture, int x, int y, int count, uint16_t *const rows[3])
{
    kernels(picture)->on_paper(&picture->image, x, y, count, rows);
}
