/* A bridge needs a gap of the right shape. A seal closes a small gap of any shape, from a loose end, a corner or the
 * stump of a spur to the nearest other line. It is kept only if it parts two areas that are large beside the gap, so
 * letters are not joined. */
#include "arcs.h"
#include "base/union-find.h"
#include "map/regions.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_REACH = 48, WINDOW = 2 * MOST_REACH + 1, UNREACHED = 255, MOST_ARM = 31, BORDER_GAP = 3 };
/* In stroke widths. Flecks are stipple and dust. */
enum { LONGEST_FLECK = 6, LONGEST_LETTER = 40, FLECK_COST = 12 };

typedef struct {
    int from, to;
    float gap; /* the bare paper between them */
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
    ErSetLink *marks;    /* sets of arcs that meet */
    float *mark_lengths; /* at each root, in stroke widths */
    Seals *parts;        /* what each part of the arcs proposes */
    size_t part_count;
    Seals drawn; /* shortest first */
    ErRegions areas;
    ErSetLink *links;        /* between the areas that no seal is left between */
    _Atomic uint32_t *sizes; /* the open paper in each area, and at a root in its whole set */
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
static bool is_blocked(const Sealing *sealing, const ErChord *line)
{
    for (int i = 1, last = line->first; i <= line->steps; i++) {
        int place = er_place_along(line, i), dx = place - last - line->stride;
        if ((i < line->steps && er_bit_at(&sealing->lines, place)) ||
            (abs(dx) == 1 && er_bit_at(&sealing->lines, last + dx) && er_bit_at(&sealing->lines, place - dx)))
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

static ErStatus measure_marks(Sealing *sealing, ErJob *job)
{
    const ErInkArcs *arcs = sealing->arcs;
    uint32_t count = (uint32_t)arcs->chains.count;
    sealing->marks = er_allocate_zeroed(count, sizeof *sealing->marks);
    sealing->mark_lengths = er_allocate_zeroed(count, sizeof *sealing->mark_lengths);
    ErStatus status = sealing->marks && sealing->mark_lengths ? ER_OK : ER_NO_MEMORY;
    for (uint32_t end = 0; end < 2 * count && status == ER_OK; status = er_job_poll(job, end++))
        er_unite(sealing->marks, end / 2, er_end(arcs, end)->mate / 2);
    for (uint32_t arc = 0; arc < count && status == ER_OK; status = er_job_poll(job, arc++))
        if (arcs->arcs[arc].probability[arcs->parity] >= 0.5f)
            sealing->mark_lengths[er_find_root(sealing->marks, arc)] +=
                (float)arcs->chains.items[arc].steps / arcs->arcs[arc].width;
    return status;
}

static uint32_t mark_at(const Sealing *sealing, int place)
{
    return er_find_root(sealing->marks, er_arc_at(sealing->arcs, place));
}

/* Whether a place lies on a mark under so many stroke widths long. */
static bool is_on_short_mark(const Sealing *sealing, int place, float longest)
{
    const ErBitmap *places = &sealing->arcs->skeleton.graph.places;
    return er_bit_at(places, place) && sealing->arcs->node_ends[er_rank(places, place)] != UINT32_MAX &&
           sealing->mark_lengths[mark_at(sealing, place)] < longest;
}

/* The search from one end or corner. */
typedef struct {
    const Sealing *sealing;
    Seal best;
    ErPoint outward; /* zero to look all round */
    float gap, least_cost;
    int reach;
} Search;

static void consider(Search *search, int place, ErPoint way)
{
    const Sealing *sealing = search->sealing;
    float length = er_length(way);
    if (length >= search->least_cost || er_dot(way, search->outward) < 0.5f * length * er_length(search->outward))
        return;
    Seal seal = {search->best.from, place, 0};
    ErChord line = er_chord_between(sealing->grid, seal.from, place);
    float step = er_length(line.step), widest = ER_MIN(search->gap + 0.5f, (search->least_cost - length) / 2);
    for (int i = 0; i <= line.steps && seal.gap <= widest; i++)
        seal.gap += er_bit_at(&sealing->arcs->strokes->pixels, er_place_along(&line, i)) ? 0 : step;
    if (seal.gap > widest || is_blocked(sealing, &line))
        return;
    float cost = length + 2 * seal.gap + (is_on_short_mark(sealing, place, LONGEST_FLECK) ? FLECK_COST : 0);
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
    const int to_borders[][2] = {{-x, 0}, {grid->width - 1 - x, 0}, {0, -y}, {0, grid->height - 1 - y}};
    search->gap = ER_MIN(search->gap, BORDER_GAP);
    for (int i = 0; i < ER_COUNT(to_borders); i++) {
        int dx = to_borders[i][0], dy = to_borders[i][1];
        if (abs(dx + dy) <= reach)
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
    int reach = (int)ER_MIN(gap + 1.5f * width + 9, MOST_REACH);
    Search search = {sealing, {place, place, 0}, outward, gap, INFINITY, reach};
    search_around(&search);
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
    ErStatus status = ER_OK;
    for (unsigned step = 0, size = ER_COUNT(trail); step <= chain->steps && status == ER_OK; step++) {
        if (step > 0)
            er_walk(graph, &walker);
        trail[step % size] = walker;
        if (has_stump(sealing, walker.place))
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
    if (status != ER_OK || er_length(heading) == 0 || is_on_short_mark(sealing, end->place, LONGEST_LETTER))
        return status;
    return propose_from(sealing, end->place, width, gap, heading, seals);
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
                status = propose_from_end(sealing, j, seals);
    }
    return status;
}

static bool touches_fleck(const Sealing *sealing, Seal seal)
{
    return is_on_short_mark(sealing, seal.from, LONGEST_FLECK) || is_on_short_mark(sealing, seal.to, LONGEST_FLECK);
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
                ErChord line = er_chord_between(grid, seal->from, seal->to);
                if (line.steps <= least || line.steps > 2 * least + 1 || is_blocked(sealing, &line))
                    continue;
                for (int i = 0; i <= line.steps; i++)
                    er_set_bit(&sealing->lines, er_place_along(&line, i));
                status = append(&sealing->drawn, *seal);
            }
            if (status == ER_OK && (part - sealing->parts) % 64 == 0)
                status = er_job_advance(job, 0);
        }
    return status;
}

/* Of the 64 pixels from a place on, those that have no ink within two along their row or column. */
static uint64_t open_paper_at(const Sealing *sealing, int place)
{
    const ErBitmap *pixels = &sealing->arcs->strokes->pixels;
    int stride = sealing->grid->stride, last = er_place(sealing->grid, 0, sealing->grid->height);
    uint64_t inked = 0;
    for (int i = -2; i <= 2; i++)
        inked |= er_bits_at(pixels, place + i) | er_bits_at(pixels, ER_CLAMP(place + i * stride, 0, last));
    return ~inked;
}

/* The lanes between the strokes of hatching count for nothing, so their ends stay open. */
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
                bare += er_count_bits(open_paper_at(sealing, span.place + i) << ER_MAX(i + 64 - to, 0));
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
static int sets_beside(const Sealing *sealing, const ErChord *line, uint32_t *roots)
{
    int count = 0;
    for (int i = 0; i <= line->steps; i++) {
        int place = er_place_along(line, i);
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

/* The open paper that a seal must have on each side. Letters lie close on purpose, so between them it takes more. */
static uint32_t least_area(const Sealing *sealing, Seal seal)
{
    ErPoint way = er_offset_between(sealing->grid, seal.from, seal.to);
    bool letters = is_on_short_mark(sealing, seal.from, LONGEST_LETTER) &&
                   is_on_short_mark(sealing, seal.to, LONGEST_LETTER) &&
                   mark_at(sealing, seal.from) != mark_at(sealing, seal.to);
    return (uint32_t)(70 + 3 * seal.gap * seal.gap + (letters ? 200 + 8 * er_dot(way, way) : 0));
}

static void keep_or_open(const Sealing *sealing, Seal seal)
{
    ErChord line = er_chord_between(sealing->grid, seal.from, seal.to);
    uint32_t roots[4 * (MOST_REACH + 1) + 1], total = 0, needed = least_area(sealing, seal);
    int count = sets_beside(sealing, &line, roots), large = 0;
    for (int i = 0; i < count; i++) {
        large += sealing->sizes[roots[i]] >= needed;
        total += sealing->sizes[roots[i]];
    }
    if (large >= 2) {
        uint8_t level = *pixel_at(sealing, seal.from);
        for (int i = 0; i <= line.steps; i++)
            er_raise(pixel_at(sealing, er_place_along(&line, i)), level);
        return;
    }
    for (int i = 0; i < count; i++) {
        sealing->sizes[roots[i]] = total;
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
        status = measure_marks(&sealing, job);
    if (status == ER_OK)
        status = er_sweep_arcs(arcs, job, share / 2, propose, &sealing);
    if (status == ER_OK)
        status = draw_proposals(&sealing, job);
    for (size_t i = 0; i < sealing.part_count; i++)
        free(sealing.parts[i].items);
    free(sealing.parts);
    if (status == ER_OK && sealing.drawn.count > 0)
        status = judge(&sealing, job, share / 2);
    free((void *)sealing.marks);
    free(sealing.mark_lengths);
    free(sealing.drawn.items);
    free((void *)sealing.links);
    free((void *)sealing.sizes);
    er_regions_free(&sealing.areas);
    er_bitmap_free(&sealing.lines);
    return status;
}
