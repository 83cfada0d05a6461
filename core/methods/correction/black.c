#include "black.h"

#include "joining.h"
#include "map/graph.h"
#include "snapping.h"

#include <stdlib.h>

/* In pixels. A hand misses an edge by the slack, which is more with a broad brush on a large picture. */
enum { WIDEST_RADIUS = 32, LEAST_SLACK = 5, MOST_SLACK = 18 };

typedef struct {
    const ErPicture *picture;
    const ErLinePlane *plane;
    ErJob *job;
    ErRect area;
    ErGraph skeleton;
    ErPoint *points; /* of the stroke at hand */
    size_t point_count, point_capacity;
    ErTrail trail;
    ErStrokeEnd *tips; /* of all the strokes so far */
    size_t tip_count, tip_capacity;
} Drawing;

static ErRect bounds_of(const ErTiling *tiling, ErTileList tiles)
{
    ErRect bounds = {0};
    for (int i = 0; i < tiles.count; i++)
        bounds = er_box_around(bounds, er_tile(tiling, tiles.indices[i]));
    return bounds;
}

static void mark_black(const ErHints *hints, int index, ErRect area, ErMarks *marks)
{
    ErRect tile = er_tile(&hints->tiling, index);
    for (int y = 0; hints->tiles[index].present & 1 << ER_HINT_LINE && y < tile.height; y++) {
        const uint8_t *row = hints->tiles[index].pixels + y * hints->tiling.tile_width;
        for (int x = 0; x < tile.width; x++)
            if (row[x] == ER_HINT_LINE)
                er_set_bit(&marks->pixels, er_place(&marks->grid, tile.x + x - area.x, tile.y + y - area.y));
    }
}

static ErStatus find_skeleton(Drawing *drawing, ErTileList tiles)
{
    ErGrid grid = er_grid(drawing->area.width, drawing->area.height);
    ErMarks marks = {.grid = grid};
    ErStatus status = er_bitmap_new(&grid, &marks.pixels);
    for (int i = 0; status == ER_OK && i < tiles.count; i++) {
        mark_black(drawing->plane->hints, tiles.indices[i], drawing->area, &marks);
        status = er_job_advance(drawing->job, 0);
    }
    if (status == ER_OK)
        status = er_thin(drawing->job, 0, &marks.grid, &marks.pixels);
    if (status == ER_OK)
        status = er_graph_build(&marks, drawing->job, 0, &drawing->skeleton);
    er_marks_free(&marks);
    return status;
}

static ErPoint point_of(const Drawing *drawing, int place)
{
    const ErGrid *grid = &drawing->skeleton.grid;
    return (ErPoint){(float)(drawing->area.x + er_place_x(grid, place)) + 0.5f,
                     (float)(drawing->area.y + er_place_y(grid, place)) + 0.5f};
}

/* How far the paint goes from a point, in the direction where that is least. */
static float radius_at(const ErLinePlane *plane, ErPoint point)
{
    float least = WIDEST_RADIUS;
    for (int direction = 0; direction < ER_DIRECTIONS; direction++) {
        float step = direction % 2 ? 1.414f : 1, distance = step / 2;
        ErSite at = er_site_towards((ErSite){(int)point.x, (int)point.y}, direction);
        for (; distance < least && at.x >= 0 && at.y >= 0 && at.x < plane->width && at.y < plane->height &&
               er_hint_at(plane->hints, at.x, at.y) == ER_HINT_LINE;
             at = er_site_towards(at, direction))
            distance += step;
        least = ER_MIN(least, distance);
    }
    return least;
}

/* A bump on a broad stroke leaves a branch in its skeleton, which hardly gets out of the paint. */
static ErStatus prune_whiskers(void *data, int first, int end)
{
    const Drawing *drawing = data;
    const ErGraph *skeleton = &drawing->skeleton;
    for (ErWalker tip = {.place = first}; er_next_end_or_junction(skeleton, end, &tip);) {
        if (er_degree(tip.node) != 1)
            continue;
        ErWalker walker = tip;
        int steps = 1;
        while (steps <= 3 * WIDEST_RADIUS && er_walk(skeleton, &walker))
            steps++;
        if (er_degree(walker.node) > 2 &&
            (float)steps <= 2 * radius_at(drawing->plane, point_of(drawing, walker.place)) + 2)
            er_graph_erase(skeleton, tip, steps);
    }
    return ER_OK;
}

static ErStatus add_point(Drawing *drawing, int place)
{
    ErPoint *points = er_grow(drawing->points, drawing->point_count, &drawing->point_capacity, sizeof *points);
    if (!points)
        return ER_NO_MEMORY;
    drawing->points = points;
    points[drawing->point_count++] = point_of(drawing, place);
    return ER_OK;
}

/* Takes the points as far as an end or a junction, or once round a ring. */
static ErStatus walk(Drawing *drawing, ErWalker *walker)
{
    drawing->point_count = 0;
    walker->node->walked |= 1U << walker->direction;
    ErStatus status = add_point(drawing, walker->place);
    for (bool more = walker->node->links; more && status == ER_OK;) {
        int back = er_opposite(walker->direction);
        walker->node->walked |= 1U << walker->direction;
        more = er_walk(&drawing->skeleton, walker) && !(walker->node->walked >> walker->direction & 1);
        walker->node->walked |= 1U << back;
        status = add_point(drawing, walker->place);
    }
    return status;
}

static float mean_radius(const Drawing *drawing)
{
    enum { PROBES = 8 };
    float sum = 0;
    for (size_t i = 0; i < PROBES; i++)
        sum += radius_at(drawing->plane, drawing->points[drawing->point_count * (2 * i + 1) / PROBES / 2]);
    return sum / PROBES;
}

static ErStatus add_tip(Drawing *drawing, ErStrokeEnd tip)
{
    ErStrokeEnd *tips = er_grow(drawing->tips, drawing->tip_count, &drawing->tip_capacity, sizeof *tips);
    if (!tips)
        return ER_NO_MEMORY;
    drawing->tips = tips;
    tips[drawing->tip_count++] = tip;
    return ER_OK;
}

/* Draws all but what joins its free ends to other lines, which waits until every stroke is there to be joined. */
static ErStatus draw_stroke(Drawing *drawing, ErWalker start)
{
    const ErLinePlane *plane = drawing->plane;
    ErWalker end = start;
    ErStatus status = walk(drawing, &end);
    if (status != ER_OK)
        return status;
    float radius = mean_radius(drawing);
    float slack = ER_MIN(LEAST_SLACK + ER_MIN(4 * radius, 2 * (plane->coarseness - 1)), MOST_SLACK);
    float joining_reach = radius + 1.5f * slack + 3;
    bool loose[] = {er_degree(start.node) < 2, er_degree(end.node) < 2};
    if (loose[0] && loose[1] && (float)drawing->point_count <= radius + 2) {
        ErSite middle = er_site_near(plane, drawing->points[drawing->point_count / 2]);
        return add_tip(drawing, (ErStrokeEnd){middle, middle, .reach = joining_reach});
    }

    ErPaintedStroke stroke = {drawing->points,
                              (int)drawing->point_count,
                              radius + slack,
                              {er_degree(start.node) > 2, er_degree(end.node) > 2}};
    ErTrail *trail = &drawing->trail;
    trail->count = 0;
    status = er_snap_stroke(drawing->picture, plane, &stroke, drawing->job);
    if (status == ER_OK)
        status = er_follow_points(plane, stroke.points, stroke.count, trail);
    if (status == ER_OK && er_degree(start.node) == 2)
        status = er_lead_trail_to(plane, trail->sites[0], trail);
    for (int side = 1; status == ER_OK && side >= 0; side--) {
        if (loose[side])
            status = add_tip(drawing, er_trim_overshoot(plane, joining_reach, trail));
        er_reverse_trail(trail);
    }
    return status == ER_OK ? er_draw_trail(plane, trail) : status;
}

static ErStatus draw_from(Drawing *drawing, int first, int end, bool rings)
{
    ErStatus status = ER_OK;
    ER_FOR_EACH_BIT (place, &drawing->skeleton.places, first, end) {
        ErNode *node = er_node(&drawing->skeleton, place);
        while (status == ER_OK && (er_degree(node) == 2) == rings && node->links & ~node->walked)
            status =
                draw_stroke(drawing, er_walker(&drawing->skeleton, place, er_lowest_bit(node->links & ~node->walked)));
    }
    return status;
}

static ErStatus draw_open_strokes(void *data, int first, int end)
{
    return draw_from(data, first, end, false);
}

static ErStatus draw_rings(void *data, int first, int end)
{
    return draw_from(data, first, end, true);
}

/* A round dab thins to one pixel. */
static ErStatus note_dots(void *data, int first, int end)
{
    Drawing *drawing = data;
    ErStatus status = ER_OK;
    ER_FOR_EACH_BIT (place, &drawing->skeleton.places, first, end)
        if (status == ER_OK && !er_node(&drawing->skeleton, place)->links)
            status = draw_stroke(drawing, er_walker(&drawing->skeleton, place, 0));
    return status;
}

ErStatus er_draw_black(const ErPicture *picture, const ErLinePlane *plane, ErTileList tiles, ErJob *job)
{
    static const ErSweep passes[] = {note_dots, prune_whiskers, draw_open_strokes, draw_rings};
    Drawing drawing = {.picture = picture, .plane = plane, .job = job, .area = bounds_of(&plane->hints->tiling, tiles)};
    ErStatus status = find_skeleton(&drawing, tiles);
    for (int i = 0; status == ER_OK && i < ER_COUNT(passes); i++)
        status = er_sweep_in_order(job, 0, &drawing.skeleton.grid, passes[i], &drawing);
    for (size_t i = 0; status == ER_OK && i < drawing.tip_count; i++) {
        status = er_join_tip(plane, &drawing.tips[i], &drawing.trail);
        if (status == ER_OK)
            status = er_job_advance(job, 0);
    }
    er_graph_free(&drawing.skeleton);
    free(drawing.points);
    free(drawing.trail.sites);
    free(drawing.tips);
    return status;
}
