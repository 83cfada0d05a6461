#include "render.h"

#include "memory-check.h"
#include "pixel-format.h"

#include <glib/gi18n-lib.h>

/* A thread is worth starting for this many pixels. */
static const double THREAD_COST = 1 << 16;

/* The least that holds the source's samples, as the plug-in reads them. */
static ErImage shape_of(const Babl *source)
{
    if (!source)
        return (ErImage){.channels = 4, .depth = ER_FLOAT};
    const Babl *type = babl_format_get_type(source, 0);
    gboolean grey = babl_get_model_flags(source) & BABL_MODEL_FLAG_GRAY;
    ErDepth depth = babl_format_is_palette(source) || type == babl_type("u8") ? ER_U8
                    : type == babl_type("u16")                                ? ER_U16
                                                                              : ER_FLOAT;
    return (ErImage){.channels = (grey ? 1 : 3) + (babl_format_has_alpha(source) != 0), .depth = depth};
}

const Babl *format_to_read(const Babl *source)
{
    ErImage shape = shape_of(source);
    return pixel_format(shape.channels, shape.depth);
}

static ErDepth depth_to_write(const Babl *source, const ErSettings *settings)
{
    return er_get(settings, "result") == ER_PROBABILITY ? shape_of(source).depth : ER_U8;
}

const Babl *format_to_write(const Babl *source, const ErSettings *settings)
{
    int channels = er_result_channels_for(settings, shape_of(source).channels);
    return pixel_format(channels, depth_to_write(source, settings));
}

void renderer_clear(Renderer *renderer)
{
    er_detector_free(renderer->detector);
    free((void *)renderer->image.pixels);
    *renderer = (Renderer){0};
}

enum { NO_GROUND = -1 };

/* A move of pixels out of a buffer or into one, which threads share. */
typedef struct {
    const Renderer *renderer;
    GeglBuffer *buffer;
    const Babl *format;
    const GeglRectangle *bounds;
    const ErDrawing *drawing;
    ErDepth depth; /* of the drawing */
    int ground;    /* the grey under its lines, or NO_GROUND */
    GMutex lock;   /* of the detector, while it is told of changes */
} Transfer;

static GeglBufferIterator *tiles_of(const Transfer *transfer, const GeglRectangle *area, GeglAccessMode access)
{
    return gegl_buffer_iterator_new(transfer->buffer, area, 0, transfer->format, access, GEGL_ABYSS_NONE, 1);
}

static ErRect place_of(const Transfer *transfer, const GeglRectangle *tile)
{
    return (ErRect){tile->x - transfer->bounds->x, tile->y - transfer->bounds->y, tile->width, tile->height};
}

/* GEGL does not say whether the input has changed since the last time, so it is compared while it is copied. */
static void read_area(const GeglRectangle *area, void *data)
{
    Transfer *transfer = data;
    const ErImage *image = &transfer->renderer->image;
    size_t pixel_bytes = babl_format_get_bytes_per_pixel(transfer->format);
    ErDetector *detector = transfer->renderer->detector;
    for (GeglBufferIterator *tiles = tiles_of(transfer, area, GEGL_ACCESS_READ); gegl_buffer_iterator_next(tiles);) {
        ErRect tile = place_of(transfer, &tiles->items[0].roi);
        size_t length = tile.width * pixel_bytes;
        bool changed = !detector;
        const uint8_t *from = tiles->items[0].data;
        uint8_t *to = (uint8_t *)image->pixels + tile.y * image->stride + tile.x * pixel_bytes;
        for (int y = 0; y < tile.height; y++, from += length, to += image->stride) {
            changed = changed || memcmp(to, from, length) != 0;
            if (changed)
                memcpy(to, from, length);
        }
        if (changed && detector) {
            g_mutex_lock(&transfer->lock);
            er_note_changed_pixels(detector, tile);
            g_mutex_unlock(&transfer->lock);
            g_debug("relax:edges finds a changed tile");
        }
    }
}

/* White paper, or black for an ink that would hardly show on white. */
static int ground_for(const ErSettings *settings)
{
    int ink = (int)er_get(settings, "line-colour");
    return MIN(ink >> 16, MIN(ink >> 8 & 255, ink & 255)) >= 224 ? 0 : 255;
}

static void lay_on_ground(uint8_t *pixel, int count, int ground)
{
    for (int i = 0; i < count; i++, pixel += 4) {
        for (int c = 0; c < 3; c++)
            pixel[c] = (uint8_t)((pixel[c] * pixel[3] + ground * (255 - pixel[3]) + 127) / 255);
        pixel[3] = 255;
    }
}

static void write_area(const GeglRectangle *area, void *data)
{
    const Transfer *transfer = data;
    int channels = babl_format_get_n_components(transfer->format);
    for (GeglBufferIterator *tiles = tiles_of(transfer, area, GEGL_ACCESS_WRITE); gegl_buffer_iterator_next(tiles);) {
        ErRect tile = place_of(transfer, &tiles->items[0].roi);
        er_read_drawing(transfer->drawing, tile, channels, transfer->depth, tiles->items[0].data,
                        (size_t)tile.width * channels << transfer->depth);
        if (transfer->ground != NO_GROUND)
            lay_on_ground(tiles->items[0].data, tiles->length, transfer->ground);
    }
}

static ErStatus read_input(Renderer *renderer, GeglBuffer *input, const GeglRectangle *bounds)
{
    ErImage *image = &renderer->image;
    if (!image->pixels)
        image->pixels = er_allocate_pixels(image->height, image->stride);
    if (!image->pixels)
        return ER_NO_MEMORY;
    Transfer transfer = {renderer, input, pixel_format(image->channels, image->depth), .bounds = bounds};
    g_mutex_init(&transfer.lock);
    gegl_parallel_distribute_area(bounds, THREAD_COST, GEGL_SPLIT_STRATEGY_HORIZONTAL, read_area, &transfer);
    g_mutex_clear(&transfer.lock);
    if (renderer->detector)
        return ER_OK;
    g_debug("relax:edges starts on a new picture");
    return er_detector_new(image, &renderer->detector);
}

static ErStatus write_result(const ErControl *control, Transfer *transfer)
{
    ErDrawing *drawing;
    ErStatus status = er_drawing_new(transfer->renderer->detector, NULL, 0, control, &drawing);
    transfer->drawing = drawing;
    if (status == ER_OK)
        gegl_parallel_distribute_area(transfer->bounds, THREAD_COST, GEGL_SPLIT_STRATEGY_HORIZONTAL, write_area,
                                      transfer);
    er_drawing_free(drawing);
    return status;
}

/* Starts afresh if the input has another size or format than the last. */
static gboolean make_room(Renderer *renderer, ErImage shape, const ErSettings *settings, int written_bytes,
                          GError **error)
{
    const ErImage *last = &renderer->image;
    if (last->width == shape.width && last->height == shape.height && last->channels == shape.channels &&
        last->depth == shape.depth)
        return TRUE;
    renderer_clear(renderer);
    shape.stride = (size_t)shape.width * shape.channels << shape.depth;
    uint64_t own_bytes = (shape.stride + (uint64_t)shape.width * written_bytes) * shape.height;
    if (!check_memory(shape.width, shape.height, settings, own_bytes, error))
        return FALSE;
    renderer->image = shape;
    return TRUE;
}

gboolean render(Renderer *renderer, const ErSettings *settings, const Babl *source, GeglBuffer *input,
                GeglBuffer *output, const GeglRectangle *bounds, gboolean opaque, GError **error)
{
    ErImage shape = shape_of(source);
    shape.width = bounds->width;
    shape.height = bounds->height;
    Transfer transfer = {renderer,
                         output,
                         format_to_write(source, settings),
                         bounds,
                         .depth = depth_to_write(source, settings),
                         .ground = opaque && er_get(settings, "result") == ER_LINES ? ground_for(settings) : NO_GROUND};
    if (!make_room(renderer, shape, settings, babl_format_get_bytes_per_pixel(transfer.format), error))
        return FALSE;

    ErControl control = {0};
    g_object_get(gegl_config(), "threads", &control.threads, NULL);
    ErStatus status = read_input(renderer, input, bounds);
    if (status == ER_OK)
        status = er_detect(renderer->detector, settings, &control);
    if (status == ER_OK)
        status = write_result(&control, &transfer);
    if (status == ER_OK)
        return TRUE;
    renderer_clear(renderer);
    g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_NOMEM, _(er_status_message(status)));
    return FALSE;
}
