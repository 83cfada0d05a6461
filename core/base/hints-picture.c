#include "hints-picture.h"

/* In levels of 255. A soft brush's faint rim says nothing, and a pale or dull tint is white or black. */
enum { LEAST_ALPHA = 64, LEAST_CHROMA = 64 };

typedef struct {
    const ErImage *image;
    int x, y;      /* of its top left pixel */
    ErHint ground; /* the colour that says nothing */
} Painting;

static int level_at(const ErImage *image, int x, int y, int channel)
{
    const void *row = (const char *)image->pixels + y * image->stride;
    size_t at = (size_t)x * image->channels + channel;
    if (image->depth == ER_U8)
        return ((const uint8_t *)row)[at];
    if (image->depth == ER_U16)
        return ((const uint16_t *)row)[at] >> 8;
    float value = ((const float *)row)[at];
    return value > 0 ? (int)(ER_MIN(value, 1) * 255 + 0.5f) : 0;
}

/* By hue, so that a dark or a pale green is still green. */
static ErHint nearest_hint(int red, int green, int blue)
{
    int high = ER_MAX(red, ER_MAX(green, blue)), low = ER_MIN(red, ER_MIN(green, blue)), chroma = high - low;
    if (chroma < LEAST_CHROMA)
        return high + low < 255 ? ER_HINT_LINE : ER_HINT_NO_LINE;
    if (blue == high)
        return ER_HINT_LESS;
    if (2 * (ER_MIN(red, green) - blue) > chroma)
        return ER_HINT_MORE;
    return red > green ? ER_HINT_DROP : ER_HINT_KEEP;
}

static ErHint hint_at(const ErImage *image, int x, int y)
{
    if (image->channels % 2 == 0 && level_at(image, x, y, image->channels - 1) < LEAST_ALPHA)
        return ER_NO_HINT;
    int step = image->channels >= 3;
    return nearest_hint(level_at(image, x, y, 0), level_at(image, x, y, step), level_at(image, x, y, 2 * step));
}

static void read_row(const void *data, int x, int y, int count, uint8_t *out)
{
    const Painting *painting = data;
    for (int i = 0; i < count; i++) {
        ErHint hint = hint_at(painting->image, x + i - painting->x, y - painting->y);
        out[i] = (uint8_t)(hint == painting->ground ? ER_NO_HINT : hint);
    }
}

/* A picture with no transparency was painted on white or on black: whichever it has more of. */
static ErHint ground_of(const ErImage *image)
{
    size_t counts[ER_HINT_LESS + 1] = {0};
    for (int y = 0; y < image->height && !counts[ER_NO_HINT]; y++)
        for (int x = 0; x < image->width; x++)
            counts[hint_at(image, x, y)]++;
    if (counts[ER_NO_HINT])
        return ER_NO_HINT;
    return counts[ER_HINT_LINE] > counts[ER_HINT_NO_LINE] ? ER_HINT_LINE : ER_HINT_NO_LINE;
}

static ErStatus read_painting(ErHints *hints, const Painting *painting)
{
    ErRect area = {painting->x, painting->y, painting->image->width, painting->image->height};
    return er_replace_hints(hints, area, read_row, painting);
}

ErStatus er_read_whole_hints(ErHints *hints, const ErImage *picture)
{
    return read_painting(hints, &(Painting){picture, 0, 0, ground_of(picture)});
}

ErStatus er_read_part_of_hints(ErHints *hints, const ErImage *picture, int x, int y)
{
    return read_painting(hints, &(Painting){picture, x, y, ER_NO_HINT});
}
