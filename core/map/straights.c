/* A straight side that runs into a curve has no corner to end it, and would bulge with the curve. So it gets corners.
 */
#include "polyline.h"

enum { SHORTEST = 20 };

typedef struct {
    int first, last;
    ErPoint through, direction;
} Straight;

static ErPoint mean_between(const ErPoint *points, int first, int end)
{
    ErPoint sum = {0, 0};
    for (int i = first; i < end; i++)
        sum = er_plus(sum, er_minus(points[i], points[first]));
    return er_along(points[first], sum, 1 / (float)(end - first));
}

static float offset_of(const Straight *straight, ErPoint point)
{
    return fabsf(er_cross(er_minus(point, straight->through), straight->direction));
}

/* Sets the line, and gives how far the means of its fifths stray from it. */
static float refit(const ErPoint *points, Straight *straight)
{
    ErPoint means[5];
    int count = straight->last - straight->first + 1;
    for (int i = 0; i < 5; i++)
        means[i] = mean_between(points, straight->first + i * count / 5, straight->first + (i + 1) * count / 5);
    ErPoint near = er_between(means[0], means[1], 0.5f), far = er_between(means[3], means[4], 0.5f);
    straight->through = er_between(near, far, 0.5f);
    straight->direction = er_unit(er_minus(far, near));
    float bow = 0;
    for (int i = 0; i < 5; i++)
        bow = ER_MAX(bow, offset_of(straight, means[i]));
    return bow;
}

/* Whether the points from `low` to `high` have a straight stretch round this one, which grows to cover it. */
static bool grow(const ErPoint *points, int low, int high, Straight *straight)
{
    const float jitter = 0.25f, close = 0.06f, most_bow = 0.07f;
    if (refit(points, straight) > most_bow)
        return false;
    for (int before = 0, count; (count = straight->last - straight->first) > before + before / 8; before = count) {
        for (int i = 0; i < count && straight->first > low && offset_of(straight, points[straight->first - 1]) < jitter;
             i++)
            straight->first--;
        for (int i = 0; i < count && straight->last < high && offset_of(straight, points[straight->last + 1]) < jitter;
             i++)
            straight->last++;
        if (refit(points, straight) > 2 * most_bow)
            return false;
    }
    /* The ends have strayed into the curves. */
    while (straight->first > low && straight->last - straight->first > SHORTEST &&
           offset_of(straight, points[straight->first]) > close)
        straight->first++;
    while (straight->last < high && straight->last - straight->first > SHORTEST &&
           offset_of(straight, points[straight->last]) > close)
        straight->last--;
    return refit(points, straight) < most_bow && straight->last - straight->first > SHORTEST;
}

/* The flat of a long curve leaves its line slowly, and a true side at once. Pixel stairs make flats of their own. */
static bool ends_plainly(const ErPolyline *line, const ErPoint *points, const Straight *straight, int index, int room,
                         int way)
{
    int reach = (straight->last - straight->first) / 3;
    return offset_of(straight, points[index + way * ER_MIN(reach, room)]) > (line->exact ? 1.2f : 3) || room < reach;
}

static void mark(const ErPolyline *line, const Straight *straight, int low, int high)
{
    int slack = 2 * line->blur + 1;
    int first = straight->first - low > slack ? straight->first + 1 : low;
    int last = high - straight->last > slack ? straight->last - 1 : high;
    for (int i = first; i <= last; i++) {
        int index = (i + line->last) % line->last;
        index = line->ring ? index : i;
        ErPoint *point = &line->points[index];
        if (line->kinds[index] == ER_PLAIN)
            *point = er_along(straight->through, straight->direction,
                              er_dot(er_minus(*point, straight->through), straight->direction));
        if (i == first || i == last || line->kinds[index] == ER_PIN)
            line->kinds[index] = ER_CORNER;
    }
}

static void search(const ErPolyline *line, const ErPoint *points, int low, int high)
{
    for (int start = low, floor = low; start + SHORTEST <= high; start += SHORTEST / 2) {
        Straight straight = {.first = start, .last = start + SHORTEST};
        if (grow(points, floor, high, &straight) &&
            (straight.first == floor ||
             ends_plainly(line, points, &straight, straight.first, straight.first - low, -1)) &&
            ends_plainly(line, points, &straight, straight.last, high - straight.last, 1)) {
            mark(line, &straight, floor, high);
            floor = straight.last - 1;
        }
        start = ER_MAX(start, straight.last - SHORTEST);
        start = ER_MAX(start, floor - SHORTEST / 2);
    }
}

/* A ring's search begins at a corner, or else where it turns most, so that no side lies across its start. */
static int start_of(const ErPolyline *line, const float *turns)
{
    int start = 0;
    for (int i = 0; i < line->last && line->kinds[start] != ER_CORNER; i++)
        start = turns[i] > turns[start] || line->kinds[i] == ER_CORNER ? i : start;
    return start;
}

void er_polyline_find_straights(const ErPolyline *line, const float *turns, ErPoint *spare)
{
    if (line->last < SHORTEST + SHORTEST / 2)
        return;
    int start = start_of(line, turns), shift = start ? line->last : 0;
    /* The copy runs from `start`, a lap back, round to `start`. */
    ErPoint *points = spare + shift - start;
    for (int i = start - shift; i <= start - shift + line->last; i++)
        points[i] = line->points[line->ring ? (i + line->last) % line->last : i];
    for (int low = start - shift, end = low + line->last, high; low < end; low = high) {
        for (high = low + 1; high < end && line->kinds[high < 0 ? high + line->last : high] != ER_CORNER;)
            high++;
        search(line, points, low, high);
    }
}
