#include "patch.h"

#include "pixel-format.h"

#include <gegl.h>
#include <math.h>
#include <stdatomic.h>

enum { BAND_ROWS = 32 };

ErRect visible_area(const Viewport *viewport, int width, int height)
{
    double left = floor(-viewport->left / viewport->zoom) - 1, top = floor(-viewport->top / viewport->zoom) - 1;
    double right = left + viewport->width / viewport->zoom + 4, bottom = top + viewport->height / viewport->zoom + 4;
    int x = (int)CLAMP(left, 0, width - 1), y = (int)CLAMP(top, 0, height - 1);
    return (ErRect){x, y, (int)CLAMP(right, x + 1, width) - x, (int)CLAMP(bottom, y + 1, height) - y};
}

typedef struct {
    const Patch *patch;
    const PatchSource *source;
    const Babl *fish;
    atomic_int rows_taken;
} Fetching;

static void fetch_bands(int thread, int threads, gpointer data)
{
    (void)thread, (void)threads;
    Fetching *fetching = data;
    const Patch *patch = fetching->patch;
    const PatchSource *source = fetching->source;
    int width = patch->area.width, stride = cairo_image_surface_get_stride(patch->surface);
    g_autofree uint8_t *pixels = g_malloc_n(BAND_ROWS, (size_t)width * source->channels);
    for (int y; (y = atomic_fetch_add(&fetching->rows_taken, BAND_ROWS)) < patch->area.height;) {
        ErRect band = {patch->area.x, patch->area.y + y, width, MIN(BAND_ROWS, patch->area.height - y)};
        source->read(source->user, patch->zoom, band, pixels);
        babl_process_rows(fetching->fish, pixels, width * source->channels,
                          cairo_image_surface_get_data(patch->surface) + (size_t)y * stride, stride, width,
                          band.height);
    }
}

void patch_fetch(Patch *patch, const PatchSource *source, const Viewport *viewport, double zoom)
{
    Viewport scaled = *viewport;
    scaled.zoom /= zoom;
    ErRect area = visible_area(&scaled, (int)ceil(source->width * zoom), (int)ceil(source->height * zoom));
    if (patch->surface && patch->zoom == zoom && memcmp(&area, &patch->area, sizeof area) == 0)
        return;
    patch_clear(patch);
    cairo_format_t format = source->is_mask ? CAIRO_FORMAT_A8 : CAIRO_FORMAT_ARGB32;
    *patch = (Patch){cairo_image_surface_create(format, area.width, area.height), zoom, area};
    if (cairo_surface_status(patch->surface) != CAIRO_STATUS_SUCCESS)
        return;
    const Babl *own = pixel_format(source->channels, ER_U8);
    Fetching fetching = {patch, source, babl_fish(own, source->is_mask ? own : babl_format("cairo-ARGB32")), 0};
    gegl_parallel_distribute(-1, fetch_bands, &fetching);
    cairo_surface_mark_dirty(patch->surface);
}

void patch_clear(Patch *patch)
{
    g_clear_pointer(&patch->surface, cairo_surface_destroy);
}

/* Clips to the patch, and gives it as a pattern. */
static cairo_pattern_t *place(const Patch *patch, const Viewport *viewport, cairo_t *cr)
{
    double scale = viewport->zoom / patch->zoom;
    double left = viewport->left + patch->area.x * scale, top = viewport->top + patch->area.y * scale;
    cairo_rectangle(cr, floor(left), floor(top), ceil(patch->area.width * scale) + 1,
                    ceil(patch->area.height * scale) + 1);
    cairo_clip(cr);
    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(patch->surface);
    cairo_matrix_t matrix;
    cairo_matrix_init(&matrix, 1 / scale, 0, 0, 1 / scale, -left / scale, -top / scale);
    cairo_pattern_set_matrix(pattern, &matrix);
    cairo_pattern_set_extend(pattern, CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(pattern, viewport->zoom >= 2 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_BILINEAR);
    return pattern;
}

void patch_paint(const Patch *patch, const Viewport *viewport, cairo_t *cr, double opacity)
{
    if (!patch->surface)
        return;
    cairo_save(cr);
    cairo_pattern_t *pattern = place(patch, viewport, cr);
    cairo_set_source(cr, pattern);
    cairo_paint_with_alpha(cr, opacity);
    cairo_pattern_destroy(pattern);
    cairo_restore(cr);
}

void patch_mask(const Patch *patch, const Viewport *viewport, cairo_t *cr)
{
    if (!patch->surface)
        return;
    cairo_save(cr);
    cairo_pattern_t *pattern = place(patch, viewport, cr);
    cairo_mask(cr, pattern);
    cairo_pattern_destroy(pattern);
    cairo_restore(cr);
}
