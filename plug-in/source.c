#include "source.h"

#include "hints-layer.h"
#include "memory-check.h"
#include "origin.h"
#include "procedure-config.h"

#include <glib/gi18n.h>

struct Source {
    Call call;
    Subject *subject;
    GimpImage *scratch; /* holds what has to be composed before it can be read */
    GeglBuffer *pixels, *selection;
    int left, top; /* where the subject lies in `pixels` */
    GeglRectangle piece;
};

/* The first follows {0}. */
static GeglRectangle next_piece(GeglRectangle piece, int width, int height)
{
    int x = piece.x + piece.width, y = piece.y;
    if (x >= width)
        x = 0, y += piece.height;
    return (GeglRectangle){x, y, MIN(PIECE_WIDTH, width - x), MIN(PIECE_HEIGHT, height - y)};
}

ErDepth depth_of(GimpImage *image)
{
    GimpPrecision precision = gimp_image_get_precision(image);
    return precision < GIMP_PRECISION_U16_LINEAR ? ER_U8 : precision < GIMP_PRECISION_U32_LINEAR ? ER_U16 : ER_FLOAT;
}

static gboolean refuse(GError **error, const char *message)
{
    g_set_error_literal(error, relax_error_quark(), ER_INVALID, message);
    return FALSE;
}

static gboolean reads_visible(const Call *call)
{
    return config_value(call->config, &source_parameter) == SOURCE_VISIBLE;
}

gboolean check_still_there(const Call *call, GError **error)
{
    if (!gimp_image_is_valid(call->image))
        return refuse(error, _("The image has been closed"));
    if (call->drawable && !gimp_item_is_valid(GIMP_ITEM(call->drawable)))
        return refuse(error, _("The source layer has been deleted"));
    return call->drawable || reads_visible(call) || refuse(error, _("Select exactly one layer, mask or channel"));
}

/* A channel or a mask is grey, and has no profile, whatever its image. */
static GimpImage *scratch_image_like(GimpImage *image, gboolean for_channel)
{
    gboolean grey = for_channel || gimp_image_get_base_type(image) == GIMP_GRAY;
    GimpImage *scratch = gimp_image_new_with_precision(gimp_image_get_width(image), gimp_image_get_height(image),
                                                       grey ? GIMP_GRAY : GIMP_RGB, gimp_image_get_precision(image));
    gimp_image_undo_disable(scratch);
    g_autoptr(GObject) profile = (GObject *)gimp_image_get_color_profile(image);
    if (profile && !for_channel)
        gimp_image_set_color_profile(scratch, GIMP_COLOR_PROFILE(profile));
    return scratch;
}

static gboolean differs_from_its_pixels(GimpDrawable *drawable)
{
    g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters(drawable);
    return (filters && filters[0]) || (GIMP_IS_LAYER(drawable) && gimp_layer_get_mask(GIMP_LAYER(drawable)));
}

/* A group gives its layers with their filters and masks, and composes each tile only when it is read. */
static GimpLayer *wrap_in_group(GimpDrawable *drawable, GimpImage *scratch)
{
    GimpLayer *group = GIMP_LAYER(gimp_group_layer_new(scratch, NULL));
    GimpLayer *copy = gimp_layer_new_from_drawable(drawable, scratch);
    gimp_image_insert_layer(scratch, group, NULL, 0);
    gimp_image_insert_layer(scratch, copy, group, 0);
    gimp_item_set_lock_visibility(GIMP_ITEM(copy), FALSE);
    gimp_item_set_visible(GIMP_ITEM(copy), TRUE);
    gimp_layer_set_opacity(copy, 100);
    gimp_layer_set_mode(copy, GIMP_LAYER_MODE_NORMAL);
    return group;
}

/* Hints and earlier results are taken out of a copy of the image, which leaves its undo history alone. NULL if none of
 * them is visible. */
static GimpImage *copy_without_own_layers(const Call *call)
{
    g_autoptr(GPtrArray) layers = all_layers(call->image), twins = NULL;
    GimpImage *copy = NULL;
    /* From the bottom up, so that a group outlasts its layers. */
    for (guint i = layers->len; i-- > 0;) {
        GimpItem *layer = layers->pdata[i];
        gboolean unwanted = layer == GIMP_ITEM(config_hints_layer(call->config)) || is_overlooked(call, layer);
        if (!unwanted || !gimp_item_get_visible(layer))
            continue;
        if (!copy) {
            copy = gimp_image_duplicate(call->image);
            twins = all_layers(copy);
        }
        if (twins->len == layers->len)
            gimp_image_remove_layer(copy, twins->pdata[i]);
    }
    return copy;
}

/* What to read. */
static GimpDrawable *seen_drawable(Source *source)
{
    const Call *call = &source->call;
    if (!reads_visible(call) && !differs_from_its_pixels(call->drawable))
        return call->drawable;
    if (!reads_visible(call)) {
        source->scratch = scratch_image_like(call->image, GIMP_IS_CHANNEL(call->drawable));
        return GIMP_DRAWABLE(wrap_in_group(call->drawable, source->scratch));
    }
    /* The copy serves as the scratch image too: after deleting two, GIMP takes the focus from the dialog. */
    GimpImage *copy = copy_without_own_layers(call);
    source->scratch = copy ? copy : scratch_image_like(call->image, FALSE);
    GimpLayer *visible = gimp_layer_new_from_visible(copy ? copy : call->image, source->scratch, "");
    gimp_image_insert_layer(source->scratch, visible, NULL, 0);
    return GIMP_DRAWABLE(visible);
}

static GeglRectangle bounds_of(const Call *call)
{
    if (reads_visible(call))
        return (GeglRectangle){0, 0, gimp_image_get_width(call->image), gimp_image_get_height(call->image)};
    GeglRectangle bounds = {0, 0, gimp_drawable_get_width(call->drawable), gimp_drawable_get_height(call->drawable)};
    gimp_drawable_get_offsets(call->drawable, &bounds.x, &bounds.y);
    return bounds;
}

static gboolean check_selection(const Call *call, GeglRectangle bounds, gboolean *exists, GError **error)
{
    int left, top, right, bottom;
    gimp_selection_bounds(call->image, exists, &left, &top, &right, &bottom);
    return !*exists || gegl_rectangle_intersect(NULL, &bounds, GEGL_RECTANGLE(left, top, right - left, bottom - top)) ||
           refuse(error, _("The selection lies outside the source layer"));
}

static gboolean check_room(const ErImage *shape, gboolean selected, const ErSettings *settings, GError **error)
{
    /* The pixels, the selection, and GIMP's new layer. */
    int bytes = (shape->channels << shape->depth) + selected + (4 << shape->depth);
    return check_memory(shape->width, shape->height, settings, (uint64_t)shape->width * shape->height * bytes, error);
}

static ErImage shape_of(const Call *call, GeglRectangle bounds)
{
    gboolean whole = reads_visible(call);
    gboolean grey = whole ? gimp_image_get_base_type(call->image) == GIMP_GRAY : gimp_drawable_is_gray(call->drawable);
    gboolean alpha = whole || gimp_drawable_has_alpha(call->drawable) || differs_from_its_pixels(call->drawable);
    return (ErImage){.width = bounds.width,
                     .height = bounds.height,
                     .channels = (grey ? 1 : 3) + (alpha != 0),
                     .depth = depth_of(call->image)};
}

Source *source_open(const Call *call, const ErSettings *settings, GError **error)
{
    if (!check_still_there(call, error))
        return NULL;
    gboolean selected = FALSE;
    GeglRectangle bounds = bounds_of(call);
    ErImage shape = shape_of(call, bounds);
    if (!check_selection(call, bounds, &selected, error) ||
        (settings && !check_room(&shape, selected, settings, error)))
        return NULL;
    Subject *subject = subject_new(shape, selected, error);
    if (!subject)
        return NULL;
    subject->x = bounds.x;
    subject->y = bounds.y;
    subject->grey = gimp_image_get_base_type(call->image) == GIMP_GRAY;
    subject->indexed = gimp_image_get_base_type(call->image) == GIMP_INDEXED;

    Source *source = g_memdup2(&(Source){.call = *call, .subject = subject}, sizeof(Source));
    GimpDrawable *seen = seen_drawable(source);
    gimp_drawable_get_offsets(seen, &source->left, &source->top);
    source->left = bounds.x - source->left;
    source->top = bounds.y - source->top;
    source->pixels = gimp_drawable_get_buffer(seen);
    if (selected)
        source->selection = gimp_drawable_get_buffer(GIMP_DRAWABLE(gimp_image_get_selection(call->image)));
    return source;
}

static void read_piece(GeglBuffer *buffer, GeglRectangle piece, int left, int top, const Babl *format, size_t stride,
                       uint8_t *picture)
{
    uint8_t *out = picture + piece.y * stride + (size_t)piece.x * babl_format_get_bytes_per_pixel(format);
    gegl_buffer_get(buffer, GEGL_RECTANGLE(piece.x + left, piece.y + top, piece.width, piece.height), 1, format, out,
                    (int)stride, GEGL_ABYSS_NONE);
}

double source_read(Source *source)
{
    const Subject *subject = source->subject;
    const ErImage *image = &subject->image;
    /* GIMP ends a plug-in that asks for the tiles of a drawable that has gone. */
    if (source->call.run_mode == GIMP_RUN_INTERACTIVE && !check_still_there(&source->call, NULL))
        return 1;
    GeglRectangle piece = source->piece = next_piece(source->piece, image->width, image->height);
    read_piece(source->pixels, piece, source->left, source->top, pixel_format(image->channels, image->depth),
               image->stride, (uint8_t *)image->pixels);
    if (source->selection)
        read_piece(source->selection, piece, subject->x, subject->y, babl_format("Y u8"), image->width,
                   subject->selection);
    double done = (double)piece.y * image->width + (double)piece.height * (piece.x + piece.width);
    return done / ((double)image->width * image->height);
}

void source_get(const Source *source, GeglRectangle piece, const Babl *format, void *out)
{
    gegl_buffer_get(source->pixels,
                    GEGL_RECTANGLE(piece.x + source->left, piece.y + source->top, piece.width, piece.height), 1, format,
                    out, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
}

Subject *source_finish(Source *source, GError **error)
{
    return check_still_there(&source->call, error) ? g_steal_pointer(&source->subject) : NULL;
}

void source_close(Source *source)
{
    g_clear_object(&source->pixels);
    g_clear_object(&source->selection);
    g_clear_pointer(&source->subject, subject_free);
    if (source->scratch)
        gimp_image_delete(source->scratch);
    g_free(source);
}
