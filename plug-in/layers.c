#include "layers.h"

#include "procedure-config.h"
#include "sending.h"
#include "source.h"
#include "values.h"

#include <glib/gi18n.h>

char *name_for(const ErSettings *settings)
{
    const ErParameter *method = parameter_named("method"), *result = parameter_named("result");
    GString *name = g_string_new(result_of(settings) == ER_PROBABILITY ? _("Edges")
                                                                       : _(result->choice(result_of(settings))->label));
    g_string_append_printf(name, ": %s", chosen_name(settings, method->name));
    for (int i = 0; er_parameter(i); i++) {
        const ErParameter *parameter = er_parameter(i);
        g_autofree char *value = value_to_text(parameter, settings->values[i]);
        if (parameter != method && parameter != result && settings->values[i] != parameter->initial &&
            er_parameter_applies(parameter, settings))
            g_string_append_printf(name, ", %s %s", parameter->name, value);
    }
    return g_string_free(name, FALSE);
}

static void fade_unselected(const Subject *subject, ErRect area, float *pixels)
{
    for (int y = 0; y < area.height; y++) {
        const uint8_t *selected = subject->selection + (size_t)(area.y + y) * subject->image.width + area.x;
        for (int x = 0; x < area.width; x++, pixels += 4)
            pixels[3] *= (float)selected[x] / 255;
    }
}

typedef struct {
    const Outcome *outcome;
    ErDepth depth;
    const Babl *format; /* in which the outcome's samples are to be understood */
    gboolean faded;     /* the subject's selection becomes their opacity */
    int left, top;      /* where the subject lies in the drawable */
} Filling;

static void make_tile(const void *user, GeglRectangle tile, const Babl *format, void *out)
{
    const Filling *filling = user;
    ErRect area = {tile.x - filling->left, tile.y - filling->top, tile.width, tile.height};
    long count = (long)area.width * area.height;
    g_autofree void *plain = g_malloc_n(count, babl_format_get_bytes_per_pixel(filling->format));
    outcome_read(filling->outcome, area, filling->depth, plain);
    if (!filling->faded) {
        babl_process(babl_fish(filling->format, format), plain, out, count);
        return;
    }
    const Babl *with_opacity = pixel_format(4, ER_FLOAT);
    g_autofree float *faded = g_new(float, 4 * count);
    babl_process(babl_fish(filling->format, with_opacity), plain, faded, count);
    fade_unselected(filling->outcome->subject, area, faded);
    babl_process(babl_fish(with_opacity, format), faded, out, count);
}

static void fill(GimpDrawable *drawable, const Filling *filling)
{
    const ErImage *image = &filling->outcome->subject->image;
    g_autoptr(GeglBuffer) buffer = gimp_drawable_get_buffer(drawable);
    GeglRectangle area = {filling->left, filling->top, image->width, image->height};
    if (gegl_rectangle_intersect(&area, &area, gegl_buffer_get_extent(buffer)))
        send_pixels(buffer, area, make_tile, filling);
}

GimpLayer *layer_of(GimpImage *image, const Outcome *outcome, const char *name)
{
    const Subject *subject = outcome->subject;
    gboolean alpha = subject->selection || outcome->channels % 2 == 0;
    gboolean grey = gimp_image_get_base_type(image) == GIMP_GRAY;
    GimpImageType type =
        grey ? (alpha ? GIMP_GRAYA_IMAGE : GIMP_GRAY_IMAGE) : (alpha ? GIMP_RGBA_IMAGE : GIMP_RGB_IMAGE);
    GimpLayer *layer =
        gimp_layer_new(image, name, subject->image.width, subject->image.height, type, 100, GIMP_LAYER_MODE_NORMAL);
    ErDepth depth = outcome->result == ER_PROBABILITY ? depth_of(image) : ER_U8;
    if (layer)
        fill(GIMP_DRAWABLE(layer),
             &(Filling){outcome, depth, pixel_format(outcome->channels, depth), .faded = subject->selection != NULL});
    return layer;
}

GimpChannel *channel_of(GimpImage *image, const Outcome *outcome)
{
    g_autoptr(GObject) black = colour_of_value(0);
    GimpChannel *channel =
        gimp_channel_new(image, "", gimp_image_get_width(image), gimp_image_get_height(image), 50, GEGL_COLOR(black));
    /* GIMP selects by a channel's stored numbers, so they must be stored unconverted. */
    gboolean linear = babl_get_model_flags(gimp_drawable_get_format(GIMP_DRAWABLE(channel))) & BABL_MODEL_FLAG_LINEAR;
    fill(GIMP_DRAWABLE(channel), &(Filling){outcome, ER_U8, babl_format(linear ? "Y u8" : "Y' u8"), FALSE,
                                            outcome->subject->x, outcome->subject->y});
    return channel;
}
