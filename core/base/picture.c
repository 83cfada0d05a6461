#include "picture.h"

#include "arithmetic.h"

#include <stdatomic.h>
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
        kernels(scan->picture)->widen_range(scan->picture, tile.x, y, tile.width, &range);
    scan->ranges[index] = range;
    return ER_OK;
}

static ErStatus find_range(const ErPicture *picture, ErJob *job, ErSampleRange *range)
{
    RangeScan scan = {picture, er_tiling(picture->width, picture->height, 4096, 64), NULL};
    scan.ranges = er_allocate(scan.tiling.count, sizeof *scan.ranges);
    ErStatus status = scan.ranges ? er_parallel(job, 0.5, scan.tiling.count, 0, scan_tile, &scan) : ER_NO_MEMORY;
    for (int i = 0; status == ER_OK && i < scan.tiling.count; i++) {
        range->low = ER_MIN(range->low, scan.ranges[i].low);
        range->high = ER_MAX(range->high, scan.ranges[i].high);
        range->deep |= scan.ranges[i].deep;
    }
    free(scan.ranges);
    return status;
}

/* The samples from 0 to 1 are counted after the bands. */
enum { ORDINARY = ER_BANDS, COUNTS };

/* A band with no more samples than this holds nothing but strays. */
static const uint64_t STRAYS = 24;
/* The room for a band on a logarithmic scale, where 0 to 1 takes 1. */
static const float BAND_ROOM = 0.06f;

typedef struct {
    const ErImage *image;
    ErTiling tiling;
    _Atomic uint64_t counts[COUNTS];
} Census;

/* A sample counts as no brighter than the one before it, so that hot pixels count for nothing, however many. */
static void count_row(const float *pixel, int count, int channels, int before, uint32_t *counts)
{
    int colours = channels < 3 ? 1 : 3;
    for (int x = 0; x < count; x++, pixel += channels)
        for (int c = 0; c < colours && (channels == colours || pixel[colours] > 0); c++) {
            if (!(pixel[c] > 1 && pixel[c - before] > 1)) {
                counts[ORDINARY]++;
                continue;
            }
            int band = ((ErFloatBits){.value = ER_MIN(pixel[c], pixel[c - before])}.bits - ER_BITS_OF_ONE - 1) >>
                       ER_BAND_SHIFT;
            if (band < ER_BANDS)
                counts[band]++;
        }
}

static ErStatus count_tile(void *data, int index, void *scratch)
{
    (void)scratch;
    Census *census = data;
    const ErImage *image = census->image;
    ErRect tile = er_tile(&census->tiling, index);
    /* The first column has nothing before it, and is left out unless it is all there is. */
    int first = ER_MAX(tile.x, image->width > 1), before = first ? image->channels : 0;
    uint32_t counts[COUNTS] = {0};
    for (int y = tile.y; y < tile.y + tile.height; y++) {
        const float *row = (const float *)((const char *)image->pixels + y * image->stride);
        count_row(row + (size_t)first * image->channels, tile.x + tile.width - first, image->channels, before, counts);
    }
    for (int i = 0; i < COUNTS; i++)
        if (counts[i])
            census->counts[i] += counts[i];
    return ER_OK;
}

static float start_of(int band)
{
    return (ErFloatBits){.bits = ER_BITS_OF_ONE + (band << ER_BAND_SHIFT)}.value;
}

/* A step across a gap in the values must stay an edge, but one octave of the gap is enough for that. */
static float share_when_empty(const Census *census, int range)
{
    for (int band = range + 1; band < ER_MIN(range + ER_BANDS_TO_AN_OCTAVE, ER_BANDS); band++)
        if (census->counts[band] > STRAYS)
            return 1.0f / 2;
    return range == ORDINARY ? 1.0f / 4 : 1.0f / 16;
}

/* A logarithmic scale suits a few highlights, and a linear one a picture that is bright all over. So a range gets its
 * share of the samples, kept between what those two would give it. */
static float room_of(const Census *census, int range, int bands, float samples)
{
    float logarithmic = (range == ORDINARY ? 1 : BAND_ROOM) / (1 + BAND_ROOM * (float)bands);
    float linear = (range == ORDINARY ? 1 : start_of(range + 1) - start_of(range)) / start_of(bands);
    if (census->counts[range] <= STRAYS)
        return share_when_empty(census, range) * logarithmic;
    float share = (float)census->counts[range] / samples;
    return ER_CLAMP(share, ER_CLAMP(linear, logarithmic / 2, logarithmic), ER_MAX(linear, logarithmic));
}

static ErStatus fit_tone_curve(const ErImage *image, ErJob *job, ErToneCurve *curve)
{
    Census census = {.image = image, .tiling = er_tiling(image->width, image->height, 4096, 64)};
    ErStatus status = er_parallel(job, 0.5, census.tiling.count, 0, count_tile, &census);
    int bands = ER_BANDS;
    while (bands > 0 && census.counts[bands - 1] <= STRAYS)
        bands--;
    curve->needed = bands > 0;
    if (status != ER_OK || !curve->needed)
        return status;

    float bright = 0, wanted = 0;
    for (int band = 0; band < bands; band++)
        bright += (float)census.counts[band];
    float samples = bright + (float)census.counts[ORDINARY];
    for (int band = 0; band < bands; band++)
        wanted += room_of(&census, band, bands, samples);
    /* A small lamp, however bright, leaves the rest of the picture three quarters of its contrast. */
    float share = wanted / (wanted + room_of(&census, ORDINARY, bands, samples));
    share = ER_MIN(share, 0.25f + 0.75f * bright / samples);
    float start = 1 - share;
    for (int band = 0; band <= ER_BANDS; band++) {
        curve->starts[band] = band < bands ? start : 1;
        start += band < bands ? room_of(&census, band, bands, samples) / wanted * share : 0;
    }
    return ER_OK;
}

ErStatus er_picture_open(const ErImage *image, ErJob *job, ErPicture *picture)
{
    *picture =
        (ErPicture){*image, image->width, image->height, job->cpu, .gain = 1, .quantum = 1.0f / 255, .ground = -0.5f};
    if (image->depth == ER_U8)
        return ER_OK;

    ErSampleRange range = {.low = 1};
    ErStatus status = image->depth == ER_FLOAT ? fit_tone_curve(image, job, &picture->tones) : ER_OK;
    if (status == ER_OK)
        status = find_range(picture, job, &range);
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

bool er_pictures_read_alike(const ErPicture *a, const ErPicture *b)
{
    bool alike = a->offset == b->offset && a->gain == b->gain && a->tones.needed == b->tones.needed;
    for (int band = 0; band <= ER_BANDS; band++)
        alike &= a->tones.starts[band] == b->tones.starts[band];
    return alike;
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

void er_picture_on_paper(const ErPicture *picture, int x, int y, int count, uint16_t *const rows[4])
{
    kernels(picture)->on_paper(picture, x, y, count, rows);
}

void er_picture_sum_rows(const ErPicture *picture, ErRect area, float *sums, float *ramps)
{
    kernels(picture)->sum_rows(picture, area, sums, ramps);
}

void er_colours_at_corners(const ErPicture *picture, ErCornerColours *corners)
{
    kernels(picture)->at_corners(picture, corners);
}
