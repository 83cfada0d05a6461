/* The strongest ways are those of the maximum spanning forest, which Kruskal's algorithm grows. */
#include "forest.h"

#include "base/union-find.h"

#include <stdlib.h>

/* A small mark has fewer links than this, at the method's own scale, and than a share of the width and height. */
static const float SMALL_MARK = 160, SMALL_SHARE = 0.2f;

/* All of the picture's border is one node. */
enum { BORDER };

/* The links that hang together at the strength that has been reached. */
typedef struct {
    uint32_t length;
    uint32_t member; /* while the piece is small, `next` leads from this link round all the others */
} Piece;

typedef struct {
    Piece piece;       /* if it is a root */
    uint32_t branches; /* the exclusive or of its links in the forest, which names the last that is left */
    uint8_t degree;
    uint8_t ways[2]; /* the two strongest from here to a line outside */
} Node;

typedef struct {
    const ErLinePlane *plane;
    ErLink *links;
    uint32_t link_count, node_count, bulk;
    ErGrid grid;
    ErBitmap places; /* of the nodes */
    Node *nodes;
    ErSetLink *sets;
    uint32_t *order, *next;
} Forest;

ErStatus er_add_link(ErLinks *links, ErSite site, int direction, int strength)
{
    ErLink *items = er_grow(links->items, links->count, &links->capacity, sizeof *items);
    if (!items)
        return ER_NO_MEMORY;
    links->items = items;
    items[links->count++] = (ErLink){.site = site, .direction = (uint8_t)direction, .strength = (uint8_t)strength};
    return ER_OK;
}

static ErSite end_of(const ErLink *link, int end)
{
    return end ? er_site_towards(link->site, link->direction) : link->site;
}

static uint32_t node_at(const Forest *forest, const ErLink *link, int end)
{
    ErSite site = end_of(link, end);
    if (er_site_on_border(forest->plane, site))
        return BORDER;
    return 1 + er_rank(&forest->places, er_place(&forest->grid, site.x, site.y));
}

static ErStatus make_nodes(Forest *forest, ErJob *job)
{
    const ErGrid grid = forest->grid;
    ErStatus status = er_bitmap_new(&grid, &forest->places);
    for (uint32_t i = 0; status == ER_OK && i < forest->link_count; i++) {
        for (int end = 0; end < 2; end++) {
            ErSite site = end_of(&forest->links[i], end);
            er_set_bit(&forest->places, er_place(&grid, site.x, site.y));
        }
        status = er_job_poll(job, i);
    }
    if (status == ER_OK)
        status = er_bitmap_rank(&grid, &forest->places);
    if (status != ER_OK)
        return status;
    forest->node_count = forest->places.ranks[grid.words] + 1;
    forest->nodes = er_allocate_zeroed(forest->node_count, sizeof(Node));
    forest->sets = er_allocate_zeroed(forest->node_count, sizeof(ErSetLink));
    forest->order = er_allocate(forest->link_count, sizeof(uint32_t[2]));
    if (!forest->nodes || !forest->sets || !forest->order)
        return ER_NO_MEMORY;
    forest->next = forest->order + forest->link_count;
    forest->nodes[BORDER] = (Node){.piece = {.length = forest->bulk}, .ways = {UINT8_MAX}};
    return ER_OK;
}

/* From the strongest link down; equal ones keep their order. */
static void order_by_strength(const Forest *forest)
{
    uint32_t starts[UINT8_MAX + 2] = {0};
    for (uint32_t i = 0; i < forest->link_count; i++)
        starts[UINT8_MAX - forest->links[i].strength + 1]++;
    for (int i = 1; i <= UINT8_MAX; i++)
        starts[i] += starts[i - 1];
    for (uint32_t i = 0; i < forest->link_count; i++)
        forest->order[starts[UINT8_MAX - forest->links[i].strength]++] = i;
}

static void outgrow(const Forest *forest, Piece piece, uint8_t strength)
{
    for (uint32_t i = 0, link = piece.member; piece.length < forest->bulk && i < piece.length; i++) {
        forest->links[link].in_bulk = strength;
        link = forest->next[link];
    }
}

static Piece join_pieces(const Forest *forest, Piece a, Piece b, uint8_t strength)
{
    if (a.length + b.length >= forest->bulk) {
        outgrow(forest, a, strength);
        outgrow(forest, b, strength);
        return (Piece){.length = forest->bulk};
    }
    if (a.length && b.length) {
        uint32_t after_a = forest->next[a.member];
        forest->next[a.member] = forest->next[b.member];
        forest->next[b.member] = after_a;
    }
    return (Piece){a.length + b.length, a.length ? a.member : b.member};
}

static void grow(const Forest *forest, uint32_t index, ErHold hold)
{
    const ErLink *link = &forest->links[index];
    uint32_t ends[] = {node_at(forest, link, 0), node_at(forest, link, 1)};
    uint32_t a = er_find_root(forest->sets, ends[0]), b = er_find_root(forest->sets, ends[1]);
    forest->next[index] = index;
    Piece whole = join_pieces(forest, forest->nodes[a].piece, (Piece){1, index}, link->strength);
    if (a != b)
        whole = join_pieces(forest, whole, forest->nodes[b].piece, link->strength);
    for (int end = 0; hold && a != b && end < 2; end++) {
        Node *node = &forest->nodes[ends[end]];
        if (ends[end] != BORDER && node->degree++ == 0)
            node->ways[0] = (uint8_t)hold(forest->plane, end_of(link, end));
        node->branches ^= index;
        /* What goes on outside may be long. */
        if (node->ways[0] >= link->strength)
            whole = join_pieces(forest, whole, (Piece){.length = forest->bulk}, link->strength);
    }
    er_unite(forest->sets, a, b);
    forest->nodes[ER_MIN(a, b)].piece = whole;
}

static void offer_way(Node *node, uint8_t strength)
{
    node->ways[1] = ER_MAX(node->ways[1], ER_MIN(node->ways[0], strength));
    node->ways[0] = ER_MAX(node->ways[0], strength);
}

static uint32_t parent_of(const Forest *forest, uint32_t leaf)
{
    const ErLink *link = &forest->links[forest->nodes[leaf].branches];
    return node_at(forest, link, 0) ^ node_at(forest, link, 1) ^ leaf;
}

/* Takes leaves off for as long as there are any, lists them in `order`, and passes each one's best way to its parent.
 */
static ErStatus pluck_leaves(const Forest *forest, ErJob *job, uint32_t *count)
{
    ErStatus status = ER_OK;
    for (uint32_t first = 1; status == ER_OK && first < forest->node_count; first++)
        for (uint32_t leaf = first; status == ER_OK && forest->nodes[leaf].degree == 1;) {
            Node *node = &forest->nodes[leaf];
            forest->order[*count] = leaf;
            leaf = parent_of(forest, leaf);
            offer_way(&forest->nodes[leaf], ER_MIN(node->ways[0], forest->links[node->branches].strength));
            forest->nodes[leaf].branches ^= node->branches;
            forest->nodes[leaf].degree -= leaf != BORDER;
            node->degree = 0;
            status = er_job_poll(job, ++*count);
        }
    return status;
}

/* Parents come first. A link is needed at the weaker of the best ways out on its two sides. */
static void weigh_branch(const Forest *forest, uint32_t leaf)
{
    Node *node = &forest->nodes[leaf];
    ErLink *link = &forest->links[node->branches];
    const uint8_t *ways = forest->nodes[parent_of(forest, leaf)].ways;
    uint8_t below = ER_MIN(node->ways[0], link->strength), above = ER_MIN(ways[ways[0] == below], link->strength);
    link->needed = ER_MIN(below, above);
    offer_way(node, above);
}

int er_bulk_of_mark(const ErLinePlane *plane)
{
    float small = ER_MIN(SMALL_MARK * plane->coarseness, SMALL_SHARE * (float)(plane->width + plane->height));
    /* Cracks run along both sides of a stroke, and pixels along its middle. */
    return (int)(plane->on_cracks ? small : small / 2) + 2;
}

ErStatus er_weigh_links(const ErLinePlane *plane, const ErLinks *links, int bulk, ErHold hold, ErJob *job)
{
    Forest forest = {.plane = plane,
                     .links = links->items,
                     .link_count = (uint32_t)links->count,
                     .bulk = (uint32_t)bulk,
                     .grid = er_grid(plane->width, plane->height)};
    ErStatus status = make_nodes(&forest, job);
    if (status == ER_OK)
        order_by_strength(&forest);
    for (uint32_t i = 0; status == ER_OK && i < forest.link_count; i++) {
        grow(&forest, forest.order[i], hold);
        status = er_job_poll(job, i);
    }
    uint32_t plucked = 0;
    if (status == ER_OK)
        status = pluck_leaves(&forest, job, &plucked);
    while (status == ER_OK && plucked > 0) {
        weigh_branch(&forest, forest.order[--plucked]);
        status = er_job_poll(job, plucked);
    }
    er_bitmap_free(&forest.places);
    free(forest.nodes);
    free((void *)forest.sets);
    free(forest.order);
    return status;
}
