#include "hints-layer.h"

#include "origin.h"

#include <glib/gi18n.h>

GimpLayer *config_hints_layer(GObject *config)
{
    /* libgimp keeps its own reference for as long as the procedure runs. */
    g_autoptr(GObject) layer = NULL;
    g_object_get(config, HINTS_ARGUMENT, &layer, NULL);
    return (GimpLayer *)layer;
}

/* The part of the layer that lies over the subject. */
static gboolean find_area(GimpDrawable *layer, GimpImage *image, const Subject *subject, GeglRectangle *area,
                          GError **error)
{
    int x, y, width = gimp_drawable_get_width(layer), height = gimp_drawable_get_height(layer);
    gimp_drawable_get_offsets(layer, &x, &y);
    *area = (GeglRectangle){0, 0, subject->image.width, subject->image.height};
    gboolean same_size = width == area->width && height == area->height;
    gboolean fills_canvas =
        x == 0 && y == 0 && width == gimp_image_get_width(image) && height == gimp_image_get_height(image);
    /* The dialog's own layer follows a source that has moved, and stays usable when either is resized. */
    if (gimp_item_get_image(GIMP_ITEM(layer)) == image &&
        (role_of(GIMP_ITEM(layer)) == ROLE_HINTS ? !same_size : fills_canvas)) {
        area->x = subject->x - x;
        area->y = subject->y - y;
    } else if (!same_size) {
        g_set_error(error, relax_error_quark(), ER_HINTS_SIZE,
                    _("The hints layer has %d × %d pixels, and the source has %d × %d; they must be the same size"),
                    width, height, area->width, area->height);
        return FALSE;
    }
    return TRUE;
}

/* A greyscale image turns each hint's colour into a grey of its own, by which the dialog's layer tells them apart. */
static void restore_colours(uint8_t *pixels, size_t count)
{
    enum { TOLERANCE = 2 };
    uint8_t colours[256][3];
    for (int grey = 0; grey < 256; grey++)
        memset(colours[grey], grey, 3);
    for (ErHint hint = ER_HINT_KEEP; er_hint_info(hint); hint++) {
        uint32_t value = er_hint_info(hint)->colour;
        uint8_t colour[3] = {value >> 16, value >> 8 & 0xFF, value & 0xFF}, own;
        babl_process(babl_fish(pixel_format(3, ER_U8), pixel_format(1, ER_U8)), colour, &own, 1);
        for (int grey = MAX(own - TOLERANCE, 0); grey <= MIN(own + TOLERANCE, 255); grey++)
            memcpy(colours[grey], colour, 3);
    }
    for (size_t i = 0; i < count; i++, pixels += 4)
        memcpy(pixels, colours[*pixels], 3);
}

gboolean read_hints_layer(GimpLayer *layer, GimpImage *image, const Subject *subject, ErImage *hints, GError **error)
{
    GimpDrawable *drawable = GIMP_DRAWABLE(layer);
    GeglRectangle area;
    if (!gimp_item_is_valid(GIMP_ITEM(layer))) {
        g_set_error_literal(error, relax_error_quark(), ER_INVALID, _("The hints layer has been deleted"));
        return FALSE;
    }
    if (!find_area(drawable, image, subject, &area, error))
        return FALSE;
    size_t stride = (size_t)area.width * 4;
    void *pixels = er_allocate_pixels(area.height, stride);
    if (!pixels)
        return succeeded(ER_NO_MEMORY, error);
    g_autoptr(GeglBuffer) buffer = gimp_drawable_get_buffer(drawable);
    /* An opaque layer must stay opaque past the canvas, or its ground would count as paint. */
    gegl_buffer_get(buffer, &area, 1, pixel_format(4, ER_U8), pixels, (int)stride,
                    gimp_drawable_has_alpha(drawable) ? GEGL_ABYSS_NONE : GEGL_ABYSS_CLAMP);
    if (gimp_drawable_is_gray(drawable) && role_of(GIMP_ITEM(layer)) == ROLE_HINTS)
        restore_colours(pixels, (size_t)area.width * area.height);
    *hints = (ErImage){pixels, area.width, area.height, 4, ER_U8, stride};
    return TRUE;
}

gboolean follow_hints_layer(GimpLayer *layer, GimpImage *image, const Subject *subject, GError **error)
{
    ErImage hints = {0};
    if (!read_hints_layer(layer, image, subject, &hints, error))
        return FALSE;
    ErStatus status = er_set_hints(subject->detector, &hints);
    free((void *)hints.pixels);
    return succeeded(status, error);
}
