#include "origin.h"

#include "procedure-config.h"

#include <glib/gi18n.h>

#define ORIGIN_PARASITE "edge-relax-origin"

typedef enum { FROM_NOTHING, FROM_LAYER, FROM_MASK, FROM_CHANNEL } DrawableKind;

/* What the parasite holds, with its numbers big-endian. The drawable is known twice over, because its tattoo outlasts
 * renaming, and its name outlasts duplicating the image. A mask goes by its layer's. */
typedef struct {
    guint32 role, own_tattoo;
    guint32 source; /* a SourceKind */
    guint32 drawable_kind, drawable_tattoo;
    char drawable_name[236];
} Origin;

static void swap_bytes(Origin *origin)
{
    guint32 *numbers[] = {&origin->role, &origin->own_tattoo, &origin->source, &origin->drawable_kind,
                          &origin->drawable_tattoo};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        *numbers[i] = GUINT32_TO_BE(*numbers[i]);
}

static GimpItem *layer_if_mask(GimpDrawable *drawable)
{
    return GIMP_IS_LAYER_MASK(drawable) ? GIMP_ITEM(gimp_layer_from_mask(GIMP_LAYER_MASK(drawable)))
                                        : GIMP_ITEM(drawable);
}

void mark_origin(GimpLayer *layer, Role role, const Call *call)
{
    Origin origin = {role, gimp_item_get_tattoo(GIMP_ITEM(layer)),
                     .source = (guint32)config_value(call->config, &source_parameter)};
    GimpDrawable *drawable = call->drawable;
    if (drawable) {
        g_autofree char *name = gimp_item_get_name(layer_if_mask(drawable));
        origin.drawable_kind = GIMP_IS_LAYER(drawable)        ? FROM_LAYER
                               : GIMP_IS_LAYER_MASK(drawable) ? FROM_MASK
                                                              : FROM_CHANNEL;
        origin.drawable_tattoo = gimp_item_get_tattoo(layer_if_mask(drawable));
        g_strlcpy(origin.drawable_name, name, sizeof origin.drawable_name);
    }
    swap_bytes(&origin);
    GimpParasite *parasite = gimp_parasite_new(ORIGIN_PARASITE, GIMP_PARASITE_PERSISTENT, sizeof origin, &origin);
    gimp_item_attach_parasite(GIMP_ITEM(layer), parasite);
    gimp_parasite_free(parasite);
}

/* Zeros for an item without a sound mark. */
static Origin read_mark(GimpItem *item)
{
    Origin origin = {0};
    GimpParasite *parasite = item ? gimp_item_get_parasite(item, ORIGIN_PARASITE) : NULL;
    if (!parasite)
        return origin;
    guint32 size;
    const void *data = gimp_parasite_get_data(parasite, &size);
    if (size == sizeof origin)
        memcpy(&origin, data, size);
    gimp_parasite_free(parasite);
    swap_bytes(&origin);
    origin.drawable_name[sizeof origin.drawable_name - 1] = 0;
    if (!g_utf8_validate(origin.drawable_name, -1, NULL))
        origin.drawable_name[0] = 0;
    return origin.role <= ROLE_HINTS && origin.source <= SOURCE_VISIBLE ? origin : (Origin){0};
}

/* A copy of a layer bears the mark too, but it does not count while the original is there. */
static Origin origin_of(GimpItem *item)
{
    Origin origin = read_mark(item);
    if (origin.role == ROLE_NONE || origin.own_tattoo == gimp_item_get_tattoo(item))
        return origin;
    GimpLayer *original = gimp_image_get_layer_by_tattoo(gimp_item_get_image(item), origin.own_tattoo);
    return read_mark(GIMP_ITEM(original)).own_tattoo == origin.own_tattoo ? (Origin){0} : origin;
}

Role role_of(GimpItem *item)
{
    return (Role)origin_of(item).role;
}

GimpItem *whole_result(GimpItem *item)
{
    GimpItem *parent = gimp_item_get_parent(item);
    return role_of(parent) == ROLE_RESULT ? parent : item;
}

/* The drawable that a marked layer was made from, or NULL. */
static GimpDrawable *find_drawable(GimpItem *marked, const Origin *origin)
{
    GimpImage *image = gimp_item_get_image(marked);
    /* The tattoo 0 is nobody's. In a duplicated image, all the tattoos are new. */
    guint tattoo = origin->own_tattoo == gimp_item_get_tattoo(marked) ? origin->drawable_tattoo : 0;
    if (origin->drawable_kind == FROM_CHANNEL) {
        GimpChannel *channel = gimp_image_get_channel_by_name(image, origin->drawable_name);
        return GIMP_DRAWABLE(channel || !tattoo ? channel : gimp_image_get_channel_by_tattoo(image, tattoo));
    }
    GimpLayer *layer = *origin->drawable_name ? gimp_image_get_layer_by_name(image, origin->drawable_name) : NULL;
    if (!layer && tattoo)
        layer = gimp_image_get_layer_by_tattoo(image, tattoo);
    return layer && origin->drawable_kind == FROM_MASK ? GIMP_DRAWABLE(gimp_layer_get_mask(layer))
                                                       : GIMP_DRAWABLE(layer);
}

char *go_back_to_source(Call *call)
{
    GimpItem *selected = layer_if_mask(call->drawable);
    Origin origin = origin_of(selected);
    if (origin.role == ROLE_NONE)
        return NULL;
    GimpDrawable *source = find_drawable(selected, &origin);
    if (!source && origin.source == SOURCE_LAYER)
        return g_strdup(_("Working on the selected layer itself, as its source has been deleted"));
    call->drawable = source ? source : call->drawable;
    call->earlier = whole_result(selected);
    config_set_value(call->config, &source_parameter, origin.source);
    if (origin.source == SOURCE_VISIBLE)
        return g_strdup(_("Working on the selected layer's source: the other visible layers"));
    g_autofree char *name = gimp_item_get_name(GIMP_ITEM(source));
    return g_strdup_printf(_("Working on the selected layer's source, “%s”"), name);
}

/* It takes over the array. */
static void collect_layers(GimpItem **items, GPtrArray *layers)
{
    for (GimpItem **item = items; item && *item; item++) {
        g_ptr_array_add(layers, *item);
        if (GIMP_IS_GROUP_LAYER(*item))
            collect_layers(gimp_item_get_children(*item), layers);
    }
    g_free((void *)items);
}

GPtrArray *all_layers(GimpImage *image)
{
    GPtrArray *layers = g_ptr_array_new();
    collect_layers((GimpItem **)gimp_image_get_layers(image), layers);
    return layers;
}

GimpLayer *own_hints_layer(const Call *call)
{
    g_autoptr(GPtrArray) layers = all_layers(call->image);
    SourceKind source = (SourceKind)config_value(call->config, &source_parameter);
    for (guint i = 0; i < layers->len; i++) {
        Origin origin = origin_of(layers->pdata[i]);
        if (origin.role == ROLE_HINTS && origin.source == source &&
            (source == SOURCE_VISIBLE || find_drawable(layers->pdata[i], &origin) == call->drawable))
            return layers->pdata[i];
    }
    return NULL;
}

gboolean is_overlooked(const Call *call, GimpItem *layer)
{
    Origin origin = origin_of(layer);
    /* Running again and again leaves a pile of results, none of which was in the picture at first. */
    return origin.role == ROLE_HINTS || (call->earlier && (layer == call->earlier || origin.source == SOURCE_VISIBLE));
}
