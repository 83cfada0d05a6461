#include "plane.h"

#include <string.h>

ErSite er_site_near(const ErLinePlane *plane, ErPoint point)
{
    float offset = plane->on_cracks ? 0.5f : 0;
    int x = (int)ER_MAX(point.x + offset, 1), y = (int)ER_MAX(point.y + offset, 1);
    return (ErSite){ER_MIN(x, ER_MAX(plane->width + plane->on_cracks - 2, 0)),
                    ER_MIN(y, ER_MAX(plane->height + plane->on_cracks - 2, 0))};
}

bool er_is_erased_at(const ErLinePlane *plane, ErSite site)
{
    return er_hint_at(plane->hints, ER_MIN(site.x, plane->width - 1), ER_MIN(site.y, plane->height - 1)) ==
           ER_HINT_NO_LINE;
}

int er_strength_between(const ErLinePlane *plane, ErSite a, ErSite b)
{
    if (!er_has_site(plane, a) || !er_has_site(plane, b))
        return -1;
    if (!plane->on_cracks)
        return ER_MIN(*er_strength_of(plane, a, false), *er_strength_of(plane, b, false));
    bool along_border = a.x == b.x ? a.x == 0 || a.x == plane->width : a.y == 0 || a.y == plane->height;
    return along_border ? -1 : *er_strength_of(plane, er_pixel_before(a, b), a.y == b.y);
}

int er_strength_at(const ErLinePlane *plane, ErSite site)
{
    if (!plane->on_cracks)
        return er_has_site(plane, site) ? *er_strength_of(plane, site, false) : 0;
    int strongest = 0;
    for (int direction = 0; direction < ER_DIRECTIONS; direction += 2) {
        int strength = er_strength_between(plane, site, er_site_towards(site, direction));
        strongest = ER_MAX(strongest, strength);
    }
    return strongest;
}

ErStatus er_note_edit(const ErLinePlane *plane, ErSite pixel, bool below)
{
    const uint8_t *strength = er_strength_of(plane, pixel, below);
    ErJournal *journal =
        &plane->journals[pixel.y / ER_HINT_TILE * plane->hints->tiling.across + pixel.x / ER_HINT_TILE];
    ErEdit *edits = er_grow(journal->edits, journal->count, &journal->capacity, sizeof *edits);
    if (!edits)
        return ER_NO_MEMORY;
    journal->edits = edits;
    edits[journal->count++] = (ErEdit){(uint32_t)(strength - plane->strengths), *strength};
    return ER_OK;
}

ErStatus er_set_strength(const ErLinePlane *plane, ErSite pixel, bool below, uint8_t strength)
{
    uint8_t *own = er_strength_of(plane, pixel, below);
    ErStatus status = *own == strength ? ER_OK : er_note_edit(plane, pixel, below);
    if (status == ER_OK)
        *own = strength;
    return status;
}

ErStatus er_draw_link(const ErLinePlane *plane, ErSite a, ErSite b)
{
    if (er_strength_between(plane, a, b) < 0)
        return ER_OK;
    if (plane->on_cracks)
        return er_set_strength(plane, er_pixel_before(a, b), a.y == b.y, UINT8_MAX);
    ErStatus status = er_set_strength(plane, a, false, UINT8_MAX);
    return status == ER_OK ? er_set_strength(plane, b, false, UINT8_MAX) : status;
}

void er_undo_edits(const ErLinePlane *plane, int tile)
{
    ErJournal *journal = &plane->journals[tile];
    for (size_t i = journal->count; i > 0; i--)
        plane->strengths[journal->edits[i - 1].at] = journal->edits[i - 1].was;
    journal->count = 0;
}

static ErStatus visit_row(const ErLinePlane *plane, ErSite first, int count, bool below, ErVisitLine visit, void *data)
{
    static const uint8_t blank[8];
    const uint8_t *row = er_strength_of(plane, first, below);
    ErStatus status = ER_OK;
    for (int x = 0; status == ER_OK && x < count; x++) {
        while (x + 8 < count && memcmp(row + x, blank, 8) == 0)
            x += 8;
        if (row[x])
            status = visit(plane, (ErSite){first.x + x, first.y}, below, data);
    }
    return status;
}

ErStatus er_visit_lines(const ErLinePlane *plane, ErTileList tiles, ErJob *job, ErVisitLine visit, void *data)
{
    ErStatus status = ER_OK;
    for (int i = 0; status == ER_OK && i < tiles.count; i++) {
        ErRect tile = er_tile(&plane->hints->tiling, tiles.indices[i]);
        for (int y = tile.y; y < tile.y + tile.height; y++)
            for (int below = 0; status == ER_OK && below <= plane->on_cracks; below++)
                status = visit_row(plane, (ErSite){tile.x, y}, tile.width, below, visit, data);
        if (status == ER_OK && i % 64 == 0)
            status = er_job_advance(job, 0);
    }
    return status;
}
