#include "sheet.h"

#include "pixel-format.h"

#include <gegl.h>
#include <math.h>

/* A band of rows is filled and halved five times while it is in the cache. */
enum { BAND_LEVELS = 5, BAND_ROWS = 1 << BAND_LEVELS, SMALL_ENOUGH = 256 };

/* Interpolation loses no thin line from a copy that is shown at between half of this scale and this. */
static const double LARGEST_SCALE = 1.3;

static size_t row_bytes(const Sheet *sheet, int level)
{
    return (size_t)sheet->levels[level].width * sheet->channels;
}

static uint8_t *row_of(const Sheet *sheet, int level, int y)
{
    return sheet->levels[level].pixels + y * row_bytes(sheet, level);
}

static ErStatus make_room(Sheet *sheet, int width, int height, int channels, uint8_t *pixels)
{
    sheet->channels = channels;
    sheet->levels[0] = (Level){pixels, width, height};
    for (sheet->count = 1; MAX(width, height) > SMALL_ENOUGH && sheet->count < (int)G_N_ELEMENTS(sheet->levels);) {
        width = (width + 1) / 2;
        height = (height + 1) / 2;
        sheet->levels[sheet->count++] = (Level){NULL, width, height};
    }
    size_t starts[G_N_ELEMENTS(sheet->levels)], bytes = 1;
    for (int i = pixels != NULL; i < sheet->count; i++) {
        starts[i] = bytes - 1;
        bytes += row_bytes(sheet, i) * sheet->levels[i].height;
    }
    sheet->block = er_allocate_pixels(1, bytes);
    if (!sheet->block)
        return ER_NO_MEMORY;
    for (int i = pixels != NULL; i < sheet->count; i++)
        sheet->levels[i].pixels = sheet->block + starts[i];
    return ER_OK;
}

void sheet_clear(Sheet *sheet)
{
    free(sheet->block);
    *sheet = (Sheet){0};
}

static inline uint8_t mean(uint8_t a, uint8_t b)
{
    return (uint8_t)((a + b + 1) / 2);
}

static inline void halve_row(const uint8_t *restrict upper, const uint8_t *restrict lower, size_t width,
                             size_t channels, uint8_t *restrict out)
{
    for (size_t x = 0; x < width / 2; x++)
        for (size_t c = 0, i = 2 * x * channels; c < channels; c++, i++)
            out[x * channels + c] = mean(mean(upper[i], lower[i]), mean(upper[i + channels], lower[i + channels]));
    for (size_t c = 0, i = (width - 1) * channels; width % 2 && c < channels; c++, i++)
        out[width / 2 * channels + c] = mean(upper[i], lower[i]);
}

static void halve_rows(const Sheet *sheet, int level, int first, int end)
{
    const Level *larger = &sheet->levels[level - 1];
    for (int y = first; y < MIN(end, sheet->levels[level].height); y++) {
        const uint8_t *upper = row_of(sheet, level - 1, 2 * y);
        const uint8_t *lower = row_of(sheet, level - 1, MIN(2 * y + 1, larger->height - 1));
        uint8_t *out = row_of(sheet, level, y);
        /* Constants let the common cases unroll. */
        if (sheet->channels == 3)
            halve_row(upper, lower, larger->width, 3, out);
        else if (sheet->channels == 4)
            halve_row(upper, lower, larger->width, 4, out);
        else
            halve_row(upper, lower, larger->width, sheet->channels, out);
    }
}

typedef struct {
    const Sheet *sheet;
    const ErImage *image;
} Building;

static void build_bands(gsize first, gsize count, gpointer data)
{
    const Sheet *sheet = ((const Building *)data)->sheet;
    const ErImage *image = ((const Building *)data)->image;
    const Babl *fish = babl_fish(pixel_format(image->channels, image->depth), pixel_format(image->channels, ER_U8));
    for (int y = (int)first * BAND_ROWS; y < (int)(first + count) * BAND_ROWS; y += BAND_ROWS) {
        if (image->depth != ER_U8)
            babl_process(fish, (const char *)image->pixels + y * image->stride, row_of(sheet, 0, y),
                         (long)image->width * MIN(BAND_ROWS, image->height - y));
        for (int level = 1; level <= BAND_LEVELS && level < sheet->count; level++)
            halve_rows(sheet, level, y >> level, (y + BAND_ROWS) >> level);
    }
}

ErStatus sheet_make(Sheet *sheet, const ErImage *image)
{
    sheet_clear(sheet);
    uint8_t *bytes = image->depth == ER_U8 ? (uint8_t *)image->pixels : NULL;
    if (make_room(sheet, image->width, image->height, image->channels, bytes) != ER_OK)
        return ER_NO_MEMORY;
    int bands = (image->height + BAND_ROWS - 1) / BAND_ROWS;
    gegl_parallel_distribute_range(bands, 1, build_bands, &(Building){sheet, image});
    for (int level = BAND_LEVELS + 1; level < sheet->count; level++)
        halve_rows(sheet, level, 0, sheet->levels[level].height);
    return ER_OK;
}

static void read_level(const void *user, double zoom, ErRect area, uint8_t *out)
{
    const Sheet *sheet = user;
    size_t bytes = (size_t)area.width * sheet->channels;
    for (int y = 0; y < area.height; y++)
        memcpy(out + y * bytes, row_of(sheet, -ilogb(zoom), area.y + y) + (size_t)area.x * sheet->channels, bytes);
}

void sheet_fetch(const Sheet *sheet, gboolean is_mask, const Viewport *viewport, Patch *patch)
{
    double zoom = 1;
    for (int level = 1; level < sheet->count && 2 * viewport->zoom <= LARGEST_SCALE * zoom; level++)
        zoom /= 2;
    PatchSource source = {sheet->levels[0].width, sheet->levels[0].height, sheet->channels, is_mask, read_level, sheet};
    patch_fetch(patch, &source, viewport, zoom);
}
