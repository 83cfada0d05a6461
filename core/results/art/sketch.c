#include "sketch.h"

#include "rounding.h"

#include <stdlib.h>

static float width_of(const ErSketch *sketch, uint32_t arc)
{
    const float *of = sketch->traits[arc].of;
    float strength = ER_MIN((float)sketch->cut->arcs->items[arc].strength - 110, 80) / 80;
    float importance = 1.3f * of[ER_OUTLINE] + 0.2f * strength + 0.25f * ER_MIN(4 * of[ER_LONG], 1) -
                       0.15f * ER_MAX(of[ER_BLURRED] - 0.5f, 0) - 0.5f;
    /* A clear subject's silhouette is the boldest line, and its background has the finest. */
    float clarity = sketch->focus->clarity, ahead = 1 - of[ER_BACKGROUND];
    importance = ER_CLAMP(importance, 0, 1) * (0.85f - 0.3f * clarity) * (0.4f + 0.6f * ahead) + 0.12f * ahead +
                 0.6f * of[ER_SILHOUETTE];
    float fineness = 1 - ER_CLAMP(importance, 0, 1);
    float width = sketch->width * (1 - sketch->variety * 0.8f * fineness);
    /* Anything finer is grey, and would not hold a bucket fill. */
    return ER_MAX(width, ER_MIN(sketch->width, 1));
}

/* A solid mark is its own line. Along ink, or past a mark, the pen goes on finely, so that areas stay closed. */
static ErStatus add_dab(ErSketch *sketch, uint32_t arc, ErDab dab)
{
    const ErSolids *solids = sketch->solids;
    if (solids && sketch->traits[arc].of[ER_ON_SOLID] > 0.3f && er_touches(solids, &solids->depths, dab.at)) {
        bool on_ink = er_touches(solids, &solids->ink, dab.at);
        sketch->on_ink |= on_ink;
        dab.width = on_ink || !sketch->round_solid ? ER_MIN(dab.width, ER_MAX(sketch->width / 3, 1)) : 0;
    }
    return er_pen_down(&sketch->rough, dab);
}

/* In the rough line, a negative width marks a junction, which the calm line must keep to. */
static ErStatus add_arc(ErSketch *sketch, uint32_t entry, float longest)
{
    ErPaths *paths = &sketch->arc.paths;
    ErTrack *rough = &sketch->rough;
    float width = width_of(sketch, entry / 2);
    paths->stroke_count = paths->anchor_count = 0;
    ErStatus status = er_add_route(sketch->cut->arcs, sketch->curves, &(ErRoute){&entry, 1, false}, &sketch->arc);
    if (status == ER_OK && rough->dab_count == 0)
        status = add_dab(sketch, entry / 2, (ErDab){paths->anchors->at, width});
    for (size_t index = 1; index < paths->anchor_count; index++) {
        ErCubic cubic = er_cubic_of(er_segment(&paths->anchors[index - 1], &paths->anchors[index]));
        for (int i = 1, steps = er_cubic_steps(&cubic, 0.04f + sketch->calm / 8, longest);
             i <= steps && status == ER_OK; i++)
            status = add_dab(sketch, entry / 2, (ErDab){er_cubic_at(&cubic, (float)i / (float)steps), width});
    }
    if (status == ER_OK && sketch->cut->degrees[er_vertex_at(sketch->cut->arcs, entry ^ 1)] > 2)
        rough->dabs[rough->dab_count - 1].width = -ER_MAX(rough->dabs[rough->dab_count - 1].width, 1e-6f);
    return status;
}

static float length_between(const ErDab *from, const ErDab *to)
{
    float length = 0;
    for (; from < to; from++)
        length += er_distance(from[0].at, from[1].at);
    return length;
}

/* Gives the fitter points about `step` apart, in units of that, and gives the index of the last. */
static int sample_evenly(const ErTrack *rough, float step, const ErFitterInput *input)
{
    const ErDab *dabs = rough->dabs, *end = dabs + rough->dab_count - 1;
    int last = 0;
    input->points[0] = (ErPoint){0, 0};
    input->values[0] = fabsf(dabs->width);
    for (const ErDab *from = dabs, *to; from < end; from = to) {
        for (to = from + 1; to < end && to->width >= 0;)
            to++;
        float length = length_between(from, to), behind = 0, piece = er_distance(from[0].at, from[1].at);
        int count = ER_MAX((int)(length / step + 0.5f), 1);
        for (int i = 1; i <= count; i++) {
            float wanted = length * (float)i / (float)count;
            while (from + 1 < to && behind + piece < wanted) {
                behind += piece;
                from++;
                piece = er_distance(from[0].at, from[1].at);
            }
            ErPoint at = i == count ? to->at : er_between(from[0].at, from[1].at, (wanted - behind) / (piece + 1e-6f));
            input->points[++last] = er_times(er_minus(at, dabs->at), 1 / step);
            input->values[last] = fabsf(from[1].width);
            input->pinned[last] = i == count && to->width < 0;
        }
    }
    input->pinned[0] = input->pinned[last];
    return last;
}

/* A line that turns one way and then the other is ragged, and is relaxed the more, the more it does so. A corner or a
 * bend turns only one way, and stays. */
static void smooth_ragged_parts(const ErFitterInput *input, int last, float *spare)
{
    enum { REACH = 7, ROUNDS = 14 };
    ErPoint *points = input->points;
    float *turns = spare, *pulls = spare + last + 1;
    turns[0] = turns[last] = 0;
    for (int i = 1; i < last; i++)
        turns[i] = er_cross(er_minus(points[i], points[i - 1]), er_minus(points[i + 1], points[i]));
    for (int i = 1; i < last; i++) {
        float left = 0, right = 0;
        for (int near = ER_MAX(i - REACH, 1); near <= ER_MIN(i + REACH, last - 1); near++) {
            left += ER_MAX(turns[near], 0);
            right += ER_MAX(-turns[near], 0);
        }
        pulls[i] = input->pinned[i] ? 0 : ER_CLAMP(1.2f * (ER_MIN(left, right) - 0.25f), 0, 1) / 3;
    }
    for (int round = 0; round < ROUNDS; round++) {
        ErPoint before = points[0];
        for (int i = 1; i < last; i++) {
            ErPoint own = points[i];
            points[i] = er_along(own, er_along(er_plus(before, points[i + 1]), own, -2), pulls[i]);
            before = own;
        }
    }
}

/* Replaces the rough line with the curve that the map's fitter makes of it, seen from further off. */
static ErStatus calm_down(ErSketch *sketch, float jitter, bool closed, float longest)
{
    ErTrack *rough = &sketch->rough;
    float length = length_between(rough->dabs, rough->dabs + rough->dab_count - 1);
    /* A small shape, such as an eye, keeps its own detail. */
    float step = ER_MIN(jitter, length / 36);
    if (step < 0.3f || length / step + (float)rough->dab_count >= ER_MOST_STEPS / 4.0f)
        return ER_OK;
    ErFitterInput input = er_fitter_input(sketch->fitter);
    int last = sample_evenly(rough, step, &input);
    smooth_ragged_parts(&input, last, input.values + last + 1);
    ErFitted fitted = er_fit_points(sketch->fitter, last, closed, 2, 0.5f);
    ErPoint origin = rough->dabs->at;
    rough->dab_count = 0;
    ErStatus status = er_pen_down(rough, (ErDab){er_along(origin, fitted.anchors->at, step), 0});
    for (int index = 0; index < fitted.segments; index++) {
        ErCubic cubic = er_cubic_of(er_rounded_segment(&fitted, closed, index));
        for (int i = 1, steps = er_cubic_steps(&cubic, 0.08f / step, longest / step); i <= steps && status == ER_OK;
             i++)
            status =
                er_pen_down(rough, (ErDab){er_along(origin, er_cubic_at(&cubic, (float)i / (float)steps), step), 0});
    }
    float scale = (float)last / (length_between(rough->dabs, rough->dabs + rough->dab_count - 1) + 1e-6f), along = 0;
    for (size_t i = 0; i < rough->dab_count && status == ER_OK; i++) {
        along += i ? er_distance(rough->dabs[i - 1].at, rough->dabs[i].at) : 0;
        int index = fitted.start + (int)(along * scale);
        rough->dabs[i].width = input.values[closed && index > last ? index - last : ER_MIN(index, last)];
    }
    return status;
}

/* The pen's pressure changes slowly. */
static void even_out(const ErTrack *rough, float reach)
{
    ErDab *dabs = rough->dabs;
    for (int way = 0; way < 2; way++) {
        float sum = 0, weight = 0;
        for (size_t n = 0, last = rough->dab_count - 1; n <= last; n++) {
            size_t i = way ? last - n : n, beside = n == 0 ? (way ? i - 1 : 1) : way ? i + 1 : i - 1;
            float share = er_distance(dabs[i].at, dabs[beside].at) + 1e-3f;
            share /= share + reach;
            sum += (fabsf(dabs[i].width) - sum) * share;
            weight += (1 - weight) * share;
            dabs[i].width = sum / weight;
        }
    }
}

static ErStatus note_tip(ErSketch *sketch, uint32_t end, size_t dab, size_t other_end)
{
    const ErArcs *arcs = sketch->cut->arcs;
    uint32_t vertex = er_vertex_at(arcs, end);
    if (sketch->cut->degrees[vertex] != 1 || arcs->vertex_kinds[vertex] == ER_EXIT ||
        (sketch->round_solid && !sketch->on_ink))
        return ER_OK;
    ErTip *tips = er_grow(sketch->tips, sketch->tip_count, &sketch->tip_room, sizeof *tips);
    if (!tips)
        return ER_NO_MEMORY;
    sketch->tips = tips;
    const float *of = sketch->traits[end / 2].of;
    float outline = er_outline_of(&sketch->traits[end / 2]);
    float urge = ER_MAX(outline * outline * ER_MIN(0.2f + 5 * of[ER_LONG], 1), ER_MIN(of[ER_LONG], 0.7f));
    float scenery = sketch->focus->photograph ? ER_MIN(of[ER_BACKGROUND] + 1 - sketch->focus->clarity, 1) : 0;
    tips[sketch->tip_count++] =
        (ErTip){(uint32_t)dab, (uint32_t)other_end, urge, scenery, sketch->painted ? 0 : of[ER_BACKGROUND], false};
    return ER_OK;
}

static float sum_along(const ErSketch *sketch, const ErRoute *route, ErTrait trait)
{
    float sum = 0;
    for (uint32_t i = 0; i < route->count; i++) {
        uint32_t arc = route->entries[i] / 2;
        sum += (float)sketch->cut->arcs->items[arc].length * sketch->traits[arc].of[trait];
    }
    return sum;
}

ErStatus er_sketch_route(void *data, const ErRoute *route)
{
    ErSketch *sketch = data;
    ErTrack *rough = &sketch->rough, *track = sketch->track;
    float longest = er_dab_spacing(sketch);
    ErStatus status = ER_OK;
    rough->dab_count = 0;
    sketch->painted = false;
    float length = 0;
    for (uint32_t i = 0; i < route->count; i++) {
        const ErArc *arc = &sketch->cut->arcs->items[route->entries[i] / 2];
        length += (float)arc->length;
        sketch->painted |= arc->strength == ER_STRONGEST;
    }
    float on_solid = sum_along(sketch, route, ER_ON_SOLID) / length;
    sketch->round_solid = sketch->solids && on_solid > 0.8f && length < sketch->size / 2;
    sketch->on_ink = false;
    for (uint32_t i = 0; i < route->count && status == ER_OK; i++)
        status = add_arc(sketch, route->entries[i], longest);
    /* A calm line would stray from the picture's own ink, and leave slivers beside it. */
    bool inked = sketch->on_ink && (!sketch->focus->photograph || on_solid > 0.3f);
    if (status == ER_OK && sketch->fitter && !inked) {
        float background = sum_along(sketch, route, ER_BACKGROUND) / length;
        status = calm_down(sketch, sketch->calm * (0.8f + 1.5f * background), route->closed, longest);
    }
    if (status != ER_OK)
        return status;
    even_out(rough, 4 * sketch->width);
    size_t first = track->dab_count;
    status = er_pen_down(track, rough->dabs[0]);
    for (size_t i = 1; i < rough->dab_count && status == ER_OK; i++)
        status = er_pen_to(track, rough->dabs[i]);
    if (status == ER_OK)
        status = note_tip(sketch, route->entries[0], first, track->dab_count - 1);
    return status == ER_OK ? note_tip(sketch, route->entries[route->count - 1] ^ 1, track->dab_count - 1, first)
                           : status;
}

void er_clear_sketch(ErSketch *sketch)
{
    er_paths_free(&sketch->arc.paths);
    er_clear_track(&sketch->rough);
    free(sketch->fitter);
    free(sketch->tips);
}
