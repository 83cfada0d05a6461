/* Where a seal might go: from each loose end, corner and stump to the nearest other line. */
#include "seals.h"

#include <string.h>

enum { WINDOW = 2 * MOST_REACH + 1, UNREACHED = 255, MOST_ARM = 31, BORDER_GAP = 3, FLECK_COST = 12 };

/* An end is loose too if all else that meets there has faded. */
static bool is_loose(const ErInkArcs *arcs, uint32_t end)
{
    for (uint32_t mate = er_end(arcs, end)->mate; mate != end; mate = er_end(arcs, mate)->mate)
        if (arcs->arcs[mate / 2].probability[arcs->parity] >= 0.5f)
            return false;
    return true;
}

/* The search from one end or corner. */
typedef struct {
    const Sealing *sealing;
    Seal best;
    ErPoint outward; /* zero to look all round */
    float gap, least_cost;
    int reach;
} Search;

/* A stub or a nearly straight stroke on its own, such as one of a dashed or a sketched line. */
static bool is_dash(const Sealing *sealing, uint32_t index)
{
    const ErInkArc *arc = &sealing->arcs->arcs[index];
    float steps = (float)sealing->arcs->chains.items[index].steps;
    if (arc->mark_length < 3.5f)
        return true;
    return arc->mark_length * arc->width < 1.3f * steps &&
           er_length(er_offset_between(sealing->grid, arc->ends[0].place, arc->ends[1].place)) > 0.85f * steps;
}

static bool joins_letters(const Sealing *sealing, Seal seal)
{
    const ErInkArcs *arcs = sealing->arcs;
    uint32_t own = er_arc_at(arcs, seal.from);
    if (!er_may_be_letter(arcs, own) || !is_on_arc(sealing, seal.to))
        return false;
    uint32_t other = er_arc_at(arcs, seal.to);
    return er_may_be_letter(arcs, other) && arcs->arcs[own].mark != arcs->arcs[other].mark &&
           !(is_dash(sealing, own) && is_dash(sealing, other));
}

static void consider(Search *search, int place, ErPoint way)
{
    const Sealing *sealing = search->sealing;
    float length = er_length(way);
    if (length >= search->least_cost || er_dot(way, search->outward) < 0.5f * length * er_length(search->outward))
        return;
    Seal seal = {search->best.from, place, 0};
    ErChord line = er_chord_by(sealing->grid, seal.from, place, way);
    float step = er_length(line.step), widest = ER_MIN(search->gap + 0.5f, (search->least_cost - length) / 2);
    /* The paper is mostly about the middle, so the count begins there. */
    for (int i = 0; i <= line.steps && seal.gap <= widest; i++) {
        int at = er_place_along(&line, line.steps / 2 + (i % 2 ? (i + 1) / 2 : -i / 2));
        seal.gap += step * (float)!er_bit_at(&sealing->arcs->strokes->pixels, at);
    }
    if (seal.gap > widest || is_blocked(sealing, &line) || joins_letters(sealing, seal))
        return;
    float cost = length + 2 * seal.gap + (is_on_fleck(sealing, place) ? FLECK_COST : 0);
    if (cost < search->least_cost) {
        search->best = seal;
        search->least_cost = cost;
    }
}

/* How many steps along the lines lead from the middle of a window to each pixel of it. */
static void measure_detours(const Search *search, uint8_t *steps)
{
    const ErGrid *grid = search->sealing->grid;
    int reach = search->reach, side = 2 * reach + 1, count = 1;
    struct {
        int16_t x, y;
    } queue[WINDOW * WINDOW];
    memset(steps, UNREACHED, (size_t)side * side);
    steps += reach * side + reach;
    steps[0] = 0;
    queue[0].x = queue[0].y = 0;
    for (int i = 0; i < count; i++) {
        int x = queue[i].x, y = queue[i].y, further = ER_MIN(steps[y * side + x] + 1, UNREACHED - 1);
        int place = search->best.from + y * grid->stride + x;
        for (int row = ER_MAX(y - 1, -reach); row <= ER_MIN(y + 1, reach); row++)
            for (uint64_t bits = er_bits_at(&search->sealing->lines, place + (row - y) * grid->stride - 1) & 7; bits;
                 bits &= bits - 1) {
                int column = x - 1 + er_lowest_bit(bits);
                if (abs(column) <= reach && steps[row * side + column] == UNREACHED) {
                    steps[row * side + column] = (uint8_t)further;
                    queue[count].x = (int16_t)column;
                    queue[count++].y = (int16_t)row;
                }
            }
    }
}

static void search_around(Search *search)
{
    const ErGrid *grid = search->sealing->grid;
    int x = er_place_x(grid, search->best.from), y = er_place_y(grid, search->best.from), reach = search->reach;
    uint8_t detours[WINDOW * WINDOW];
    measure_detours(search, detours);
    /* The nearest rows come first, since a good seal there rules out the far ones. */
    for (int rise = 0; abs(rise) <= reach && (float)abs(rise) < search->least_cost;
         rise = rise >= 0 ? -rise - 1 : -rise) {
        int row = y + rise;
        if (row < 0 || row >= grid->height)
            continue;
        int middle = er_place(grid, x, row);
        ER_FOR_EACH_BIT (place, &search->sealing->lines, middle - ER_MIN(reach, x),
                         middle + ER_MIN(reach + 1, grid->width - x)) {
            int dx = place - middle, dy = row - y;
            if (detours[(dy + reach) * (2 * reach + 1) + dx + reach] > 3 + 2.5f * (float)ER_MAX(abs(dx), abs(dy)))
                consider(search, place, (ErPoint){(float)dx, (float)dy});
        }
    }
}

/* Only an end does this. A corner that grazes the border parts nothing. */
static void search_border(Search *search)
{
    const ErGrid *grid = search->sealing->grid;
    int x = er_place_x(grid, search->best.from), y = er_place_y(grid, search->best.from);
    const int to_borders[][2] = {{-x, 0}, {grid->width - 1 - x, 0}, {0, -y}, {0, grid->height - 1 - y}};
    search->gap = ER_MIN(search->gap, BORDER_GAP);
    for (int i = 0; i < ER_COUNT(to_borders); i++) {
        int dx = to_borders[i][0], dy = to_borders[i][1];
        if (abs(dx + dy) <= search->reach)
            consider(search, er_place(grid, x + dx, y + dy), (ErPoint){(float)dx, (float)dy});
    }
}

static float gap_for(const Sealing *sealing, float width)
{
    float gap = er_small_gap(width);
    if (sealing->max_gap != ER_AUTOMATIC) /* a slanting or blurred gap measures wider than it is */
        gap = ER_CLAMP(gap, (float)sealing->max_gap / 2,
                       (float)sealing->max_gap * (1.2f + sealing->arcs->ink->smoothing / 5));
    return gap;
}

static ErStatus propose_from(const Sealing *sealing, int place, float width, float gap, ErPoint outward, Seals *seals)
{
    int reach = (int)ER_MIN(gap + 1.5f * width + 7, MOST_REACH);
    Search search = {sealing, {place, place, 0}, outward, gap, INFINITY, reach};
    search_around(&search);
    if (er_degree(er_node(&sealing->arcs->skeleton.graph, place)) == 1)
        search_border(&search);
    return search.best.to == place ? ER_OK : append(seals, search.best);
}

/* Whether a spur was pruned here, or a twig has faded. Its ink may reach towards a gap. */
static bool has_stump(const Sealing *sealing, int place)
{
    for (int row = -1; row <= 1; row++) {
        int first = place + row * sealing->grid->stride - 1;
        if (er_bits_at(&sealing->arcs->skeleton.graph.places, first) & ~er_bits_at(&sealing->lines, first) & 7)
            return true;
    }
    return false;
}

/* A corner is where the line stands out furthest from the chord between the points an arm before and after. */
static ErStatus propose_from_corners(const Sealing *sealing, int index, Seals *seals)
{
    const ErChain *chain = &sealing->arcs->chains.items[index];
    const ErGraph *graph = &sealing->arcs->skeleton.graph;
    float width = sealing->arcs->arcs[index].width, gap = ER_MIN(gap_for(sealing, width), er_small_gap(width)),
          sharpest = 0;
    int arm = (int)ER_MIN(4 + width, MOST_ARM), corner = 0;
    ErWalker walker = er_walker(graph, chain->place, chain->direction), trail[2 * MOST_ARM + 2];
    ErPoint outward = {0, 0};
    bool stump = false;
    ErStatus status = ER_OK;
    for (unsigned step = 0, size = ER_COUNT(trail); step <= chain->steps && status == ER_OK; step++) {
        if (step > 0)
            er_walk(graph, &walker);
        trail[step % size] = walker;
        /* A stump lies beside several pixels in a row. */
        stump = !stump && has_stump(sealing, walker.place);
        if (stump)
            status = propose_from(sealing, walker.place, width, gap, (ErPoint){0, 0}, seals);
        if (step < 2U * arm || status != ER_OK)
            continue;
        const ErWalker *middle = &trail[(step - arm) % size];
        ErPoint bulge =
            er_minus(middle->offset, er_between(trail[(step - 2 * arm) % size].offset, walker.offset, 0.5f));
        float sharpness = er_dot(bulge, bulge) / (float)(arm * arm);
        if (sharpness > ER_MAX(sharpest, 0.2f)) {
            sharpest = sharpness;
            corner = middle->place;
            outward = bulge;
        } else if (corner && (sharpness < 0.1f || step == chain->steps)) {
            status = propose_from(sealing, corner, width, ER_MIN(gap, 0.8f * er_small_gap(width)), outward, seals);
            sharpest = 0;
            corner = 0;
        }
    }
    return status;
}

/* The nearest line may be a neighbour that runs beside the stroke, so an end that is no letter's also looks ahead. */
static ErStatus propose_from_end(const Sealing *sealing, uint32_t index, Seals *seals)
{
    const ErEnd *end = er_end(sealing->arcs, index);
    float width = sealing->arcs->arcs[index / 2].width, gap = gap_for(sealing, width);
    ErPoint heading = {end->heading[0], end->heading[1]};
    ErStatus status = propose_from(sealing, end->place, width, gap, (ErPoint){0, 0}, seals);
    if (status != ER_OK || er_length(heading) == 0 || er_may_be_letter(sealing->arcs, index / 2))
        return status;
    return propose_from(sealing, end->place, width, gap, heading, seals);
}

static bool is_dot(const ErInkArcs *arcs, int arc)
{
    return (float)arcs->chains.items[arc].steps < arcs->arcs[arc].width / 2 && is_loose(arcs, 2 * arc) &&
           is_loose(arcs, 2 * arc + 1);
}

ErStatus er_propose_seals(void *data, int first, int end)
{
    const Sealing *sealing = data;
    const ErInkArcs *arcs = sealing->arcs;
    Seals *seals = &sealing->parts[first / ER_ARCS_IN_PART];
    ErStatus status = ER_OK;
    for (int i = first; i < end && status == ER_OK; i++) {
        if (arcs->arcs[i].probability[arcs->parity] < 0.5f || is_dot(arcs, i))
            continue;
        status = propose_from_corners(sealing, i, seals);
        for (uint32_t j = 2 * i; j < 2U * i + 2 && status == ER_OK; j++)
            if (is_loose(arcs, j))
                status = propose_from_end(sealing, j, seals);
    }
    return status;
}
