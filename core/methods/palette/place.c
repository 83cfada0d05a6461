/* The edge at a crack lies as far into each of its two pixels as other colours do. */
#include "palette.h"

#include <stdlib.h>

typedef struct {
    const ErLabelling *labelling;
    const ErGraph *graph;
} Placing;

/* A stroke within one pixel leans to the side that it spills over: 0 is before the pixel, and 1 beyond it. Where it
 * spills over neither, it is on its way between the nearest places along it where it does. */
static float lean_of(const ErLabelling *labelling, int x, int y, int across, int down)
{
    enum { FURTHEST = 24, LEAST_SPILL = 8 };
    int own = er_label_at(labelling, x, y);
    float leans[2] = {0.5f, 0.5f}, distances[2];
    for (int side = 0, way = -1; side < 2; side++, way = 1) {
        int steps = 0;
        for (; steps < FURTHEST; steps++) {
            int at_x = x + way * steps * abs(down), at_y = y + way * steps * abs(across);
            int before = er_share_at(labelling, at_x - across, at_y - down, own);
            int beyond = er_share_at(labelling, at_x + across, at_y + down, own);
            if (before + beyond >= LEAST_SPILL)
                leans[side] = (float)beyond / (float)(before + beyond);
            if (before + beyond >= LEAST_SPILL || er_label_at(labelling, at_x, at_y) != own)
                break;
        }
        distances[side] = (float)steps + 0.01f;
    }
    return (leans[0] * distances[1] + leans[1] * distances[0]) / (distances[0] + distances[1]);
}

/* How far other colours reach into a pixel, going by a step from the one before it. */
static float intrusion(const ErLabelling *labelling, int x, int y, int across, int down)
{
    int own = er_label_at(labelling, x, y), before = er_label_at(labelling, x - across, y - down);
    int beyond = er_label_at(labelling, x + across, y + down);
    float others = (float)(ER_WHOLE - er_share_at(labelling, x, y, own));
    if (beyond == own) {
        bool broad = er_label_at(labelling, x + 2 * across, y + 2 * down) == own;
        return others + (float)(broad ? er_share_at(labelling, x + across, y + down, before) : 0);
    }
    if (beyond != before)
        return (others + (float)(er_share_at(labelling, x, y, before) - er_share_at(labelling, x, y, beyond))) / 2;
    return others == 0 ? 0 : others * lean_of(labelling, x, y, across, down);
}

/* From the middle of a crack to the edge. The crack is one of those that lead on from a node, the first being 0. */
static ErPoint crack_shift(const Placing *placing, int place, int direction, int index)
{
    int along_x = er_step_x(direction), along_y = er_step_y(direction), across = along_x == 0, down = along_y == 0;
    int x = er_place_x(&placing->graph->grid, place) + along_x * index + (along_x > 0);
    int y = er_place_y(&placing->graph->grid, place) + along_y * index + (along_y > 0);
    float offset = intrusion(placing->labelling, x + across, y + down, across, down) -
                   intrusion(placing->labelling, x, y, -across, -down);
    return er_times((ErPoint){(float)across, (float)down}, offset / ER_WHOLE);
}

static ErPoint shift_of(const Placing *placing, int place, unsigned links)
{
    const ErGraph *graph = placing->graph;
    int first = er_lowest_bit(links);
    if (er_count_bits(links) == 2 && !(links >> er_opposite(first) & 1) && er_runs_straight(graph, place, 3))
        return er_plus(crack_shift(placing, place, first, 1),
                       crack_shift(placing, place, er_lowest_bit(links & (links - 1)), 1));
    /* The riser of a stair lies along the edge, and says little. */
    ErPoint sum = {0, 0};
    float total = 0;
    for (; links; links &= links - 1) {
        int direction = er_lowest_bit(links);
        bool tread = (er_node(graph, place + er_step(&graph->grid, direction))->links >> direction & 1) ||
                     (er_node(graph, place)->links >> er_opposite(direction) & 1);
        ErPoint step = {(float)er_step_x(direction), (float)er_step_y(direction)};
        float weight = tread ? 1 : 0.1f;
        sum = er_along(sum, er_along(crack_shift(placing, place, direction, 0), step, 0.5f), weight);
        total += weight;
    }
    return er_times(sum, 1 / total);
}

static ErStatus place_nodes(void *data, int first, int end)
{
    const Placing *placing = data;
    ER_FOR_EACH_BIT (place, &placing->graph->places, first, end) {
        ErNode *node = er_node(placing->graph, place);
        er_set_shift(node, shift_of(placing, place, node->links));
        node->blur = placing->labelling->palette.crisp ? ER_EXACT + 1 : ER_EXACT;
    }
    return ER_OK;
}

ErStatus er_place_by_shares(const ErLabelling *labelling, ErJob *job, double share, ErGraph *graph)
{
    return er_sweep(job, share, &graph->grid, place_nodes, &(Placing){labelling, graph});
}
