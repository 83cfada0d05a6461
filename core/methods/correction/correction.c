#include "correction.h"

#include "black.h"

#include <stdlib.h>

/* Black lines are drawn over the adjusted detail, so they are undone before it. */
enum { DETAIL, BLACK, LAYERS };

typedef struct {
    int tile_count;
    bool complete;        /* all the paint has been followed once */
    ErJournal journals[]; /* for each layer, those of all the tiles */
} Undo;

/* What is known of a tile, for one layer. Paint in a zone may affect any tile of it, so it is redone whole. */
enum { IN_ZONE = 1, STALE = 2, GATHERED = 4 };

typedef struct {
    const ErHints *hints;
    uint8_t *flags[LAYERS];
    int *list; /* room for all the tiles */
} Survey;

/* The tiles within so many of one, as an area that is counted in tiles. */
static ErRect tiles_around(const ErTiling *tiling, int tile, int reach)
{
    ErRect around = {tile % tiling->across - reach, tile / tiling->across - reach, 2 * reach + 1, 2 * reach + 1};
    return er_overlap(around, (ErRect){0, 0, tiling->across, tiling->count / tiling->across});
}

static void flag_around(const Survey *survey, int layer, int tile, int reach, uint8_t flag)
{
    ErRect around = tiles_around(&survey->hints->tiling, tile, reach);
    for (int y = around.y; y < around.y + around.height; y++)
        for (int x = around.x; x < around.x + around.width; x++)
            survey->flags[layer][y * survey->hints->tiling.across + x] |= flag;
}

static void flag_paint(const Survey *survey, int layer, unsigned acting, unsigned spreading, int reach, bool all_new)
{
    for (int i = 0; i < survey->hints->tiling.count; i++) {
        const ErHintTile *tile = &survey->hints->tiles[i];
        uint8_t flags = (tile->present & spreading ? IN_ZONE : 0) |
                        (((all_new ? tile->present : 0) | tile->changed) & acting ? STALE : 0);
        if (flags)
            flag_around(survey, layer, i, reach, flags);
    }
}

/* Lists the zone that holds a tile, and makes all of it stale. Gives its size, or 0 if there is no new stale zone. */
static int gather_zone(const Survey *survey, int layer, int first)
{
    uint8_t *flags = survey->flags[layer];
    const ErTiling *tiling = &survey->hints->tiling;
    if (flags[first] != (IN_ZONE | STALE))
        return 0;
    int count = 0;
    flags[survey->list[count++] = first] |= GATHERED;
    for (int i = 0; i < count; i++) {
        ErRect around = tiles_around(tiling, survey->list[i], 1);
        for (int y = around.y; y < around.y + around.height; y++)
            for (int tile = y * tiling->across + around.x; tile < y * tiling->across + around.x + around.width; tile++)
                if ((flags[tile] & (IN_ZONE | GATHERED)) == IN_ZONE)
                    flags[survey->list[count++] = tile] |= STALE | GATHERED;
    }
    return count;
}

static void find_stale_tiles(const Survey *survey, bool all_new)
{
    const unsigned black = 1 << ER_HINT_LINE, graded = 1 << ER_HINT_MORE | 1 << ER_HINT_LESS;
    int count = survey->hints->tiling.count;
    flag_paint(survey, DETAIL, ER_LINE_HINTS & ~black, graded, 1, all_new);
    flag_paint(survey, BLACK, black, black, ER_STROKE_INFLUENCE / ER_HINT_TILE, all_new);
    for (int i = 0; i < count; i++)
        gather_zone(survey, DETAIL, i);
    for (int i = 0; i < count; i++)
        survey->flags[BLACK][i] |= survey->flags[DETAIL][i] & STALE;
    for (int i = 0; i < count; i++)
        gather_zone(survey, BLACK, i);
    for (int i = 0; i < count; i++)
        survey->flags[BLACK][i] &= (uint8_t)~GATHERED;
}

static ErTileList undo_stale_tiles(const Survey *survey, int layer, const ErLinePlane *plane)
{
    int count = 0;
    for (int i = 0; i < survey->hints->tiling.count; i++)
        if (survey->flags[layer][i] & STALE)
            er_undo_edits(plane, survey->list[count++] = i);
    return (ErTileList){survey->list, count};
}

static ErStatus draw_stale_zones(const Survey *survey, const ErStages *stages, const ErLinePlane *plane, ErJob *job)
{
    ErStatus status = ER_OK;
    for (int i = 0; status == ER_OK && i < survey->hints->tiling.count; i++) {
        int count = gather_zone(survey, BLACK, i);
        if (count)
            status = er_draw_black(stages->picture, plane, (ErTileList){survey->list, count}, job);
    }
    return status;
}

ErStatus er_correct_lines(const ErStages *stages, ErLinePlane plane, ErAdjustDetail adjust, void *data, ErJob *job,
                          void **undo)
{
    int count = stages->hints->tiling.count;
    if (!*undo)
        *undo = er_allocate_zeroed(1, sizeof(Undo) + (size_t)count * sizeof(ErJournal[LAYERS]));
    Undo *state = *undo;
    int *list = state ? er_allocate_zeroed(count, sizeof *list + LAYERS) : NULL;
    if (!list)
        return ER_NO_MEMORY;
    state->tile_count = count;
    uint8_t *flags = (uint8_t *)(list + count);
    Survey survey = {stages->hints, {flags, flags + count}, list};
    find_stale_tiles(&survey, !state->complete);

    plane.hints = stages->hints;
    ErLinePlane black = plane;
    plane.journals = state->journals;
    black.journals = state->journals + count;
    undo_stale_tiles(&survey, BLACK, &black);
    ErTileList tiles = undo_stale_tiles(&survey, DETAIL, &plane);
    ErStatus status = tiles.count ? adjust(stages, &plane, tiles, job, data) : ER_OK;
    if (status == ER_OK)
        status = draw_stale_zones(&survey, stages, &black, job);
    state->complete |= status == ER_OK;
    free(list);
    return status;
}

void er_free_corrections(void *undo)
{
    Undo *state = undo;
    for (int i = 0; i < LAYERS * state->tile_count; i++)
        free(state->journals[i].edits);
    free(state);
}
