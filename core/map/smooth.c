/* Takes the stairs and the jitter out of a line without shrinking its bends. */
#include "polyline.h"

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

/* Blurring again shrinks a bend as much again, which tells how much to give back. Gives the smooth points. */
static ErPoint *blur(const ErPolyline *line, int radius, ErPoint (*spare)[ER_CURVE_ROOM])
{
    ErPoint *half = spare[0] + ER_CURVE_MARGIN, *once = spare[1] + ER_CURVE_MARGIN, *twice = spare[2] + ER_CURVE_MARGIN;
    er_polyline_extend(line, 4 * radius);
    average(line->points, line->last, 3 * radius, radius, half);
    average(half, line->last, 2 * radius, radius, once);
    average(once, line->last, radius, radius, half);
    average(half, line->last, 0, radius, twice);
    for (int i = 0; i <= line->last; i++)
        once[i] = er_between(twice[i], once[i], 2);
    return once;
}

/* The mean distance across the line between its points and the smooth ones. */
static float roughness(const ErPolyline *line, const ErPoint *smooth)
{
    float sum = 0;
    for (int i = 1; i < line->last; i += 2)
        sum += fabsf(er_cross(er_minus(line->points[i], smooth[i]), er_unit(er_minus(smooth[i + 1], smooth[i - 1]))));
    return 2 * sum / (float)line->last;
}

/* Where blurring moved the line by more than its jitter, it took away a real shape: puts that back, and fades
 * into it over `radius` points. */
static void restore_detail(const ErPolyline *line, float jitter, int radius, float *weights, ErPoint *smooth)
{
    float weight = 0, fade = 1 / (float)(2 * radius);
    for (int i = 0; i <= line->last; i++) {
        float excess = er_distance(line->points[i], smooth[i]) / jitter - 1;
        weights[i] = ER_CLAMP(1.5f * excess, 0, 1.5f);
    }
    for (int i = 0; i <= line->last; i++)
        weights[i] = weight = ER_MAX(weights[i], weight - fade);
    weight = line->ring ? weight : 0;
    for (int i = line->last; i >= 0; i--) {
        weight = ER_MAX(weights[i], weight - fade);
        float share = ER_MIN(weight, 1);
        smooth[i] = er_between(smooth[i], line->points[i], share * share * (3 - 2 * share));
    }
}

/* Bends the line gently back onto each pin, as far as the pins on either side. */
static void return_to_pins(const ErPolyline *line, int reach, ErPoint *smooth)
{
    for (int from = 0, to; from < line->last; from = to) {
        to = er_polyline_next_pin(line, from);
        int steps = ER_MIN(to - from, reach), ends[] = {from, to};
        for (int side = 0, way = 1; side < 2; side++, way = -1) {
            ErPoint miss = er_minus(line->points[ends[side]], smooth[ends[side]]);
            for (int i = 1; i < steps && line->kinds[ends[side]] == ER_PIN; i++) {
                float t = 1 - (float)i / (float)steps;
                smooth[ends[side] + way * i] = er_along(smooth[ends[side] + way * i], miss, t * t * (3 - 2 * t));
            }
        }
    }
}

static void accept(const ErPolyline *line, int radius, ErPoint *smooth)
{
    return_to_pins(line, 4 * radius, smooth);
    for (int i = 0; i < line->last; i++)
        if (line->kinds[i] == ER_PLAIN)
            line->points[i] = smooth[i];
    if (line->ring)
        line->points[line->last] = line->points[0];
}

/* Steps are longer on some slopes than on others, and a wide blur would turn that into bulges. */
static void space_evenly(const ErPolyline *line, int from, int to, float *distances, ErPoint *even, float *moved)
{
    const ErPoint *points = line->points;
    distances[from] = 0;
    for (int i = from + 1; i <= to; i++)
        distances[i] = distances[i - 1] + er_distance(points[i], points[i - 1]);
    float spacing = distances[to] / (float)(to - from);
    for (int i = from + 1, next = i; i < to; i++) {
        float wanted = spacing * (float)(i - from);
        while (next < to && distances[next] < wanted)
            next++;
        float fraction = (wanted - distances[next - 1]) / (distances[next] - distances[next - 1] + 1e-6f);
        moved[i] = (float)from + distances[i] / (spacing + 1e-6f);
        even[i] = er_between(points[next - 1], points[next], fraction);
    }
    memcpy(line->points + from + 1, even + from + 1, (to - from - 1) * sizeof *even);
}

/* From fine to coarse, so that a long curve comes out fair and a small letter keeps its shape. */
void er_polyline_smooth(const ErPolyline *line, ErPoint (*spare)[ER_CURVE_ROOM], float *numbers, float *moved)
{
    for (int i = 0; i <= line->last; i++)
        moved[i] = (float)i;
    if (line->last < 3)
        return;
    int widest = ER_CLAMP(line->last / (line->ring ? 14 : 4), 1, ER_MOST_BLUR);
    int radius = ER_CLAMP(line->blur / 2, 1, widest);
    ErPoint *smooth = spare[1];
    float jitter = 0.1f;
    if (line->exact) {
        radius = 0;
    } else {
        smooth = blur(line, radius, spare);
        jitter += 0.04f * (float)line->blur + 2.5f * roughness(line, smooth);
        accept(line, radius, smooth);
    }
    for (int from = 0, to; from < line->last; from = to) {
        to = er_polyline_next_pin(line, from);
        space_evenly(line, from, to, numbers, smooth, moved);
    }
    for (int level = 0; level < 2 + line->exact && radius < widest; level++) {
        radius = ER_MIN(2 * radius + 1, widest);
        smooth = blur(line, radius, spare);
        restore_detail(line, jitter, radius, numbers, smooth);
        accept(line, radius, smooth);
    }
}
