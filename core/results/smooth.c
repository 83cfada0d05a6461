/* Takes the stairs and the jitter out of a line without shrinking its bends. */
#include "curve.h"

#include <string.h>

void er_polyline_extend(const ErPolyline *line, int margin)
{
    ErPoint *first = line->points, *last = first + line->last;
    for (int i = 1; i <= margin; i++) {
        first[-i] = line->ring ? last[-i] : er_between(first[i], *first, 2);
        last[i] = line->ring ? first[i] : er_between(last[-i], *last, 2);
    }
}

/* Sets the points from -margin to last + margin. */
static void average(const ErPoint *from, int last, int margin, int radius, ErPoint *to)
{
    double x = 0, y = 0, scale = 1.0 / (2 * radius + 1);
    for (int i = -margin - radius; i < -margin + radius; i++) {
        x += from[i].x;
        y += from[i].y;
    }
    for (int i = -margin; i <= last + margin; i++) {
        to[i] = (ErPoint){(float)((x + from[i + radius].x) * scale), (float)((y + from[i + radius].y) * scale)};
        x += (double)from[i + radius].x - from[i - radius].x;
        y += (double)from[i + radius].y - from[i - radius].y;
    }
}

/* The mean size of the fourth difference across the line, which a steady bend does not add to. */
static float roughness(const ErPolyline *line)
{
    float sum = 0;
    for (int i = 0; i < line->last; i += 2) {
        const ErPoint *point = line->points + i;
        ErPoint wobble = er_along(er_plus(point[-4], point[4]), er_plus(point[-2], point[2]), -4);
        sum += fabsf(er_cross(er_along(wobble, *point, 6), er_unit(er_minus(point[4], point[-4]))));
    }
    return 2 * sum / (float)line->last;
}

/* Bends the line gently back onto each pin, as far as the pins on either side. */
static void return_to_pins(const ErPolyline *line, int reach, ErPoint *smooth)
{
    for (int from = 0, to = 1; to <= line->last; to++) {
        if (to < line->last && line->kinds[to] != ER_PIN)
            continue;
        int steps = ER_MIN(to - from, reach), ends[] = {from, to};
        for (int side = 0, way = 1; side < 2; side++, way = -1) {
            ErPoint miss = er_minus(line->points[ends[side]], smooth[ends[side]]);
            for (int i = 1; i < steps && line->kinds[ends[side]] == ER_PIN; i++) {
                float t = 1 - (float)i / (float)steps;
                smooth[ends[side] + way * i] = er_along(smooth[ends[side] + way * i], miss, t * t * (3 - 2 * t));
            }
        }
        from = to;
    }
}

void er_polyline_smooth(const ErPolyline *line, ErPoint (*spare)[ER_CURVE_ROOM])
{
    int last = line->last;
    if (last < 3)
        return;
    er_polyline_extend(line, 4);
    int radius = line->blur + (int)(3 * roughness(line));
    radius = ER_CLAMP(ER_MIN(radius, last / (line->ring ? 10 : 3)), 1, ER_MOST_BLUR);
    er_polyline_extend(line, 4 * radius);

    /* Blurring again shrinks a bend as much again, which tells how much to give back. */
    ErPoint *half = spare[0] + ER_CURVE_MARGIN, *once = spare[1] + ER_CURVE_MARGIN, *twice = spare[2] + ER_CURVE_MARGIN;
    average(line->points, last, 3 * radius, radius, half);
    average(half, last, 2 * radius, radius, once);
    average(once, last, radius, radius, half);
    average(half, last, 0, radius, twice);
    for (int i = 0; i <= last; i++)
        once[i] = er_between(twice[i], once[i], 2);

    return_to_pins(line, 4 * radius, once);
    for (int i = 0; i < last; i++)
        if (line->kinds[i] == ER_PLAIN)
            line->points[i] = once[i];
    if (line->ring)
        line->points[last] = line->points[0];
}
