/* Lines bend as they near a junction, so its place and their directions are taken from further out. */
#include "graph.h"

#include <string.h>

/* The cosine of the sharpest turn that a stroke takes through a junction: 40 degrees. */
static const float STRAIGHT_ENOUGH = 0.766f;

typedef struct {
    int link;
    ErPoint through, direction;
    bool long_enough; /* to say where the junction is */
    ErWalker end;
} Arm;

/* It reads no other junction's shift, which another thread may be setting. */
static Arm follow_arm(const ErGraph *graph, int place, int link)
{
    ErWalker walker = er_walker(graph, place, link);
    ErPoint sums[4 * ER_MOST_BLUR + 1]; /* of the points so far */
    int blur = walker.node->blur, count = 0;
    sums[0] = walker.offset;
    for (; count < 4 * blur && (er_walk(graph, &walker) || (walker.node->minor && er_pass_junction(&walker))); count++)
        sums[count + 1] = er_plus(sums[count], er_plus(walker.offset, er_shift(walker.node)));
    if (count < 4 || count < blur + 3)
        return (Arm){.link = link, .direction = er_unit(walker.offset), .end = walker};

    int half = (count - blur + 1) / 2;
    ErPoint inner = er_minus(sums[count - half], sums[count - 2 * half]),
            outer = er_minus(sums[count], sums[count - half]);
    return (Arm){link, er_times(inner, 1 / (float)half), er_unit(er_minus(outer, inner)), true, walker};
}

static float distance_from(const Arm *arm, ErPoint point)
{
    return fabsf(er_cross(arm->direction, er_minus(point, arm->through)));
}

/* The point nearest to all the arms' lines, and most of all to the pair that runs through, which should not kink.
 * It is drawn slightly towards the node in case they are parallel. */
static ErPoint meeting_point(const Arm *arms, int count, unsigned pair, float blur)
{
    const float pull = 0.03f;
    float xx = pull, xy = 0, yy = pull;
    ErPoint sum = {0, 0};
    for (int i = 0; i < count; i++)
        if (arms[i].long_enough) {
            ErPoint normal = er_times((ErPoint){arms[i].direction.y, -arms[i].direction.x}, pair >> i & 1 ? 2 : 1);
            xx += normal.x * normal.x;
            xy += normal.x * normal.y;
            yy += normal.y * normal.y;
            sum = er_along(sum, normal, er_dot(normal, arms[i].through));
        }
    ErPoint point = er_times((ErPoint){yy * sum.x - xy * sum.y, xx * sum.y - xy * sum.x}, 1 / (xx * yy - xy * xy));
    bool agreed = true;
    for (int i = 0; i < count; i++)
        agreed &= arms[i].long_enough && distance_from(&arms[i], point) < 0.2f * blur;
    float furthest = agreed ? blur : blur / 2;
    return er_times(point, furthest / ER_MAX(er_length(point), furthest));
}

/* As a set of arms. */
static unsigned straightest_pair(const Arm *arms, int count, unsigned taken)
{
    unsigned pair = 0;
    float best = STRAIGHT_ENOUGH;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++) {
            float straightness = -er_dot(arms[i].direction, arms[j].direction);
            if (straightness > best && !((1U << i | 1U << j) & taken)) {
                best = straightness;
                pair = 1U << i | 1U << j;
            }
        }
    return pair;
}

static int follow_arms(const ErGraph *graph, int place, unsigned links, Arm *arms)
{
    int count = 0;
    for (; links; links &= links - 1)
        arms[count++] = follow_arm(graph, place, er_lowest_bit(links));
    return count;
}

/* Two lines that cross mostly do so as two forks with a stub between them. If that is so here, the stub's arm
 * gives way to the two arms beyond it. */
static bool see_past_stub(const ErGraph *graph, Arm *arms, int stub)
{
    ErWalker far = arms[stub].end;
    if (arms[stub].long_enough || er_degree(far.node) != 3)
        return false;
    Arm cross[4] = {arms[(stub + 1) % 3], arms[(stub + 2) % 3]};
    follow_arms(graph, far.place, far.node->links & ~(1U << er_opposite(far.direction)), cross + 2);
    for (int i = 0; i < 4; i++) {
        if (!cross[i].long_enough)
            return false;
        cross[i].link = i < 2 ? cross[i].link : arms[stub].link;
        cross[i].through = er_along(cross[i].through, far.offset, i < 2 ? 0 : 1);
    }
    unsigned pair = straightest_pair(cross, 4, 0);
    if (!(pair & 3) || !(pair & 12) || !straightest_pair(cross, 4, pair))
        return false;
    memcpy(arms, cross, sizeof cross);
    return true;
}

/* The two strongest links, and any others that show at the usual sensitivity. */
static unsigned main_links(const ErGraph *graph, int place, unsigned links)
{
    int strengths[ER_DIRECTIONS] = {0}, strongest = 0, second = 0;
    for (unsigned left = links; left; left &= left - 1) {
        int strength = strengths[er_lowest_bit(left)] = er_link_strength(graph, place, er_lowest_bit(left));
        second = ER_MAX(second, ER_MIN(strongest, strength));
        strongest = ER_MAX(strongest, strength);
    }
    for (int link = 0; link < ER_DIRECTIONS; link++)
        if (strengths[link] < ER_MIN(second, graph->grades.usual))
            links &= ~(1U << link);
    return links;
}

static void settle(const ErGraph *graph, int place, ErNode *node)
{
    Arm arms[ER_DIRECTIONS];
    int degree = follow_arms(graph, place, main_links(graph, place, node->links), arms), count = degree;
    for (int i = 0; i < 3 && count == 3; i++)
        count += see_past_stub(graph, arms, i);
    unsigned pair = straightest_pair(arms, count, 0);
    er_set_shift(node, meeting_point(arms, count, pair, node->blur));
    for (int i = 0; i < count; i++)
        node->through |= (pair >> i & 1) << arms[i].link;
    if (degree == 4 && straightest_pair(arms, count, pair))
        node->crossing = true;
}

static ErStatus find_minor_junctions(void *data, int first, int end)
{
    const ErGraph *graph = data;
    for (ErWalker at = {.place = first}; er_next_end_or_junction(graph, end, &at);) {
        unsigned links = main_links(graph, at.place, at.node->links);
        if (er_count_bits(links) == 2) {
            at.node->minor = true;
            at.node->through = (uint8_t)links;
        }
    }
    return ER_OK;
}

static ErStatus settle_part(void *data, int first, int end)
{
    const ErGraph *graph = data;
    for (ErWalker at = {.place = first}; er_next_end_or_junction(graph, end, &at);)
        if (er_degree(at.node) > 2 && !at.node->minor)
            settle(graph, at.place, at.node);
    return ER_OK;
}

ErStatus er_graph_settle_junctions(ErGraph *graph, ErJob *job, double share)
{
    ErStatus status = graph->grades.strengths ? er_sweep(job, 0, &graph->grid, find_minor_junctions, graph) : ER_OK;
    return status == ER_OK ? er_sweep(job, share, &graph->grid, settle_part, graph) : status;
}
