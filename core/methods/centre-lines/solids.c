/* Tells solid areas from strokes, and wears the solid ones down to their rims, so that they are outlined.
 *
 * The skeleton is cut into pieces, broadest first. A piece reaches as far as the ink is 0.4 times as wide as at its
 * broadest. It is a stroke if its sides run parallel for several widths. */
#include "skeleton.h"

#include <stdlib.h>
#include <string.h>

static const float PIECE_SHARE = 0.4f;
/* A smaller blob is a dot, as is one that is little more than twice as wide as the drawing's finer strokes. */
static const float LEAST_RADIUS = 4.5f;

enum { UNSEEN, IN_PIECE, STROKE, SOLID };
enum { MOST_RADIUS = 2048, STEPS_BETWEEN_REPORTS = 1 << 20 };

typedef struct {
    const ErSkeleton *skeleton;
    ErStrokes *strokes;
    ErJob *job;
    uint32_t count;
    int *order, *piece; /* places: all of them, broadest first; and those of the piece in hand */
    uint8_t *kinds;     /* for each node */
    bool found;
    int steps_unreported;
    ErBitmap near_solid;   /* the places beside solid nodes */
    ErBitmap cores, halos; /* the discs of the solid nodes; and twice as wide, less the discs of the strokes */
} Sorting;

static ErStatus spend(Sorting *sorting, int steps)
{
    sorting->steps_unreported += steps;
    if (sorting->steps_unreported < STEPS_BETWEEN_REPORTS)
        return ER_OK;
    sorting->steps_unreported = 0;
    return er_job_advance(sorting->job, 0);
}

static uint8_t *kind_at(const Sorting *sorting, int place)
{
    return &sorting->kinds[er_rank(&sorting->skeleton->graph.places, place)];
}

static float radius_at(const Sorting *sorting, int place)
{
    return er_radius(sorting->skeleton, er_node(&sorting->skeleton->graph, place));
}

static int bin_of(const Sorting *sorting, uint32_t node)
{
    return ER_MIN(sorting->skeleton->discs[node].radius / (ER_RADIUS_STEPS / 2), 2 * MOST_RADIUS - 1);
}

/* A counting sort, by half pixels. */
static ErStatus sort_by_radius(Sorting *sorting)
{
    const ErGraph *graph = &sorting->skeleton->graph;
    uint32_t ends[2 * MOST_RADIUS] = {0}, node = 0;
    for (uint32_t i = 0; i < sorting->count; i++)
        ends[bin_of(sorting, i)]++;
    for (int bin = ER_COUNT(ends) - 2; bin >= 0; bin--)
        ends[bin] += ends[bin + 1];
    ER_FOR_EACH_BIT (place, &graph->places, 0, graph->grid.words * 64) {
        sorting->order[--ends[bin_of(sorting, node++)]] = place;
        if (spend(sorting, 1) != ER_OK)
            return ER_CANCELLED;
    }
    return ER_OK;
}

/* As a set of kinds. */
static unsigned kinds_beside(const Sorting *sorting, int place)
{
    const ErGraph *graph = &sorting->skeleton->graph;
    unsigned kinds = 0;
    for (unsigned links = er_node(graph, place)->links; links; links &= links - 1)
        kinds |= 1U << *kind_at(sorting, place + er_step(&graph->grid, er_lowest_bit(links)));
    return kinds;
}

/* Gives the length of stroke that a node stands for, or 0 unless the stroke keeps its width from there on. */
static float parallel_length(const ErSkeleton *skeleton, int place)
{
    const ErGraph *graph = &skeleton->graph;
    const ErNode *node = er_node(graph, place);
    if (!node->links)
        return 0;
    ErWalker walker = er_walker(graph, place, er_lowest_bit(node->links));
    float radius = er_radius(skeleton, node);
    int steps = 1;
    while (er_walk(graph, &walker) && (float)steps < 5 + radius / 2)
        steps++;
    float length = er_length(walker.offset);
    return fabsf(er_radius(skeleton, walker.node) - radius) <= 0.17f * length ? length / (float)steps : 0;
}

typedef struct {
    uint32_t count;
    float radius;       /* at its broadest */
    float needed;       /* the area that makes it a stroke */
    unsigned beside;    /* the kinds that it touches */
    float length, area; /* of its parts with parallel sides */
} Piece;

/* A limb of a solid area flares where it leaves it, so it is measured against its mean width. */
static bool is_long(const Piece *piece)
{
    if (piece->beside >> SOLID & 1)
        return piece->length > 8 && piece->length * piece->length >= 3 * piece->area;
    return piece->area >= piece->needed;
}

static ErStatus gather_piece(Sorting *sorting, int seed, float least_radius, Piece *piece)
{
    const ErGraph *graph = &sorting->skeleton->graph;
    *piece = (Piece){.count = 1, .radius = radius_at(sorting, seed), .beside = kinds_beside(sorting, seed)};
    /* That is three and a half widths in all, and less if it is hardly broader than where strokes merge. */
    piece->needed = piece->radius * piece->radius * ER_CLAMP(5 * piece->radius / least_radius - 2.5f, 2, 10);
    sorting->piece[0] = seed;
    *kind_at(sorting, seed) = IN_PIECE;
    ErStatus status = ER_OK;
    for (uint32_t i = 0; i < piece->count && status == ER_OK; i++) {
        int place = sorting->piece[i];
        float radius = radius_at(sorting, place);
        /* A broad stroke changes slowly, so one node stands for several. An odd count samples both of its ways. */
        uint32_t stride = 1 + 2 * (uint32_t)(radius / 10);
        float length = i % stride || is_long(piece) ? 0 : (float)stride * parallel_length(sorting->skeleton, place);
        piece->length += length;
        piece->area += 2 * radius * length;
        for (unsigned links = er_node(graph, place)->links; links; links &= links - 1) {
            int next = place + er_step(&graph->grid, er_lowest_bit(links));
            uint8_t *kind = kind_at(sorting, next);
            piece->beside |= 1U << *kind;
            if (*kind == UNSEEN && radius_at(sorting, next) >= PIECE_SHARE * piece->radius) {
                *kind = IN_PIECE;
                sorting->piece[piece->count++] = next;
            }
        }
        status = spend(sorting, 4 + (int)radius);
    }
    return status;
}

/* What tapers on from a stroke is a stroke. What is finer than `least_radius` is solid only as the tip of a solid. */
static ErStatus sort_pieces(Sorting *sorting, float least_radius)
{
    memset(sorting->kinds, UNSEEN, sorting->count);
    sorting->found = false;
    const ErGrid *grid = &sorting->skeleton->graph.grid;
    er_bitmap_free(&sorting->near_solid);
    ErStatus status = er_bitmap_new(grid, &sorting->near_solid);
    bool fine = false;
    for (uint32_t i = 0; i < sorting->count && status == ER_OK; i++) {
        int seed = sorting->order[i];
        fine = fine || radius_at(sorting, seed) < least_radius;
        if (fine && !sorting->found)
            break;
        status = spend(sorting, 4);
        if (status != ER_OK || (fine && !er_bit_at(&sorting->near_solid, seed)) || *kind_at(sorting, seed) != UNSEEN)
            continue;
        Piece piece;
        status = gather_piece(sorting, seed, least_radius, &piece);
        bool solid = !is_long(&piece) && !(piece.beside >> STROKE & 1);
        for (uint32_t j = 0; j < piece.count; j++) {
            *kind_at(sorting, sorting->piece[j]) = solid ? SOLID : STROKE;
            for (int row = -1; solid && row <= 1; row++)
                er_set_bits(&sorting->near_solid, sorting->piece[j] + row * grid->stride - 1, 3, true);
        }
        sorting->found |= solid;
    }
    return status;
}

/* The radius of the finer strokes, as the lower quartile of what is not solid; 0 if there is too little of that to be a
 * stroke. */
static float pen_radius(const Sorting *sorting)
{
    uint32_t counts[2 * MOST_RADIUS] = {0}, total = 0;
    for (uint32_t i = 0; i < sorting->count; i++)
        if (sorting->kinds[i] != SOLID) {
            counts[bin_of(sorting, i)]++;
            total++;
        }
    int bin = 0;
    for (uint32_t finer = counts[0]; finer < total / 4;)
        finer += counts[++bin];
    return total > 2 * (uint32_t)bin ? (float)bin / 2 : 0;
}

static ErStatus paint_disc(Sorting *sorting, ErBitmap *bitmap, int place, float radius, bool set)
{
    const ErGrid *grid = &sorting->skeleton->graph.grid;
    int x = er_place_x(grid, place), y = er_place_y(grid, place), reach = (int)radius;
    for (int row = ER_MAX(y - reach, 0); row <= ER_MIN(y + reach, grid->height - 1); row++) {
        int half = (int)sqrtf(radius * radius - (float)(row - y) * (float)(row - y));
        int left = ER_MAX(x - half, 0), right = ER_MIN(x + half + 1, grid->width);
        er_set_bits(bitmap, er_place(grid, left, row), right - left, set);
    }
    return spend(sorting, reach * (1 + reach / 64));
}

/* Large discs differ little from their neighbours, so a scattered few of them will do. */
static bool is_worth_painting(const Sorting *sorting, int place, float radius)
{
    uint32_t scattered = (uint32_t)place * 2654435761U >> 16;
    return scattered % (1 + (uint32_t)radius / 8) == 0 || er_degree(er_node(&sorting->skeleton->graph, place)) != 2;
}

/* The discs miss the corners of a solid area. Their halos take those in, but must spare the strokes nearby. */
static ErStatus paint_discs(Sorting *sorting, bool of_solids)
{
    const ErGraph *graph = &sorting->skeleton->graph;
    ErStatus status = ER_OK;
    uint32_t node = 0;
    ER_FOR_EACH_BIT (place, &graph->places, 0, graph->grid.words * 64) {
        float radius = er_radius(sorting->skeleton, &graph->nodes[node]);
        if ((sorting->kinds[node++] == SOLID) != of_solids || !is_worth_painting(sorting, place, radius))
            continue;
        if (of_solids)
            status = paint_disc(sorting, &sorting->cores, place, radius + 0.5f, true);
        if (of_solids && status == ER_OK)
            status = paint_disc(sorting, &sorting->halos, place, 2 * radius + 2, true);
        if (!of_solids && radius > 1 && !er_bit_at(&sorting->cores, place))
            status = paint_disc(sorting, &sorting->halos, place, 1.2f * radius + 1, false);
        if (status != ER_OK)
            break;
    }
    return status;
}

/* Leaves the solid areas in `cores`. They go on beyond the border, so that no rim runs along that. */
static ErStatus join_discs(void *data, int first, int end)
{
    const Sorting *sorting = data;
    for (int i = first / 64; i < end / 64; i++)
        sorting->cores.words[i] =
            (sorting->cores.words[i] | sorting->halos.words[i]) & sorting->strokes->pixels.words[i];
    return ER_OK;
}

static ErStatus hollow(void *data, int first, int end)
{
    const Sorting *sorting = data;
    const ErBitmap *frame = &sorting->halos;
    for (int place = first; place < end; place += 64) {
        uint64_t inside = er_bits_at(&sorting->cores, place);
        for (int i = 0; i < ER_DIRECTIONS && inside; i += 2) {
            int next = place + er_step(&sorting->skeleton->graph.grid, i);
            inside &= er_bits_at(&sorting->cores, next) | er_bits_at(frame, next);
        }
        sorting->strokes->hollows.words[place / 64] = inside;
        sorting->strokes->pixels.words[place / 64] &= ~inside;
    }
    return ER_OK;
}

static ErStatus hollow_out(Sorting *sorting)
{
    const ErGrid *grid = &sorting->skeleton->graph.grid;
    ErStatus status = er_bitmap_new(grid, &sorting->cores);
    if (status == ER_OK)
        status = er_bitmap_new(grid, &sorting->halos);
    if (status == ER_OK)
        status = paint_discs(sorting, true);
    if (status == ER_OK)
        status = paint_discs(sorting, false);
    if (status == ER_OK)
        status = er_sweep(sorting->job, 0, grid, join_discs, sorting);
    er_bitmap_free(&sorting->halos);
    if (status == ER_OK)
        status = er_bitmap_frame(grid, &sorting->halos);
    if (status == ER_OK)
        status = er_sweep(sorting->job, 0, grid, hollow, sorting);
    er_bitmap_free(&sorting->halos);
    er_bitmap_free(&sorting->cores);
    return status;
}

/* The first sorting tells how fine the pen is, and so how large a dot may be. */
static ErStatus find_solids(Sorting *sorting)
{
    ErStatus status = sort_by_radius(sorting);
    if (status == ER_OK)
        status = sort_pieces(sorting, LEAST_RADIUS);
    float largest_dot = status == ER_OK && sorting->found ? 2 * pen_radius(sorting) + 3 : 0;
    if (largest_dot > LEAST_RADIUS)
        status = sort_pieces(sorting, largest_dot);
    return status == ER_OK && sorting->found ? hollow_out(sorting) : status;
}

ErStatus er_hollow_solids(const ErSkeleton *skeleton, ErJob *job, ErStrokes *strokes, bool *found)
{
    *found = false;
    if (skeleton->largest_radius < LEAST_RADIUS)
        return ER_OK;
    Sorting sorting = {skeleton, strokes, job, .count = skeleton->graph.places.ranks[skeleton->graph.grid.words]};
    sorting.order = er_allocate(sorting.count, sizeof *sorting.order);
    sorting.piece = er_allocate(sorting.count, sizeof *sorting.piece);
    sorting.kinds = er_allocate(sorting.count, sizeof *sorting.kinds);
    ErStatus status = sorting.order && sorting.piece && sorting.kinds ? find_solids(&sorting) : ER_NO_MEMORY;
    *found = sorting.found;
    free(sorting.order);
    free(sorting.piece);
    free(sorting.kinds);
    er_bitmap_free(&sorting.near_solid);
    return status;
}
