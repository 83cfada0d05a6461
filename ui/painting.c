#include "painting.h"

#include <math.h>

enum { SIDE = 64, PIXELS = SIDE * SIDE, UNPAINTED = 255 };

typedef struct {
    GeglRectangle area;
    uint8_t stored[PIXELS], painted[PIXELS]; /* ErHints; where `painted` is UNPAINTED, `stored` shows */
    gboolean applied;                        /* the detector has it as it is */
    gboolean in_changes;
} Tile;

struct Painting {
    GPtrArray *tiles;
    GHashTable *places;  /* the same tiles, by key_at() */
    GHashTable *changes; /* from a Tile to what its `painted` was */
};

static int tile_start(int position)
{
    return position & ~(SIDE - 1);
}

/* GIMP's canvas is at most 8192 tiles to a side. */
static gpointer key_at(int x, int y)
{
    return GUINT_TO_POINTER((guint)(tile_start(y) / SIDE) << 16 | (guint16)(tile_start(x) / SIDE));
}

static int index_in_tile(int x, int y)
{
    return (y - tile_start(y)) * SIDE + x - tile_start(x);
}

static ErHint hint_in(const Tile *tile, int index)
{
    return tile->painted[index] == UNPAINTED ? tile->stored[index] : tile->painted[index];
}

static GeglRectangle bounds_of(const Subject *subject)
{
    return (GeglRectangle){subject->x, subject->y, subject->image.width, subject->image.height};
}

/* Steps `part` through the tiles' shares of an area. The first follows {0}. */
static gboolean next_part(GeglRectangle area, GeglRectangle *part)
{
    int x = part->width ? part->x + part->width : area.x, y = part->width ? part->y : area.y;
    if (x >= area.x + area.width)
        x = area.x, y += part->height;
    return gegl_rectangle_intersect(part, &area, GEGL_RECTANGLE(tile_start(x), tile_start(y), SIDE, SIDE)) &&
           y < area.y + area.height;
}

static Tile *find_tile(const Painting *painting, GeglRectangle part)
{
    return g_hash_table_lookup(painting->places, key_at(part.x, part.y));
}

static Tile *need_tile(Painting *painting, GeglRectangle part)
{
    Tile *tile = find_tile(painting, part);
    if (!tile) {
        tile = g_new0(Tile, 1);
        tile->area = (GeglRectangle){tile_start(part.x), tile_start(part.y), SIDE, SIDE};
        memset(tile->painted, UNPAINTED, PIXELS);
        g_ptr_array_add(painting->tiles, tile);
        g_hash_table_insert(painting->places, key_at(part.x, part.y), tile);
    }
    return tile;
}

Painting *painting_new(void)
{
    Painting *painting = g_new0(Painting, 1);
    painting->tiles = g_ptr_array_new_with_free_func(g_free);
    painting->places = g_hash_table_new(NULL, NULL);
    return painting;
}

void painting_free(Painting *painting)
{
    g_ptr_array_unref(painting->tiles);
    g_hash_table_unref(painting->places);
    g_clear_pointer(&painting->changes, g_hash_table_unref);
    g_free(painting);
}

void painting_load(Painting *painting, const Subject *subject)
{
    static const uint8_t blank[PIXELS];
    for (guint i = 0; i < painting->tiles->len; i++) {
        Tile *tile = painting->tiles->pdata[i];
        memset(tile->stored, ER_NO_HINT, PIXELS);
        tile->applied = FALSE;
    }
    for (GeglRectangle part = {0}; next_part(bounds_of(subject), &part);) {
        uint8_t hints[PIXELS] = {0};
        ErRect area = {part.x - subject->x, part.y - subject->y, part.width, part.height};
        er_read_hints(subject->detector, area, hints + index_in_tile(part.x, part.y), SIDE);
        if (memcmp(hints, blank, PIXELS) != 0)
            memcpy(need_tile(painting, part)->stored, hints, PIXELS);
    }
}

ErStatus painting_apply(Painting *painting, const Subject *subject, const ErSettings *settings)
{
    gboolean wanted = er_takes_hints(settings);
    ErStatus status = wanted ? ER_OK : er_set_hints(subject->detector, NULL);
    GeglRectangle bounds = bounds_of(subject), part;
    for (guint i = 0; status == ER_OK && i < painting->tiles->len; i++) {
        Tile *tile = painting->tiles->pdata[i];
        if (wanted && !tile->applied && gegl_rectangle_intersect(&part, &tile->area, &bounds)) {
            uint8_t colours[4 * PIXELS];
            painting_read(painting, part, colours);
            ErImage picture = {colours, part.width, part.height, 4, ER_U8, (size_t)4 * part.width};
            status = er_change_hints(subject->detector, &picture, part.x - subject->x, part.y - subject->y);
        }
        tile->applied = wanted && status == ER_OK;
    }
    return status;
}

static void paint_pixel(Painting *painting, Tile *tile, int index, ErHint hint)
{
    if (!tile->in_changes) {
        if (!painting->changes)
            painting->changes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
        g_hash_table_insert(painting->changes, tile, g_memdup2(tile->painted, PIXELS));
    }
    tile->painted[index] = (uint8_t)hint;
    tile->in_changes = TRUE;
    tile->applied = FALSE;
}

static double squared_distance(double x, double y, ErPoint from, ErPoint to)
{
    double across = to.x - from.x, down = to.y - from.y, squared_length = across * across + down * down;
    x -= from.x, y -= from.y;
    double along = squared_length > 0 ? CLAMP((x * across + y * down) / squared_length, 0, 1) : 0;
    x -= along * across, y -= along * down;
    return x * x + y * y;
}

void painting_stroke(Painting *painting, const Subject *subject, ErPoint from, ErPoint to, double radius, ErHint hint)
{
    int left = (int)floor(MIN(from.x, to.x) - radius), right = (int)ceil(MAX(from.x, to.x) + radius);
    int top = (int)floor(MIN(from.y, to.y) - radius), bottom = (int)ceil(MAX(from.y, to.y) + radius);
    GeglRectangle area = bounds_of(subject);
    gegl_rectangle_intersect(&area, &area, GEGL_RECTANGLE(left, top, right - left, bottom - top));
    for (GeglRectangle part = {0}; next_part(area, &part);) {
        if (sqrt(squared_distance(part.x + part.width / 2.0, part.y + part.height / 2.0, from, to)) > radius + SIDE)
            continue;
        Tile *tile = hint == ER_NO_HINT ? find_tile(painting, part) : need_tile(painting, part);
        for (int y = part.y; tile && y < part.y + part.height; y++)
            for (int x = part.x; x < part.x + part.width; x++)
                if (hint_in(tile, index_in_tile(x, y)) != hint &&
                    squared_distance(x + 0.5, y + 0.5, from, to) <= radius * radius)
                    paint_pixel(painting, tile, index_in_tile(x, y), hint);
    }
}

void painting_erase_all(Painting *painting)
{
    for (guint i = 0; i < painting->tiles->len; i++)
        for (int index = 0; index < PIXELS; index++)
            if (hint_in(painting->tiles->pdata[i], index) != ER_NO_HINT)
                paint_pixel(painting, painting->tiles->pdata[i], index, ER_NO_HINT);
}

GHashTable *painting_take_changes(Painting *painting)
{
    for (guint i = 0; painting->changes && i < painting->tiles->len; i++)
        ((Tile *)painting->tiles->pdata[i])->in_changes = FALSE;
    return g_steal_pointer(&painting->changes);
}

static void swap_tile(gpointer key, gpointer other, gpointer unused)
{
    (void)unused;
    Tile *tile = key;
    uint8_t own[PIXELS];
    memcpy(own, tile->painted, PIXELS);
    memcpy(tile->painted, other, PIXELS);
    memcpy(other, own, PIXELS);
    tile->applied = FALSE;
}

void painting_swap_changes(GHashTable *changes)
{
    g_hash_table_foreach(changes, swap_tile, NULL);
}

gboolean painting_is_used(const Painting *painting)
{
    for (guint i = 0; i < painting->tiles->len; i++)
        for (int index = 0; index < PIXELS; index++)
            if (hint_in(painting->tiles->pdata[i], index) != ER_NO_HINT)
                return TRUE;
    return FALSE;
}

gboolean painting_is_edited(const Painting *painting)
{
    for (guint i = 0; i < painting->tiles->len; i++) {
        const Tile *tile = painting->tiles->pdata[i];
        for (int index = 0; index < PIXELS; index++)
            if (hint_in(tile, index) != tile->stored[index])
                return TRUE;
    }
    return FALSE;
}

void painting_read(const Painting *painting, GeglRectangle area, uint8_t *out)
{
    uint32_t colours[ER_HINT_LESS + 1] = {0};
    for (ErHint hint = ER_HINT_KEEP; hint <= ER_HINT_LESS; hint++)
        colours[hint] = GUINT32_TO_BE(er_hint_info(hint)->colour << 8 | 0xFF);
    memset(out, 0, (size_t)4 * area.width * area.height);
    for (GeglRectangle part = {0}; next_part(area, &part);) {
        const Tile *tile = find_tile(painting, part);
        for (int y = part.y; tile && y < part.y + part.height; y++)
            for (int x = part.x; x < part.x + part.width; x++)
                memcpy(out + 4 * ((size_t)(y - area.y) * area.width + x - area.x),
                       &colours[hint_in(tile, index_in_tile(x, y))], 4);
    }
}

void painting_read_reduced(const Painting *painting, GeglRectangle area, double zoom, uint8_t *out, size_t stride)
{
    /* From half size down, every other pixel is enough to reach each cell. */
    int step = zoom <= 0.5 ? 2 : 1;
    for (guint i = 0; i < painting->tiles->len; i++) {
        const Tile *tile = painting->tiles->pdata[i];
        GeglRectangle part;
        gegl_rectangle_intersect(&part, &tile->area, &area);
        for (int y = part.y; y < part.y + part.height; y += step) {
            uint8_t *row = out + (size_t)((y - area.y) * zoom) * stride;
            for (int x = part.x; x < part.x + part.width; x += step) {
                ErHint hint = hint_in(tile, index_in_tile(x, y));
                if (hint != ER_NO_HINT)
                    row[(size_t)((x - area.x) * zoom)] = (uint8_t)hint;
            }
        }
    }
}
