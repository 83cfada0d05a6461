#include "skeleton.h"

#include <stdlib.h>
#include <string.h>

/* A branch or an end that sticks out of the stroke by less than this share of its radius draws nothing of its own. A
 * square corner sticks out by 0.41, and one of 45 degrees by 1.6. A blunt spur ends as broad as a pen does. */
static const float SPUR = 0.85f, BLUNT_SPUR = 0.55f, HOOK = 0.45f, SLANT = 1.6f;

typedef struct {
    const ErStrokes *strokes;
    ErSkeleton *skeleton;
    float faintest;
} Work;

/* A stroke that thins to one pixel is a dot. A second pixel makes it a line, which every result can show. */
static ErStatus lengthen_dots(void *data, int first, int end)
{
    ErMarks *marks = data;
    const ErGrid *grid = &marks->grid;
    ER_FOR_EACH_BIT (place, &marks->pixels, first, end) {
        uint64_t around = er_bits_at(&marks->pixels, place - 1) ^ 2;
        around |=
            er_bits_at(&marks->pixels, place - grid->stride - 1) | er_bits_at(&marks->pixels, place + grid->stride - 1);
        if (around % 16 == 0 && er_place_x(grid, place) < grid->width - 2)
            er_set_bit(&marks->pixels, place + 1);
    }
    return ER_OK;
}

static ErStatus measure_radii(void *data, int first, int end)
{
    const Work *work = data;
    ErDisc *disc = &work->skeleton->discs[er_rank(&work->skeleton->graph.places, first)];
    ER_FOR_EACH_BIT (place, &work->skeleton->graph.places, first, end) {
        float steps = er_radius_at(work->strokes, place) * ER_RADIUS_STEPS + 0.5f;
        *disc++ = (ErDisc){.radius = (uint16_t)ER_CLAMP(steps, ER_RADIUS_STEPS, UINT16_MAX)};
    }
    return ER_OK;
}

static ErStatus thin(Work *work, ErJob *job, double share)
{
    ErSkeleton *skeleton = work->skeleton;
    ErMarks marks = {.grid = work->strokes->ink->grid};
    ErStatus status = er_bitmap_new(&marks.grid, &marks.pixels);
    if (marks.pixels.words) {
        memcpy(marks.pixels.words, work->strokes->pixels.words, marks.grid.words * sizeof *marks.pixels.words);
        er_clear_border(&marks.grid, &marks.pixels);
        status = er_skeletonise(job, share / 2, &marks.grid, &marks.pixels);
    }
    if (status == ER_OK)
        status = er_sweep_in_order(job, 0, &marks.grid, lengthen_dots, &marks);
    if (status == ER_OK)
        status = er_graph_build(&marks, job, 0, &skeleton->graph);
    er_marks_free(&marks);
    if (status != ER_OK)
        return status;
    size_t count = skeleton->graph.places.ranks[marks.grid.words];
    skeleton->discs = er_allocate(count, sizeof *skeleton->discs);
    status = skeleton->discs ? er_sweep(job, share / 2, &marks.grid, measure_radii, work) : ER_NO_MEMORY;
    int largest = 0;
    for (size_t i = 0; i < count && status == ER_OK; i++)
        largest = ER_MAX(largest, skeleton->discs[i].radius);
    skeleton->largest_radius = (float)largest / ER_RADIUS_STEPS;
    return status;
}

/* How far the disc at a tip sticks out of the disc that a walk from there has come to. */
static float protrusion(const ErSkeleton *skeleton, const ErNode *tip, const ErWalker *walker)
{
    return er_length(walker->offset) + er_radius(skeleton, tip) - er_radius(skeleton, walker->node);
}

/* Every bump and corner of a stroke grows a spur, and so does grain beside it, which is fainter than the stroke. Gives
 * the steps of the spur from a tip, or 0 if the branch is none. */
static int spur_from(const ErSkeleton *skeleton, ErWalker tip)
{
    ErWalker walker = tip;
    int steps = 1, contrasts = er_disc(skeleton, tip.node)->contrast;
    for (; er_walk(&skeleton->graph, &walker); steps++) {
        if ((float)steps > 3 * skeleton->largest_radius + 4)
            return 0;
        contrasts += steps <= 2 ? er_disc(skeleton, walker.node)->contrast : 0;
    }
    float radius = er_radius(skeleton, walker.node);
    float allowed = ER_MAX((2 * er_radius(skeleton, tip.node) > radius ? BLUNT_SPUR : SPUR) * radius, 2);
    bool faint = 10 * contrasts < 6 * ER_MIN(steps, 3) * er_disc(skeleton, walker.node)->contrast;
    allowed += faint ? ER_MIN(radius - 1, 2 + radius / 2) : 0;
    bool spur = er_degree(walker.node) > 2 && protrusion(skeleton, tip.node, &walker) < allowed;
    return spur && (float)steps < 3 * radius + 4 ? steps : 0;
}

static ErStatus prune_spurs(void *data, int first, int end)
{
    const ErSkeleton *skeleton = data;
    const ErGraph *graph = &skeleton->graph;
    for (ErWalker tip = {.place = first}; er_next_end_or_junction(graph, end, &tip);) {
        if (er_degree(tip.node) == 1)
            er_graph_erase(graph, tip, spur_from(skeleton, tip));
    }
    return ER_OK;
}

static bool touches_border(const ErSkeleton *skeleton, const ErWalker *walker)
{
    const ErGrid *grid = &skeleton->graph.grid;
    int x = er_place_x(grid, walker->place), y = er_place_y(grid, walker->place);
    int room = ER_MIN(ER_MIN(x + 1, grid->width - x), ER_MIN(y + 1, grid->height - y));
    return (float)room <= er_radius(skeleton, walker->node) + 2;
}

/* The steps from a tip to where the stroke has its full width, if the tip sticks out from there by less than a share of
 * the radius. */
static int steps_to_full_width(const ErSkeleton *skeleton, ErWalker tip, float share)
{
    ErWalker walker = tip;
    float broadest = er_radius(skeleton, tip.node), full = broadest;
    int found = 0;
    for (int steps = 1; (float)steps < 4 + (1.5f + share) * broadest && er_walk(&skeleton->graph, &walker); steps++) {
        float radius = er_radius(skeleton, walker.node);
        broadest = ER_MAX(broadest, radius);
        if (radius > ER_MAX(full + ER_MAX(0.3f, (float)(steps - found) / 6), 1.9f) &&
            protrusion(skeleton, tip.node, &walker) < share * radius + ER_MIN(radius / 5, 1.5f)) {
            full = radius;
            found = steps;
        }
    }
    return found;
}

/* Gives how many of the steps it could take before an end or a junction. */
static int walk_on(const ErGraph *graph, ErWalker *walker, int steps)
{
    int taken = 0;
    for (ErWalker next = *walker; taken < steps && er_walk(graph, &next); taken++)
        *walker = next;
    return taken;
}

/* At a square end the skeleton hooks into one corner. At a slanting end it runs far into the sharper one, as it does
 * into the point of a tapered stroke, but only that is in line with the rest. Gives the steps of the hook. */
static int hook_from(const ErSkeleton *skeleton, ErWalker tip)
{
    bool cut_off = touches_border(skeleton, &tip);
    ErWalker walker = tip;
    int slant = walk_on(&skeleton->graph, &walker, steps_to_full_width(skeleton, tip, cut_off ? 4 : SLANT));
    ErPoint hook = walker.offset;
    float radius = er_radius(skeleton, walker.node);
    if (slant == 0)
        return 0;
    /* The bend outlasts the narrowing, and a bridge will make up the length. */
    if (cut_off)
        return slant + walk_on(&skeleton->graph, &walker, (int)radius);
    int reach = 4 + (int)(1.5f * radius);
    bool bent = 2 * walk_on(&skeleton->graph, &walker, reach) > reach &&
                er_dot(er_unit(hook), er_unit(er_minus(walker.offset, hook))) < 0.96f;
    return bent && radius >= 3 ? slant : steps_to_full_width(skeleton, tip, HOOK);
}

static ErStatus trim_hooks(void *data, int first, int end)
{
    const ErSkeleton *skeleton = data;
    for (ErWalker tip = {.place = first}; er_next_end_or_junction(&skeleton->graph, end, &tip);)
        if (er_degree(tip.node) == 1)
            er_graph_erase(&skeleton->graph, tip, hook_from(skeleton, tip));
    return ER_OK;
}

static ErStatus measure_contrasts(void *data, int first, int end)
{
    const Work *work = data;
    const ErNode *node = er_node(&work->skeleton->graph, first);
    ER_FOR_EACH_BIT (place, &work->skeleton->graph.places, first, end) {
        if (node->links)
            er_disc(work->skeleton, node)->contrast = (uint16_t)er_contrast_at(work->strokes, place);
        node++;
    }
    return ER_OK;
}

/* A smudge or the rim of a shadow can pass for ink. One poor cut between good ones may be a junction's. */
static ErStatus unlink_false_ink(void *data, int first, int end)
{
    const Work *work = data;
    const ErGraph *graph = &work->skeleton->graph;
    ErNode *node = er_node(graph, first);
    ER_FOR_EACH_BIT (place, &graph->places, first, end) {
        for (unsigned links = er_disc(work->skeleton, node)->contrast < work->faintest ? node->links : 0; links;
             links &= links - 1) {
            int direction = er_lowest_bit(links);
            if (er_disc(work->skeleton, er_node(graph, place + er_step(&graph->grid, direction)))->contrast <
                work->faintest)
                node->links &= (uint8_t)~(1U << direction);
        }
        node++;
    }
    return ER_OK;
}

ErStatus er_skeleton_find(ErStrokes *strokes, float faintest, ErJob *job, double share, ErSkeleton *skeleton)
{
    const ErGrid *grid = &strokes->ink->grid;
    Work work = {strokes, skeleton, faintest};
    *skeleton = (ErSkeleton){0};
    bool hollowed = false;
    ErStatus status = thin(&work, job, 0.6 * share);
    if (status == ER_OK)
        status = er_hollow_solids(skeleton, job, strokes, &hollowed);
    if (status == ER_OK && hollowed) {
        er_skeleton_free(skeleton);
        status = thin(&work, job, 0);
    }
    if (status == ER_OK)
        status = er_sweep(job, 0.4 * share, grid, measure_contrasts, &work);
    if (status == ER_OK)
        status = er_sweep(job, 0, grid, unlink_false_ink, &work);
    /* A square bump grows a spur with two more at its end, and a slender one is a spur once its hook is gone. */
    const ErSweep trimmings[] = {prune_spurs, prune_spurs, trim_hooks, prune_spurs};
    for (int i = 0; i < ER_COUNT(trimmings) && status == ER_OK; i++)
        status = er_sweep_in_order(job, 0, grid, trimmings[i], skeleton);
    return status;
}

void er_skeleton_free(ErSkeleton *skeleton)
{
    er_graph_free(&skeleton->graph);
    free(skeleton->discs);
    skeleton->discs = NULL;
}
