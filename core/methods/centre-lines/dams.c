/* The ink is widened until small gaps shut, as for a trapped ball. Thinning it back onto the lines leaves a dam across
 * each gap. Then every dam is opened that does not part two sizeable areas. */
#include "dams.h"

#include "map/regions.h"

#include <stdlib.h>
#include <string.h>

/* In pixels. A line's ink reaches so far from it, however faint it is. */
enum { LINE_REACH = 4, BALL_RADIUS = 3 };

/* An area's room is its pixels that are well clear of the ink. To be sizeable it needs some, and more for each pixel of
 * dam around it, which the spaces between letters and between rows of them lack. */
enum { LEAST_ROOM = 30, ROOM_FOR_DAM = 8, ROUNDS = 4 };

typedef struct {
    const ErGrid *grid;
    const ErStrokes *strokes;
    ErBitmap *lines;
    ErBitmap frame, ink, band, crowded; /* `band` is the widened ink, and `crowded` is wider still */
    ErBitmap dams;
    ErRegions areas;
    ErSetLink *links;        /* the areas, and then the dams' pixels */
    _Atomic uint32_t *rooms; /* of each area; at a root, the most in its set */
    uint32_t *needs;         /* the room that each needs for its dams */
    bool wide_only;
} Damming;

/* Dark ink holds a fill even where it has no line: the dots of a dotted one, and the flanks of a bold one. */
static ErStatus add_dark_ink(void *data, int first, int end)
{
    Damming *damming = data;
    const ErInk *ink = damming->strokes->ink;
    int dark = (int)ER_MAX(ink->depth / 2, 8 * ink->grain);
    for (int word = first / 64; word < end / 64; word++)
        for (uint64_t bits = damming->strokes->pixels.words[word] & ~damming->ink.words[word]; bits; bits &= bits - 1) {
            int place = 64 * word + er_lowest_bit(bits);
            if (er_ink_at(ink, er_place_x(damming->grid, place), er_place_y(damming->grid, place)) > dark)
                er_set_bit(&damming->ink, place);
        }
    return ER_OK;
}

/* A line that white or blue paint has taken out must not live on as a dam. */
static ErStatus clear_under_paint(const ErHints *hints, const ErGrid *grid, ErJob *job, ErBitmap *band)
{
    const unsigned erasing = 1 << ER_HINT_NO_LINE | 1 << ER_HINT_LESS;
    ErStatus status = ER_OK;
    for (int i = 0; er_has_hints(hints, erasing) && i < hints->tiling.count && status == ER_OK; i++) {
        if (!(hints->tiles[i].present & erasing))
            continue;
        ErRect tile = er_tile(&hints->tiling, i);
        for (int y = tile.y; y < tile.y + tile.height; y++)
            for (int x = tile.x; x < tile.x + tile.width; x++)
                if (erasing >> er_hint_at(hints, x, y) & 1)
                    er_clear_bit(band, er_place(grid, x, y));
        status = er_job_advance(job, 0);
    }
    return status;
}

static ErStatus propose_dams(const ErStages *stages, Damming *damming, ErJob *job)
{
    int max_gap = stages->options->max_gap;
    int radius = max_gap == ER_AUTOMATIC ? BALL_RADIUS : ER_MIN((max_gap + 1) / 2, BALL_RADIUS);
    ErStatus status = er_bitmap_frame(damming->grid, &damming->frame);
    if (status == ER_OK)
        status =
            er_bitmap_widen(damming->grid, damming->lines, &damming->strokes->pixels, LINE_REACH, job, &damming->ink);
    if (status == ER_OK)
        status = er_sweep(job, 0, damming->grid, add_dark_ink, damming);
    if (status == ER_OK)
        status = er_bitmap_widen(damming->grid, &damming->ink, NULL, radius, job, &damming->band);
    if (status == ER_OK)
        status = er_bitmap_widen(damming->grid, &damming->band, NULL, 1, job, &damming->crowded);
    if (status == ER_OK)
        status = clear_under_paint(stages->hints, damming->grid, job, &damming->band);
    if (status != ER_OK)
        return status;
    /* The paper goes on round a drawing that only grazes the border. */
    er_clear_border(damming->grid, &damming->band);
    return er_thin_onto(job, damming->grid, damming->lines, &damming->band);
}

static ErStatus measure_areas(Damming *damming, ErJob *job)
{
    const ErGrid *grid = damming->grid;
    ErStatus status = er_label_areas(grid, &damming->band, job, 0, &damming->areas);
    if (status == ER_OK)
        status = er_bitmap_new(grid, &damming->dams);
    if (status != ER_OK)
        return status;
    for (int i = 0; i < grid->words; i++)
        damming->dams.words[i] = damming->band.words[i] & ~damming->lines->words[i];
    if (er_bitmap_rank(grid, &damming->dams) != ER_OK)
        return ER_NO_MEMORY;
    damming->links = er_allocate_zeroed(damming->areas.count + damming->dams.ranks[grid->words], sizeof(ErSetLink));
    damming->rooms = er_allocate_zeroed(damming->areas.count, sizeof *damming->rooms);
    damming->needs = er_allocate_zeroed(damming->areas.count, sizeof *damming->needs);
    if (!damming->links || !damming->rooms || !damming->needs)
        return ER_NO_MEMORY;
    return er_count_clear(&damming->areas, &damming->crowded, job, 0, damming->rooms);
}

static uint32_t item_at(const Damming *damming, int place)
{
    return er_bit_at(&damming->dams, place) ? damming->areas.count + er_rank(&damming->dams, place)
                                            : er_region_at(&damming->areas, place);
}

/* Gives the count of the sets that are open beside a place. */
static int sets_beside(const Damming *damming, int place, uint32_t roots[4])
{
    int count = 0;
    for (int direction = 0; direction < ER_DIRECTIONS; direction += 2) {
        int next = place + er_step(damming->grid, direction);
        if (!er_bit_at(&damming->band, next) && !er_bit_at(&damming->frame, next))
            roots[count++] = er_find_root(damming->links, item_at(damming, next));
    }
    return count;
}

/* Opens a pixel of a dam, unless that would join two sizeable areas. */
static void try_opening(Damming *damming, int place)
{
    uint32_t roots[4], sizeable = UINT32_MAX, own = item_at(damming, place);
    int count = sets_beside(damming, place, roots);
    for (int i = 0; i < count; i++) {
        if (roots[i] >= damming->areas.count || roots[i] == sizeable ||
            damming->rooms[roots[i]] < ER_MAX(damming->needs[roots[i]], LEAST_ROOM))
            continue;
        if (sizeable != UINT32_MAX)
            return;
        sizeable = roots[i];
    }
    er_clear_bit(&damming->band, place);
    for (int i = 0; i < count; i++)
        er_unite(damming->links, own, roots[i]);
    if (sizeable != UINT32_MAX) {
        uint32_t root = er_find_root(damming->links, own);
        damming->rooms[root] = damming->rooms[sizeable];
        damming->needs[root] = damming->needs[sizeable];
    }
}

static uint64_t still_shut(const Damming *damming, int word)
{
    return damming->dams.words[word] & damming->band.words[word];
}

static ErStatus add_needs(void *data, int first, int end)
{
    const Damming *damming = data;
    for (int word = first / 64; word < end / 64; word++)
        for (uint64_t bits = still_shut(damming, word); bits; bits &= bits - 1) {
            uint32_t roots[4];
            for (int i = sets_beside(damming, 64 * word + er_lowest_bit(bits), roots) - 1; i >= 0; i--)
                if (roots[i] < damming->areas.count)
                    damming->needs[roots[i]] += ROOM_FOR_DAM;
        }
    return ER_OK;
}

static bool lies_beside_ink(const Damming *damming, int place)
{
    for (int row = -1; row <= 1; row++)
        if (er_bits_at(&damming->ink, place + row * damming->grid->stride - 1) & 7)
            return true;
    return false;
}

static ErStatus open_part(void *data, int first, int end)
{
    Damming *damming = data;
    for (int word = first / 64; word < end / 64; word++)
        for (uint64_t bits = still_shut(damming, word); bits; bits &= bits - 1) {
            int place = 64 * word + er_lowest_bit(bits);
            if (!damming->wide_only || !lies_beside_ink(damming, place))
                try_opening(damming, place);
        }
    return ER_OK;
}

/* A pocket between two areas goes to the one that it is more open to. */
static ErStatus open_dams(Damming *damming, ErJob *job)
{
    ErStatus status = ER_OK;
    for (int i = 0; i < 2 && status == ER_OK; i++) {
        damming->wide_only = i == 0;
        status = er_sweep_in_order(job, 0, damming->grid, open_part, damming);
    }
    return status;
}

ErStatus er_add_dams(const ErStages *stages, const ErStrokes *strokes, ErJob *job, ErBitmap *lines)
{
    if (stages->options->max_gap == 0 || stages->options->iterations == 0)
        return ER_OK;
    Damming damming = {&strokes->ink->grid, strokes, .lines = lines};
    ErStatus status = propose_dams(stages, &damming, job);
    if (status == ER_OK)
        status = measure_areas(&damming, job);
    /* An area that takes in its pockets takes on their dams, and may then have too many. */
    for (int round = 0; round < ROUNDS && status == ER_OK; round++) {
        memset(damming.needs, 0, damming.areas.count * sizeof *damming.needs);
        if (round > 0)
            status = er_sweep_in_order(job, 0, damming.grid, add_needs, &damming);
        if (status == ER_OK)
            status = open_dams(&damming, job);
    }
    er_bitmap_free(lines);
    *lines = damming.band;
    er_bitmap_free(&damming.frame);
    er_bitmap_free(&damming.ink);
    er_bitmap_free(&damming.crowded);
    er_bitmap_free(&damming.dams);
    er_regions_free(&damming.areas);
    free((void *)damming.links);
    free((void *)damming.rooms);
    free(damming.needs);
    return status;
}
