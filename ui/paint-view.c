#include "paint-view.h"

#include <math.h>

/* Opacities, of 255. */
enum { THIN_WASH = 45, WASH = 130, RIM = 230 };
enum { DASH = 3, GAP_COLOUR = 0x909090 };

static uint32_t premultiplied(uint32_t colour, uint32_t opacity)
{
    uint32_t pixel = opacity << 24;
    for (int shift = 0; shift < 24; shift += 8)
        pixel |= (colour >> shift & 0xFF) * opacity / 255 << shift;
    return pixel;
}

/* A wash of the hint's colour, inside a firm rim. The hints that act on lines must neither hide those nor pass for
 * them, so their wash is thin and their rim is dashed. */
static uint32_t colour_at(const uint8_t *hint, ptrdiff_t stride, int x, int y)
{
    uint32_t colour = er_hint_info(*hint)->colour;
    gboolean on_rim = hint[-1] != *hint || hint[1] != *hint || hint[-stride] != *hint || hint[stride] != *hint;
    gboolean for_lines = *hint != ER_HINT_KEEP && *hint != ER_HINT_DROP;
    if (!on_rim)
        return premultiplied(colour, for_lines ? THIN_WASH : WASH);
    return premultiplied(for_lines && (x / DASH + y / DASH) % 2 ? GAP_COLOUR : colour, RIM);
}

/* `hints` has a blank margin of one pixel. */
static cairo_surface_t *colour_in(const uint8_t *hints, int stride, int width, int height)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    uint32_t *out = (uint32_t *)cairo_image_surface_get_data(surface);
    for (int y = 0; out && y < height; y++, hints += stride, out += width)
        for (int x = 0; x < width; x++)
            if (hints[x] != ER_NO_HINT)
                out[x] = colour_at(hints + x, stride, x, y);
    cairo_surface_mark_dirty(surface);
    return surface;
}

void paint_view_draw(const Painting *painting, const Scene *scene, cairo_t *cr)
{
    const Subject *subject = scene->backdrop->subject;
    const Viewport *viewport = &scene->viewport;
    ErRect seen = visible_area(viewport, subject->image.width, subject->image.height);
    double reduction = MIN(viewport->zoom, 1), enlargement = MAX(viewport->zoom, 1);
    int width = (int)ceil(seen.width * reduction), height = (int)ceil(seen.height * reduction), stride = width + 2;
    g_autofree uint8_t *plane = g_malloc0_n(height + 2, stride);
    uint8_t *hints = plane + stride + 1;
    GeglRectangle area = {seen.x + subject->x, seen.y + subject->y, seen.width, seen.height};
    painting_read_reduced(painting, area, reduction, hints, stride);

    cairo_surface_t *surface = colour_in(hints, stride, width, height);
    cairo_save(cr);
    cairo_scale(cr, 1.0 / scene->scale, 1.0 / scene->scale);
    cairo_translate(cr, round(viewport->left + seen.x * viewport->zoom),
                    round(viewport->top + seen.y * viewport->zoom));
    cairo_scale(cr, enlargement, enlargement);
    cairo_set_source_surface(cr, surface, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_paint(cr);
    cairo_restore(cr);
    cairo_surface_destroy(surface);
}
