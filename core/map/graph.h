/* Thin edges as nodes and links. A node is a marked pixel, or on cracks a pixel's bottom right corner. */
#ifndef ER_GRAPH_H
#define ER_GRAPH_H

#include "base/point.h"
#include "marks.h"

enum { ER_SHIFTS_PER_PIXEL = 12, ER_MOST_BLUR = 48 };

/* Sets of links have a bit for each direction. */
typedef struct {
    uint8_t links;
    uint8_t through; /* at a junction: the two links that one stroke runs through, if any do */
    uint8_t walked;
    uint8_t blur : 7;        /* for how many steps a corner or junction here would bend the lines that meet in it */
    uint8_t crossing : 1;    /* a second stroke runs through the two other links */
    int8_t shift_x, shift_y; /* to where the edge really lies */
} ErNode;

typedef struct {
    ErGrid grid;
    bool on_cracks;
    ErBitmap places;
    ErNode *nodes; /* in the order of their places */
} ErGraph;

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
    if (!onward || onward & (onward - 1))
        return false;
    walker->direction = er_lowest_bit(onward);
    return true;
}

/* The links of a junction that strokes run through. */
static inline unsigned er_paired_links(const ErNode *node)
{
    return node->crossing ? node->links : node->through;
}

/* The same, but on through a junction wherever the stroke goes on. */
static inline bool er_walk_stroke(const ErGraph *graph, ErWalker *walker)
{
    if (er_walk(graph, walker))
        return true;
    const ErNode *node = walker->node;
    unsigned back = 1U << er_opposite(walker->direction);
    if (!(er_paired_links(node) & back))
        return false;
    walker->direction = er_lowest_bit((node->through & back ? node->through : node->links ^ node->through) ^ back);
    return true;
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
/* Removes whiskers, and any other line with a loose end that is shorter than `shortest` pixels. */
ErStatus er_graph_prune(ErGraph *graph, ErJob *job, int shortest);
/* Sets each node's shift and blur from the step in the picture's colour there. */
ErStatus er_graph_locate_steps(ErGraph *graph, const ErPicture *picture, ErJob *job, double share);
/* Moves each junction to where its lines point, and pairs those that continue each other. */
ErStatus er_graph_settle_junctions(ErGraph *graph, ErJob *job, double share);

/* A stroke in the graph, or a piece of a very long one. */
typedef struct {
    int place;
    uint16_t steps;
    uint8_t direction;
    bool continues : 1; /* the chain before it */
    bool closes : 1;    /* it ends where its stroke began */
    bool ring : 1;      /* it is a whole stroke that has no ends */
} ErChain;

enum { ER_MOST_STEPS = 1 << 15 };

typedef struct {
    ErChain *items;
    size_t count, capacity;
} ErChains;

/* Covers each link once, but for lone rings shorter than `shortest`. Free the items even if this fails. */
ErStatus er_graph_chains(ErGraph *graph, ErJob *job, double share, int shortest, ErChains *chains);

#endif
