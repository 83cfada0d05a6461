/* Covers a smooth line with few cubic Bezier segments: each reaches as far as the tolerance lets it. */
#include "polyline.h"

enum { LANES = 8, LONGEST_TANGENT = 128 };

typedef struct {
    const ErPolyline *line;
    const float *distances; /* along the line */
    float tolerance;
} Fitting;

typedef struct {
    int from, to;
    ErPoint tangents[2];
    float handles[2]; /* their lengths */
} Segment;

/* Some of a segment's points, from its start, and the parameters of the curve's points nearest to them. */
typedef struct {
    float x[LANES], y[LANES], t[LANES];
} Samples;

static ErPoint chord_direction(const ErPolyline *line, int index, int reach)
{
    const ErPoint *point = line->points + index;
    if (line->ring || (index > 0 && index < line->last))
        return er_unit(er_minus(point[reach], point[-reach]));
    /* At an end: the tangent of the parabola through three points. */
    int way = index == 0 ? 1 : -1;
    ErPoint near = er_minus(point[way * reach], *point);
    ErPoint far = er_minus(point[way * ER_MIN(2 * reach, line->last)], *point);
    float inner = er_length(near), outer = ER_MAX(er_distance(near, far), inner / 2 + 1e-6f);
    ErPoint tangent = er_between(er_unit(near), er_unit(far), -inner / outer);
    return er_times(er_unit(tangent), (float)way);
}

/* A long segment needs an exact tangent, so the chord grows for as long as it agrees with the shorter one. */
static ErPoint tangent_at(const ErPolyline *line, int index)
{
    const float noise = 0.12f; /* pixels */
    int room = ER_MIN(index, line->last - index);
    room = ER_MIN(line->ring ? line->last / 8 : room ? room : line->last / 2, LONGEST_TANGENT);
    int reach = ER_CLAMP(room, 1, 2);
    ErPoint tangent = chord_direction(line, index, reach);
    for (; 2 * reach <= room; reach *= 2) {
        ErPoint longer = chord_direction(line, index, 2 * reach);
        if (er_distance(longer, tangent) * (float)reach > noise)
            break;
        tangent = longer;
    }
    return tangent;
}

static ErCubic cubic_of(const Fitting *fitting, const Segment *segment)
{
    ErPoint end = er_minus(fitting->line->points[segment->to], fitting->line->points[segment->from]);
    return er_cubic((ErPoint){0, 0}, er_times(segment->tangents[0], segment->handles[0]),
                    er_along(end, segment->tangents[1], -segment->handles[1]), end);
}

/* Takes every `spacing`th point, beginning `offset` points into the segment. */
static void sample(const Fitting *fitting, const Segment *segment, float offset, float spacing, Samples *samples)
{
    const ErPoint *points = fitting->line->points + segment->from;
    const float *distances = fitting->distances + segment->from;
    int steps = segment->to - segment->from;
    float scale = 1 / (distances[steps] - distances[0] + 1e-6f);
    for (int i = 0; i < LANES; i++) {
        int index = ER_MIN((int)(offset + spacing * (float)i), steps);
        samples->x[i] = points[index].x - points->x;
        samples->y[i] = points[index].y - points->y;
        samples->t[i] = (distances[index] - distances[0]) * scale;
    }
}

/* One Newton step of each parameter; then tells whether every sample is within the tolerance. */
static bool project(ErCubic cubic, Samples *restrict samples, float tolerance)
{
    int misses = 0;
#pragma GCC unroll 1
    for (int i = 0; i < LANES; i++) {
        ErPoint point = {samples->x[i], samples->y[i]};
        float t = samples->t[i] = er_cubic_approach(&cubic, point, samples->t[i]);
        ErPoint miss = er_minus(point, er_cubic_at(&cubic, t));
        misses += er_dot(miss, miss) > tolerance * tolerance;
    }
    return misses == 0;
}

/* One Gauss-Newton step of the handles' lengths, on the distances across the curve. */
static void adjust_handles(ErCubic cubic, const Samples *samples, float length, Segment *segment)
{
    float effects[2][LANES], misses[LANES];
#pragma GCC unroll 1
    for (int i = 0; i < LANES; i++) {
        float t = samples->t[i], weight = 3 * t * (1 - t);
        ErPoint along = er_unit(er_cubic_velocity(&cubic, t));
        effects[0][i] = weight * (1 - t) * er_cross(along, segment->tangents[0]);
        effects[1][i] = -weight * t * er_cross(along, segment->tangents[1]);
        misses[i] = er_cross(along, er_minus((ErPoint){samples->x[i], samples->y[i]}, er_cubic_at(&cubic, t)));
    }
    const float damping = 1e-3f;
    float aa = damping, ab = 0, bb = damping, a = 0, b = 0;
    for (int i = 0; i < LANES; i++) {
        aa += effects[0][i] * effects[0][i];
        ab += effects[0][i] * effects[1][i];
        bb += effects[1][i] * effects[1][i];
        a += effects[0][i] * misses[i];
        b += effects[1][i] * misses[i];
    }
    float scale = 1 / (aa * bb - ab * ab), changes[] = {(bb * a - ab * b) * scale, (aa * b - ab * a) * scale};
    for (int i = 0; i < 2; i++)
        segment->handles[i] = ER_CLAMP(segment->handles[i] + changes[i], 0.12f * length, 0.6f * length);
}

static bool try_segment(const Fitting *fitting, Segment *segment)
{
    int steps = segment->to - segment->from;
    float length = fitting->distances[segment->to] - fitting->distances[segment->from];
    segment->tangents[1] = tangent_at(fitting->line, segment->to);
    segment->handles[0] = segment->handles[1] = length / 3;
    if (steps == 1)
        return true;
    /* A cubic that turns much further than a right angle looks like an egg, however close it keeps. */
    if (er_dot(segment->tangents[0], segment->tangents[1]) < -0.35f)
        return false;

    Samples samples;
    float spacing = (float)steps / (LANES + 1);
    sample(fitting, segment, spacing + 0.5f, spacing, &samples);
    ErCubic cubic = cubic_of(fitting, segment);
    bool fits = project(cubic, &samples, fitting->tolerance / 4);
    for (int round = 0; round < 3 && !fits; round++) {
        adjust_handles(cubic, &samples, length, segment);
        cubic = cubic_of(fitting, segment);
        fits = project(cubic, &samples, fitting->tolerance);
        if (!fits && round == 0 && !project(cubic, &samples, 2 * fitting->tolerance + 0.01f * length))
            return false;
    }
    for (int offset = 1; fits && steps > 2 * LANES && offset < steps; offset += 2 * LANES) {
        sample(fitting, segment, (float)offset, 2, &samples);
        fits = false;
        for (int round = 0; round < 3 && !fits; round++)
            fits = project(cubic, &samples, fitting->tolerance);
    }
    return fits;
}

/* Doubles its reach until two tries fail, since one may fail only for a poor tangent, and then halves the gap. */
static Segment longest_segment(const Fitting *fitting, int from, int limit, ErPoint tangent)
{
    Segment best = {.from = from, .to = from}, trial = {.from = from, .tangents = {tangent}};
    int failed = limit + 1;
    for (int reach = 24, failures = 0; trial.to < limit && failures < (best.to - from > 40 ? 2 : 1); reach *= 2) {
        trial.to = from + reach + reach / 2 < limit ? from + reach : limit;
        if (try_segment(fitting, &trial)) {
            best = trial;
            failed = limit + 1;
            failures = 0;
        } else if (failures++ == 0) {
            failed = trial.to;
        }
    }
    while (best.to < limit && failed - best.to > 1 + (best.to - from) / 4) {
        trial.to = (best.to + failed) / 2;
        if (try_segment(fitting, &trial))
            best = trial;
        else
            failed = trial.to;
    }
    return best;
}

/* The stairs of a slanting line may stray a little further than the tolerance, if they do so to both sides. */
static bool is_straight(const ErPolyline *line, float tolerance)
{
    ErPoint chord = er_minus(line->points[line->last], line->points[0]), direction = er_unit(chord);
    float length = er_length(chord), furthest = 0, sum = 0;
    for (int i = 1; i < line->last; i++) {
        ErPoint offset = er_minus(line->points[i], line->points[0]);
        float along = er_dot(offset, direction), across = er_cross(offset, direction);
        furthest = ER_MAX(furthest, fabsf(across));
        sum += across;
        if (line->kinds[i] == ER_PIN || furthest > 1.5f * tolerance || along < -tolerance || along > length + tolerance)
            return false;
    }
    if (line->exact)
        return length > 0 && furthest <= tolerance && fabsf(sum) < 0.18f * tolerance * (float)line->last;
    return length > 0 && (furthest <= tolerance || fabsf(sum) < 0.5f * tolerance * (float)line->last);
}

static int fit(const ErPolyline *line, float tolerance, float *distances, ErAnchor *anchors, int *reached)
{
    const ErPoint *points = line->points;
    if (!line->ring && is_straight(line, tolerance)) {
        anchors[0] = (ErAnchor){points[line->last], points[line->last], points[line->last]};
        reached[0] = line->last;
        return 1;
    }
    int arcs = er_polyline_fit_circle(line, tolerance, anchors, reached);
    if (arcs > 0)
        return arcs;
    if (line->ring)
        er_polyline_extend(line, ER_CLAMP(line->last / 8, 1, LONGEST_TANGENT));
    distances[0] = 0;
    for (int i = 1; i <= line->last; i++)
        distances[i] = distances[i - 1] + er_distance(points[i], points[i - 1]);

    Fitting fitting = {line, distances, tolerance};
    Segment segment = {.tangents[1] = tangent_at(line, 0)};
    bool closed = er_distance(points[0], points[line->last]) == 0;
    int count = 0;
    for (int pin = 0; segment.to < line->last; count++) {
        if (pin == segment.to)
            pin = er_polyline_next_pin(line, pin);
        /* However small a closed shape is beside the tolerance, it keeps two anchors. */
        int limit = closed && count == 0 ? ER_MIN(pin, (line->last + 1) / 2) : pin;
        segment = longest_segment(&fitting, segment.to, limit, segment.tangents[1]);
        ErPoint end = points[segment.to];
        anchors[count - 1].after = er_along(points[segment.from], segment.tangents[0], segment.handles[0]);
        anchors[count] = (ErAnchor){er_along(end, segment.tangents[1], -segment.handles[1]), end, end};
        reached[count] = segment.to;
    }
    return count;
}

const ErFitKernels ER_KERNELS(er_fit_kernels) = {fit};
