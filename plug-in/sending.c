#include "sending.h"

#include <libgimp/gimp.h>

enum { TILES_AHEAD = 32 };

typedef struct {
    GeglRectangle area; /* empty after the last */
    uint8_t pixels[];
} Tile;

typedef struct {
    GeglRectangle area;
    int tile_width, tile_height;
    const Babl *format;
    MakeTile make;
    const void *user;
    GAsyncQueue *empty, *full;
} Sending;

static gboolean is_blank(const Tile *tile, const Babl *format)
{
    size_t bytes = (size_t)tile->area.width * tile->area.height * babl_format_get_bytes_per_pixel(format);
    return tile->pixels[0] == 0 && memcmp(tile->pixels, tile->pixels + 1, bytes - 1) == 0;
}

static gpointer make_tiles(gpointer data)
{
    const Sending *sending = data;
    GeglRectangle area = sending->area, cell = {0, 0, sending->tile_width, sending->tile_height};
    Tile *tile = g_async_queue_pop(sending->empty);
    for (cell.y = area.y - area.y % cell.height; cell.y < area.y + area.height; cell.y += cell.height)
        for (cell.x = area.x - area.x % cell.width; cell.x < area.x + area.width; cell.x += cell.width) {
            gegl_rectangle_intersect(&tile->area, &cell, &area);
            sending->make(sending->user, tile->area, sending->format, tile->pixels);
            if (is_blank(tile, sending->format))
                continue;
            g_async_queue_push(sending->full, tile);
            tile = g_async_queue_pop(sending->empty);
        }
    tile->area.width = 0;
    g_async_queue_push(sending->full, tile);
    return NULL;
}

void send_pixels(GeglBuffer *buffer, GeglRectangle area, MakeTile make, const void *user)
{
    g_autoptr(GAsyncQueue) empty = g_async_queue_new_full(g_free), full = g_async_queue_new();
    Sending sending = {
        area, (int)gimp_tile_width(), (int)gimp_tile_height(), gegl_buffer_get_format(buffer), make, user, empty, full};
    size_t bytes = (size_t)sending.tile_width * sending.tile_height * babl_format_get_bytes_per_pixel(sending.format);
    for (int i = 0; i < TILES_AHEAD; i++)
        g_async_queue_push(empty, g_malloc(sizeof(Tile) + bytes));
    GThread *maker = g_thread_new("tiles", make_tiles, &sending);
    for (gboolean more = TRUE; more;) {
        Tile *tile = g_async_queue_pop(full);
        more = tile->area.width > 0;
        if (more)
            gegl_buffer_set(buffer, &tile->area, 0, sending.format, tile->pixels, GEGL_AUTO_ROWSTRIDE);
        g_async_queue_push(empty, tile);
    }
    g_thread_join(maker);
}
