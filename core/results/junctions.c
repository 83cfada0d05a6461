/* Lines bend as they near a junction, so its place and their directions are taken from further out. */
#include "graph.h"

/* The cosine of the sharpest turn that a stroke takes through a junction: 40 degrees. */
static const float STRAIGHT_ENOUGH = 0.766f;

typedef struct {
    int link;
    ErPoint through, direction;
    bool long_enough; /* to say where the junction is */
} Arm;

/* It reads no other junction's shift, which another thread may be setting. */
static Arm follow_arm(const ErGraph *graph, int place, int link)
{
    ErWalker walker = er_walker(graph, place, link);
    ErPoint points[4 * ER_MOST_BLUR];
    int blur = walker.node->blur, count = 0;
    while (count < 4 * blur && er_walk(graph, &walker))
        points[count++] = er_plus(walker.offset, er_shift(walker.node));
    int half = (count - blur + 1) / 2;
    if (half < 2)
        return (Arm){.link = link, .direction = er_unit(walker.offset)};

    ErPoint inner = {0, 0}, outer = {0, 0};
    for (int i = 0; i < half; i++) {
        inner = er_plus(inner, points[count - 1 - half - i]);
        outer = er_plus(outer, points[count - 1 - i]);
    }
    return (Arm){link, er_times(inner, 1 / (float)half), er_unit(er_minus(outer, inner)), true};
}

/* The point nearest to all the arms' lines, drawn slightly towards the node in case they are parallel. */
static ErPoint meeting_point(const Arm *arms, int count, float furthest)
{
    const float pull = 0.03f;
    float xx = pull, xy = 0, yy = pull;
    ErPoint sum = {0, 0};
    for (int i = 0; i < count; i++)
        if (arms[i].long_enough) {
            ErPoint normal = {arms[i].direction.y, -arms[i].direction.x};
            xx += normal.x * normal.x;
            xy += normal.x * normal.y;
            yy += normal.y * normal.y;
            sum = er_along(sum, normal, er_dot(normal, arms[i].through));
        }
    ErPoint point = er_times((ErPoint){yy * sum.x - xy * sum.y, xx * sum.y - xy * sum.x}, 1 / (xx * yy - xy * xy));
    return er_times(point, furthest / ER_MAX(er_length(point), furthest));
}

static uint8_t straightest_pair(const Arm *arms, int count, unsigned taken)
{
    unsigned pair = 0;
    float best = STRAIGHT_ENOUGH;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++) {
            unsigned links = 1U << arms[i].link | 1U << arms[j].link;
            float straightness = -er_dot(arms[i].direction, arms[j].direction);
            if (straightness > best && !(links & taken)) {
                best = straightness;
                pair = links;
            }
        }
    return (uint8_t)pair;
}

static void settle(const ErGraph *graph, int place, ErNode *node)
{
    Arm arms[ER_DIRECTIONS];
    int count = 0;
    for (unsigned links = node->links; links; links &= links - 1)
        arms[count++] = follow_arm(graph, place, er_lowest_bit(links));
    er_set_shift(node, meeting_point(arms, count, 0.5f * (float)node->blur));
    node->through = straightest_pair(arms, count, 0);
    node->crossing = count == 4 && straightest_pair(arms, count, node->through);
}

static ErStatus settle_part(void *data, int first, int end)
{
    const ErGraph *graph = data;
    ErNode *node = er_node(graph, first);
    ER_FOR_EACH_BIT (place, &graph->places, first, end) {
        if (er_degree(node) > 2)
            settle(graph, place, node);
        node++;
    }
    return ER_OK;
}

ErStatus er_graph_settle_junctions(ErGraph *graph, ErJob *job, double share)
{
    return er_sweep(job, share, &graph->grid, settle_part, graph);
}
