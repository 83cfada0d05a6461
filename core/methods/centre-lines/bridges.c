/* Each loose end proposes one bridge: to an end that faces it, or ahead onto a line or the border. */
#include "arcs.h"

#include <stdlib.h>

enum { FURTHEST_BRIDGE = 160 };

typedef struct {
    ErInkArcs *arcs;
    int max_gap;
} Bridging;

/* The search from one end. */
typedef struct {
    const ErInkArcs *arcs;
    uint32_t own; /* its arc */
    const ErInkArc *arc;
    ErEnd *end;
    float gap; /* the widest that is bridged, between ends that are in line */
    float best;
} Search;

static ErPoint heading_of(const ErEnd *end)
{
    return er_unit((ErPoint){end->heading[0], end->heading[1]});
}

ErPoint er_offset_between(const ErGrid *grid, int from, int to)
{
    return (ErPoint){(float)(er_place_x(grid, to) - er_place_x(grid, from)),
                     (float)(er_place_y(grid, to) - er_place_y(grid, from))};
}

int er_steps_between(const ErGrid *grid, int from, int to)
{
    return er_chord_between(grid, from, to).steps;
}

static int place_at(const ErGrid *grid, int from, ErPoint offset)
{
    int x = er_place_x(grid, from) + (int)floorf(offset.x + 0.5f),
        y = er_place_y(grid, from) + (int)floorf(offset.y + 0.5f);
    return er_place(grid, ER_CLAMP(x, 0, grid->width - 1), ER_CLAMP(y, 0, grid->height - 1));
}

ErChord er_chord_between(const ErGrid *grid, int from, int to)
{
    return er_chord_by(grid, from, to, er_offset_between(grid, from, to));
}

/* The length of bare paper on the way, in which faint ink counts in part. It is endless if a stroke lies across. */
static float gap_to(const Search *search, int place)
{
    const ErInk *ink = search->arcs->ink;
    ErChord line = er_chord_between(&ink->grid, search->end->place, place);
    int crossings = 0;
    float bare = 0;
    for (int i = 1; i < line.steps; i++) {
        int at = er_place_along(&line, i);
        float level = (float)er_ink_at(ink, er_place_x(&ink->grid, at), er_place_y(&ink->grid, at));
        float share = level / (search->arc->contrast + 1);
        bare += ER_CLAMP(1 - share, 0, 1);
        crossings += crossings % 2 ? share > 0.7f : share < 0.2f;
    }
    float step = er_length(line.step);
    return crossings > 2 && bare * step > er_small_gap(search->arc->width) ? INFINITY : bare * step;
}

static void accept(Search *search, int place, float merit, float probability)
{
    if (merit <= search->best)
        return;
    search->best = merit;
    search->end->far_place = place;
    search->end->bridge = (uint8_t)(255 * probability + 0.5f);
}

/* `fitness` is the share of the widest gap that the bridge's shape earns it. A small gap beats any wide one. */
static void consider(Search *search, int place, uint32_t arc, float fitness)
{
    float gap = gap_to(search, place), allowed = search->gap * fitness, likelihood = allowed / (allowed + gap + 1e-3f);
    /* A speck of noise must not take the place of a true line a little further on. */
    float belief = ER_MIN(search->arcs->arcs[arc].contrast / search->arcs->threshold + 0.2f, 1);
    float merit = likelihood * belief + (float)(belief == 1 && gap <= er_small_gap(search->arc->width));
    if (likelihood >= 0.5f)
        accept(search, place, merit, ER_MIN(2 * likelihood - 0.25f, 1));
}

/* A short stroke may be a letter's, whose gaps are meant. If one would let an area leak, a seal closes it. */
static bool is_short(const ErInkArcs *arcs, uint32_t arc)
{
    return (float)arcs->chains.items[arc].steps < 10 + 6 * arcs->arcs[arc].width;
}

/* The serifs of neighbouring letters are in line. */
static bool may_be_serif(const ErInkArcs *arcs, uint32_t arc)
{
    return er_may_be_letter(arcs, arc) && is_short(arcs, arc) &&
           arcs->arcs[arc].mark_length > 3 * (float)arcs->chains.items[arc].steps / arcs->arcs[arc].width;
}

static void consider_end(Search *search, int place)
{
    const ErInkArcs *arcs = search->arcs;
    uint32_t rank = er_rank(&arcs->skeleton.graph.places, place);
    if (er_degree(&arcs->skeleton.graph.nodes[rank]) != 1 || place == search->end->place)
        return;
    uint32_t other = arcs->node_ends[rank];
    ErPoint way = er_unit(er_offset_between(&arcs->skeleton.graph.grid, search->end->place, place));
    float leaving = er_dot(way, heading_of(search->end)), arriving = -er_dot(way, heading_of(er_end(arcs, other)));
    float least = is_short(arcs, search->own) || is_short(arcs, other / 2) ? 0.8f : 0.3f;
    if (leaving > least && arriving > least && !(may_be_serif(arcs, search->own) && may_be_serif(arcs, other / 2)))
        consider(search, place, other / 2, ER_MIN(1.15f * leaving * arriving, 1));
}

/* A ray that took diagonal steps could slip through a diagonal line. */
static void consider_ahead(Search *search, int reach)
{
    const ErGraph *graph = &search->arcs->skeleton.graph;
    ErPoint heading = heading_of(search->end);
    int step_x = heading.x > 0 ? 1 : -1, step_y = heading.y > 0 ? 1 : -1;
    for (int x = 0, y = 0; x * x + y * y < reach * reach;) {
        if ((float)(2 * abs(x) + 1) * fabsf(heading.y) < (float)(2 * abs(y) + 1) * fabsf(heading.x))
            x += step_x;
        else
            y += step_y;
        int place = place_at(&graph->grid, search->end->place, (ErPoint){(float)x, (float)y});
        if (er_graph_on_border(graph, place)) {
            /* That is no gap, but the rest of a stroke that leaves the picture. */
            if (gap_to(search, place) < 1.5f)
                accept(search, place, 3, 1);
            return;
        }
        if (!er_bit_at(&graph->places, place) || !er_node(graph, place)->links ||
            er_steps_between(&graph->grid, search->end->place, place) < 2)
            continue;
        uint32_t arc = er_arc_at(search->arcs, place);
        const ErInkArc *far = &search->arcs->arcs[arc];
        if (!is_short(search->arcs, search->own) && search->arcs->chains.items[arc].steps > 2 + far->width &&
            (!er_may_be_letter(search->arcs, arc) || far->mark == search->arc->mark))
            consider(search, place, arc, 0.4f);
        return;
    }
}

static void search_from(Search *search)
{
    const ErGraph *graph = &search->arcs->skeleton.graph;
    int reach = (int)ER_MIN(1.3f * search->gap + 1.5f * search->arc->width + 2, FURTHEST_BRIDGE);
    int x = er_place_x(&graph->grid, search->end->place), y = er_place_y(&graph->grid, search->end->place);
    for (int row = ER_MAX(y - reach, 0); row <= ER_MIN(y + reach, graph->grid.height - 1); row++) {
        int first = er_place(&graph->grid, ER_MAX(x - reach, 0), row);
        int end = er_place(&graph->grid, ER_MIN(x + reach + 1, graph->grid.width), row);
        ER_FOR_EACH_BIT (place, &graph->places, first, end)
            consider_end(search, place);
    }
    consider_ahead(search, ER_MAX(reach, 4 + (int)(3 * search->arc->width)));
}

/* A long outline earns a wider gap than the stroke of a letter, whose gaps are mostly meant. */
static float automatic_gap(const ErInkArcs *arcs, int arc)
{
    float gap = 7 + 2 * arcs->arcs[arc].width;
    /* Crayon skips the more, the coarser its grain. */
    float skip = 3 * ER_MAX(arcs->ink->smoothing - 1.5f, 0);
    return ER_MIN(1.5f + skip + 0.25f * arcs->arcs[arc].width + 0.1f * (float)arcs->chains.items[arc].steps,
                  1.2f * gap);
}

double er_arcs_typical_gap(const ErInkArcs *arcs)
{
    double sum = 0, length = 0;
    for (size_t arc = 0; arc < arcs->chains.count; arc++) {
        sum += (double)automatic_gap(arcs, (int)arc) * (double)arcs->chains.items[arc].steps;
        length += (double)arcs->chains.items[arc].steps;
    }
    return length > 0 ? sum / length : 0;
}

static ErStatus propose(void *data, int first, int end)
{
    const Bridging *bridging = data;
    for (int i = 2 * first; i < 2 * end; i++) {
        Search search = {.arcs = bridging->arcs,
                         .own = i / 2,
                         .arc = &bridging->arcs->arcs[i / 2],
                         .end = er_end(bridging->arcs, i)};
        search.gap =
            bridging->max_gap == ER_AUTOMATIC ? automatic_gap(bridging->arcs, i / 2) : (float)bridging->max_gap;
        if (er_length(heading_of(search.end)) > 0)
            search_from(&search);
    }
    return ER_OK;
}

ErStatus er_arcs_find_bridges(ErInkArcs *arcs, int max_gap, ErJob *job, double share)
{
    return er_sweep_arcs(arcs, job, share, propose, &(Bridging){arcs, max_gap});
}
