#include "graph.h"

#include <limits.h>
#include <stdlib.h>

typedef struct {
    const ErMarks *marks;
    ErGraph *graph;
} Building;

static void crack_links(const ErMarks *marks, int place, uint64_t *links)
{
    links[ER_NORTH] = er_bits_at(&marks->right, place);
    links[ER_SOUTH] = er_bits_at(&marks->right, place + marks->grid.stride);
    links[ER_WEST] = er_bits_at(&marks->below, place);
    links[ER_EAST] = er_bits_at(&marks->below, place + 1);
}

/* No link closes a triangle or a square of touching pixels, which would be a ring around nothing. */
static void pixel_links(const ErMarks *marks, int place, uint64_t *links)
{
    uint64_t around[ER_DIRECTIONS];
    for (int i = 0; i < ER_DIRECTIONS; i++)
        links[i] = around[i] = er_bits_at(&marks->pixels, place + er_step(&marks->grid, i));
    for (int i = 1; i < ER_DIRECTIONS; i += 2)
        links[i] &= ~(around[i - 1] | around[(i + 1) % ER_DIRECTIONS]);
    links[ER_EAST] &= ~(around[ER_NORTH] & around[ER_NORTH + 1]);
    links[ER_WEST] &= ~(around[ER_NORTH] & around[ER_NORTH - 1]);
}

static ErStatus find_places(void *data, int first, int end)
{
    const Building *building = data;
    const ErMarks *marks = building->marks;
    for (int place = first; place < end; place += 64) {
        uint64_t links[ER_DIRECTIONS] = {0};
        if (marks->on_cracks)
            crack_links(marks, place, links);
        building->graph->places.words[place / 64] =
            marks->on_cracks ? links[ER_NORTH] | links[ER_SOUTH] | links[ER_WEST] | links[ER_EAST]
                             : marks->pixels.words[place / 64];
    }
    return ER_OK;
}

static bool strengths_differ(const ErGraph *graph, int place, unsigned links)
{
    ptrdiff_t corner = er_corner_in_strengths(graph, place);
    int weakest = ER_STRONGEST, strongest = 0;
    for (; links; links &= links - 1) {
        int strength = er_strength_from(graph, corner, er_lowest_bit(links));
        weakest = ER_MIN(weakest, strength);
        strongest = ER_MAX(strongest, strength);
    }
    return weakest != strongest;
}

static void find_joints(const ErGraph *graph, int first, int end)
{
    ptrdiff_t last = 2 * (ptrdiff_t)graph->grid.width * graph->grid.height - 1;
    ErNode *node = er_node(graph, first);
    ER_FOR_EACH_BIT (place, &graph->places, first, end) {
        /* A line mostly goes on in the rows below. */
        for (ptrdiff_t row = 3, corner = er_corner_in_strengths(graph, place); row <= 4; row++)
            __builtin_prefetch(graph->grades.strengths + ER_MIN(corner + row * graph->grid.width, last));
        node->joint = strengths_differ(graph, place, node->links);
        node++;
    }
}

static ErStatus link_nodes(void *data, int first, int end)
{
    const Building *building = data;
    ErNode *node = er_node(building->graph, first);
    for (int place = first; place < end; place += 64) {
        uint64_t links[ER_DIRECTIONS] = {0}, bits = building->graph->places.words[place / 64];
        if (bits)
            (building->marks->on_cracks ? crack_links : pixel_links)(building->marks, place, links);
        for (; bits; bits &= bits - 1) {
            unsigned own = 0;
            for (int i = 0, bit = er_lowest_bit(bits); i < ER_DIRECTIONS; i++)
                own |= (unsigned)(links[i] >> bit & 1) << i;
            *node++ = (ErNode){.links = (uint8_t)own};
        }
    }
    if (building->graph->grades.strengths)
        find_joints(building->graph, first, end);
    return ER_OK;
}

ErStatus er_graph_build(const ErMarks *marks, ErJob *job, double share, ErGraph *graph)
{
    *graph = (ErGraph){.grid = marks->grid, .on_cracks = marks->on_cracks, .grades = marks->grades};
    Building building = {marks, graph};
    ErStatus status = er_bitmap_new(&graph->grid, &graph->places);
    if (status == ER_OK)
        status = er_sweep(job, 0, &graph->grid, find_places, &building);
    if (status == ER_OK)
        status = er_bitmap_rank(&graph->grid, &graph->places);
    if (status != ER_OK)
        return status;
    graph->nodes = er_allocate(graph->places.ranks[graph->grid.words], sizeof *graph->nodes);
    return graph->nodes ? er_sweep(job, share, &graph->grid, link_nodes, &building) : ER_NO_MEMORY;
}

void er_graph_free(ErGraph *graph)
{
    er_bitmap_free(&graph->places);
    free(graph->nodes);
    graph->nodes = NULL;
}

bool er_next_end_or_junction(const ErGraph *graph, int end, ErWalker *walker)
{
    ErNode *node = walker->node ? walker->node + 1 : er_node(graph, walker->place), *last = er_node(graph, end);
    while (node < last && (er_degree(node) == 2 || !node->links))
        node++;
    if (node == last)
        return false;
    int place = er_place_of_rank(&graph->places, (uint32_t)(node - graph->nodes), walker->place);
    *walker = (ErWalker){place, er_lowest_bit(node->links), node, {0, 0}};
    return true;
}

bool er_graph_on_border(const ErGraph *graph, int place)
{
    int x = er_place_x(&graph->grid, place), y = er_place_y(&graph->grid, place), first = graph->on_cracks ? -1 : 0;
    return x == first || y == first || x == graph->grid.width - 1 || y == graph->grid.height - 1;
}

void er_graph_erase(const ErGraph *graph, ErWalker walker, int steps)
{
    for (bool more = true; more && steps > 0; steps--) {
        int back = er_opposite(walker.direction);
        walker.node->links &= (uint8_t)~(1U << walker.direction);
        more = er_walk(graph, &walker);
        walker.node->links &= (uint8_t)~(1U << back);
    }
}

static bool is_whisker(const ErGraph *graph, ErWalker walker)
{
    /* The tip of a whisker is fine; a short stroke that is as broad as the others is no whisker. */
    int steps = 1, breadth = ER_MAX(walker.node->blur - 3, 0);
    for (; er_walk(graph, &walker); steps++)
        if (steps > ER_MOST_BLUR)
            return false;
    return er_degree(walker.node) > 2 && steps + breadth <= walker.node->blur;
}

static ErStatus prune_part(void *data, int first, int end)
{
    const ErGraph *graph = data;
    for (ErWalker tip = {.place = first}; er_next_end_or_junction(graph, end, &tip);)
        if (er_degree(tip.node) == 1 && !er_graph_on_border(graph, tip.place) && is_whisker(graph, tip))
            er_graph_erase(graph, tip, INT_MAX);
    return ER_OK;
}

ErStatus er_graph_prune(ErGraph *graph, ErJob *job)
{
    return graph->pruned ? ER_OK : er_sweep_in_order(job, 0, &graph->grid, prune_part, graph);
}
