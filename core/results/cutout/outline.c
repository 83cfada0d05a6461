/* A walk goes round the mask, and stops every few pixels at the nearest post. From each such post to the next, the line
 * runs along arcs if they give a short way, and else along the walk. So it cannot have a gap. */
#include "outline.h"

#include "posts.h"

#include <stdlib.h>

/* The mean of a stretch of the walk. */
typedef struct {
    ErPoint at;
    const ErPost *post; /* NULL if none is near */
    bool on_border;     /* of the picture, along which no line is drawn */
} Stop;

typedef struct {
    const ErMask *mask;
    int reach;
    ErPosts posts;
    ErBitmap walked; /* the pixels whose left side it has passed */
    Stop *stops;     /* of the loop in hand */
    size_t count, room;
    ErPathBuilder *builder;
} Closing;

/* A corner between pixels, about to be left along a crack that has the mask on its left. */
typedef struct {
    int x, y, direction;
} Walk;

/* Of the two pixels just ahead of the corner. Here nothing is held beyond the border, so that every walk is a loop. */
static bool holds_ahead(const ErMask *mask, Walk walk, bool on_left)
{
    int diagonal = (walk.direction + (on_left ? 7 : 1)) % ER_DIRECTIONS;
    return er_bit_at(&mask->inside,
                     er_place(&mask->grid, walk.x - (er_step_x(diagonal) < 0), walk.y - (er_step_y(diagonal) < 0)));
}

static Walk stepped(const ErMask *mask, Walk walk)
{
    walk.x += er_step_x(walk.direction);
    walk.y += er_step_y(walk.direction);
    int turn = !holds_ahead(mask, walk, true) ? 6 : holds_ahead(mask, walk, false) ? 2 : 0;
    walk.direction = (walk.direction + turn) % ER_DIRECTIONS;
    return walk;
}

static ErStatus add_stop(Closing *closing, ErPoint at, bool on_border)
{
    Stop *stops = er_grow(closing->stops, closing->count, &closing->room, sizeof *stops);
    if (!stops)
        return ER_NO_MEMORY;
    closing->stops = stops;
    const ErPost *post = er_nearest_post(&closing->posts, at);
    stops[closing->count++] = (Stop){post ? post->at : at, post, on_border};
    return ER_OK;
}

static ErStatus walk_loop(Closing *closing, Walk start, ErJob *job)
{
    const ErGrid *grid = &closing->mask->grid;
    ErStatus status = ER_OK;
    ErPoint sum = {0, 0};
    Walk walk = start;
    int steps = 0;
    closing->count = 0;
    do {
        if (walk.direction == ER_SOUTH)
            er_set_bit(&closing->walked, er_place(grid, walk.x, walk.y));
        walk = stepped(closing->mask, walk);
        ErPoint at = {(float)walk.x, (float)walk.y};
        sum = er_plus(sum, at);
        if (++steps == 2 * closing->reach) {
            bool on_border = walk.x == 0 || walk.y == 0 || walk.x == grid->width || walk.y == grid->height;
            status = add_stop(closing, on_border ? at : er_times(sum, 1 / (float)steps), on_border);
            status = status == ER_OK ? er_job_poll(job, 64 * closing->count - 1) : status;
            sum = (ErPoint){0, 0};
            steps = 0;
        }
    } while (status == ER_OK && (walk.x != start.x || walk.y != start.y || walk.direction != start.direction));
    return status;
}

/* A Catmull-Rom spline through the stops from one to another, which may be counted on into a second lap. */
static ErStatus add_stroke(const Closing *closing, size_t first, size_t last)
{
    ErStatus status = er_begin_stroke(closing->builder, closing->stops[first % closing->count].at);
    for (size_t i = first; i < last && status == ER_OK; i++) {
        ErPoint near[4];
        for (size_t k = 0; k < 4; k++)
            near[k] = closing->stops[(ER_CLAMP(i + k, first + 1, last + 1) - 1) % closing->count].at;
        status = er_add_segment(closing->builder,
                                (ErSegment){near[1], er_along(near[1], er_minus(near[2], near[0]), 1.0f / 6),
                                            er_along(near[2], er_minus(near[1], near[3]), 1.0f / 6), near[2]});
    }
    if (status == ER_OK && last - first == closing->count)
        er_close_stroke(closing->builder);
    return status;
}

static bool is_fixed(const Stop *stop)
{
    return stop->post || stop->on_border;
}

static ErStatus join_stops(const Closing *closing, size_t first, size_t last)
{
    enum { MOST_STOPS_BY_ARCS = 4 };
    const Stop *from = &closing->stops[first % closing->count], *to = &closing->stops[last % closing->count];
    size_t stops = last - first;
    bool joined = from->on_border && to->on_border && stops == 1;
    if (!joined && from->post && to->post && stops <= MOST_STOPS_BY_ARCS)
        joined = er_join_posts(&closing->posts, from->post, to->post, (float)(3 * (stops + 1) * closing->reach));
    return joined ? ER_OK : add_stroke(closing, first, last);
}

static ErStatus close_loop(Closing *closing, Walk start, ErJob *job)
{
    enum { FEWEST_STOPS = 6 }; /* a smaller loop is a speck */
    ErStatus status = walk_loop(closing, start, job);
    if (status != ER_OK || closing->count < FEWEST_STOPS)
        return status;
    size_t first = 0;
    while (first < closing->count && !is_fixed(&closing->stops[first]))
        first++;
    for (size_t from = first, to = first + 1; to <= first + closing->count && status == ER_OK; to++)
        if (to == first + closing->count || is_fixed(&closing->stops[to % closing->count])) {
            status = join_stops(closing, from, to);
            from = to;
        }
    return status;
}

/* A walk begins down the left side of a run of the mask. */
static ErStatus close_loops(Closing *closing, ErJob *job)
{
    const ErMask *mask = closing->mask;
    ErStatus status = ER_OK;
    for (int y = 0; y < mask->grid.height && status == ER_OK; y += closing->reach) {
        int row = er_place(&mask->grid, 0, y), end = row + mask->grid.width;
        for (int place = row; place < end && status == ER_OK; place += 64)
            for (uint64_t starts = er_bits_at(&mask->inside, place) & ~er_bits_at(&mask->inside, place - 1);
                 starts && status == ER_OK; starts &= starts - 1) {
                int start = place + er_lowest_bit(starts);
                if (start < end && !er_bit_at(&closing->walked, start))
                    status = close_loop(closing, (Walk){start - row, y, ER_SOUTH}, job);
            }
        status = status == ER_OK ? er_job_poll(job, 64 * (size_t)(y / closing->reach) + 63) : status;
    }
    return status;
}

ErStatus er_close_outline(const ErDetector *detector, const ErCurves *curves, ErJob *job, ErCut *cut,
                          ErPathBuilder *builder)
{
    const ErMask *mask = er_chosen_mask(detector);
    /* A drawing has its own outline, within the mask's. */
    if (!mask || mask->drops_outline || detector->method->along_strokes)
        return ER_OK;
    Closing closing = {mask, er_outline_reach(mask), .builder = builder};
    ErStatus status = er_set_posts(mask, curves, job, cut, &closing.posts);
    if (status == ER_OK)
        status = er_bitmap_new(&mask->grid, &closing.walked);
    if (status == ER_OK)
        status = close_loops(&closing, job);
    er_clear_posts(&closing.posts);
    er_bitmap_free(&closing.walked);
    free(closing.stops);
    return status;
}

ErStatus er_pen_outline(const ErDetector *detector, const ErCurves *curves, float width, ErJob *job, ErCut *cut,
                        ErTrack *track)
{
    ErPathBuilder gaps = {0};
    ErStatus status = er_close_outline(detector, curves, job, cut, &gaps);
    for (size_t i = 0; i < gaps.paths.stroke_count && status == ER_OK; i++)
        status = er_pen_along(track, &gaps.paths, &gaps.paths.strokes[i], width);
    er_paths_free(&gaps.paths);
    return status;
}
