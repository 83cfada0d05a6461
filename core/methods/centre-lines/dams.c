/* The ink is widened until small gaps shut, as for a trapped ball. Thinning it back onto the lines leaves a dam across
 * each gap. Then every dam is opened that does not part two sizeable areas. */
#include "dams.h"

#include "map/regions.h"

#include <stdlib.h>
#include <string.h>

/* In pixels. A line's ink reaches so far from it, however faint it is. */
enum { LINE_REACH = 4, BALL_RADIUS = 3 };

/* An area's room is its pixels that are well clear of the ink; a narrow or crowded one may count a share of all its
 * pixels instead. To be sizeable it needs some, and more for each pixel of dam around it. The spaces between letters
 * and between rows of them fall short of that. */
enum { LEAST_ROOM = 30, ROOM_FOR_DAM = 8, PIXELS_FOR_ROOM = 8 };

/* What a pass may open. */
typedef enum { BETWEEN_POCKETS, WIDE_GAPS, ALL_GAPS } Pass;

typedef struct {
    const ErGrid *grid;
    const ErStrokes *strokes;
    ErBitmap *lines;
    ErBitmap frame, ink, band, crowded; /* `band` is the widened ink, and `crowded` is wider still */
    ErBitmap dams;
    ErRegions areas;
    ErSetLink *links; /* the areas, and then the dams' pixels */
    /* For each area, and at a root for its set. */
    _Atomic uint32_t *rooms, *sizes;
    uint32_t *needs; /* the room that its dams demand */
    Pass pass;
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
    damming->sizes = er_allocate_zeroed(damming->areas.count, sizeof *damming->sizes);
    if (!damming->links || !damming->rooms || !damming->needs || !damming->sizes)
        return ER_NO_MEMORY;
    status = er_count_clear(&damming->areas, &damming->crowded, job, 0, damming->rooms);
    return status == ER_OK ? er_count_clear(&damming->areas, &damming->band, job, 0, damming->sizes) : status;
}

static uint32_t item_at(const Damming *damming, int place)
{
    return er_bit_at(&damming->dams, place) ? damming->areas.count + er_rank(&damming->dams, place)
                                            : er_region_at(&damming->areas, place);
}

/* Gives the count of the sets that are open beside a place, each once. */
static int sets_beside(const Damming *damming, int place, uint32_t roots[4])
{
    int count = 0;
    for (int direction = 0; direction < ER_DIRECTIONS; direction += 2) {
        int next = place + er_step(damming->grid, direction);
        if (er_bit_at(&damming->band, next) || er_bit_at(&damming->frame, next))
            continue;
        roots[count] = er_find_root(damming->links, item_at(damming, next));
        int known = 0;
        while (roots[known] != roots[count])
            known++;
        count += known == count;
    }
    return count;
}

static bool is_sizeable(const Damming *damming, uint32_t root)
{
    return root < damming->areas.count && damming->rooms[root] >= LEAST_ROOM / 8 &&
           ER_MAX(damming->rooms[root], damming->sizes[root] / PIXELS_FOR_ROOM) >=
               ER_MAX(damming->needs[root], LEAST_ROOM);
}

/* A sizeable area gains nothing by the pockets that it takes in. Pockets that join add up, and count as a pocket until
 * their dams are measured again. */
static void join_sets(const Damming *damming, uint32_t item, const uint32_t *roots, int count, uint32_t sizeable)
{
    bool pockets = sizeable == UINT32_MAX;
    uint32_t room = 0, size = 0, need = pockets ? UINT32_MAX : damming->needs[sizeable];
    for (int i = 0; i < count; i++) {
        if (pockets ? roots[i] < damming->areas.count : roots[i] == sizeable) {
            room = ER_MAX(room, damming->rooms[roots[i]]);
            size += damming->sizes[roots[i]];
        }
        er_unite(damming->links, item, roots[i]);
    }
    uint32_t root = er_find_root(damming->links, item);
    if (root < damming->areas.count) {
        atomic_store_explicit(&damming->rooms[root], room, memory_order_relaxed);
        atomic_store_explicit(&damming->sizes[root], size, memory_order_relaxed);
        damming->needs[root] = need;
    }
}

/* Opens a pixel of a dam, unless that would join two sizeable areas. */
static void try_opening(Damming *damming, int place)
{
    uint32_t roots[4], sizeable = UINT32_MAX;
    int count = sets_beside(damming, place, roots);
    for (int i = 0; i < count; i++) {
        if (!is_sizeable(damming, roots[i]))
            continue;
        if (sizeable != UINT32_MAX || damming->pass == BETWEEN_POCKETS)
            return;
        sizeable = roots[i];
    }
    er_clear_bit(&damming->band, place);
    join_sets(damming, item_at(damming, place), roots, count, sizeable);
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
            if (damming->pass != WIDE_GAPS || !lies_beside_ink(damming, place))
                try_opening(damming, place);
        }
    return ER_OK;
}

/* In the first round, most dams are only the leavings of thinning, and demand nothing. */
static ErStatus measure_needs(Damming *damming, int round, ErJob *job)
{
    memset(damming->needs, 0, damming->areas.count * sizeof *damming->needs);
    return round > 0 ? er_sweep_in_order(job, 0, damming->grid, add_needs, damming) : ER_OK;
}

/* Pockets first join each other, since together they may be a crowded area. What is left goes to the neighbour that it
 * is most open to. That takes on its dams, and by the next round may have too many. */
static ErStatus open_dams(Damming *damming, ErJob *job)
{
    enum { ROUNDS = 4 };
    ErStatus status = ER_OK;
    for (int round = 0; round < ROUNDS; round++)
        for (damming->pass = BETWEEN_POCKETS; damming->pass <= ALL_GAPS && status == ER_OK; damming->pass++) {
            if (damming->pass != ALL_GAPS)
                status = measure_needs(damming, round, job);
            if (status == ER_OK)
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
    if (status == ER_OK)
        status = open_dams(&damming, job);
    er_bitmap_free(lines);
    *lines = damming.band;
    er_bitmap_free(&damming.frame);
    er_bitmap_free(&damming.ink);
    er_bitmap_free(&damming.crowded);
    er_bitmap_free(&damming.dams);
    er_regions_free(&damming.areas);
    free((void *)damming.links);
    free((void *)damming.rooms);
    free((void *)damming.sizes);
    free(damming.needs);
    return status;
}
