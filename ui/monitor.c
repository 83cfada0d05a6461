#include "monitor.h"

#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

static const char TRANSFORM_KEY[] = "monitor-transform";

typedef struct {
    GimpColorTransform *transform;
    uint32_t *pixels;
} Conversion;

static const Babl *surface_format(void)
{
    return babl_format("cairo-RGB24");
}

void monitor_look_up(GtkWidget *widget)
{
    g_autoptr(GObject) config = G_OBJECT(gimp_get_color_configuration());
    g_autoptr(GObject) srgb = G_OBJECT(gimp_color_profile_new_rgb_srgb());
    GimpColorTransform *transform = gimp_widget_get_color_transform(
        widget, GIMP_COLOR_CONFIG(config), GIMP_COLOR_PROFILE(srgb), surface_format(), surface_format(), NULL,
        GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC, FALSE);
    g_object_set_data_full(G_OBJECT(widget), TRANSFORM_KEY, transform, transform ? g_object_unref : NULL);
}

static void convert_pixels(gsize first, gsize count, gpointer data)
{
    const Conversion *conversion = data;
    uint32_t *pixels = conversion->pixels + first;
    gimp_color_transform_process_pixels(conversion->transform, surface_format(), pixels, surface_format(), pixels,
                                        count);
}

void monitor_convert(GtkWidget *widget, cairo_surface_t *surface)
{
    enum { PIXELS_WORTH_A_THREAD = 16384 };
    cairo_surface_flush(surface);
    Conversion conversion = {g_object_get_data(G_OBJECT(widget), TRANSFORM_KEY),
                             (uint32_t *)cairo_image_surface_get_data(surface)};
    /* There is no transform where the monitor is sRGB, or colour management is off. */
    if (!conversion.transform || !conversion.pixels)
        return;
    gsize count = (gsize)cairo_image_surface_get_width(surface) * cairo_image_surface_get_height(surface);
    gegl_parallel_distribute_range(count, PIXELS_WORTH_A_THREAD, convert_pixels, &conversion);
    cairo_surface_mark_dirty(surface);
}
