/* Reading a matte, and the picture's own samples under it, with the ground's colour taken out of the rim. */
#include "cutout.h"

enum { ALPHA = 3, SPAN = 64 };

/* Further out than this, a view shows the hard mask, and does not wait for the rim. */
static const double LEAST_SOFT_ZOOM = 0.5;

typedef float Pixel[4];

ER_INLINE float sample_at(const void *row, ErDepth depth, size_t index)
{
    if (depth != ER_FLOAT)
        return depth == ER_U8 ? (float)((const uint8_t *)row)[index] / 255
                              : (float)((const uint16_t *)row)[index] / 65535;
    float value = ((const float *)row)[index];
    return isfinite(value) ? value : 0;
}

ER_INLINE void load_as(const ErImage *image, ErDepth depth, const int *columns, int y, int count, Pixel *pixels)
{
    const char *row = (const char *)image->pixels + y * image->stride;
    int channels = image->channels;
    for (int i = 0; i < count; i++) {
        size_t first = (size_t)columns[i] * channels;
        for (int c = 0; c < ALPHA; c++)
            pixels[i][c] = sample_at(row, depth, first + (channels < 3 ? 0 : c));
        float alpha = channels % 2 ? 1 : sample_at(row, depth, first + channels - 1);
        pixels[i][ALPHA] = ER_CLAMP(alpha, 0, 1);
    }
}

static void load_pixels(const ErImage *image, const int *columns, int y, int count, Pixel *pixels)
{
    if (image->depth == ER_U8)
        load_as(image, ER_U8, columns, y, count, pixels);
    else
        load_as(image, image->depth, columns, y, count, pixels);
}

static void store_samples(const float *samples, int count, ErDepth depth, void *out)
{
    if (depth == ER_U8)
        for (int i = 0; i < count; i++)
            ((uint8_t *)out)[i] = (uint8_t)(255 * ER_CLAMP(samples[i], 0, 1) + 0.5f);
    else if (depth == ER_U16)
        for (int i = 0; i < count; i++)
            ((uint16_t *)out)[i] = (uint16_t)(65535 * ER_CLAMP(samples[i], 0, 1) + 0.5f);
    else
        memcpy(out, samples, count * sizeof *samples);
}

static void find_colours_near(const ErMatte *matte, int x, int y, float thing[3], float ground[3])
{
    const ErRimSource *source = &matte->source;
    int index = er_tile_at(&matte->tiling, x, y);
    ErRect area = er_tile(&matte->tiling, index);
    const ErRimTile *tile = matte->tiles[index];
    ErBetweenCells column = er_between_cells(source, x - area.x + source->cell_side);
    ErBetweenCells row = er_between_cells(source, y - area.y + source->cell_side);
    for (int down = 0; down < 2; down++)
        for (int across = 0; across < 2; across++) {
            const ErRimColours *cell =
                &tile->colours[(row.before + down) * er_rim_colours_along(source, area.width) + column.before + across];
            float weight = (down ? row.way : 1 - row.way) * (across ? column.way : 1 - column.way) / ER_RIM_WHITE;
            for (int c = 0; c < 3; c++) {
                thing[c] += weight * (float)cell->thing[c];
                ground[c] += weight * (float)cell->ground[c];
            }
        }
}

/* What a rim pixel has beyond a mix of the colours near it is shared between the thing and the ground, by how much of
 * it each covers. */
static void take_out_ground(const ErMatte *matte, int x, int y, float alpha, Pixel pixel)
{
    const ErPicture *picture = &matte->source.picture;
    float own[3], thing[3] = {0}, ground[3] = {0}, change[3];
    er_picture_colour(picture, x, y, 1, &own[0], &own[1], &own[2]);
    find_colours_near(matte, x, y, thing, ground);
    /* Transparency leaves no colour in a rim. */
    if (pixel[ALPHA] < 1 || ground[0] < -0.01f || thing[0] < -0.01f)
        return;
    float share = alpha / (alpha * alpha + (1 - alpha) * (1 - alpha));
    for (int c = 0; c < 3; c++)
        change[c] = (thing[c] - own[c] + share * (own[c] - alpha * thing[c] - (1 - alpha) * ground[c])) / picture->gain;
    const float beside_luma[3] = {change[2], -(306 * change[2] + 117 * change[1]) / 601, change[1]};
    for (int c = 0; c < 3; c++) {
        float cleaned = pixel[c] + change[0] + beside_luma[c];
        pixel[c] = ER_CLAMP(cleaned, ER_MIN(pixel[c], 0), ER_MAX(pixel[c], 1));
    }
}

/* Some of a row's pixels, from left to right. */
typedef struct {
    int columns[SPAN], y, count;
    ErSides sides;
    float mask[SPAN];
    Pixel pixels[SPAN];
} Samples;

static ErStatus sample_matte(const ErMatte *matte, bool soft, Samples *samples)
{
    int first = samples->columns[0], length = samples->columns[samples->count - 1] - first + 1, least = 255, most = 0;
    uint8_t row[2 * SPAN + 2];
    soft &= !matte->hard;
    if (soft && er_matte_read(matte, first, samples->y, length, row) != ER_OK)
        return ER_NO_MEMORY;
    for (int i = 0; soft && i < length; i++) {
        least = ER_MIN(least, row[i]);
        most = ER_MAX(most, row[i]);
    }
    samples->sides = !soft          ? er_mask_sides(&matte->source.mask, (ErRect){first, samples->y, length, 1})
                     : least == 255 ? ER_ALL_INSIDE
                     : most         ? ER_BOTH_SIDES
                                    : ER_ALL_OUTSIDE;
    for (int i = 0; i < SPAN; i++)
        samples->mask[i] = (float)(samples->sides == ER_ALL_INSIDE);
    for (int i = 0; samples->sides == ER_BOTH_SIDES && i < samples->count; i++)
        samples->mask[i] = soft ? (float)row[samples->columns[i] - first] / 255
                                : (float)er_mask_holds(&matte->source.mask, samples->columns[i], samples->y);
    return ER_OK;
}

static void sample_picture(const ErMatte *matte, Samples *samples)
{
    load_pixels(&matte->source.picture.image, samples->columns, samples->y, samples->count, samples->pixels);
    for (int i = 0; samples->sides == ER_BOTH_SIDES && i < samples->count; i++) {
        float *mask = &samples->mask[i], own = samples->pixels[i][ALPHA];
        if (*mask == 0 || *mask == 1)
            continue;
        take_out_ground(matte, samples->columns[i], samples->y, *mask, samples->pixels[i]);
        /* Where the picture fades by itself, the matte has followed that, and must not fade it twice. */
        *mask = *mask < own ? *mask / own : 1;
    }
}

/* A reduced pixel is the mean of this many samples, no two of which share a row or a column. */
enum { SAMPLES_IN_PIXEL = 2 };

static void place_samples(const ErDrawing *drawing, double zoom, ErRect part, int index, Samples *samples)
{
    double step = 1 / zoom, within = (index + 0.5) / SAMPLES_IN_PIXEL;
    samples->count = part.width;
    samples->y = (int)ER_MIN((part.y + within) * step, drawing->height - 1);
    for (int i = 0; i < part.width; i++)
        samples->columns[i] = (int)ER_MIN((part.x + i + within) * step, drawing->width - 1);
}

/* Adds to sums of the mask alone, or of colours and opacity. Colours are multiplied by their opacity unless `plain`. */
static void add_samples(const Samples *samples, int channels, bool plain, float weight, float *sums)
{
    for (int i = 0; channels == 1 && i < samples->count; i++)
        sums[i] += weight * samples->mask[i];
    for (int i = 0; channels > 1 && i < samples->count; i++) {
        float alpha = weight * samples->mask[i] * samples->pixels[i][ALPHA], share = plain ? (float)(alpha > 0) : alpha;
        const Pixel factors = {share, share, share, weight * samples->mask[i]};
#pragma omp simd
        for (int c = 0; c <= ALPHA; c++)
            sums[4 * i + c] += factors[c] * samples->pixels[i][c];
    }
}

static ErStatus read_part(const ErDrawing *drawing, const ErReading *reading, ErRect part, float *sums)
{
    int rounds = reading->zoom < 1 ? SAMPLES_IN_PIXEL : 1, channels = reading->channels;
    bool plain = rounds == 1 && channels == 4;
    for (int round = 0; round < rounds; round++) {
        Samples samples;
        place_samples(drawing, reading->zoom, part, round, &samples);
        if (sample_matte(drawing->matte, reading->zoom >= LEAST_SOFT_ZOOM, &samples) != ER_OK)
            return ER_NO_MEMORY;
        if (samples.sides == ER_ALL_OUTSIDE)
            continue;
        if (drawing->result == ER_CUT_OUT && (channels > 1 || samples.sides == ER_BOTH_SIDES))
            sample_picture(drawing->matte, &samples);
        add_samples(&samples, channels, plain, 1 / (float)rounds, sums);
    }
    for (int i = 0; channels == 3 && i < part.width; i++) {
        float paper = 1 - sums[4 * i + ALPHA];
        for (int c = 0; c < ALPHA; c++)
            sums[3 * i + c] = sums[4 * i + c] + paper;
    }
    /* Most pixels are clear or solid, and need no division. */
    for (int i = 0; channels == 4 && !plain && i < part.width; i++)
        for (int c = 0; c < ALPHA && sums[4 * i + ALPHA] > 0 && sums[4 * i + ALPHA] < 1; c++)
            sums[4 * i + c] /= sums[4 * i + ALPHA];
    return ER_OK;
}

ErStatus er_read_matte(const ErDrawing *drawing, const ErReading *reading, ErDepth depth)
{
    ErRect area = reading->area;
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x += SPAN) {
            ErRect part = {area.x + x, area.y + y, ER_MIN(SPAN, area.width - x), 1};
            float sums[4 * SPAN];
            memset(sums, 0, sizeof(float[SPAN]) * (reading->channels > 1 ? 4 : 1));
            if (read_part(drawing, reading, part, sums) != ER_OK)
                return ER_NO_MEMORY;
            store_samples(sums, part.width * reading->channels, depth,
                          reading->out + y * reading->stride + ((size_t)x * reading->channels << depth));
        }
    return ER_OK;
}

ErStatus er_read_uncut(const ErDrawing *drawing, ErRect area, ErDepth depth, void *out, size_t stride)
{
    if (!drawing || drawing->result != ER_CUT_OUT || !out || (unsigned)depth > ER_FLOAT ||
        !er_lies_within(area, drawing->width, drawing->height) || stride < (size_t)area.width * 4 << depth)
        return ER_INVALID;
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x += SPAN) {
            Samples samples;
            place_samples(drawing, 1, (ErRect){area.x + x, area.y + y, ER_MIN(SPAN, area.width - x), 1}, 0, &samples);
            if (sample_matte(drawing->matte, true, &samples) != ER_OK)
                return ER_NO_MEMORY;
            sample_picture(drawing->matte, &samples);
            store_samples((const float *)samples.pixels, 4 * samples.count, depth,
                          (char *)out + y * stride + ((size_t)x * 4 << depth));
        }
    return ER_OK;
}
