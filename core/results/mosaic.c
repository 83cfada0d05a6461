#include "mosaic.h"

#include "memory.h"

#include <stdlib.h>

static uint32_t paint_at(const ErPainting *painting, uint32_t run)
{
    return er_colour_key(painting->paints[er_region_of_run(painting->regions, run)]);
}

/* Follows the runs of a row and of the one below it together. */
static void read_changes(const void *source, int x, int y, int count, uint16_t *right, uint16_t *below)
{
    const ErPainting *painting = ((const ErMosaic *)source)->painting;
    const ErRegions *regions = painting->regions;
    int first = er_place(&regions->grid, x, y), down = y + 1 < regions->grid.height ? regions->grid.stride : 0;
    int reach = ER_MIN(count + 1, regions->grid.width - x), ends[2] = {0, 0};
    uint32_t runs[] = {er_run_at(regions, first) - 1, er_run_at(regions, first + down) - 1};
    memset(right, 0, count * sizeof *right);
    for (int from = 0, to; from < count; from = to) {
        for (int row = 0, start = first; row < 2; row++, start += down)
            if (ends[row] == from) {
                ends[row] = er_next_bit(&regions->starts, start + from + 1, start + reach) - start;
                runs[row]++;
            }
        to = ER_MIN(ER_MIN(ends[0], ends[1]), count);
        uint32_t paint = paint_at(painting, runs[0]);
        memset(below + from, paint == paint_at(painting, runs[1]) ? 0 : 255, (to - from) * sizeof *below);
        if (to == ends[0] && to < reach && paint != paint_at(painting, runs[0] + 1))
            right[to - 1] = UINT16_MAX;
    }
}

/* Takes the tips off the stairs, which would pass for corners. */
static ErStatus blunt_stairs(void *data, int first, int end)
{
    const ErGraph *graph = data;
    ER_FOR_EACH_BIT (place, &graph->places, first, end) {
        ErNode *node = er_node(graph, place);
        ErPoint shift = {0, 0};
        for (int direction = 0; direction < ER_DIRECTIONS; direction += 2)
            if (node->links >> direction & 1)
                shift = er_along(shift, (ErPoint){(float)er_step_x(direction), (float)er_step_y(direction)}, 0.25f);
        if (er_degree(node) == 2 && !er_runs_straight(graph, place, 3))
            er_set_shift(node, shift);
        node->blur = 3;
    }
    return ER_OK;
}

static ErStatus locate(const void *source, ErJob *job, double share, ErGraph *graph)
{
    const ErEdges *edges = ((const ErMosaic *)source)->painting->located;
    return edges ? edges->locate(edges->source, job, share, graph)
                 : er_sweep(job, share, &graph->grid, blunt_stairs, graph);
}

static ErExit exit_of(const ErArcs *arcs, uint32_t end)
{
    const ErGrid *grid = &arcs->graph.grid;
    ErWalker walker = er_walker(&arcs->graph, arcs->items[end / 2].place, arcs->items[end / 2].direction);
    for (bool more = end % 2; more; more = !er_is_vertex(walker.node))
        er_walk_stroke(&arcs->graph, &walker);
    int x = er_place_x(grid, walker.place) + 1, y = er_place_y(grid, walker.place) + 1;
    return (ErExit){end, y == 0 || x == grid->width ? x + y : 2 * (grid->width + grid->height) - x - y};
}

static int compare_exits(const void *a, const void *b)
{
    return ((const ErExit *)a)->position - ((const ErExit *)b)->position;
}

static ErStatus find_exits(ErMosaic *mosaic, ErJob *job)
{
    const ErArcs *arcs = mosaic->arcs;
    size_t room = 0;
    ErStatus status = ER_OK;
    for (uint32_t end = 0; end < 2 * arcs->count && status == ER_OK; status = er_job_poll(job, end++)) {
        if (arcs->vertex_kinds[er_vertex_at(arcs, end)] != ER_EXIT)
            continue;
        ErExit *exits = er_grow(mosaic->exits, mosaic->exit_count, &room, sizeof *exits);
        if (!exits)
            return ER_NO_MEMORY;
        mosaic->exits = exits;
        exits[mosaic->exit_count++] = exit_of(arcs, end);
    }
    if (mosaic->exits)
        qsort(mosaic->exits, mosaic->exit_count, sizeof *mosaic->exits, compare_exits);
    mosaic->side_count = 2 * arcs->count + ER_MAX(mosaic->exit_count, 1);
    return status;
}

static uint32_t visit_tile(const ErMosaic *mosaic, int place)
{
    uint32_t tile = er_region_at(mosaic->tiles, place);
    mosaic->paints[tile] = mosaic->painting->paints[er_region_at(mosaic->painting->regions, place)];
    return tile;
}

static ErStatus find_tiles(ErMosaic *mosaic, ErJob *job)
{
    const ErArcs *arcs = mosaic->arcs;
    mosaic->paints = er_allocate(mosaic->tiles->count, sizeof *mosaic->paints);
    uint32_t *tiles = mosaic->tile_of_side = er_allocate(mosaic->side_count, sizeof *tiles);
    if (!mosaic->paints || !tiles)
        return ER_NO_MEMORY;
    ErStatus status = ER_OK;
    for (uint32_t arc = 0; arc < arcs->count && status == ER_OK; status = er_job_poll(job, arc++)) {
        int places[2];
        er_places_beside(arcs, &arcs->items[arc], places);
        tiles[2 * arc] = visit_tile(mosaic, places[1]);
        tiles[2 * arc + 1] = visit_tile(mosaic, places[0]);
    }
    tiles[2 * arcs->count] = visit_tile(mosaic, er_place(&mosaic->tiles->grid, 0, 0));
    for (uint32_t i = 0; i < mosaic->exit_count && status == ER_OK; i++)
        tiles[2 * arcs->count + i] = tiles[mosaic->exits[i].end ^ 1];
    return status;
}

ErStatus er_lay_mosaic(const ErPainting *painting, ErJob *job, double share, ErMosaic *mosaic)
{
    const ErGrid *grid = &painting->regions->grid;
    *mosaic = (ErMosaic){painting, {.width = grid->width, .height = grid->height}, .map = er_map_new()};
    if (!mosaic->map)
        return ER_NO_MEMORY;
    ErEdges edges = {&mosaic->size, .on_cracks = true, .source = mosaic, .read = read_changes, .locate = locate};
    er_map_prepare(mosaic->map, &edges, painting->tolerance);
    const ErRegionTree *tree;
    ErStatus status = er_map_arcs(mosaic->map, job, 0.5 * share, &mosaic->arcs);
    if (status == ER_OK)
        status = er_afford_shapes(painting->drawing, painting->regions, mosaic->arcs, job);
    if (status == ER_OK)
        status = er_map_curves(mosaic->map, true, job, 0.6 * share, &mosaic->curves);
    if (status == ER_OK)
        status = er_map_tree(mosaic->map, job, 0.4 * share, &tree);
    if (status != ER_OK)
        return status;
    mosaic->tiles = &tree->regions;
    status = find_exits(mosaic, job);
    return status == ER_OK ? find_tiles(mosaic, job) : status;
}

void er_clear_mosaic(ErMosaic *mosaic)
{
    er_map_free(mosaic->map);
    free(mosaic->paints);
    free(mosaic->tile_of_side);
    free(mosaic->exits);
}

static int perimeter_of(const ErMosaic *mosaic)
{
    return 2 * (mosaic->size.width + mosaic->size.height);
}

/* At the start or end of a piece of the border. Past the top left corner, positions go on into a second lap. */
static ErExit exit_at(const ErMosaic *mosaic, uint32_t side, bool at_end)
{
    uint32_t index = side - 2 * mosaic->arcs->count + at_end;
    bool lapped = at_end && index >= mosaic->exit_count;
    ErExit exit = mosaic->exit_count ? mosaic->exits[lapped ? 0 : index] : (ErExit){ER_NO_END, 0};
    exit.position += lapped ? perimeter_of(mosaic) : 0;
    return exit;
}

uint32_t er_vertex_of_side(const ErMosaic *mosaic, uint32_t side, bool at_end)
{
    uint32_t end = er_is_on_border(mosaic, side) ? exit_at(mosaic, side, at_end).end : side ^ at_end;
    return end == ER_NO_END ? mosaic->arcs->vertex_count : er_vertex_at(mosaic->arcs, end);
}

int er_side_length(const ErMosaic *mosaic, uint32_t side)
{
    return er_is_on_border(mosaic, side) ? exit_at(mosaic, side, true).position - exit_at(mosaic, side, false).position
                                         : mosaic->arcs->items[side / 2].length;
}

static ErPoint point_of(const ErMosaic *mosaic, ErExit exit)
{
    return exit.end == ER_NO_END ? (ErPoint){0, 0} : mosaic->curves->vertices[er_vertex_at(mosaic->arcs, exit.end)];
}

/* Adds a stroke along pieces of the border that follow each other, with anchors only at its ends and corners. */
static ErStatus add_border(const ErMosaic *mosaic, const ErRoute *pieces, ErPathBuilder *builder)
{
    ErExit from = exit_at(mosaic, pieces->entries[0], false);
    ErExit to = exit_at(mosaic, pieces->entries[pieces->count - 1], true);
    int reach = from.position, width = mosaic->size.width, height = mosaic->size.height;
    for (uint32_t i = 0; i < pieces->count; i++)
        reach += er_side_length(mosaic, pieces->entries[i]);
    if (pieces->closed) {
        from = to = (ErExit){ER_NO_END, 0};
        reach = perimeter_of(mosaic);
    }
    const ErPoint corners[] = {{(float)width, 0}, {(float)width, (float)height}, {0, (float)height}, {0, 0}};
    ErStatus status = er_begin_stroke(builder, point_of(mosaic, from));
    for (int i = 0, position = width; position < reach && status == ER_OK; position += ++i % 2 ? height : width)
        if (position > from.position)
            status = er_add_line(builder, corners[i % 4]);
    if (status == ER_OK)
        status = er_add_line(builder, point_of(mosaic, to));
    if (status == ER_OK && pieces->closed)
        er_close_stroke(builder);
    return status;
}

ErStatus er_add_sides(const ErMosaic *mosaic, const ErRoute *sides, ErJob *job, ErPathBuilder *builder)
{
    ErStatus status = ER_OK;
    ErRoute run = {0};
    for (uint32_t first = 0; first < sides->count && status == ER_OK; first += run.count) {
        bool on_border = er_is_on_border(mosaic, sides->entries[first]);
        run = (ErRoute){sides->entries + first, 1, false};
        /* Arcs are added one by one, so that the tiles on both sides get the very same segments. */
        while (on_border && first + run.count < sides->count && er_is_on_border(mosaic, run.entries[run.count]))
            run.count++;
        run.closed = sides->closed && run.count == sides->count;
        status =
            on_border ? add_border(mosaic, &run, builder) : er_add_route(mosaic->arcs, mosaic->curves, &run, builder);
        if (status == ER_OK && first > 0)
            er_join_strokes(builder);
        if (status == ER_OK)
            status = er_job_poll(job, first);
    }
    if (status == ER_OK && sides->closed && !run.closed)
        er_close_stroke(builder);
    return status;
}
