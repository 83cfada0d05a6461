/* Where the subject has no edge to part it from its background, the pen follows the rim of the focus instead. */
#include "art.h"
#include "base/bitmap.h"
#include "sketch.h"

#include <stdlib.h>
#include <string.h>

/* A step is this part of the picture's longer side. Each square step is a cell. */
enum { STEPS_ACROSS = 160, SIDE = STEPS_ACROSS + 1, MOST_STEPS = 120, AMPLE_AREA = 300 };

/* Places are in steps. */
typedef struct {
    const ErDetector *detector;
    const ErSketch *sketch;
    float step; /* in pixels */
    ErPoint corner;
    bool inked[SIDE * SIDE], walked[SIDE * SIDE], filled[SIDE * SIDE];
} Rim;

/* Its points run from `first` to `last`. */
typedef struct {
    ErPoint points[2 * MOST_STEPS + 1];
    int first, last;
} Stretch;

/* How surely a place is on the subject, less a half, and the way in which that rises. */
typedef struct {
    float height;
    ErPoint rise;
} Slope;

static bool is_inside(const Rim *rim, ErPoint at)
{
    return ER_MIN(at.x, at.y) > 0 && at.x < rim->corner.x && at.y < rim->corner.y;
}

static int cell_of(ErPoint at)
{
    return (int)ER_CLAMP(at.y, 0, STEPS_ACROSS) * SIDE + (int)ER_CLAMP(at.x, 0, STEPS_ACROSS);
}

static void mark_line(ErPoint from, ErPoint to, bool *cells)
{
    for (int i = 0, count = 1 + (int)er_distance(from, to); i <= count; i++)
        cells[cell_of(er_between(from, to, (float)i / (float)count))] = true;
}

static void mark_stretch(const Stretch *stretch, bool *cells)
{
    for (int i = stretch->first; i < stretch->last; i++)
        mark_line(stretch->points[i], stretch->points[i + 1], cells);
}

static float height_at(const Rim *rim, ErPoint at)
{
    return er_focus_at(rim->sketch->focus, er_times(at, rim->step)) - 0.5f;
}

/* The focus is made of patches, so the slope is fitted to many places. */
static Slope slope_at(const Rim *rim, ErPoint at)
{
    enum { REACH = 3, COUNT = (2 * REACH + 1) * (2 * REACH + 1) };
    const float spacing = 0.6f, variance = REACH * (REACH + 1) / 3.0f;
    Slope slope = {0};
    for (int y = -REACH; y <= REACH; y++)
        for (int x = -REACH; x <= REACH; x++) {
            ErPoint way = {(float)x, (float)y};
            float share = height_at(rim, er_along(at, way, spacing)) / COUNT;
            slope.height += share;
            slope.rise = er_along(slope.rise, way, share / (variance * spacing));
        }
    return slope;
}

static bool find_line(const Rim *rim, ErPoint at, float reach, ErPoint *found)
{
    bool near = er_find_dab(rim->sketch->track, er_times(at, rim->step), reach * rim->step, found);
    *found = er_times(*found, 1 / rim->step);
    return near;
}

/* Goes one way from the stretch's middle, and gives the index of its end on a line or the border, or else -1. */
static int walk(Rim *rim, int way, Stretch *stretch)
{
    for (int i = MOST_STEPS + way; abs(i - MOST_STEPS) < MOST_STEPS; i += way) {
        ErPoint from = stretch->points[i - way];
        Slope slope = slope_at(rim, from);
        ErPoint up = er_unit(slope.rise), along = er_times((ErPoint){-up.y, up.x}, (float)way);
        float astray = ER_CLAMP(slope.height / (er_length(slope.rise) + 1e-3f), -0.7f, 0.7f);
        ErPoint at = stretch->points[i] = er_plus(from, er_unit(er_along(along, up, -astray)));
        if (!is_inside(rim, at))
            return i;
        rim->walked[cell_of(at)] = true;
        if (find_line(rim, at, 1.2f, &stretch->points[i + way]))
            return i + way;
    }
    return -1;
}

static ErPoint inwards_at(const Stretch *stretch, int index)
{
    ErPoint ahead = er_unit(er_minus(stretch->points[index + 1], stretch->points[index - 1]));
    return (ErPoint){ahead.y, -ahead.x};
}

/* Whether a bucket fill on one side of a stretch would take more than a sliver. */
static bool has_room(Rim *rim, const Stretch *stretch, float side)
{
    memcpy(rim->filled, rim->inked, sizeof rim->filled);
    mark_stretch(stretch, rim->filled);
    int length = stretch->last - stretch->first, middle = stretch->first + length / 2, count = 1;
    int enough = ER_MIN(60 + length * length / 10, AMPLE_AREA);
    ErPoint queue[AMPLE_AREA + 4] = {er_along(stretch->points[middle], inwards_at(stretch, middle), 1.5f * side)};
    for (int next = 0; next < count && count < enough; next++)
        for (int direction = 0; direction < ER_DIRECTIONS; direction += 2) {
            ErPoint at = er_plus(queue[next], (ErPoint){(float)er_step_x(direction), (float)er_step_y(direction)});
            if (is_inside(rim, at) && !rim->filled[cell_of(at)] && !rim->inked[cell_of(queue[next])]) {
                rim->filled[cell_of(at)] = true;
                queue[count++] = at;
            }
        }
    return count >= enough;
}

/* A subject that fades away has no rim to draw, and one that a nearby line closes needs none. */
static bool is_worth_drawing(Rim *rim, const Stretch *stretch)
{
    float fall = 0;
    for (int i = stretch->first + 1; i < stretch->last; i++) {
        ErPoint at = stretch->points[i], inwards = er_times(inwards_at(stretch, i), 4);
        if (!er_hints_allow_ink(rim->detector, er_times(at, rim->step)))
            return false;
        fall += height_at(rim, er_plus(at, inwards)) - height_at(rim, er_minus(at, inwards));
    }
    return fall > 0.22f * (float)(stretch->last - stretch->first - 1) && has_room(rim, stretch, 1) &&
           has_room(rim, stretch, -1);
}

static ErStatus draw_stretch(Rim *rim, Stretch *stretch)
{
    const ErSketch *sketch = rim->sketch;
    er_smooth_points(stretch->points + stretch->first, stretch->last - stretch->first + 1, 8);
    mark_stretch(stretch, rim->inked);
    ErStatus status = ER_OK;
    for (int i = stretch->first; i <= stretch->last && status == ER_OK; i++) {
        ErDab dab = {er_times(stretch->points[i], rim->step), sketch->width * (1 - 0.25f * sketch->variety)};
        status = i == stretch->first ? er_pen_down(sketch->track, dab) : er_pen_to(sketch->track, dab);
    }
    return status;
}

static bool starts_gap(const Rim *rim, int x, int y, ErPoint *start)
{
    ErPoint at = {(float)x + 0.5f, (float)y + 0.5f}, found;
    bool inside = height_at(rim, at) > 0;
    if (inside == (height_at(rim, (ErPoint){at.x + 1, at.y}) > 0) &&
        inside == (height_at(rim, (ErPoint){at.x, at.y + 1}) > 0))
        return false;
    for (int row = ER_MAX(y - 2, 0); row <= ER_MIN(y + 2, STEPS_ACROSS); row++)
        for (int column = ER_MAX(x - 2, 0); column <= ER_MIN(x + 2, STEPS_ACROSS); column++)
            if (rim->walked[row * SIDE + column])
                return false;
    *start = at;
    return !find_line(rim, at, 1.4f, &found);
}

ErStatus er_complete_silhouette(const ErDetector *detector, const ErSketch *sketch, ErJob *job)
{
    int width = detector->image.width, height = detector->image.height;
    Rim *rim = er_allocate_zeroed(1, sizeof *rim);
    if (!rim)
        return ER_NO_MEMORY;
    rim->detector = detector, rim->sketch = sketch, rim->step = sketch->size / STEPS_ACROSS;
    rim->corner = er_times((ErPoint){(float)width, (float)height}, 1 / rim->step);
    const ErTrack *track = sketch->track;
    for (const uint32_t *piece = track->pieces; piece < track->pieces + track->piece_count; piece++)
        mark_line(er_times(track->dabs[*piece - 1].at, 1 / rim->step), er_times(track->dabs[*piece].at, 1 / rim->step),
                  rim->inked);
    ErStatus status = ER_OK;
    for (int y = 0; y < (int)rim->corner.y && status == ER_OK; y++)
        for (int x = 0; x < (int)rim->corner.x && status == ER_OK; x++) {
            Stretch stretch;
            if (!starts_gap(rim, x, y, &stretch.points[MOST_STEPS]))
                continue;
            stretch.first = walk(rim, -1, &stretch);
            stretch.last = walk(rim, 1, &stretch);
            if (stretch.first >= 0 && stretch.last >= 0 && is_worth_drawing(rim, &stretch))
                status = draw_stretch(rim, &stretch);
        }
    free(rim);
    return status == ER_OK ? er_file_track(sketch->track, width, height, job) : status;
}
