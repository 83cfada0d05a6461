/* Thin edges as nodes and links. A node is a marked pixel, or on cracks a pixel's bottom right corner. */
#ifndef ER_GRAPH_H
#define ER_GRAPH_H

#include "base/point.h"
#include "marks.h"

enum { ER_SHIFTS_PER_PIXEL = 12, ER_MOST_BLUR = 48 };

/* The blur of a node whose place is known to a small part of a pixel, so that its line has no jitter. */
enum { ER_EXACT = 1 };

/* Sets of links have a bit for each direction. */
typedef struct {
    uint8_t links;
    uint8_t through; /* at a junction: the two links that one stroke runs through, if any do */
    uint8_t walked;
    uint8_t blur;            /* for how many steps a corner or junction here would bend the lines that meet in it */
    bool crossing;           /* a second stroke runs through the two other links */
    bool minor : 1;          /* a junction whose other arms are too faint to shape the stroke that runs through */
    bool joint : 1;          /* an arc ends here, even if the line goes on */
    int8_t shift_x, shift_y; /* to where the edge really lies */
} ErNode;

struct ErGraph {
    ErGrid grid;
    bool on_cracks;
    bool pruned; /* by its method, which knows better what is a whisker */
    ErGrades grades;
    ErBitmap places;
    ErNode *nodes; /* in the order of their places */
};

/* A position in the graph, and the link by which it is about to be left. */
typedef struct {
    int place, direction;
    ErNode *node;
    ErPoint offset; /* whole pixels from where the walk began */
} ErWalker;

static inline ErNode *er_node(const ErGraph *graph, int place)
{
    return &graph->nodes[er_rank(&graph->places, place)];
}

static inline int er_degree(const ErNode *node)
{
    /* The bit counts of 0 to 15, a digit each. */
    const uint64_t counts = 0x4332322132212110U;
    return (int)((counts >> 4 * (node->links & 15) & 15) + (counts >> 4 * (node->links >> 4) & 15));
}

static inline bool er_is_vertex(const ErNode *node)
{
    return node->links && (node->joint || er_degree(node) != 2);
}

/* Where the crack to the right of a node's pixel is, or would be, among the strengths. */
static inline ptrdiff_t er_corner_in_strengths(const ErGraph *graph, int place)
{
    return 2 * (ptrdiff_t)er_place_y(&graph->grid, place) * graph->grid.width + er_place_x(&graph->grid, place);
}

/* A node is its pixel's bottom right corner, so north and west run along that pixel's own two cracks. */
static inline uint8_t er_strength_from(const ErGraph *graph, ptrdiff_t corner, int direction)
{
    static const int rows[ER_DIRECTIONS] = {[ER_EAST] = 1, [ER_SOUTH] = 2, [ER_WEST] = 1};
    return graph->grades.strengths[corner + (ptrdiff_t)rows[direction] * graph->grid.width + (direction == ER_EAST)];
}

static inline uint8_t er_link_strength(const ErGraph *graph, int place, int direction)
{
    return graph->grades.strengths ? er_strength_from(graph, er_corner_in_strengths(graph, place), direction)
                                   : ER_STRONGEST;
}

static inline ErPoint er_shift(const ErNode *node)
{
    return er_times((ErPoint){node->shift_x, node->shift_y}, 1.0f / ER_SHIFTS_PER_PIXEL);
}

static inline int8_t er_shift_steps(float pixels)
{
    return (int8_t)((int)(ER_CLAMP(pixels * ER_SHIFTS_PER_PIXEL, -127, 127) + 128.5f) - 128);
}

static inline void er_set_shift(ErNode *node, ErPoint shift)
{
    node->shift_x = er_shift_steps(shift.x);
    node->shift_y = er_shift_steps(shift.y);
}

static inline ErWalker er_walker(const ErGraph *graph, int place, int direction)
{
    return (ErWalker){place, direction, er_node(graph, place), {0, 0}};
}

/* Each row that a walk enters would be two cache misses, one after the other. */
static inline void er_look_ahead(const ErGraph *graph, int place, int direction)
{
    int step = er_step(&graph->grid, direction), last = graph->grid.words;
    int near = ER_CLAMP((place + 2 * step) >> 6, 0, last), far = ER_CLAMP((place + 5 * step) >> 6, 0, last);
    __builtin_prefetch(&graph->nodes[graph->places.ranks[near]]);
    __builtin_prefetch(&graph->places.ranks[far]);
    __builtin_prefetch(&graph->places.words[far]);
}

/* Takes one step, and tells whether the line goes on with no end or junction. If it does not, the walker's
 * direction stays that of the step. */
static inline bool er_walk(const ErGraph *graph, ErWalker *walker)
{
    int direction = walker->direction;
    walker->place += er_step(&graph->grid, direction);
    walker->node = er_node(graph, walker->place);
    er_look_ahead(graph, walker->place, direction);
    walker->offset = er_plus(walker->offset, (ErPoint){(float)er_step_x(direction), (float)er_step_y(direction)});
    unsigned onward = walker->node->links & ~(1U << er_opposite(direction));
    /* None, or more than one. */
    if (!onward || onward & (onward - 1))
        return false;
    walker->direction = er_lowest_bit(onward);
    return true;
}

/* Whether each of a node's links begins a straight run of so many. */
static inline bool er_runs_straight(const ErGraph *graph, int place, int steps)
{
    for (unsigned links = er_node(graph, place)->links; links; links &= links - 1)
        for (int i = 1, direction = er_lowest_bit(links); i < steps; i++)
            if (!(er_node(graph, place + i * er_step(&graph->grid, direction))->links >> direction & 1))
                return false;
    return true;
}

/* The links of a junction that strokes run through. */
static inline unsigned er_paired_links(const ErNode *node)
{
    return node->crossing ? node->links : node->through;
}

/* For a walker that has stopped: turns it along the stroke that goes on through its junction, if one does. */
static inline bool er_pass_junction(ErWalker *walker)
{
    const ErNode *node = walker->node;
    unsigned back = 1U << er_opposite(walker->direction);
    if (!(er_paired_links(node) & back))
        return false;
    walker->direction = er_lowest_bit((node->through & back ? node->through : node->links ^ node->through) ^ back);
    return true;
}

static inline bool er_walk_stroke(const ErGraph *graph, ErWalker *walker)
{
    return er_walk(graph, walker) || er_pass_junction(walker);
}

/* Visits the nodes of a sweep that do not simply lie on a line: the ends and the junctions. Start from
 * (ErWalker){.place = first}. */
bool er_next_end_or_junction(const ErGraph *graph, int end, ErWalker *walker);

/* Free the graph even if this fails. */
ErStatus er_graph_build(const ErMarks *marks, ErJob *job, double share, ErGraph *graph);
void er_graph_free(ErGraph *graph);

bool er_graph_on_border(const ErGraph *graph, int place);

/* Removes links from a loose end on, as far as a junction at most. */
void er_graph_erase(const ErGraph *graph, ErWalker walker, int steps);
/* Removes whiskers. */
ErStatus er_graph_prune(ErGraph *graph, ErJob *job);
/* Sets each node's shift and blur from the step in the picture's colour there. */
ErStatus er_graph_locate_steps(ErGraph *graph, const ErPicture *picture, ErJob *job, double share);
/* Moves each junction to where its lines point, and pairs those that continue each other. */
ErStatus er_graph_settle_junctions(ErGraph *graph, ErJob *job, double share);

/* A stroke in the graph, or a piece of a very long one. */
typedef struct {
    int place;
    uint32_t first_arc;
    uint16_t steps, arc_count;
    uint8_t direction;
    bool ring; /* it is a whole stroke that has no ends */
} ErChain;

enum { ER_MOST_STEPS = 1 << 15 };

typedef struct {
    ErChain *items;
    size_t count, capacity;
    uint32_t arc_count;
    uint32_t *batch_starts; /* a batch makes one task; there is one more start than batches */
    int batch_count;
} ErChains;

/* Covers each link once. Free the chains even if this fails. */
ErStatus er_graph_chains(ErGraph *graph, ErJob *job, double share, ErChains *chains);
void er_chains_free(ErChains *chains);

#endif
