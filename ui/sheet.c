#include "sheet.h"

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

ErStatus sheet_shape(Sheet *sheet, int width, int height, int channels, uint8_t *pixels)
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
    if (bytes != sheet->bytes) {
        free(sheet->block);
        sheet->block = er_allocate_pixels(1, bytes);
        sheet->bytes = bytes;
    }
    if (!sheet->block) {
        sheet_clear(sheet);
        return ER_NO_MEMORY;
    }
    for (int i = pixels != NULL; i < sheet->count; i++)
        sheet->levels[i].pixels = sheet->block + starts[i];
    return ER_OK;
}

void sheet_clear(Sheet *sheet)
{
    free(sheet->block);
    *sheet = (Sheet){0};
}

const uint8_t *sheet_at(const Sheet *sheet, int x, int y)
{
    return row_of(sheet, 0, y) + (size_t)x * sheet->channels;
}

static inline uint8_t combine(Reduction reduction, uint8_t a, uint8_t b)
{
    return reduction == KEEP_MEAN ? (a + b + 1) / 2 : reduction == KEEP_LIGHTEST ? MAX(a, b) : MIN(a, b);
}

static inline void halve_row(const uint8_t *restrict upper, const uint8_t *restrict lower, size_t width,
                             size_t channels, Reduction reduction, uint8_t *restrict out)
{
    for (size_t x = 0; x < width / 2; x++)
        for (size_t c = 0, i = 2 * x * channels; c < channels; c++, i++)
            out[x * channels + c] = combine(reduction, combine(reduction, upper[i], lower[i]),
                                            combine(reduction, upper[i + channels], lower[i + channels]));
    for (size_t c = 0, i = (width - 1) * channels; width % 2 && c < channels; c++, i++)
        out[width / 2 * channels + c] = combine(reduction, upper[i], lower[i]);
}

static void halve_rows(const Sheet *sheet, Reduction reduction, int level, int first, int end)
{
    const Level *larger = &sheet->levels[level - 1];
    for (int y = first; y < MIN(end, sheet->levels[level].height); y++) {
        const uint8_t *upper = row_of(sheet, level - 1, 2 * y);
        const uint8_t *lower = row_of(sheet, level - 1, MIN(2 * y + 1, larger->height - 1));
        uint8_t *out = row_of(sheet, level, y);
        /* Constants let the common cases vectorise. */
        if (sheet->channels == 1 && reduction == KEEP_LIGHTEST)
            halve_row(upper, lower, larger->width, 1, KEEP_LIGHTEST, out);
        else if (sheet->channels == 4)
            halve_row(upper, lower, larger->width, 4, reduction, out);
        else
            halve_row(upper, lower, larger->width, sheet->channels, reduction, out);
    }
}

typedef struct {
    const Sheet *sheet;
    Reduction reduction;
    FillRows fill;
    const void *user;
} Building;

static void build_bands(gsize first, gsize count, gpointer data)
{
    const Building *building = data;
    const Sheet *sheet = building->sheet;
    for (int y = (int)first * BAND_ROWS; y < (int)(first + count) * BAND_ROWS; y += BAND_ROWS) {
        ErRect rows = {0, y, sheet->levels[0].width, MIN(BAND_ROWS, sheet->levels[0].height - y)};
        if (building->fill)
            building->fill(building->user, rows, row_of(sheet, 0, y));
        for (int level = 1; level <= BAND_LEVELS && level < sheet->count; level++)
            halve_rows(sheet, building->reduction, level, y >> level, (y + BAND_ROWS) >> level);
    }
}

void sheet_build(Sheet *sheet, Reduction reduction, FillRows fill, const void *user)
{
    int bands = (sheet->levels[0].height + BAND_ROWS - 1) / BAND_ROWS;
    gegl_parallel_distribute_range(bands, 1, build_bands, &(Building){sheet, reduction, fill, user});
    for (int level = BAND_LEVELS + 1; level < sheet->count; level++)
        halve_rows(sheet, reduction, level, 0, sheet->levels[level].height);
}

ErRect visible_area(const Viewport *viewport, int width, int height)
{
    double left = floor(-viewport->left / viewport->zoom) - 1, top = floor(-viewport->top / viewport->zoom) - 1;
    double right = left + viewport->width / viewport->zoom + 4, bottom = top + viewport->height / viewport->zoom + 4;
    int x = (int)CLAMP(left, 0, width - 1), y = (int)CLAMP(top, 0, height - 1);
    return (ErRect){x, y, (int)CLAMP(right, x + 1, width) - x, (int)CLAMP(bottom, y + 1, height) - y};
}

static void to_cairo_pixels(const uint8_t *in, int count, int channels, uint32_t *out)
{
    int next = channels > 2;
    for (int x = 0; x < count; x++, in += channels) {
        uint32_t red = in[0], green = in[next], blue = in[2 * next], alpha = channels % 2 ? 255 : in[channels - 1];
        if (alpha != 255)
            red = (red * alpha + 127) / 255, green = (green * alpha + 127) / 255, blue = (blue * alpha + 127) / 255;
        out[x] = alpha << 24 | red << 16 | green << 8 | blue;
    }
}

static cairo_surface_t *copy_area(const Sheet *sheet, int level, ErRect area, cairo_format_t format)
{
    cairo_surface_t *surface = cairo_image_surface_create(format, area.width, area.height);
    uint8_t *out = cairo_image_surface_get_data(surface);
    for (int y = 0; out && y < area.height; y++, out += cairo_image_surface_get_stride(surface)) {
        const uint8_t *in = row_of(sheet, level, area.y + y) + (size_t)area.x * sheet->channels;
        if (format == CAIRO_FORMAT_A8)
            memcpy(out, in, area.width);
        else
            to_cairo_pixels(in, area.width, sheet->channels, (uint32_t *)out);
    }
    cairo_surface_mark_dirty(surface);
    return surface;
}

static cairo_pattern_t *visible_pattern(const Sheet *sheet, const Viewport *viewport, cairo_format_t format)
{
    Viewport scaled = *viewport;
    int level = 0;
    for (; level + 1 < sheet->count && 2 * scaled.zoom <= LARGEST_SCALE; level++)
        scaled.zoom *= 2;
    ErRect area = visible_area(&scaled, sheet->levels[level].width, sheet->levels[level].height);
    cairo_surface_t *surface = copy_area(sheet, level, area, format);
    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(surface);
    cairo_surface_destroy(surface);

    cairo_matrix_t matrix;
    double step = 1 / scaled.zoom;
    cairo_matrix_init(&matrix, step, 0, 0, step, -scaled.left * step - area.x, -scaled.top * step - area.y);
    cairo_pattern_set_matrix(pattern, &matrix);
    cairo_pattern_set_extend(pattern, CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(pattern, scaled.zoom >= 2 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_BILINEAR);
    return pattern;
}

void sheet_paint(const Sheet *sheet, const Viewport *viewport, cairo_t *cr, double opacity)
{
    cairo_pattern_t *pattern = visible_pattern(sheet, viewport, CAIRO_FORMAT_ARGB32);
    cairo_set_source(cr, pattern);
    cairo_paint_with_alpha(cr, opacity);
    cairo_pattern_destroy(pattern);
}

void sheet_mask(const Sheet *sheet, const Viewport *viewport, cairo_t *cr)
{
    cairo_pattern_t *pattern = visible_pattern(sheet, viewport, CAIRO_FORMAT_A8);
    cairo_mask(cr, pattern);
    cairo_pattern_destroy(pattern);
}
