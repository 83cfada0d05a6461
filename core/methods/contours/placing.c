/* A contour is first smoothed along the crest of its evidence. It then moves sideways onto the picture's own edge, as
 * far as there is a clear one, so a line through fur or blur stays calm. */
#include "placing.h"

#include <stdlib.h>

enum { TASK_CONTOURS = 64, REACH = 6, SAMPLES = 2 * REACH + 1, SMOOTHING_REACH = 4 };
enum { SAMPLE_ROOM = 16, SAMPLED_TOGETHER = ER_MOST_CORNERS / SAMPLE_ROOM };

/* In the overview's pixels. */
static const float SAMPLE_SPACING = 0.3f;

typedef struct {
    float sideways, weight;
} Pull;

typedef struct {
    const ErContourGraph *graph;
    const ErCracks *odds;
    const ErPicture *picture;
    ErPoint zoom; /* the picture's pixels to each of the overview's */
    ErPoint *points, *normals;
    Pull *pulls;
} Placing;

static ErPoint point_of(ErCorner corner)
{
    return (ErPoint){(float)corner.x, (float)corner.y};
}

static ErPoint zoomed(const Placing *placing, ErPoint point)
{
    return (ErPoint){point.x * placing->zoom.x, point.y * placing->zoom.y};
}

/* The middle of a crack, moved across it to the top of a parabola through the evidence. */
static ErPoint crest_of(const ErCracks *odds, ErCorner a, ErCorner b)
{
    ErPoint middle = er_between(point_of(a), point_of(b), 0.5f);
    bool upright = a.x == b.x;
    if (upright ? a.x < 2 || a.x > odds->width - 2 : a.y < 2 || a.y > odds->height - 2)
        return middle;
    const uint8_t *own = er_crack_between(odds, a, b);
    int step = upright ? 1 : 2 * odds->width, before = own[-step], after = own[step];
    int curvature = 2 * *own - before - after;
    float offset = curvature > 0 ? (float)(after - before) / (float)(2 * curvature) : 0;
    return er_along(middle, (ErPoint){upright, !upright}, ER_CLAMP(offset, -0.6f, 0.6f));
}

static void follow_crest(const Placing *placing, int first, int last)
{
    const ErCorner *corners = placing->graph->corners;
    ErPoint *points = placing->points, before = point_of(corners[first]);
    for (int i = first; i <= last; i++) {
        ErPoint after = i < last ? crest_of(placing->odds, corners[i], corners[i + 1]) : point_of(corners[i]);
        points[i] = er_between(before, after, 0.5f);
        before = after;
    }
    for (int pass = 0; pass < 2; pass++) {
        before = points[first];
        for (int i = first + 1; i < last; i++) {
            ErPoint own = points[i];
            points[i] = er_between(own, er_between(before, points[i + 1], 0.5f), 0.5f);
            before = own;
        }
    }
}

/* floorf() is a call on the oldest processors. */
static int rounded(float value)
{
    int towards_zero = (int)(value + 0.5f);
    return towards_zero - ((float)towards_zero > value + 0.5f);
}

/* Adds the corners that are nearest to the samples across a point. `places` gets how far across it each lies. */
static void add_samples(const Placing *placing, ErPoint point, ErPoint normal, ErCornerColours *restrict samples,
                        float *restrict places)
{
    int32_t *xs = samples->x + samples->count, *ys = samples->y + samples->count;
    int right = placing->picture->width - 1, bottom = placing->picture->height - 1;
    ErPoint zoom = placing->zoom;
    samples->count += SAMPLES;
    /* A few more fill the vectors. */
    for (int i = 0; i < SAMPLE_ROOM; i++) {
        ErPoint at = er_along(point, normal, (float)(i - REACH) * SAMPLE_SPACING);
        int x = rounded(at.x * zoom.x), y = rounded(at.y * zoom.y);
        places[i] = er_dot(er_minus((ErPoint){(float)x / zoom.x, (float)y / zoom.y}, point), normal);
        xs[i] = ER_CLAMP(x, 1, right);
        ys[i] = ER_CLAMP(y, 1, bottom);
    }
}

static float change_along(const float direction[3], const ErCornerColours *samples, int from, int to)
{
    const float(*colours)[ER_MOST_CORNERS] = samples->colours;
    return direction[0] * (colours[0][to] - colours[0][from]) + direction[1] * (colours[1][to] - colours[1][from]) +
           direction[2] * (colours[2][to] - colours[2][from]);
}

/* Pulls to the steepest part of the step across a point, whose samples begin at `first`. Its weight is near 1 for a
 * clean step, and near 0 for a thin line or a texture, whose changes cancel. */
static Pull pull_of(const ErCornerColours *samples, int first, const float *places)
{
    int last = first + SAMPLES - 1;
    float step[3], changes[SAMPLES - 1], weights[SAMPLES - 1];
    for (int c = 0; c < 3; c++)
        step[c] = samples->colours[c][last] - samples->colours[c][first];
#pragma omp simd
    for (int i = 0; i < SAMPLES - 1; i++) {
        changes[i] = change_along(step, samples, first + i, first + i + 1);
        float rise = ER_MAX(changes[i], 0);
        weights[i] = rise * rise * rise * (float)((i + 1) * (SAMPLES - 1 - i));
    }
    float whole = change_along(step, samples, first, last), travel = 1e-3f, total = 1e-30f, moment = 0;
    for (int i = 0; i < SAMPLES - 1; i++) {
        travel += fabsf(changes[i]);
        total += weights[i];
        moment += weights[i] * (places[i] + places[i + 1]) / 2;
    }
    return (Pull){moment / total, whole / travel * whole / travel};
}

/* Of every other point. */
static void find_pulls(const Placing *placing, int first, int last)
{
    for (int start = first; start <= last; start += 2 * SAMPLED_TOGETHER) {
        int count = ER_MIN(SAMPLED_TOGETHER, (last - start) / 2 + 1);
        float places[SAMPLED_TOGETHER][SAMPLE_ROOM];
        ErCornerColours samples;
        samples.count = 0;
        for (int i = 0; i < count; i++)
            add_samples(placing, placing->points[start + 2 * i], placing->normals[start + 2 * i], &samples, places[i]);
        er_colours_at_corners(placing->picture, &samples);
        for (int i = 0; i < count; i++)
            placing->pulls[start + 2 * i] = pull_of(&samples, i * SAMPLES, places[i]);
    }
}

static void snap_to_edge(const Placing *placing, int first, int last)
{
    ErPoint *points = placing->points;
    for (int i = first; i <= last; i++) {
        ErPoint tangent = er_unit(er_minus(points[ER_MIN(i + 2, last)], points[ER_MAX(i - 2, first)]));
        placing->normals[i] = (ErPoint){tangent.y, -tangent.x};
        placing->pulls[i] = (Pull){0};
    }
    find_pulls(placing, first, last);
    for (int i = first; i <= last; i++) {
        float total = 0.6f, moment = 0;
        for (int j = ER_MAX(i - SMOOTHING_REACH, first); j <= ER_MIN(i + SMOOTHING_REACH, last); j++) {
            float weight = placing->pulls[j].weight * (float)(SMOOTHING_REACH + 1 - abs(i - j));
            total += weight;
            moment += weight * placing->pulls[j].sideways;
        }
        points[i] = er_along(points[i], placing->normals[i], moment / total);
    }
}

static ErStatus place_contours(void *data, int index, void *scratch)
{
    (void)scratch;
    const Placing *placing = data;
    const ErContourGraph *graph = placing->graph;
    for (int c = index * TASK_CONTOURS; c < ER_MIN((index + 1) * TASK_CONTOURS, graph->contour_count); c++) {
        const ErContourArc *first = &graph->arcs[graph->contours[c].first_arc];
        const ErContourArc *last = &graph->arcs[graph->contours[c].last_arc];
        bool shows = false;
        for (const ErContourArc *arc = first; arc <= last; arc++)
            shows |= arc->strength >= ER_FAINTEST;
        follow_crest(placing, first->first, last->first + last->cracks);
        if (shows)
            snap_to_edge(placing, first->first, last->first + last->cracks);
    }
    return ER_OK;
}

static ErPoint *point_at_end(const Placing *placing, int end)
{
    const ErContourArc *arc = &placing->graph->arcs[end / 2];
    return &placing->points[arc->first + end % 2 * arc->cracks];
}

/* The arcs at a vertex meet where the stronger ones end. */
static void meet(const Placing *placing, const ErVertex *vertex)
{
    ErPoint sum = {0, 0};
    float total = 0;
    for (int i = 0; i < vertex->degree; i++) {
        int strength = placing->graph->arcs[vertex->ends[i] / 2].strength;
        float weight = (float)ER_MAX(strength - ER_FAINTEST, 1);
        sum = er_along(sum, *point_at_end(placing, vertex->ends[i]), weight);
        total += weight;
    }
    for (int i = 0; i < vertex->degree; i++)
        *point_at_end(placing, vertex->ends[i]) = er_times(sum, 1 / total);
}

ErStatus er_place_contours(const ErContourGraph *graph, const ErCracks *odds, const ErPicture *picture, ErJob *job,
                           double share, ErPoint *points)
{
    ErPoint zoom = {(float)picture->width / (float)odds->width, (float)picture->height / (float)odds->height};
    Placing placing = {graph,
                       odds,
                       picture,
                       zoom,
                       points,
                       er_allocate(graph->corner_count, sizeof(ErPoint)),
                       er_allocate(graph->corner_count, sizeof(Pull))};
    int tasks = (graph->contour_count + TASK_CONTOURS - 1) / TASK_CONTOURS;
    ErStatus status =
        placing.normals && placing.pulls ? er_parallel(job, share, tasks, 0, place_contours, &placing) : ER_NO_MEMORY;
    for (int i = 0; status == ER_OK && i < graph->vertex_count; status = er_job_poll(job, i++))
        meet(&placing, &graph->vertices[i]);
    for (int i = 0; status == ER_OK && i < graph->corner_count; status = er_job_poll(job, i++))
        points[i] = zoomed(&placing, points[i]);
    free(placing.normals);
    free(placing.pulls);
    return status;
}
