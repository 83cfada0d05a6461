#include "cut.h"

#include <limits.h>
#include <stdlib.h>

/* In pixels: what is left of an arm that fades just past its junction. */
enum { LONGEST_WHISKER = 3 };

void er_show_arc(ErCut *cut, uint32_t arc, bool shown)
{
    if (cut->shown[arc] == shown)
        return;
    cut->shown[arc] = shown;
    for (uint32_t end = 2 * arc; end < 2 * arc + 2; end++) {
        uint32_t vertex = er_vertex_at(cut->arcs, end);
        cut->degrees[vertex] = (uint8_t)(cut->degrees[vertex] + (shown ? 1 : -1));
        cut->ends[vertex] ^= end;
    }
}

ErStatus er_cut_arcs(const ErArcs *arcs, int least, ErJob *job, ErCut *cut)
{
    *cut = (ErCut){arcs, er_allocate_zeroed(arcs->count, sizeof(bool)), er_allocate_zeroed(arcs->vertex_count, 1),
                   er_allocate_zeroed(arcs->vertex_count, sizeof(uint32_t))};
    ErStatus status = cut->shown && cut->degrees && cut->ends ? ER_OK : ER_NO_MEMORY;
    for (uint32_t arc = 0; arc < arcs->count && status == ER_OK; arc++) {
        er_show_arc(cut, arc, arcs->items[arc].strength >= least);
        status = er_job_poll(job, arc);
    }
    return status;
}

void er_clear_cut(ErCut *cut)
{
    free(cut->shown);
    free(cut->degrees);
    free(cut->ends);
}

/* A line from one end or junction to the next, or round a lone ring. */
typedef struct {
    uint32_t last; /* entry */
    int length;
    bool ring;
} Line;

static Line measure_line(const ErCut *cut, uint32_t first, int limit)
{
    Line line = {0};
    for (uint32_t entry = first; entry != ER_NO_END && line.length < limit && !line.ring; line.ring = entry == first) {
        line.last = entry;
        line.length += cut->arcs->items[entry / 2].length;
        entry = er_only_way_on(cut, entry);
    }
    return line;
}

static void hide_line(ErCut *cut, uint32_t entry, uint32_t last)
{
    for (; entry != last; entry = cut->ends[er_vertex_at(cut->arcs, entry ^ 1)])
        er_show_arc(cut, entry / 2, false);
    er_show_arc(cut, last / 2, false);
}

void er_hide_line(ErCut *cut, uint32_t arc)
{
    uint32_t first = measure_line(cut, 2 * arc + 1, INT_MAX).last ^ 1;
    hide_line(cut, first, measure_line(cut, first, INT_MAX).last);
}

static void prune_tip(ErCut *cut, uint32_t vertex, int shortest)
{
    uint32_t first = cut->ends[vertex];
    bool faded = cut->arcs->vertex_kinds[vertex] == ER_JOINT;
    Line line = measure_line(cut, first, ER_MAX(shortest, LONGEST_WHISKER + 1));
    bool whisker = faded && line.length <= LONGEST_WHISKER && cut->degrees[er_vertex_at(cut->arcs, line.last ^ 1)] > 2;
    if (whisker || line.length < shortest)
        hide_line(cut, first, line.last);
}

ErStatus er_prune_cut(ErCut *cut, int shortest, ErJob *job)
{
    const ErArcs *arcs = cut->arcs;
    ErStatus status = ER_OK;
    for (uint32_t vertex = 0; vertex < arcs->vertex_count && status == ER_OK; vertex++) {
        if (cut->degrees[vertex] == 1 && arcs->vertex_kinds[vertex] != ER_EXIT)
            prune_tip(cut, vertex, shortest);
        status = er_job_poll(job, vertex);
    }
    for (uint32_t arc = 0; arc < arcs->count && shortest > 0 && status == ER_OK; arc++) {
        /* Every ring has an arc that does not follow the one before it in the list. */
        if (cut->shown[arc] && (arc == 0 || er_only_way_on(cut, 2 * arc + 1) != 2 * arc - 1)) {
            Line line = measure_line(cut, 2 * arc, shortest);
            if (line.ring && line.length < shortest)
                hide_line(cut, 2 * arc, line.last);
        }
        status = er_job_poll(job, arc);
    }
    return status;
}

static uint32_t way_on(const ErCut *cut, uint32_t entry)
{
    if (cut->degrees[er_vertex_at(cut->arcs, entry ^ 1)] <= 2)
        return er_only_way_on(cut, entry);
    uint32_t next = er_end_in_chain(cut->arcs, entry ^ 1);
    return next != ER_NO_END && cut->shown[next / 2] ? next : ER_NO_END;
}

typedef struct {
    const ErCut *cut;
    bool *followed;
    uint32_t *entries;
    size_t unreported; /* the pixels followed since the last report */
} Following;

static ErRoute follow(Following *following, uint32_t first)
{
    const ErArcs *arcs = following->cut->arcs;
    uint32_t count = 0, entry = first, last;
    do {
        following->followed[entry / 2] = true;
        following->unreported += arcs->items[entry / 2].length;
        following->entries[count++] = last = entry;
        entry = way_on(following->cut, entry);
    } while (entry != ER_NO_END && entry != first);
    return (ErRoute){following->entries, count, er_vertex_at(arcs, first) == er_vertex_at(arcs, last ^ 1)};
}

ErStatus er_follow_routes(const ErCut *cut, ErJob *job, ErTakeRoute take, void *data)
{
    uint32_t count = cut->arcs->count;
    Following following = {cut, er_allocate_zeroed(count, sizeof(bool)), er_allocate(count, sizeof(uint32_t)), 0};
    ErStatus status = following.followed && following.entries ? ER_OK : ER_NO_MEMORY;
    /* Once the routes with ends are done, only rings are left. */
    for (int rings = false; rings <= true; rings++)
        for (uint32_t entry = 0; entry < 2 * count && status == ER_OK; entry++) {
            status = er_job_poll(job, entry);
            if (status == ER_OK && cut->shown[entry / 2] && !following.followed[entry / 2] &&
                (rings || way_on(cut, entry ^ 1) == ER_NO_END)) {
                ErRoute route = follow(&following, entry);
                status = take(data, &route);
            }
            if (status == ER_OK && following.unreported > ER_MOST_STEPS) {
                following.unreported = 0;
                status = er_job_advance(job, 0);
            }
        }
    free(following.followed);
    free(following.entries);
    return status;
}

/* The share of the segment at a position that is too short to matter. */
static float sliver_at(const ErCurve *curve, float position)
{
    const ErAnchor *anchors = curve->anchors + (int)position % curve->segments;
    return 1 / ER_MAX(er_distance(anchors[0].at, anchors[1].at), 50);
}

static ErStatus add_stretch(const ErCurve *curve, float from, float to, ErPathBuilder *builder)
{
    /* A sliver at either end of the stretch would only add an anchor. */
    float least = ER_MIN(from, to), most = ER_MAX(from, to);
    int low = (int)(least + sliver_at(curve, least)), high = (int)ceilf(most - sliver_at(curve, most)) - 1;
    if (high < low)
        low = high = ER_MAX((int)ceilf((from + to) / 2) - 1, 0);
    ErStatus status = ER_OK;
    for (int i = 0; i <= high - low && status == ER_OK; i++) {
        int index = from <= to ? low + i : high - i;
        const ErAnchor *anchors = curve->anchors + index % curve->segments;
        float start = from - (float)index, end = to - (float)index;
        status = er_add_segment(
            builder, er_segment_part(er_segment(anchors, anchors + 1), ER_CLAMP(start, 0, 1), ER_CLAMP(end, 0, 1)));
    }
    return status;
}

ErStatus er_add_route(const ErArcs *arcs, const ErCurves *curves, const ErRoute *route, ErPathBuilder *builder)
{
    const uint32_t *entries = route->entries;
    ErStatus status = er_begin_stroke(builder, curves->vertices[er_vertex_at(arcs, entries[0])]);
    for (uint32_t first = 0, last = 0; first < route->count && status == ER_OK; first = ++last) {
        while (last + 1 < route->count && entries[last + 1] == er_end_in_chain(arcs, entries[last] ^ 1))
            last++;
        uint32_t start = entries[first], end = entries[last] ^ 1, chain = arcs->items[start / 2].chain;
        const ErCurve *curve = &curves->of_chain[chain];
        float from = curves->of_arc[start / 2].ends[start % 2], to = curves->of_arc[end / 2].ends[end % 2];
        float lap = (float)curve->segments;
        bool forwards = start % 2 == 0, lapped = forwards ? end < start : end > start;
        if (arcs->chains.items[chain].ring && last - first + 1 == arcs->chains.items[chain].arc_count &&
            last - first + 1 == route->count) {
            /* A whole ring needs no anchor at any of its vertices. */
            er_end_stroke_at(builder, curve->anchors->at);
            status = add_stretch(curve, forwards ? 0 : lap, forwards ? lap : 0, builder);
            continue;
        }
        status = add_stretch(curve, from + lap * (float)(lapped && !forwards), to + lap * (float)(lapped && forwards),
                             builder);
        if (status == ER_OK)
            er_end_stroke_at(builder, curves->vertices[er_vertex_at(arcs, end)]);
    }
    if (status == ER_OK && route->closed)
        er_close_stroke(builder);
    return status;
}

ErStatus er_cut_regions(const ErRegionTree *tree, int least, ErJob *job, uint32_t *numbers, uint32_t *count)
{
    uint32_t next = 0;
    ErStatus status = ER_OK;
    for (uint32_t region = 0; region < tree->regions.count && status == ER_OK; status = er_job_poll(job, region++))
        numbers[region] = tree->merges[region].strength < least ? numbers[tree->merges[region].parent] : next++;
    *count = next;
    return status;
}
