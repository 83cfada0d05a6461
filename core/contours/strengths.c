#include "strengths.h"

#include "listing.h"

#include <stdlib.h>

enum { MEMO_SIZE = 4096 };

/* Walking the tree costs far more than remembering the last few pairs. */
typedef struct {
    int32_t a, b, strength;
} Memo;

typedef struct {
    const ErHierarchy *hierarchy;
    ErStrengths *strengths;
} Painting;

/* The highest level on the path between two nodes. */
static int strength_between(const ErTreeNode *tree, int32_t a, int32_t b)
{
    float level = -INFINITY;
    while (a != b) {
        int32_t *lower = tree[a].area < tree[b].area || (tree[a].area == tree[b].area && a > b) ? &a : &b;
        if (tree[*lower].parent < 0)
            return 255;
        level = ER_MAX(level, tree[*lower].level);
        *lower = tree[*lower].parent;
    }
    return level < ER_FAINTEST_ODDS ? 0 : (int)(256 * er_probability_of(level));
}

static uint8_t remembered_strength(Memo *memos, const ErTreeNode *tree, int32_t one, int32_t other)
{
    int32_t a = ER_MIN(one, other), b = ER_MAX(one, other);
    Memo *memo = &memos[((uint32_t)a * 61 + (uint32_t)b) % MEMO_SIZE];
    if (memo->a != a || memo->b != b)
        *memo = (Memo){a, b, strength_between(tree, a, b)};
    return (uint8_t)memo->strength;
}

static void paint_cracks(const ErTreeNode *tree, Memo *memos, const int32_t *nodes, const int32_t *others, int count,
                         uint8_t *out)
{
    uint8_t differs[ER_LISTED], places[ER_LISTED];
    for (int x = 0; x < count; x++)
        differs[x] = nodes[x] != others[x];
    int found = er_list_set(differs, count, places);
    memset(out, 0, (unsigned)count);
    for (int i = 0; i < found; i++)
        out[places[i]] = remembered_strength(memos, tree, nodes[places[i]], others[places[i]]);
}

/* With one more past the tile's side. The picture's last row and column repeat, and so have no cracks. */
static void read_nodes(const ErHierarchy *hierarchy, ErRect tile, int y, int32_t *nodes)
{
    y = ER_MIN(y, hierarchy->tiling.height - 1);
    const uint16_t *labels = hierarchy->labels + (size_t)y * hierarchy->tiling.width + tile.x;
    int32_t first = er_node_at(hierarchy, tile.x, y) - labels[0];
    for (int x = 0; x < tile.width; x++)
        nodes[x] = first + labels[x];
    nodes[tile.width] = er_node_at(hierarchy, ER_MIN(tile.x + tile.width, hierarchy->tiling.width - 1), y);
}

static ErStatus paint_tile(void *data, int index, void *scratch)
{
    const ErHierarchy *hierarchy = ((const Painting *)data)->hierarchy;
    const ErStrengths *strengths = ((const Painting *)data)->strengths;
    ErRect tile = er_tile(&hierarchy->tiling, index);
    int32_t rows[2][ER_TILE + 1];
    memset(scratch, 0, MEMO_SIZE * sizeof(Memo));
    read_nodes(hierarchy, tile, tile.y, rows[tile.y % 2]);
    for (int y = tile.y; y < tile.y + tile.height; y++) {
        int32_t *row = rows[y % 2], *next = rows[(y + 1) % 2];
        read_nodes(hierarchy, tile, y + 1, next);
        paint_cracks(hierarchy->tree, scratch, row, row + 1, tile.width, er_strength_row(strengths, y, false) + tile.x);
        paint_cracks(hierarchy->tree, scratch, row, next, tile.width, er_strength_row(strengths, y, true) + tile.x);
    }
    return ER_OK;
}

/* Gives each crack of the working picture the level at which its two sides were joined. */
static ErStatus paint(const ErHierarchy *hierarchy, ErJob *job, double share, ErStrengths *strengths)
{
    const ErTiling *tiling = &hierarchy->tiling;
    *strengths = (ErStrengths){tiling->width, tiling->height, er_allocate((size_t)tiling->width * tiling->height, 2)};
    if (!strengths->rows)
        return ER_NO_MEMORY;
    return er_parallel(job, share, tiling->count, MEMO_SIZE * sizeof(Memo), paint_tile,
                       &(Painting){hierarchy, strengths});
}

ErStatus er_find_strengths(const ErRelaxation *relaxation, ErJob *job, ErStrengths *strengths)
{
    ErHierarchy hierarchy;
    ErStatus status = er_relax_tiles(relaxation, job, 0.65, &hierarchy);
    if (status == ER_OK)
        status = er_relax_whole(relaxation, job, 0.15, &hierarchy);
    if (status == ER_OK)
        status = paint(&hierarchy, job, 0.05, strengths);
    er_hierarchy_clear(&hierarchy);
    if (status != ER_OK || !er_needs_redrawing(relaxation->evidence))
        return status;

    ErStrengths coarse = *strengths;
    status = er_redraw_strengths(relaxation->evidence, &coarse, job, 0.15, strengths);
    free(coarse.rows);
    return status;
}

void er_show_strengths(const ErStrengths *strengths, ErCpu cpu, int x, int y, int count, uint8_t *out)
{
    ER_PICK_KERNELS(cpu, er_strength_kernels)
        ->show_in_pixels(er_strength_row(strengths, y, false) + x, er_strength_row(strengths, y, true) + x,
                         er_strength_row(strengths, ER_MIN(y + 1, strengths->height - 1), false) + x, count, out);
}
