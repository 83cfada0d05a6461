#include "layers.h"

#include "procedure-config.h"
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

/* Some rows of samples. */
typedef struct {
    const void *samples;
    const Babl *format;
    int stride;
} Rows;

static Rows rows_of(const Subject *subject, const Outcome *outcome, GeglRectangle piece, ErDepth depth, void *room)
{
    if (outcome->pixels) {
        size_t start = ((size_t)piece.y * subject->image.width + piece.x) * outcome->channels;
        return (Rows){outcome->pixels + start, pixel_format(outcome->channels, ER_U8),
                      subject->image.width * outcome->channels};
    }
    er_read_probability(subject->detector, (ErRect){piece.x, piece.y, piece.width, piece.height}, depth, room,
                        (size_t)piece.width << depth);
    return (Rows){room, pixel_format(1, depth), piece.width << depth};
}

static Rows fade_unselected(Rows rows, const Subject *subject, GeglRectangle piece, float *room)
{
    Rows faded = {room, pixel_format(4, ER_FLOAT), piece.width * 4 * (int)sizeof *room};
    babl_process_rows(babl_fish(rows.format, faded.format), rows.samples, rows.stride, room, faded.stride, piece.width,
                      piece.height);
    for (int y = 0; y < piece.height; y++) {
        const uint8_t *selected = subject->selection + (size_t)(piece.y + y) * subject->image.width + piece.x;
        for (int x = 0; x < piece.width; x++, room += 4)
            room[3] *= (float)selected[x] / 255;
    }
    return faded;
}

static void fill_layer(GimpDrawable *layer, const Subject *subject, const Outcome *outcome, ErDepth depth)
{
    int width = subject->image.width, height = subject->image.height;
    g_autoptr(GeglBuffer) buffer = gimp_drawable_get_buffer(layer);
    g_autofree float *plain = g_new(float, PIECE_WIDTH *PIECE_HEIGHT),
                     *faded = g_new(float, 4 * PIECE_WIDTH * PIECE_HEIGHT);
    for (GeglRectangle piece = {0}; (piece = next_piece(piece, width, height)).height > 0;) {
        Rows rows = rows_of(subject, outcome, piece, depth, plain);
        if (subject->selection)
            rows = fade_unselected(rows, subject, piece, faded);
        gegl_buffer_set(buffer, &piece, 0, rows.format, rows.samples, rows.stride);
    }
}

GimpLayer *layer_of(GimpImage *image, const Subject *subject, const Outcome *outcome, const char *name)
{
    gboolean alpha = subject->selection || (outcome->pixels && outcome->channels % 2 == 0);
    gboolean grey = gimp_image_get_base_type(image) == GIMP_GRAY;
    GimpImageType type =
        grey ? (alpha ? GIMP_GRAYA_IMAGE : GIMP_GRAY_IMAGE) : (alpha ? GIMP_RGBA_IMAGE : GIMP_RGB_IMAGE);
    GimpLayer *layer =
        gimp_layer_new(image, name, subject->image.width, subject->image.height, type, 100, GIMP_LAYER_MODE_NORMAL);
    if (layer)
        fill_layer(GIMP_DRAWABLE(layer), subject, outcome, depth_of(image));
    return layer;
}

GimpChannel *channel_of(GimpImage *image, const Subject *subject, const Outcome *outcome)
{
    g_autoptr(GObject) black = G_OBJECT(gegl_color_new("black"));
    GimpChannel *channel =
        gimp_channel_new(image, "", gimp_image_get_width(image), gimp_image_get_height(image), 50, GEGL_COLOR(black));
    g_autoptr(GeglBuffer) buffer = gimp_drawable_get_buffer(GIMP_DRAWABLE(channel));
    GeglRectangle area = {subject->x, subject->y, subject->image.width, subject->image.height};
    if (gegl_rectangle_intersect(&area, &area, gegl_buffer_get_extent(buffer))) {
        size_t start = (size_t)(area.y - subject->y) * subject->image.width + (area.x - subject->x);
        /* GIMP selects by a channel's stored numbers, so they must be stored unconverted. */
        BablModelFlag model = babl_get_model_flags(gegl_buffer_get_format(buffer));
        gegl_buffer_set(buffer, &area, 0, babl_format(model & BABL_MODEL_FLAG_LINEAR ? "Y u8" : "Y' u8"),
                        outcome->pixels + start, subject->image.width);
    }
    return channel;
}
