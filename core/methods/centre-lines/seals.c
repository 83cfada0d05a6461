/* A bridge needs a gap of the right shape. A seal closes a small gap of any shape, from a loose end or a corner to the
 * nearest other line. It is kept only if it parts two areas that are large beside it, so letters are not joined. */
#include "arcs.h"
#include "base/union-find.h"
#include "map/regions.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_REACH = 48, WINDOW = 2 * MOST_REACH + 1, UNREACHED = 255, MOST_ARM = 31, BORDER_GAP = 3 };
enum { LONGEST_FLECK = 10, FLECK_COST = 12 };

typedef struct {
    int from, to;
} Seal;

typedef struct {
    Seal *items;
    size_t count, capacity;
} Seals;

typedef struct {
    const ErInkArcs *arcs;
    const ErGrid *grid;
    int max_gap;
    _Atomic uint8_t *plane;
    ErBitmap lines;
    Seals *parts; /* what each part of the arcs proposes */
    size_t part_count;
    Seals drawn; /* shortest first */
    ErRegions areas;
    ErSetLink *links;        /* between the areas that no seal is left between */
    _Atomic uint32_t *sizes; /* the bare paper in each area, and at a root in the largest in its set */
} Sealing;

static ErStatus append(Seals *seals, Seal seal)
{
    Seal *items = er_grow(seals->items, seals->count, &seals->capacity, sizeof *items);
    if (!items)
        return ER_NO_MEMORY;
    seals->items = items;
    items[seals->count++] = seal;
    return ER_OK;
}

static _Atomic uint8_t *pixel_at(const Sealing *sealing, int place)
{
    const ErGrid *grid = sealing->grid;
    return &sealing->plane[(size_t)er_place_y(grid, place) * grid->width + er_place_x(grid, place)];
}

static ErStatus mark_lines(void *data, int first, int end)
{
    Sealing *sealing = data;
    for (ErSpan span = {.place = first}; er_next_span(sealing->grid, end, &span);)
        er_bitmap_mark_bytes(&sealing->lines, span.place, span.count, er_settled(pixel_at(sealing, span.place)), 128);
    return ER_OK;
}

/* Whether a seal would run over a line, or slip between two of its pixels. */
static bool is_blocked(const Sealing *sealing, Seal seal)
{
    const ErGrid *grid = sealing->grid;
    int steps = er_steps_between(grid, seal.from, seal.to);
    for (int i = 1, last = ER_MIN(seal.from, seal.to); i <= steps; i++) {
        int place = er_place_between(grid, seal.from, seal.to, i),
            dx = er_place_x(grid, place) - er_place_x(grid, last);
        bool diagonal = dx && place - last != dx;
        if ((i < steps && er_bit_at(&sealing->lines, place)) ||
            (diagonal && er_bit_at(&sealing->lines, last + dx) && er_bit_at(&sealing->lines, place - dx)))
            return true;
        last = place;
    }
    return false;
}

/* An end is loose too if all else that meets there has faded. */
static bool is_loose(const ErInkArcs *arcs, uint32_t end)
{
    for (uint32_t mate = er_end(arcs, end)->mate; mate != end; mate = er_end(arcs, mate)->mate)
        if (arcs->arcs[mate / 2].probability[arcs->parity] >= 0.5f)
            return false;
    return true;
}

/* Whether a place lies on a short mark that is part of no longer line, as stipple and dust are. */
static bool is_on_fleck(const ErInkArcs *arcs, int place)
{
    const ErGraph *graph = &arcs->skeleton.graph;
    if (!er_bit_at(&graph->places, place) || arcs->node_ends[er_rank(&graph->places, place)] == UINT32_MAX)
        return false;
    uint32_t arc = er_arc_at(arcs, place);
    return arcs->chains.items[arc].steps < LONGEST_FLECK && is_loose(arcs, 2 * arc) && is_loose(arcs, 2 * arc + 1);
}

/* The search from one end or corner. */
typedef struct {
    const Sealing *sealing;
    Seal best;
    ErPoint outward; /* of a corner; zero for an end, which looks all round */
    float gap, least_cost;
    int reach;
} Search;

static void consider(Search *search, int place)
{
    const ErGrid *grid = search->sealing->grid;
    Seal seal = {search->best.from, place};
    ErPoint way = er_offset_between(grid, seal.from, place);
    float length = er_length(way);
    if (length >= search->least_cost || er_dot(way, search->outward) < 0.5f * length * er_length(search->outward) ||
        is_blocked(search->sealing, seal))
        return;
    int steps = er_steps_between(grid, seal.from, place), bare = 0;
    for (int i = 0; i <= steps; i++)
        bare += !er_bit_at(&search->sealing->arcs->strokes->pixels, er_place_between(grid, seal.from, place, i));
    float gap = (float)bare * length / (float)steps, cost = length + 2 * gap;
    cost += is_on_fleck(search->sealing->arcs, place) ? FLECK_COST : 0;
    if (gap <= search->gap + 0.5f && cost < search->least_cost) {
        search->best = seal;
        search->least_cost = cost;
    }
}

/* How many steps along the lines lead from the middle of a window to each pixel of it. */
static void measure_detours(const Search *search, uint8_t *steps)
{
    const ErGrid *grid = search->sealing->grid;
    int reach = search->reach, side = 2 * reach + 1, count = 1;
    uint16_t queue[WINDOW * WINDOW];
    memset(steps, UNREACHED, (size_t)side * side);
    queue[0] = (uint16_t)(reach * side + reach);
    steps[queue[0]] = 0;
    for (int i = 0; i < count && steps[queue[i]] < UNREACHED - 1; i++) {
        int x = queue[i] % side, y = queue[i] / side,
            place = search->best.from + (y - reach) * grid->stride + x - reach;
        for (int direction = 0; direction < ER_DIRECTIONS; direction++) {
            int next_x = x + er_step_x(direction), next_y = y + er_step_y(direction), next = next_y * side + next_x;
            if (er_bit_at(&search->sealing->lines, place + er_step(grid, direction)) && next_x >= 0 && next_x < side &&
                next_y >= 0 && next_y < side && steps[next] == UNREACHED) {
                steps[next] = steps[queue[i]] + 1;
                queue[count++] = (uint16_t)next;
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
    for (int row = ER_MAX(y - reach, 0); row <= ER_MIN(y + reach, grid->height - 1); row++) {
        int middle = er_place(grid, x, row);
        ER_FOR_EACH_BIT (place, &search->sealing->lines, middle - ER_MIN(reach, x),
                         middle + ER_MIN(reach + 1, grid->width - x)) {
            int dx = place - middle, dy = row - y;
            if (detours[(dy + reach) * (2 * reach + 1) + dx + reach] > 3 + 2.5f * (float)ER_MAX(abs(dx), abs(dy)))
                consider(search, place);
        }
    }
    const int borders[] = {er_place(grid, 0, y), er_place(grid, grid->width - 1, y), er_place(grid, x, 0),
                           er_place(grid, x, grid->height - 1)};
    search->gap = ER_MIN(search->gap, BORDER_GAP);
    for (int i = 0; i < ER_COUNT(borders); i++)
        if (er_steps_between(grid, search->best.from, borders[i]) <= reach)
            consider(search, borders[i]);
}

static ErStatus propose_from(const Sealing *sealing, int place, float width, ErPoint outward, Seals *seals)
{
    float gap = er_small_gap(width);
    if (sealing->max_gap != ER_AUTOMATIC)
        gap = ER_CLAMP(gap, (float)sealing->max_gap / 2, (float)sealing->max_gap);
    if (er_length(outward) > 0)
        gap = ER_MIN(gap, 0.6f * er_small_gap(width));
    int reach = (int)ER_MIN(gap + 1.5f * width + 4, MOST_REACH);
    Search search = {sealing, {place, place}, outward, gap, INFINITY, reach};
    search_around(&search);
    return search.best.to == place ? ER_OK : append(seals, search.best);
}

/* A corner is where the line stands out furthest from the chord between the points an arm before and after. */
static ErStatus propose_from_corners(const Sealing *sealing, int index, Seals *seals)
{
    const ErChain *chain = &sealing->arcs->chains.items[index];
    const ErGraph *graph = &sealing->arcs->skeleton.graph;
    float width = sealing->arcs->arcs[index].width, sharpest = 0;
    int arm = (int)ER_MIN(4 + width, MOST_ARM), corner = 0;
    ErWalker walker = er_walker(graph, chain->place, chain->direction), trail[2 * MOST_ARM + 2];
    ErPoint outward = {0, 0};
    ErStatus status = ER_OK;
    for (unsigned step = 0, size = ER_COUNT(trail); step <= chain->steps && status == ER_OK; step++) {
        if (step > 0)
            er_walk(graph, &walker);
        trail[step % size] = walker;
        if (step < 2U * arm)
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
            status = propose_from(sealing, corner, width, outward, seals);
            sharpest = 0;
            corner = 0;
        }
    }
    return status;
}

static bool is_dot(const ErInkArcs *arcs, int arc)
{
    return (float)arcs->chains.items[arc].steps < arcs->arcs[arc].width / 2 && is_loose(arcs, 2 * arc) &&
           is_loose(arcs, 2 * arc + 1);
}

static ErStatus propose(void *data, int first, int end)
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
                status = propose_from(sealing, er_end(arcs, j)->place, arcs->arcs[i].width, (ErPoint){0, 0}, seals);
    }
    return status;
}

static bool touches_fleck(const Sealing *sealing, Seal seal)
{
    return is_on_fleck(sealing->arcs, seal.from) || is_on_fleck(sealing->arcs, seal.to);
}

/* Adds the seals to the lines, but for those that a shorter one blocks. */
static ErStatus draw_proposals(Sealing *sealing, ErJob *job)
{
    const ErGrid *grid = sealing->grid;
    ErStatus status = ER_OK;
    for (int least = 0; least <= MOST_REACH && status == ER_OK; least = 2 * least + 1)
        for (const Seals *part = sealing->parts; part < sealing->parts + sealing->part_count && status == ER_OK;
             part++) {
            for (size_t index = 0; index < part->count && status == ER_OK; index++) {
                const Seal *seal = &part->items[index];
                int steps = er_steps_between(grid, seal->from, seal->to);
                if (steps <= least || steps > 2 * least + 1 || is_blocked(sealing, *seal))
                    continue;
                for (int i = 0; i <= steps; i++)
                    er_set_bit(&sealing->lines, er_place_between(grid, seal->from, seal->to, i));
                status = append(&sealing->drawn, *seal);
            }
            if (status == ER_OK && (part - sealing->parts) % 64 == 0)
                status = er_job_advance(job, 0);
        }
    return status;
}

static ErStatus measure_areas(void *data, int first, int end)
{
    const Sealing *sealing = data;
    for (ErSpan span = {.place = first}; er_next_span(sealing->grid, end, &span);)
        for (int from = 0, to; from < span.count; from = to) {
            to = er_run_end(&sealing->areas, &span, from);
            if (er_bit_at(&sealing->lines, span.place + from))
                continue;
            uint32_t bare = 0;
            for (int i = from; i < to; i += 64)
                bare += er_count_bits(~er_bits_at(&sealing->arcs->strokes->pixels, span.place + i)
                                      << ER_MAX(i + 64 - to, 0));
            sealing->sizes[er_region_at(&sealing->areas, span.place + from)] += bare;
        }
    return ER_OK;
}

/* The place of the area next to a pixel, or -1 if there is none. It looks past other seals that are not kept so far, or
 * two that lie side by side would each see one area, and both be opened. */
static int area_towards(const Sealing *sealing, int place, int direction)
{
    enum { MOST_SEALS_ABREAST = 2 };
    const ErGrid *grid = sealing->grid;
    int x = er_place_x(grid, place), y = er_place_y(grid, place);
    for (int i = 0; i <= MOST_SEALS_ABREAST; i++) {
        x += er_step_x(direction), y += er_step_y(direction);
        if (x < 0 || y < 0 || x == grid->width || y == grid->height || *pixel_at(sealing, er_place(grid, x, y)) >= 128)
            break;
        if (!er_bit_at(&sealing->lines, er_place(grid, x, y)))
            return er_place(grid, x, y);
    }
    return -1;
}

/* Gives the count of the sets of areas beside a seal, each once. */
static int sets_beside(const Sealing *sealing, Seal seal, uint32_t *roots)
{
    int count = 0;
    for (int i = 0, steps = er_steps_between(sealing->grid, seal.from, seal.to); i <= steps; i++) {
        int place = er_place_between(sealing->grid, seal.from, seal.to, i);
        for (int direction = 0; direction < ER_DIRECTIONS && *pixel_at(sealing, place) < 128; direction += 2) {
            int next = area_towards(sealing, place, direction);
            if (next < 0)
                continue;
            roots[count] = er_find_root(sealing->links, er_region_at(&sealing->areas, next));
            int known = 0;
            while (roots[known] != roots[count])
                known++;
            count += known == count;
        }
    }
    return count;
}

static void keep_or_open(const Sealing *sealing, Seal seal)
{
    const ErGrid *grid = sealing->grid;
    ErPoint way = er_offset_between(grid, seal.from, seal.to);
    uint32_t roots[4 * (MOST_REACH + 1) + 1], largest = 0, needed = 150 + 8 * (uint32_t)er_dot(way, way);
    int count = sets_beside(sealing, seal, roots), large = 0;
    for (int i = 0; i < count; i++) {
        large += sealing->sizes[roots[i]] >= needed;
        largest = ER_MAX(largest, sealing->sizes[roots[i]]);
    }
    if (large >= 2) {
        uint8_t level = *pixel_at(sealing, seal.from);
        for (int i = 0, steps = er_steps_between(grid, seal.from, seal.to); i <= steps; i++)
            er_raise(pixel_at(sealing, er_place_between(grid, seal.from, seal.to, i)), level);
        return;
    }
    for (int i = 0; i < count; i++) {
        sealing->sizes[roots[i]] = largest;
        er_unite(sealing->links, roots[0], roots[i]);
    }
}

/* The longest first, so that of two seals with a pocket between them the shorter stays. Those between flecks go
 * before all others, or their pockets would hide the large areas that a seal in an outline parts. */
static ErStatus judge(Sealing *sealing, ErJob *job, double share)
{
    ErStatus status = er_label_areas(sealing->grid, &sealing->lines, job, share / 2, &sealing->areas);
    if (status != ER_OK)
        return status;
    sealing->links = er_allocate_zeroed(sealing->areas.count, sizeof *sealing->links);
    sealing->sizes = er_allocate_zeroed(sealing->areas.count, sizeof *sealing->sizes);
    status = sealing->links && sealing->sizes ? er_sweep(job, share / 2, sealing->grid, measure_areas, sealing)
                                              : ER_NO_MEMORY;
    for (int round = 0; round < 2; round++)
        for (size_t i = sealing->drawn.count; i > 0 && status == ER_OK; i--) {
            Seal seal = sealing->drawn.items[i - 1];
            if (touches_fleck(sealing, seal) == (round == 0))
                keep_or_open(sealing, seal);
            status = er_job_poll(job, i);
        }
    return status;
}

ErStatus er_arcs_seal(const ErInkArcs *arcs, int max_gap, ErJob *job, double share, _Atomic uint8_t *plane)
{
    Sealing sealing = {arcs, &arcs->ink->grid, max_gap, .plane = plane};
    sealing.parts = er_allocate_zeroed(arcs->chains.count / ER_ARCS_IN_PART + 1, sizeof *sealing.parts);
    if (!sealing.parts)
        return ER_NO_MEMORY;
    sealing.part_count = arcs->chains.count / ER_ARCS_IN_PART + 1;
    ErStatus status = er_bitmap_new(sealing.grid, &sealing.lines);
    if (status == ER_OK)
        status = er_sweep(job, 0, sealing.grid, mark_lines, &sealing);
    if (status == ER_OK)
        status = er_sweep_arcs(arcs, job, share / 2, propose, &sealing);
    if (status == ER_OK)
        status = draw_proposals(&sealing, job);
    for (size_t i = 0; i < sealing.part_count; i++)
        free(sealing.parts[i].items);
    free(sealing.parts);
    if (status == ER_OK && sealing.drawn.count > 0)
        status = judge(&sealing, job, share / 2);
    free(sealing.drawn.items);
    free((void *)sealing.links);
    free((void *)sealing.sizes);
    er_regions_free(&sealing.areas);
    er_bitmap_free(&sealing.lines);
    return status;
}
