/* Filled shapes, a layer of them for each colour.
 *
 * Where two shapes only meet, anti-aliasing lets a hairline of what is behind them through. So a seam, a thin stroke in
 * the earlier one's colour, lies under their border. A stacked shape needs none where it runs on under later ones. */
#include "base/sort.h"
#include "mosaic.h"

#include <stdlib.h>

/* Stacking a layer takes a pass over the whole mosaic, and those after the first few gain little. */
enum { MOST_STACKED = 64 };

#define NO_SIDE UINT32_MAX

/* The sides of one colour's tiles. */
typedef struct {
    uint32_t first, count; /* in the file */
} Layer;

typedef struct {
    ErMosaic mosaic;
    ErJob *job;
    size_t turns; /* of quick loops, between which the job is asked whether to go on */
    ErShapeBuilder *builder;
    ErKeyed *file; /* all the sides, by colour */
    Layer *layers;
    ErKeyed *order; /* of the layers in painting */
    uint32_t layer_count;
    uint32_t *layer_of; /* for each tile: its layer's place in that order */

    /* These are of the layer in hand. */
    uint32_t layer;
    bool *covered;     /* for each tile: it is a later one that the layer runs on under */
    ErSetLink *shapes; /* sets of tiles */
    ErKeyed *outline;  /* the sides that go round its shapes, by shape */
    uint32_t outline_count;
    uint32_t *leaving, *also_leaving; /* lists of sides: the first for each vertex, and the next for each side */
    uint32_t *loop;
} Layering;

static ErStatus count_turn(Layering *layering)
{
    return er_job_poll(layering->job, layering->turns++);
}

static Layer layer_at(const Layering *layering, uint32_t place)
{
    return layering->layers[er_number_of(layering->order[place])];
}

static uint32_t filed_tile(const Layering *layering, uint32_t index)
{
    return layering->mosaic.tile_of_side[er_number_of(layering->file[index])];
}

static ErColour paint_in_hand(const Layering *layering)
{
    return layering->mosaic.paints[filed_tile(layering, layer_at(layering, layering->layer).first)];
}

/* What surrounds other things has the longer outline, and should lie under them. The ground surrounds everything. */
static ErStatus put_layers_in_order(Layering *layering)
{
    const ErMosaic *mosaic = &layering->mosaic;
    uint32_t ground = 0;
    int longest = 0;
    ErStatus status = ER_OK;
    for (uint32_t index = 0; index < layering->layer_count && status == ER_OK; index++) {
        Layer layer = layering->layers[index];
        uint64_t length = 0;
        int along_border = 0;
        for (uint32_t i = layer.first; i < layer.first + layer.count && status == ER_OK;
             status = count_turn(layering), i++) {
            uint32_t side = er_number_of(layering->file[i]);
            length += er_side_length(mosaic, side);
            along_border += er_is_on_border(mosaic, side) ? er_side_length(mosaic, side) : 0;
        }
        layering->order[index] = er_keyed(UINT32_MAX - (uint32_t)ER_MIN(length, UINT32_MAX - 1), index);
        ground = along_border > longest ? index : ground;
        longest = ER_MAX(longest, along_border);
    }
    layering->order[ground] = er_keyed(0, ground);
    if (status == ER_OK)
        status = er_sort(layering->order, layering->layer_count, layering->job);
    for (uint32_t place = 0; place < layering->layer_count && status == ER_OK; place++) {
        Layer layer = layer_at(layering, place);
        for (uint32_t i = 0; i < layer.count && status == ER_OK; status = count_turn(layering), i++)
            layering->layer_of[filed_tile(layering, layer.first + i)] = place;
    }
    return status;
}

static ErStatus file_sides(Layering *layering)
{
    const ErMosaic *mosaic = &layering->mosaic;
    ErKeyed *file = layering->file;
    ErStatus status = ER_OK;
    for (uint32_t side = 0; side < mosaic->side_count && status == ER_OK; status = er_job_poll(layering->job, side++))
        file[side] = er_keyed(er_colour_key(mosaic->paints[mosaic->tile_of_side[side]]), side);
    if (status == ER_OK)
        status = er_sort(file, mosaic->side_count, layering->job);
    for (uint32_t i = 0; i < mosaic->side_count && status == ER_OK; status = er_job_poll(layering->job, i++)) {
        if (i == 0 || er_key_of(file[i]) != er_key_of(file[i - 1]))
            layering->layers[layering->layer_count++] = (Layer){.first = i};
        layering->layers[layering->layer_count - 1].count++;
    }
    return status;
}

/* Whether a tile is painted after the layer in hand, and hides what is under it. */
static bool lies_over(const Layering *layering, uint32_t tile)
{
    return tile != ER_NO_TILE && layering->layer_of[tile] > layering->layer &&
           layering->mosaic.paints[tile].samples[3] == 255;
}

static void presume_covered(const Layering *layering, uint32_t tile)
{
    layering->shapes[tile] = 0;
    layering->covered[tile] = lies_over(layering, tile);
}

static void join_cluster(const Layering *layering, uint32_t arc)
{
    const uint32_t *tiles = layering->mosaic.tile_of_side + 2 * (size_t)arc;
    if (layering->covered[tiles[0]] && layering->covered[tiles[1]])
        er_unite(layering->shapes, tiles[0], tiles[1]);
}

static void uncover_cluster(const Layering *layering, uint32_t side)
{
    const uint32_t *tiles = layering->mosaic.tile_of_side;
    if (!lies_over(layering, tiles[side ^ 1]) && layering->layer_of[tiles[side ^ 1]] != layering->layer)
        layering->covered[er_find_root(layering->shapes, tiles[side])] = false;
}

static void follow_cluster(const Layering *layering, uint32_t tile)
{
    layering->covered[tile] = layering->covered[er_find_root(layering->shapes, tile)];
}

static void join_shape(const Layering *layering, uint32_t side)
{
    const uint32_t *tiles = layering->mosaic.tile_of_side;
    if (layering->covered[tiles[side]])
        er_unite(layering->shapes, tiles[side], tiles[side ^ 1]);
}

ER_INLINE ErStatus for_each(const Layering *layering, void (*step)(const Layering *, uint32_t), uint32_t count,
                            ErStatus status)
{
    for (uint32_t i = 0; i < count && status == ER_OK; status = er_job_poll(layering->job, i++))
        step(layering, i);
    return status;
}

/* The layer runs on under each cluster of later tiles that touches nothing else. */
static ErStatus find_covered(const Layering *layering)
{
    uint32_t tiles = layering->mosaic.tiles->count, arcs = layering->mosaic.arcs->count;
    ErStatus status = for_each(layering, presume_covered, tiles, ER_OK);
    status = for_each(layering, join_cluster, arcs, status);
    status = for_each(layering, uncover_cluster, 2 * arcs, status);
    status = for_each(layering, follow_cluster, tiles, status);
    return for_each(layering, join_shape, 2 * arcs, status);
}

static void add_to_outline(Layering *layering, uint32_t side, bool stacked)
{
    uint32_t tile = layering->mosaic.tile_of_side[side];
    layering->outline[layering->outline_count++] =
        er_keyed(stacked ? er_find_root(layering->shapes, tile) : tile, side);
}

static ErStatus find_outline(Layering *layering)
{
    const ErMosaic *mosaic = &layering->mosaic;
    Layer layer = layer_at(layering, layering->layer);
    bool stacked =
        mosaic->painting->stacked && layering->layer < MOST_STACKED && paint_in_hand(layering).samples[3] == 255;
    ErStatus status = stacked ? find_covered(layering) : ER_OK;
    layering->outline_count = 0;
    for (uint32_t i = 0; i < layer.count && status == ER_OK; status = count_turn(layering), i++) {
        uint32_t side = er_number_of(layering->file[layer.first + i]);
        if (!stacked || er_is_on_border(mosaic, side) || !layering->covered[er_tile_across(mosaic, side)])
            add_to_outline(layering, side, stacked);
    }
    for (uint32_t side = 2 * mosaic->arcs->count; stacked && side < mosaic->side_count && status == ER_OK; side++)
        if (layering->covered[mosaic->tile_of_side[side]])
            add_to_outline(layering, side, stacked);
    return status == ER_OK ? er_sort(layering->outline, layering->outline_count, layering->job) : status;
}

static bool needs_seam(const Layering *layering, uint32_t side)
{
    return lies_over(layering, er_tile_across(&layering->mosaic, side));
}

/* Takes sides from the lists for as long as one leads on from a vertex. */
static ErStatus follow_sides(Layering *layering, uint32_t start, ErRoute *route)
{
    *route = (ErRoute){layering->loop, 0, false};
    ErStatus status = ER_OK;
    for (uint32_t vertex = start; status == ER_OK && !route->closed && layering->leaving[vertex] != NO_SIDE;
         route->closed = vertex == start) {
        uint32_t side = layering->loop[route->count++] = layering->leaving[vertex];
        layering->leaving[vertex] = layering->also_leaving[side];
        vertex = er_vertex_of_side(&layering->mosaic, side, true);
        status = count_turn(layering);
    }
    return status;
}

/* Adds strokes along some of the outline's sides, or along only their seams. */
static ErStatus add_strokes(Layering *layering, const ErKeyed *sides, uint32_t count, bool seams)
{
    const ErMosaic *mosaic = &layering->mosaic;
    ErStatus status = ER_OK;
    for (uint32_t i = 0; i < count && status == ER_OK; status = count_turn(layering), i++) {
        uint32_t side = er_number_of(sides[i]);
        if (!seams || needs_seam(layering, side)) {
            uint32_t *first = &layering->leaving[er_vertex_of_side(mosaic, side, false)];
            layering->also_leaving[side] = *first;
            *first = side;
        }
    }
    /* Whole seams begin where a side without one ends. Only loops are left after those. */
    for (int loops = !seams; loops <= true; loops++)
        for (uint32_t i = 0; i < count && status == ER_OK; i++) {
            uint32_t side = er_number_of(sides[i]);
            status = count_turn(layering);
            if (status != ER_OK || (!loops && needs_seam(layering, side)))
                continue;
            ErRoute route;
            status = follow_sides(layering, er_vertex_of_side(mosaic, side, !loops), &route);
            if (status == ER_OK)
                status = er_add_sides(mosaic, &route, layering->job, &layering->builder->strokes);
        }
    return status;
}

static ErStatus add_layer(Layering *layering, bool seams, bool fills)
{
    ErColour paint = paint_in_hand(layering);
    if (paint.samples[3] == 0)
        return ER_OK;
    const ErKeyed *outline = layering->outline;
    ErStatus status = find_outline(layering);
    if (status == ER_OK && seams && paint.samples[3] == 255)
        status = add_strokes(layering, outline, layering->outline_count, true);
    if (status == ER_OK)
        status = er_end_shape(layering->builder, ER_SEAM, paint);
    for (uint32_t first = 0, end = 0; fills && first < layering->outline_count && status == ER_OK; first = end) {
        while (end < layering->outline_count && er_key_of(outline[end]) == er_key_of(outline[first]))
            end++;
        status = add_strokes(layering, outline + first, end - first, false);
        if (status == ER_OK)
            status = er_end_shape(layering->builder, ER_FILLED, paint);
    }
    return status;
}

static ErStatus add_layers(Layering *layering, bool seams, bool fills)
{
    ErStatus status = ER_OK;
    for (layering->layer = 0; layering->layer < layering->layer_count && status == ER_OK; layering->layer++) {
        status = add_layer(layering, seams, fills);
        if (status == ER_OK && layering->layer < MOST_STACKED)
            status = er_job_advance(layering->job, 0);
    }
    return status;
}

static ErStatus make_room(Layering *layering)
{
    uint32_t sides = layering->mosaic.side_count, tiles = layering->mosaic.tiles->count;
    uint32_t vertices = layering->mosaic.arcs->vertex_count + 1;
    bool made = (layering->file = er_allocate(sides, sizeof(ErKeyed))) &&
                (layering->outline = er_allocate(sides, sizeof(ErKeyed))) &&
                (layering->layers = er_allocate(tiles, sizeof(Layer))) &&
                (layering->order = er_allocate(tiles, sizeof(ErKeyed))) &&
                (layering->layer_of = er_allocate(tiles, sizeof(uint32_t))) &&
                (layering->covered = er_allocate(tiles, sizeof(bool))) &&
                (layering->shapes = er_allocate(tiles, sizeof(ErSetLink))) &&
                (layering->also_leaving = er_allocate(sides, sizeof(uint32_t))) &&
                (layering->loop = er_allocate(sides, sizeof(uint32_t))) &&
                (layering->leaving = er_allocate(vertices, sizeof(uint32_t)));
    if (made)
        memset(layering->leaving, 255, vertices * sizeof(uint32_t));
    return made ? ER_OK : ER_NO_MEMORY;
}

ErStatus er_trace_shapes(const ErPainting *painting, ErJob *job, double share, ErShapeBuilder *builder)
{
    Layering layering = {.job = job, .builder = builder};
    ErStatus status = er_lay_mosaic(painting, job, share, &layering.mosaic);
    if (status == ER_OK)
        status = make_room(&layering);
    if (status == ER_OK)
        status = file_sides(&layering);
    if (status == ER_OK)
        status = put_layers_in_order(&layering);
    /* Side by side, all the seams can lie at the bottom, where they are easily deleted. */
    if (status == ER_OK)
        status = add_layers(&layering, true, painting->stacked);
    if (status == ER_OK && !painting->stacked)
        status = add_layers(&layering, false, true);
    er_clear_mosaic(&layering.mosaic);
    free(layering.file);
    free(layering.outline);
    free(layering.layers);
    free(layering.order);
    free(layering.layer_of);
    free(layering.covered);
    free((void *)layering.shapes);
    free(layering.also_leaving);
    free(layering.loop);
    free(layering.leaving);
    return status;
}
