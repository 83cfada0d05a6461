#include "cut-out.h"

#include "sending.h"

/* Puts the rim's cleaned colours into a row of the layer's pixels. */
static void clean_row(const Outcome *outcome, ErRect row, const Babl *format, uint8_t *pixels)
{
    const ErImage *image = &outcome->subject->image;
    const Babl *uncut_format = pixel_format(4, image->depth), *fish = babl_fish(uncut_format, format);
    uint8_t mask[PIECE_WIDTH];
    er_read_drawing(outcome->drawing, row, 1, ER_U8, mask, sizeof mask);
    for (int from = 0, to; from < row.width; from = to + 1) {
        for (to = from; to < row.width && mask[to] > 0 && mask[to] < UINT8_MAX;)
            to++;
        if (to == from)
            continue;
        float uncut[4 * PIECE_WIDTH];
        er_read_uncut(outcome->drawing, (ErRect){row.x + from, row.y, to - from, 1}, image->depth, uncut, sizeof uncut);
        babl_process(fish, uncut, pixels + (size_t)from * babl_format_get_bytes_per_pixel(format), to - from);
    }
}

/* The subject is in sRGB, which would clip the colours of a wider profile. So the pixels come from the source anew. */
static void copy_pixels(const Source *source, const Outcome *outcome, GimpLayer *layer)
{
    const ErImage *image = &outcome->subject->image;
    g_autoptr(GeglBuffer) buffer = gimp_drawable_get_buffer(GIMP_DRAWABLE(layer));
    const Babl *format = gegl_buffer_get_format(buffer);
    size_t pixel_bytes = babl_format_get_bytes_per_pixel(format);
    g_autofree uint8_t *pixels = g_malloc_n((size_t)PIECE_WIDTH * PIECE_HEIGHT, pixel_bytes);
    for (int y = 0; y < image->height; y += PIECE_HEIGHT)
        for (int x = 0; x < image->width; x += PIECE_WIDTH) {
            GeglRectangle piece = {x, y, MIN(PIECE_WIDTH, image->width - x), MIN(PIECE_HEIGHT, image->height - y)};
            source_get(source, piece, format, pixels);
            for (int row = 0; row < piece.height; row++)
                clean_row(outcome, (ErRect){x, y + row, piece.width, 1}, format,
                          pixels + pixel_bytes * row * piece.width);
            gegl_buffer_set(buffer, &piece, 0, format, pixels, GEGL_AUTO_ROWSTRIDE);
        }
}

static void make_mask_tile(const void *user, GeglRectangle tile, const Babl *format, void *out)
{
    const Outcome *outcome = user;
    const Subject *subject = outcome->subject;
    g_autofree uint8_t *mask = g_malloc_n(tile.height, tile.width);
    er_read_drawing(outcome->drawing, (ErRect){tile.x, tile.y, tile.width, tile.height}, 1, ER_U8, mask, tile.width);
    for (int y = 0; subject->selection && y < tile.height; y++)
        for (int x = 0; x < tile.width; x++)
            mask[y * tile.width + x] = MIN(
                mask[y * tile.width + x], subject->selection[(size_t)(tile.y + y) * subject->image.width + tile.x + x]);
    babl_process(babl_fish(babl_format("Y u8"), format), mask, out, (long)tile.width * tile.height);
}

GimpLayer *cut_out_of(GimpImage *image, const Call *call, const Outcome *outcome, const char *name)
{
    int width = outcome->subject->image.width, height = outcome->subject->image.height;
    GimpImageType type = gimp_image_get_base_type(image) == GIMP_GRAY ? GIMP_GRAYA_IMAGE : GIMP_RGBA_IMAGE;
    g_autoptr(Source) source = source_open(call, NULL, NULL);
    GimpLayer *layer = source ? gimp_layer_new(image, name, width, height, type, 100, GIMP_LAYER_MODE_NORMAL) : NULL;
    if (!layer)
        return NULL;
    copy_pixels(source, outcome, layer);
    GimpLayerMask *mask = gimp_layer_create_mask(layer, GIMP_ADD_MASK_BLACK);
    GeglBuffer *buffer = gimp_drawable_get_buffer(GIMP_DRAWABLE(mask));
    send_pixels(buffer, (GeglRectangle){0, 0, width, height}, make_mask_tile, outcome);
    g_object_unref(buffer);
    gimp_layer_add_mask(layer, mask);
    return layer;
}
