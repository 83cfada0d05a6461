#include "kept-hints.h"

#include "hints-layer.h"
#include "origin.h"
#include "painting.h"
#include "sending.h"

#include <glib/gi18n.h>

gboolean load_kept_hints(const Call *call, Subject *subject, GError **error)
{
    GimpLayer *layer = config_hints_layer(call->config);
    layer = layer ? layer : own_hints_layer(call);
    if (!layer)
        er_set_hints(subject->detector, NULL);
    else if (!follow_hints_layer(layer, call->image, subject, error))
        return FALSE;
    subject->painting = call->painting;
    painting_load(call->painting, subject);
    return TRUE;
}

/* An indexed image would snap the hints' colours to its palette. */
static gboolean has_changes_to_keep(const Call *call)
{
    return call->painting && painting_is_edited(call->painting) &&
           gimp_image_get_base_type(call->image) != GIMP_INDEXED;
}

static void make_tile(const void *user, GeglRectangle tile, const Babl *format, void *out)
{
    const Subject *subject = user;
    long count = (long)tile.width * tile.height;
    g_autofree uint8_t *colours = g_malloc_n(count, 4);
    tile.x += subject->x;
    tile.y += subject->y;
    painting_read(subject->painting, tile, colours);
    babl_process(babl_fish(pixel_format(4, ER_U8), format), colours, out, count);
}

GimpLayer *prepare_hints_layer(const Call *call, const Subject *subject)
{
    if (!has_changes_to_keep(call) || !painting_is_used(call->painting))
        return NULL;
    GimpLayer *layer = gimp_layer_new(call->image, _("Hints"), subject->image.width, subject->image.height,
                                      subject->grey ? GIMP_GRAYA_IMAGE : GIMP_RGBA_IMAGE, 100, GIMP_LAYER_MODE_NORMAL);
    if (!layer)
        return NULL;
    gimp_layer_set_offsets(layer, subject->x, subject->y);
    gimp_item_set_visible(GIMP_ITEM(layer), FALSE);
    mark_origin(layer, ROLE_HINTS, call);
    g_autoptr(GeglBuffer) buffer = gimp_drawable_get_buffer(GIMP_DRAWABLE(layer));
    send_pixels(buffer, *gegl_buffer_get_extent(buffer), make_tile, subject);
    return layer;
}

/* A new layer takes the old one's place, because painting on that would be clipped by the selection and its locks. */
void keep_hints(const Call *call, GimpLayer *layer)
{
    if (!has_changes_to_keep(call))
        return;
    GimpImage *image = call->image;
    GimpLayer *old = own_hints_layer(call);
    g_autofree GimpLayer **layers = gimp_image_get_selected_layers(image);
    g_autofree GimpChannel **channels = gimp_image_get_selected_channels(image);
    GimpItem *below = old ? GIMP_ITEM(old) : layers[0] ? whole_result(GIMP_ITEM(layers[0])) : NULL;
    GimpLayer *parent = below ? GIMP_LAYER(gimp_item_get_parent(below)) : NULL;
    int position = below ? gimp_image_get_item_position(image, below) : 0;
    if (old && layer) {
        g_autofree char *name = gimp_item_get_name(GIMP_ITEM(old));
        gimp_item_set_name(GIMP_ITEM(layer), name);
        gimp_item_set_visible(GIMP_ITEM(layer), gimp_item_get_visible(GIMP_ITEM(old)));
        gimp_layer_set_opacity(layer, gimp_layer_get_opacity(old));
    }
    gboolean was_selected = FALSE;
    for (GimpLayer **selected = layers; *selected; selected++)
        was_selected |= *selected == old;
    if (old)
        gimp_image_remove_layer(image, old);
    if (layer)
        gimp_image_insert_layer(image, layer, parent, position);
    if (channels[0])
        gimp_image_set_selected_channels(image, (const GimpChannel **)channels);
    else if (!was_selected)
        gimp_image_set_selected_layers(image, (const GimpLayer **)layers);
}
