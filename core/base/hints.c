#include "hints.h"

#include <stdlib.h>
#include <string.h>

const ErHintInfo *er_hint_info(ErHint hint)
{
    static const ErHintInfo table[] = {
        [ER_HINT_KEEP] = {{"keep", N_("Keep"), N_("Keep this thing")}, 0x00FF00},
        [ER_HINT_DROP] = {{"drop", N_("Drop"), N_("Leave this thing out")}, 0xFF0000},
        [ER_HINT_LINE] = {{"line", N_("Line"), N_("Draw a line here, to close a gap or split a region")}, 0x000000},
        [ER_HINT_NO_LINE] = {{"no-line", N_("No line"), N_("Take out the lines here, and join the regions")}, 0xFFFFFF},
        [ER_HINT_MORE] = {{"more", N_("More detail"), N_("Show more detail here")}, 0xFFFF00},
        [ER_HINT_LESS] = {{"less", N_("Less detail"), N_("Show less detail here")}, 0x0000FF},
    };
    return hint >= ER_HINT_KEEP && hint <= ER_HINT_LESS ? &table[hint] : NULL;
}

ErStatus er_hints_new(int width, int height, ErHints *hints)
{
    *hints = (ErHints){.tiling = er_tiling(width, height, ER_MIN(width, ER_HINT_TILE), ER_MIN(height, ER_HINT_TILE))};
    hints->tiles = er_allocate_zeroed(hints->tiling.count, sizeof *hints->tiles);
    return hints->tiles ? ER_OK : ER_NO_MEMORY;
}

void er_hints_clear(ErHints *hints)
{
    for (int i = 0; hints->tiles && i < hints->tiling.count; i++)
        free(hints->tiles[i].pixels);
    free(hints->tiles);
    *hints = (ErHints){0};
}

/* Takes the tile's new pixels, if they differ. */
static ErStatus store_tile(ErHintTile *tile, const uint8_t *pixels, size_t count)
{
    static const uint8_t blank[ER_HINT_TILE * ER_HINT_TILE];
    const uint8_t *before = tile->pixels ? tile->pixels : blank;
    if (memcmp(before, pixels, count) == 0)
        return ER_OK;
    unsigned present = 0, changed = 0, painted = ER_CUTTING_HINTS | ER_LINE_HINTS;
    for (size_t i = 0; i < count; i++) {
        present |= 1U << pixels[i];
        changed |= pixels[i] == before[i] ? 0 : 1U << pixels[i] | 1U << before[i];
    }
    uint8_t *copy = NULL;
    if (present & painted) {
        copy = er_allocate(count, 1);
        if (!copy)
            return ER_NO_MEMORY;
        memcpy(copy, pixels, count);
    }
    free(tile->pixels);
    *tile = (ErHintTile){copy, (uint8_t)(present & painted), (uint8_t)(tile->changed | (changed & painted))};
    return ER_OK;
}

static ErStatus replace_in_tile(ErHints *hints, int index, ErRect area, ErHintReader read, const void *data)
{
    const ErTiling *tiling = &hints->tiling;
    ErHintTile *tile = &hints->tiles[index];
    ErRect place = er_tile(tiling, index), part = er_overlap(place, area);
    uint8_t pixels[ER_HINT_TILE * ER_HINT_TILE] = {0};
    size_t count = (size_t)tiling->tile_width * tiling->tile_height;
    if (tile->pixels)
        memcpy(pixels, tile->pixels, count);
    for (int y = part.y; y < part.y + part.height; y++) {
        uint8_t *row = pixels + (y - place.y) * tiling->tile_width + part.x - place.x;
        if (read)
            read(data, part.x, y, part.width, row);
        else
            memset(row, ER_NO_HINT, part.width);
    }
    return store_tile(tile, pixels, count);
}

ErStatus er_replace_hints(ErHints *hints, ErRect area, ErHintReader read, const void *data)
{
    ErStatus status = ER_OK;
    for (int y = area.y - area.y % ER_HINT_TILE; y < area.y + area.height; y += ER_HINT_TILE)
        for (int x = area.x - area.x % ER_HINT_TILE; status == ER_OK && x < area.x + area.width; x += ER_HINT_TILE)
            status = replace_in_tile(hints, er_tile_at(&hints->tiling, x, y), area, read, data);
    hints->present = 0;
    for (int i = 0; i < hints->tiling.count; i++) {
        hints->present |= hints->tiles[i].present;
        hints->changed |= hints->tiles[i].changed;
    }
    return status;
}

void er_forget_hint_changes(ErHints *hints)
{
    for (int i = 0; hints->changed && i < hints->tiling.count; i++)
        hints->tiles[i].changed = 0;
    hints->changed = 0;
}
