/* Filled shapes, a layer of them for each colour.
 *
 * Where two shapes only meet, anti-aliasing lets a hairline of what is behind them through. So a seam, a thin stroke in
 * the earlier one's colour, lies under their border. A stacked shape needs none where it runs on under later ones. */
#include "mosaic.h"

#include <stdlib.h>

/* Stacking a layer takes a pass over the whole mosaic, and those after the first few gain little. */
enum { MOST_STACKED = 64 };

#define NO_SIDE UINT32_MAX

/* A side, in the order of its key. */
typedef struct {
    uint64_t key;
    uint32_t side;
} Filed;

/* The sides of one colour's tiles. */
typedef struct {
    uint32_t first, count; /* in the file */
    uint64_t weight;       /* the heaviest is painted first */
} Layer;

typedef struct {
    ErMosaic mosaic;
    ErJob *job;
    ErShapeBuilder *builder;
    Filed *file; /* all the sides, by colour */
    Layer *layers;
    uint32_t layer_count;
    uint32_t *layer_of; /* for each tile */

    /* These are of the layer in hand. */
    uint32_t layer;
    bool *covered;     /* for each tile: it is a later one that the layer runs on under */
    ErSetLink *shapes; /* sets of tiles */
    Filed *outline;    /* the sides that go round its shapes, by shape */
    uint32_t outline_count;
    uint32_t *leaving, *also_leaving; /* lists of sides: the first for each vertex, and the next for each side */
    uint32_t *loop;
} Layering;

static int compare_filed(const void *first, const void *second)
{
    const Filed *a = first, *b = second;
    return a->key != b->key ? (a->key < b->key ? -1 : 1) : (a->side > b->side) - (a->side < b->side);
}

static int compare_layers(const void *first, const void *second)
{
    const Layer *a = first, *b = second;
    return a->weight != b->weight ? (a->weight > b->weight ? -1 : 1) : (a->first > b->first) - (a->first < b->first);
}

static ErColour paint_of(const Layering *layering, const Layer *layer)
{
    return layering->mosaic.paints[layering->mosaic.tile_of_side[layering->file[layer->first].side]];
}

/* What surrounds other things has the longer outline, and should lie under them. The ground surrounds everything. */
static void put_layers_in_order(Layering *layering)
{
    const ErMosaic *mosaic = &layering->mosaic;
    Layer *ground = layering->layers;
    int longest = 0;
    for (Layer *layer = layering->layers; layer < layering->layers + layering->layer_count; layer++) {
        int along_border = 0;
        for (uint32_t i = layer->first; i < layer->first + layer->count; i++) {
            uint32_t side = layering->file[i].side;
            layer->weight += er_side_length(mosaic, side);
            along_border += er_is_on_border(mosaic, side) ? er_side_length(mosaic, side) : 0;
        }
        ground = along_border > longest ? layer : ground;
        longest = ER_MAX(longest, along_border);
    }
    ground->weight = UINT64_MAX;
    qsort(layering->layers, layering->layer_count, sizeof(Layer), compare_layers);
    for (uint32_t index = 0; index < layering->layer_count; index++)
        for (uint32_t i = 0; i < layering->layers[index].count; i++)
            layering->layer_of[mosaic->tile_of_side[layering->file[layering->layers[index].first + i].side]] = index;
}

/* A radix sort by colour, since there may be more sides than a library's sort could take between two reports. */
static ErStatus file_sides(Layering *layering)
{
    const ErMosaic *mosaic = &layering->mosaic;
    Filed *from = layering->file, *to = layering->outline;
    for (uint32_t side = 0; side < mosaic->side_count; side++)
        from[side] = (Filed){er_colour_key(mosaic->paints[mosaic->tile_of_side[side]]), side};
    ErStatus status = ER_OK;
    for (int shift = 0; shift < 32 && status == ER_OK; shift += 8) {
        uint32_t starts[257] = {0};
        for (uint32_t i = 0; i < mosaic->side_count; i++)
            starts[(from[i].key >> shift & 255) + 1]++;
        for (int digit = 1; digit < 256; digit++)
            starts[digit] += starts[digit - 1];
        for (uint32_t i = 0; i < mosaic->side_count && status == ER_OK; status = er_job_poll(layering->job, i++))
            to[starts[from[i].key >> shift & 255]++] = from[i];
        Filed *sorted = to;
        to = from;
        from = sorted;
    }
    for (uint32_t i = 0; i < mosaic->side_count && status == ER_OK; i++) {
        if (i == 0 || from[i].key != from[i - 1].key)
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

/* The layer runs on under each cluster of later tiles that touches nothing else. */
static void find_covered(const Layering *layering)
{
    const ErMosaic *mosaic = &layering->mosaic;
    const uint32_t *tiles = mosaic->tile_of_side;
    uint32_t inner_sides = 2 * mosaic->arcs->count;
    memset((void *)layering->shapes, 0, mosaic->tiles->count * sizeof *layering->shapes);
    for (uint32_t tile = 0; tile < mosaic->tiles->count; tile++)
        layering->covered[tile] = lies_over(layering, tile);
    for (uint32_t side = 0; side < inner_sides; side += 2)
        if (layering->covered[tiles[side]] && layering->covered[tiles[side + 1]])
            er_unite(layering->shapes, tiles[side], tiles[side + 1]);
    for (uint32_t side = 0; side < inner_sides; side++)
        if (!lies_over(layering, tiles[side ^ 1]) && layering->layer_of[tiles[side ^ 1]] != layering->layer)
            layering->covered[er_find_root(layering->shapes, tiles[side])] = false;
    for (uint32_t tile = 0; tile < mosaic->tiles->count; tile++)
        layering->covered[tile] = layering->covered[er_find_root(layering->shapes, tile)];
    for (uint32_t side = 0; side < inner_sides; side++)
        if (layering->covered[tiles[side]])
            er_unite(layering->shapes, tiles[side], tiles[side ^ 1]);
}

static void add_to_outline(Layering *layering, uint32_t side, bool stacked)
{
    uint32_t tile = layering->mosaic.tile_of_side[side];
    layering->outline[layering->outline_count++] = (Filed){stacked ? er_find_root(layering->shapes, tile) : tile, side};
}

static void find_outline(Layering *layering)
{
    const ErMosaic *mosaic = &layering->mosaic;
    const Layer *layer = &layering->layers[layering->layer];
    bool stacked =
        mosaic->painting->stacked && layering->layer < MOST_STACKED && paint_of(layering, layer).samples[3] == 255;
    if (stacked)
        find_covered(layering);
    layering->outline_count = 0;
    for (uint32_t i = layer->first; i < layer->first + layer->count; i++) {
        uint32_t side = layering->file[i].side;
        if (!stacked || er_is_on_border(mosaic, side) || !layering->covered[er_tile_across(mosaic, side)])
            add_to_outline(layering, side, stacked);
    }
    for (uint32_t side = 2 * mosaic->arcs->count; stacked && side < mosaic->side_count; side++)
        if (layering->covered[mosaic->tile_of_side[side]])
            add_to_outline(layering, side, stacked);
    qsort(layering->outline, layering->outline_count, sizeof(Filed), compare_filed);
}

static bool needs_seam(const Layering *layering, uint32_t side)
{
    return lies_over(layering, er_tile_across(&layering->mosaic, side));
}

/* Takes sides from the lists for as long as one leads on from a vertex. */
static ErRoute follow_sides(const Layering *layering, uint32_t start)
{
    ErRoute route = {layering->loop, 0, false};
    for (uint32_t vertex = start; !route.closed && layering->leaving[vertex] != NO_SIDE;
         route.closed = vertex == start) {
        uint32_t side = layering->loop[route.count++] = layering->leaving[vertex];
        layering->leaving[vertex] = layering->also_leaving[side];
        vertex = er_vertex_of_side(&layering->mosaic, side, true);
    }
    return route;
}

/* Adds strokes along some of the outline's sides, or along only their seams. */
static ErStatus add_strokes(const Layering *layering, const Filed *sides, uint32_t count, bool seams)
{
    const ErMosaic *mosaic = &layering->mosaic;
    for (uint32_t i = 0; i < count; i++)
        if (!seams || needs_seam(layering, sides[i].side)) {
            uint32_t *first = &layering->leaving[er_vertex_of_side(mosaic, sides[i].side, false)];
            layering->also_leaving[sides[i].side] = *first;
            *first = sides[i].side;
        }
    /* Whole seams begin where a side without one ends. Only loops are left after those. */
    ErStatus status = ER_OK;
    for (int loops = !seams; loops <= true; loops++)
        for (uint32_t i = 0; i < count && status == ER_OK; i++) {
            if (!loops && needs_seam(layering, sides[i].side))
                continue;
            ErRoute route = follow_sides(layering, er_vertex_of_side(mosaic, sides[i].side, !loops));
            status = er_add_sides(mosaic, &route, &layering->builder->strokes);
            if (status == ER_OK && route.count > 0)
                status = er_job_poll(layering->job, layering->builder->strokes.paths.stroke_count);
        }
    return status;
}

static ErStatus add_layer(Layering *layering, bool seams, bool fills)
{
    ErColour paint = paint_of(layering, &layering->layers[layering->layer]);
    if (paint.samples[3] == 0)
        return ER_OK;
    find_outline(layering);
    const Filed *outline = layering->outline;
    ErStatus status =
        seams && paint.samples[3] == 255 ? add_strokes(layering, outline, layering->outline_count, true) : ER_OK;
    if (status == ER_OK)
        status = er_end_shape(layering->builder, ER_SEAM, paint);
    for (uint32_t first = 0, end = 0; fills && first < layering->outline_count && status == ER_OK; first = end) {
        while (end < layering->outline_count && outline[end].key == outline[first].key)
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
    bool made = (layering->file = er_allocate(sides, sizeof(Filed))) &&
                (layering->outline = er_allocate(sides, sizeof(Filed))) &&
                (layering->layers = er_allocate(tiles, sizeof(Layer))) &&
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
        put_layers_in_order(&layering);
    /* Side by side, all the seams can lie at the bottom, where they are easily deleted. */
    if (status == ER_OK)
        status = add_layers(&layering, true, painting->stacked);
    if (status == ER_OK && !painting->stacked)
        status = add_layers(&layering, false, true);
    er_clear_mosaic(&layering.mosaic);
    free(layering.file);
    free(layering.outline);
    free(layering.layers);
    free(layering.layer_of);
    free(layering.covered);
    free((void *)layering.shapes);
    free(layering.also_leaving);
    free(layering.loop);
    free(layering.leaving);
    return status;
}
