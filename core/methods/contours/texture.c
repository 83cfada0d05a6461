/* An edge is where the blurred luma's second derivative along its gradient falls through zero (Haralick, 1984). That
 * puts it on the cracks between pixels of opposite sign, which always link up into lines. */
#include "texture.h"

#include "base/arithmetic.h"
#include "base/blur.h"
#include "cracks.h"
#include "methods/correction/forest.h"

#include <stdlib.h>

/* The blur in pixels, which is finer than the overview. A line's length and its berth from others count in blurs. */
static const float FINEST_BLUR = 1.4f, BLUR_TO_COARSENESS = 0.6f, WIDEST_BLUR = 7, SHORTEST_LINE = 14, BERTH = 2;

/* The step, in levels of 255, that just shows by default, and the strength gained as a step grows e times. */
static const float SHOWN_STEP = 11, STRENGTH_TO_LOG = 64;
enum { STRONGEST = ER_SHOWN + 40 };

/* A tile's luma is needed for HALO pixels around it, and its lines for MOST_BERTH. */
enum { HALO = 2, SIDE = ER_HINT_TILE + 2 * HALO, MOST_BERTH = 14, WIDE_SIDE = ER_HINT_TILE + 2 * MOST_BERTH };

typedef struct {
    const ErPicture *picture;
    const ErLinePlane *plane;
    const int *tiles;
    float blur;
    ErGaussian gaussian;
    ErLinks *links; /* of each tile */
} Search;

typedef struct {
    ErSmoother smoother;
    float luma[SIDE][ER_SMOOTH_SPAN], bend[SIDE][SIDE];
    uint8_t clearance[WIDE_SIDE][WIDE_SIDE]; /* 0 within the berth of a line */
} Scratch;

/* The second derivative along the gradient, times the gradient's square. */
static void find_bends(const Search *search, ErRect tile, Scratch *scratch)
{
    er_smoother_start(&scratch->smoother, search->picture, &search->gaussian, tile.x - HALO, tile.y - HALO, SIDE, 1);
    for (int y = 0; y < tile.height + 2 * HALO; y++)
        er_smoother_next(&scratch->smoother, &scratch->luma[y]);
    for (int y = 1; y < tile.height + 2 * HALO - 1; y++) {
        const float *above = scratch->luma[y - 1], *own = scratch->luma[y], *below = scratch->luma[y + 1];
        for (int x = 1; x < SIDE - 1; x++) {
            float across = own[x + 1] - own[x - 1], down = below[x] - above[x];
            float twist = (below[x + 1] - below[x - 1]) - (above[x + 1] - above[x - 1]);
            scratch->bend[y][x] = across * across * (own[x + 1] + own[x - 1] - 2 * own[x]) + across * down * twist / 2 +
                                  down * down * (below[x] + above[x] - 2 * own[x]);
        }
    }
}

/* Spreads the lines sideways and then downwards, each by twice the berth. So pixel (x, y) of the tile finds its answer
 * at twice the berth beyond that. */
static void find_clearance(const ErLinePlane *plane, ErRect tile, int berth, Scratch *scratch)
{
    int span = 2 * berth;
    ErRect wide = {tile.x - berth, tile.y - berth, tile.width + span, tile.height + span};
    uint8_t rows_left[WIDE_SIDE] = {0};
    for (int y = 0; y < wide.height; y++) {
        ErSite row = {0, ER_CLAMP(wide.y + y, 0, plane->height - 1)};
        const uint8_t *right = er_strength_of(plane, row, false), *below = er_strength_of(plane, row, true);
        for (int x = 0, columns_left = 0; x < wide.width; x++) {
            int column = ER_CLAMP(wide.x + x, 0, plane->width - 1);
            columns_left = right[column] | below[column] ? span + 1 : ER_MAX(columns_left - 1, 0);
            rows_left[x] = (uint8_t)(columns_left ? span + 1 : ER_MAX(rows_left[x] - 1, 0));
            scratch->clearance[y][x] = !rows_left[x];
        }
    }
}

/* Of an edge beside a pixel of the scratch; 0 where the gradient is least and not greatest. */
static int strength_at(const Search *search, const Scratch *scratch, int x, int y)
{
    const float root_of_two_pi = 2.5066f;
    ErPoint gradient = {scratch->luma[y][x + 1] - scratch->luma[y][x - 1],
                        scratch->luma[y + 1][x] - scratch->luma[y - 1][x]};
    ErPoint change = {scratch->bend[y][x + 1] - scratch->bend[y][x - 1],
                      scratch->bend[y + 1][x] - scratch->bend[y - 1][x]};
    float step = er_length(gradient) / 2 * search->blur * root_of_two_pi * 255;
    int strength = ER_SHOWN + (int)(STRENGTH_TO_LOG * er_logarithm(step / SHOWN_STEP));
    return er_dot(gradient, change) < 0 ? ER_MIN(strength, STRONGEST) : 0;
}

static ErStatus search_tile(void *data, int index, void *memory)
{
    const Search *search = data;
    const ErLinePlane *plane = search->plane;
    Scratch *scratch = memory;
    if (!(plane->hints->tiles[search->tiles[index]].present & 1 << ER_HINT_MORE))
        return ER_OK;
    ErRect tile = er_tile(&plane->hints->tiling, search->tiles[index]);
    int berth = (int)(BERTH * search->blur);
    find_bends(search, tile, scratch);
    find_clearance(plane, tile, berth, scratch);
    ErStatus status = ER_OK;
    for (int y = 0; status == ER_OK && y < tile.height; y++)
        for (int x = 0; status == ER_OK && x < tile.width; x++)
            for (int below = 0; status == ER_OK && below < 2; below++) {
                ErSite beyond = {tile.x + x + !below, tile.y + y + below};
                if ((scratch->bend[y + HALO][x + HALO] > 0) ==
                        (scratch->bend[y + HALO + below][x + HALO + !below] > 0) ||
                    !scratch->clearance[y + 2 * berth][x + 2 * berth] || beyond.x == plane->width ||
                    beyond.y == plane->height || er_hint_at(plane->hints, tile.x + x, tile.y + y) != ER_HINT_MORE ||
                    er_is_erased_at(plane, beyond))
                    continue;
                int strength = strength_at(search, scratch, x + HALO, y + HALO);
                if (strength >= ER_FAINTEST)
                    status = er_add_link(&search->links[index], (ErSite){tile.x + x + 1, tile.y + y + 1},
                                         below ? ER_WEST : ER_NORTH, strength);
            }
    return status;
}

static ErStatus find_texture(Search *search, int tiles, ErJob *job, ErLinks *all)
{
    search->links = er_allocate_zeroed(tiles, sizeof(ErLinks));
    if (!search->links)
        return ER_NO_MEMORY;
    ErStatus status = er_parallel(job, 0, tiles, sizeof(Scratch), search_tile, search);
    size_t count = 0;
    for (int i = 0; i < tiles; i++)
        count += search->links[i].count;
    all->items = er_allocate(count, sizeof(ErLink));
    for (const ErLinks *part = search->links; part < search->links + tiles; part++) {
        for (size_t i = 0; all->items && i < part->count; i++)
            all->items[all->count++] = part->items[i];
        free(part->items);
    }
    free(search->links);
    return status == ER_OK && !all->items ? ER_NO_MEMORY : status;
}

/* A line shows at the strength where it has grown long enough, so that specks never do. */
ErStatus er_add_texture(const ErPicture *picture, const ErLinePlane *plane, ErTileList tiles, ErJob *job)
{
    float blur = ER_CLAMP(BLUR_TO_COARSENESS * plane->coarseness, FINEST_BLUR, WIDEST_BLUR);
    Search search = {picture, plane, tiles.indices, blur, er_gaussian(blur), NULL};
    ErLinks links = {0};
    ErStatus status = find_texture(&search, tiles.count, job, &links);
    if (status == ER_OK && links.count)
        status = er_weigh_links(plane, &links, (int)(SHORTEST_LINE * blur), NULL, job);
    for (size_t i = 0; status == ER_OK && i < links.count; i++) {
        const ErLink *link = &links.items[i];
        status = er_set_strength(plane, (ErSite){link->site.x - 1, link->site.y - 1}, link->direction == ER_WEST,
                                 link->in_bulk);
        if (status == ER_OK)
            status = er_job_poll(job, i);
    }
    free(links.items);
    return status;
}
