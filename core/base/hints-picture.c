#include "hints-picture.h"

#include <stdlib.h>

/* In levels of 255. A soft brush's faint rim says nothing, and a pale or dull tint is white or black. Two colours are
 * alike if no channel differs by more than JPEG would make it. */
enum { LEAST_ALPHA = 64, LEAST_CHROMA = 64, VIVID_CHROMA = 128, ALIKE = 48 };

/* In pixels: how broad the blend of two soft brushes may be, and the fringe that JPEG leaves round a colour. */
enum { WIDEST_BLEND = 32, WIDEST_FRINGE = 2 };

typedef struct {
    int red, green, blue;
} Colour;

typedef struct {
    const ErImage *image;
    int x, y; /* of its top left pixel */
    /* What an opaque picture was painted on, which says nothing: a colour, or a copy of the source. */
    ErHint ground;
    const ErImage *source;
} Painting;

static inline int level_at(const ErImage *image, int x, int y, int channel)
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

static inline bool is_clear(const ErImage *image, int x, int y)
{
    return image->channels % 2 == 0 && level_at(image, x, y, image->channels - 1) < LEAST_ALPHA;
}

static inline Colour colour_at(const ErImage *image, int x, int y)
{
    int step = image->channels >= 3;
    return (Colour){level_at(image, x, y, 0), level_at(image, x, y, step), level_at(image, x, y, 2 * step)};
}

static int difference(Colour a, Colour b)
{
    return ER_MAX(abs(a.red - b.red), ER_MAX(abs(a.green - b.green), abs(a.blue - b.blue)));
}

static int brightest(Colour colour)
{
    return ER_MAX(colour.red, ER_MAX(colour.green, colour.blue));
}

static int chroma_of(Colour colour)
{
    return brightest(colour) - ER_MIN(colour.red, ER_MIN(colour.green, colour.blue));
}

/* By hue, so that a dark or a pale green is still green. */
static ErHint nearest_hint(Colour colour)
{
    int high = brightest(colour), chroma = chroma_of(colour);
    if (chroma < LEAST_CHROMA)
        return 2 * high - chroma < 255 ? ER_HINT_LINE : ER_HINT_NO_LINE;
    if (colour.blue == high)
        return ER_HINT_LESS;
    if (2 * (ER_MIN(colour.red, colour.green) - colour.blue) > chroma)
        return ER_HINT_MORE;
    return colour.red > colour.green ? ER_HINT_DROP : ER_HINT_KEEP;
}

static bool is_pure(Colour colour, ErHint hint)
{
    int pure = (int)er_hint_info(hint)->colour;
    return difference(colour, (Colour){pure >> 16, pure >> 8 & 255, pure & 255}) <= ALIKE;
}

/* The set of the first other hints to the left, right, top and bottom of an impure pixel. It is empty if the pixel is
 * the rim of a pure stroke. */
static unsigned hints_around(const ErImage *image, int x, int y, ErHint own, int reach)
{
    unsigned around = 0;
    for (int side = 0; side < 4; side++)
        for (int step = 1; step <= reach; step *= 2) {
            int at_x = x + step * ((side == 0) - (side == 1)), at_y = y + step * ((side == 2) - (side == 3));
            if (at_x < 0 || at_y < 0 || at_x >= image->width || at_y >= image->height || is_clear(image, at_x, at_y))
                break;
            Colour colour = colour_at(image, at_x, at_y);
            ErHint hint = nearest_hint(colour);
            if (hint == own && is_pure(colour, own))
                return 0;
            /* A blend through grey is partly black and partly white. */
            if (hint != own && (own == ER_HINT_MORE || chroma_of(colour) >= LEAST_CHROMA)) {
                around |= 1U << hint;
                break;
            }
        }
    return around;
}

/* Green and red blend to a dull yellow, and yellow and blue to grey. JPEG leaves a grey fringe round any colour. */
static ErHint unmix(const ErImage *image, int x, int y, Colour colour, ErHint hint)
{
    const unsigned opposites = 1 << ER_HINT_MORE | 1 << ER_HINT_LESS;
    unsigned around = hints_around(image, x, y, hint, WIDEST_BLEND);
    if (hint == ER_HINT_MORE && (around & ER_CUTTING_HINTS) == ER_CUTTING_HINTS)
        return colour.red > colour.green ? ER_HINT_DROP : ER_HINT_KEEP;
    if (hint == ER_HINT_MORE || !around)
        return hint;
    if ((around & opposites) == opposites)
        return colour.red > colour.blue ? ER_HINT_MORE : ER_HINT_LESS;
    return hints_around(image, x, y, hint, WIDEST_FRINGE) ? ER_NO_HINT : hint;
}

static ErHint hint_at(const Painting *painting, int x, int y)
{
    Colour colour = colour_at(painting->image, x, y);
    ErHint hint = nearest_hint(colour);
    if (hint == painting->ground)
        return ER_NO_HINT;
    /* A brush's rim mixes with the source's own colours there, and may come out as any hue. */
    if (painting->source)
        return difference(colour, colour_at(painting->source, x, y)) > ALIKE &&
                       (chroma_of(colour) >= VIVID_CHROMA || is_pure(colour, hint))
                   ? hint
                   : ER_NO_HINT;
    bool may_be_mixed = hint == ER_HINT_MORE || chroma_of(colour) < LEAST_CHROMA;
    return may_be_mixed && !is_pure(colour, hint) ? unmix(painting->image, x, y, colour, hint) : hint;
}

static void read_row(const void *data, int x, int y, int count, uint8_t *out)
{
    const Painting *painting = data;
    x -= painting->x;
    y -= painting->y;
    for (int i = 0; i < count; i++)
        out[i] = (uint8_t)(is_clear(painting->image, x + i, y) ? ER_NO_HINT : hint_at(painting, x + i, y));
}

static bool is_opaque(const ErImage *image)
{
    for (int y = 0; image->channels % 2 == 0 && y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if (is_clear(image, x, y))
                return false;
    return true;
}

/* The ground is white, unless black or the source accounts for more of a sample of the pixels, and for a good part. */
static void find_ground(Painting *painting, const ErImage *source)
{
    enum { SAMPLES_ACROSS = 256 };
    const ErImage *image = painting->image;
    int all = 0, copied = 0, counts[ER_HINT_LESS + 1] = {0};
    for (int y = 0; y < image->height; y += image->height / SAMPLES_ACROSS + 1)
        for (int x = 0; x < image->width; x += image->width / SAMPLES_ACROSS + 1, all++) {
            Colour colour = colour_at(image, x, y);
            counts[nearest_hint(colour)]++;
            copied += difference(colour, colour_at(source, x, y)) <= ALIKE / 2;
        }
    int white = counts[ER_HINT_NO_LINE], black = counts[ER_HINT_LINE];
    if (copied > ER_MAX(white, black) && copied > all / 2)
        painting->source = source;
    else
        painting->ground = black > white && black > all / 4 ? ER_HINT_LINE : ER_HINT_NO_LINE;
}

static ErStatus read_painting(ErHints *hints, const Painting *painting)
{
    ErRect area = {painting->x, painting->y, painting->image->width, painting->image->height};
    return er_replace_hints(hints, area, read_row, painting);
}

ErStatus er_read_whole_hints(ErHints *hints, const ErImage *picture, const ErImage *source)
{
    Painting painting = {.image = picture};
    if (is_opaque(picture))
        find_ground(&painting, source);
    return read_painting(hints, &painting);
}

ErStatus er_read_part_of_hints(ErHints *hints, const ErImage *picture, int x, int y)
{
    return read_painting(hints, &(Painting){.image = picture, .x = x, .y = y});
}
