#include "arithmetic.h"
#include "picture.h"

enum { CHUNK = 256, RED = 0, GREEN, BLUE, ALPHA };

/* Pixels as planes of 16-bit levels. Every depth passes through these, so twins give the same bits. */
typedef struct {
    int32_t levels[4][CHUNK];
} Chunk;

ER_INLINE int32_t level_at(const void *samples, ErDepth depth, int index)
{
    if (depth == ER_U8)
        return ((const uint8_t *)samples)[index] * 257;
    if (depth == ER_U16)
        return ((const uint16_t *)samples)[index];
    float value = ((const float *)samples)[index];
    value = value > 0 ? value : 0; /* NaN too */
    return (int32_t)(ER_MIN(value, 1) * 65535 + 0.5f);
}

ER_INLINE void unpack_as(const void *restrict samples, ErDepth depth, int channels, int count, Chunk *restrict chunk)
{
    for (int i = 0; i < count; i++) {
        for (int c = RED; c <= BLUE; c++)
            chunk->levels[c][i] = level_at(samples, depth, i * channels + (channels < 3 ? 0 : c));
        chunk->levels[ALPHA][i] = channels % 2 ? 65535 : level_at(samples, depth, (i + 1) * channels - 1);
    }
}

ER_INLINE void unpack_depth(const ErImage *image, ErDepth depth, int x, int y, int count, Chunk *chunk)
{
    const char *samples = (const char *)image->pixels + y * image->stride + ((size_t)x * image->channels << depth);
    if (image->channels == 1)
        unpack_as(samples, depth, 1, count, chunk);
    else if (image->channels == 2)
        unpack_as(samples, depth, 2, count, chunk);
    else if (image->channels == 3)
        unpack_as(samples, depth, 3, count, chunk);
    else
        unpack_as(samples, depth, 4, count, chunk);
}

/* Gives 0 to 1 for any value of 0 or more. */
ER_INLINE float tone_of(const ErToneCurve *curve, float value)
{
    const int32_t band_size = 1 << ER_BAND_SHIFT;
    int32_t above = (ErFloatBits){.value = value}.bits - ER_BITS_OF_ONE;
    above = ER_CLAMP(above, 0, ER_BANDS * band_size - 1);
    const float *start = curve->starts + above / band_size;
    return start[0] * ER_MIN(value, 1) + (start[1] - start[0]) * ((float)(above % band_size) / (float)band_size);
}

static void unpack_highlights(const ErPicture *picture, int x, int y, int count, Chunk *chunk)
{
    const ErImage *image = &picture->image;
    int channels = image->channels;
    const float *samples = (const float *)((const char *)image->pixels + y * image->stride) + (size_t)x * channels;
    float toned[4 * CHUNK];
    for (int i = 0; i < count * channels; i++)
        toned[i] = tone_of(&picture->tones, samples[i] > 0 ? samples[i] : 0);
    for (int i = channels - 1; channels % 2 == 0 && i < count * channels; i += channels)
        toned[i] = samples[i];
    unpack_depth(&(ErImage){toned, .channels = channels}, ER_FLOAT, 0, 0, count, chunk);
}

static void unpack(const ErPicture *picture, int x, int y, int count, Chunk *chunk)
{
    const ErImage *image = &picture->image;
    if (picture->tones.needed)
        unpack_highlights(picture, x, y, count, chunk);
    else if (image->depth == ER_U8)
        unpack_depth(image, ER_U8, x, y, count, chunk);
    else if (image->depth == ER_U16)
        unpack_depth(image, ER_U16, x, y, count, chunk);
    else
        unpack_depth(image, ER_FLOAT, x, y, count, chunk);
}

/* Black and white are left out: they are where NaN, infinity and values out of range end up. */
static void widen_range(const ErPicture *picture, int x, int y, int count, ErSampleRange *range)
{
    int32_t low = 65535, high = 0, off_grid = 0;
    Chunk chunk;
    for (int start = 0; start < count; start += CHUNK) {
        int length = ER_MIN(CHUNK, count - start);
        unpack(picture, x + start, y, length, &chunk);
        for (int c = RED; c <= BLUE; c++)
            for (int i = 0; i < length; i++) {
                int32_t level = chunk.levels[c][i];
                int32_t counted = -((chunk.levels[ALPHA][i] > 0) & (level > 0) & (level < 65535));
                low = ER_MIN(low, (level | ~counted) & 65535);
                high = ER_MAX(high, level & counted);
                off_grid |= ((level >> 8) ^ (level & 255)) & counted;
            }
    }
    range->low = ER_MIN(range->low, (float)low / 65535);
    range->high = ER_MAX(range->high, (float)high / 65535);
    range->deep |= off_grid != 0;
}

static void stretch(const ErPicture *picture, int count, Chunk *chunk)
{
    float offset = picture->offset * 65535, gain = picture->gain;
    for (int c = RED; c <= BLUE; c++)
        for (int i = 0; i < count; i++) {
            float level = ((float)chunk->levels[c][i] - offset) * gain;
            chunk->levels[c][i] = (int32_t)(ER_CLAMP(level, 0, 65535) + 0.5f);
        }
}

/* The weights sum to 1024, so that a grey's luma is exact and its differences are zero. */
ER_INLINE void convert(const Chunk *restrict chunk, int count, bool alpha, bool chroma, float ground,
                       float *restrict luma, float *restrict blue, float *restrict red)
{
    const float unit = 1.0f / (65535 * 1024);
    for (int i = 0; i < count; i++) {
        int32_t r = chunk->levels[RED][i], b = chunk->levels[BLUE][i];
        int32_t y = 306 * r + 601 * chunk->levels[GREEN][i] + 117 * b;
        float opacity = alpha ? (float)chunk->levels[ALPHA][i] / 65535 : 1;
        luma[i] = alpha ? (float)y * unit * opacity + ground * (1 - opacity) : (float)y * unit;
        if (chroma) {
            blue[i] = (float)(1024 * b - y) * unit * opacity;
            red[i] = (float)(1024 * r - y) * unit * opacity;
        }
    }
}

static void colour(const ErPicture *picture, int x, int y, int count, float *luma, float *blue, float *red)
{
    bool alpha = picture->image.channels % 2 == 0;
    Chunk chunk;
    for (int start = 0; start < count; start += CHUNK) {
        int length = ER_MIN(CHUNK, count - start);
        unpack(picture, x + start, y, length, &chunk);
        if (picture->gain != 1)
            stretch(picture, length, &chunk);
        if (alpha && blue)
            convert(&chunk, length, true, true, picture->ground, luma + start, blue + start, red + start);
        else if (blue)
            convert(&chunk, length, false, true, picture->ground, luma + start, blue + start, red + start);
        else if (alpha)
            convert(&chunk, length, true, false, picture->ground, luma + start, NULL, NULL);
        else
            convert(&chunk, length, false, false, picture->ground, luma + start, NULL, NULL);
    }
}

static void on_paper(const ErPicture *picture, int x, int y, int count, uint16_t *const rows[4])
{
    Chunk chunk;
    for (int start = 0; start < count; start += CHUNK) {
        int length = ER_MIN(CHUNK, count - start);
        unpack(picture, x + start, y, length, &chunk);
        for (int c = RED; c <= BLUE; c++)
            for (int i = 0; i < length; i++) {
                uint32_t ink = (uint32_t)(65535 - chunk.levels[c][i]) * (uint32_t)(chunk.levels[ALPHA][i] + 1) >> 16;
                rows[c][start + i] = (uint16_t)(65535 - ink);
            }
        for (int i = 0; rows[ALPHA] && i < length; i++)
            rows[ALPHA][start + i] = (uint16_t)chunk.levels[ALPHA][i];
    }
}

/* For a chunk's width of any picture. */
static void sum_levels(const ErPicture *picture, ErRect area, float *sums, float *ramps)
{
    Chunk chunk, sum, ramp;
    for (int c = RED; c <= ALPHA; c++)
        for (int i = 0; i < area.width; i++)
            sum.levels[c][i] = ramp.levels[c][i] = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        unpack(picture, area.x, y, area.width, &chunk);
        if (picture->gain != 1)
            stretch(picture, area.width, &chunk);
        for (int c = RED; c <= ALPHA; c++)
            for (int i = 0; i < area.width; i++) {
                uint32_t level = chunk.levels[c][i], alpha = chunk.levels[ALPHA][i];
                sum.levels[c][i] += (int32_t)(c == ALPHA ? 65535 - alpha : level * (alpha + 1) >> 16);
                ramp.levels[c][i] += sum.levels[c][i];
            }
    }
    int channels = picture->image.channels;
    for (int c = 0; c < channels; c++) {
        int plane = channels == 2 && c == 1 ? ALPHA : c;
        for (int i = 0; i < area.width; i++) {
            sums[i * channels + c] = (float)sum.levels[plane][i];
            ramps[i * channels + c] = (float)ramp.levels[plane][i];
        }
    }
}

/* The same for bytes, which need no unpacking. Gives false, and nothing else, unless they are all opaque. */
static bool sum_bytes(const ErImage *image, ErRect area, float *restrict sums, float *restrict ramps)
{
    uint16_t sum[4 * CHUNK], ramp[4 * CHUNK], clear = 0;
    int channels = image->channels, count = area.width * channels;
    for (int i = 0; i < count; i++)
        sum[i] = ramp[i] = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        const uint8_t *row = (const uint8_t *)image->pixels + y * image->stride + (size_t)area.x * channels;
        if (area.x + area.width + CHUNK <= image->width)
            er_prefetch(row + count, (size_t)CHUNK * channels);
        for (int i = 0; i < count; i++) {
            sum[i] = (uint16_t)(sum[i] + row[i]);
            ramp[i] = (uint16_t)(ramp[i] + sum[i]);
        }
    }
    for (int i = channels - 1; channels % 2 == 0 && i < count; i += channels) {
        clear |= (uint16_t)(255 * area.height - sum[i]);
        sum[i] = ramp[i] = 0;
    }
    for (int i = 0; i < count && !clear; i++) {
        sums[i] = 257.0f * (float)sum[i];
        ramps[i] = 257.0f * (float)ramp[i];
    }
    return !clear;
}

static void sum_rows(const ErPicture *picture, ErRect area, float *sums, float *ramps)
{
    const ErImage *image = &picture->image;
    for (int start = 0; start < area.width; start += CHUNK) {
        ErRect part = {area.x + start, area.y, ER_MIN(CHUNK, area.width - start), area.height};
        int first = start * image->channels;
        if (image->depth != ER_U8 || !sum_bytes(image, part, sums + first, ramps + first))
            sum_levels(picture, part, sums + first, ramps + first);
    }
}

/* Red is the lowest byte. */
ER_INLINE uint32_t four_bytes(const uint8_t *bytes)
{
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* The left or right one of two pixels as RGBA, without reading past them. */
ER_INLINE uint32_t one_of_pair(const uint8_t *pair, int channels, bool right)
{
    const uint32_t opaque = 0xFF000000;
    if (channels == 1)
        return pair[right] * 0x010101U | opaque;
    if (channels == 3)
        return (right ? four_bytes(pair + 2) >> 8 : four_bytes(pair)) | opaque;
    return four_bytes(pair + 4 * right);
}

/* For bytes. Gives false unless they are all opaque. */
ER_INLINE bool bytes_at_corners(const ErImage *image, int channels, ErCornerColours *restrict corners)
{
    uint32_t reds_and_blues[ER_MOST_CORNERS], greens[ER_MOST_CORNERS], all = UINT32_MAX;
    int count = corners->count;
    const uint8_t *tops[ER_MOST_CORNERS];
    for (int i = 0; i < count; i++) {
        tops[i] = (const uint8_t *)image->pixels + (corners->y[i] - 1) * image->stride +
                  (size_t)(corners->x[i] - 1) * channels;
        __builtin_prefetch(tops[i]);
        __builtin_prefetch(tops[i] + image->stride);
    }
    for (int i = 0; i < count; i++) {
        const uint8_t *top = tops[i];
        reds_and_blues[i] = greens[i] = 0;
#pragma GCC unroll 4
        for (int k = 0; k < 4; k++) {
            uint32_t pixel = one_of_pair(top + k / 2 * image->stride, channels, k % 2);
            reds_and_blues[i] += pixel & 0xFF00FF;
            greens[i] += pixel & 0xFF00;
            all &= pixel;
        }
    }
    for (int i = 0; i < count; i++) {
        int32_t sums[] = {(int32_t)(reds_and_blues[i] & 0xFFFF), (int32_t)(greens[i] >> 8),
                          (int32_t)(reds_and_blues[i] >> 16)};
        float mean[3];
        er_colour_of_sum((float[]){(float)(257 * sums[0]), (float)(257 * sums[1]), (float)(257 * sums[2])}, 3, 4, mean);
        for (int c = 0; c < 3; c++)
            corners->colours[c][i] = mean[c];
    }
    return all >> 24 == 255;
}

static void at_corners(const ErPicture *picture, ErCornerColours *corners)
{
    const ErImage *image = &picture->image;
    int channels = image->channels;
    if (image->depth == ER_U8 && (channels == 1   ? bytes_at_corners(image, 1, corners)
                                  : channels == 3 ? bytes_at_corners(image, 3, corners)
                                                  : channels == 4 && bytes_at_corners(image, 4, corners)))
        return;
    for (int i = 0; i < corners->count; i++) {
        float sums[8] = {0}, ramps[8], mean[3];
        sum_rows(picture, (ErRect){corners->x[i] - 1, corners->y[i] - 1, 2, 2}, sums, ramps);
        for (int c = 0; c < channels; c++)
            sums[c] += sums[c + channels];
        er_colour_of_sum(sums, channels, 4, mean);
        for (int c = 0; c < 3; c++)
            corners->colours[c][i] = mean[c];
    }
}

const ErPictureKernels ER_KERNELS(er_picture_kernels) = {widen_range, colour, on_paper, sum_rows, at_corners};
