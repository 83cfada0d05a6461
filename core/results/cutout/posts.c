#include "posts.h"

#include <stdlib.h>
#include <string.h>

static int compare_posts(const void *left, const void *right)
{
    const ErPost *a = left, *b = right;
    if (a->at.y != b->at.y)
        return a->at.y < b->at.y ? -1 : 1;
    if (a->at.x != b->at.x)
        return a->at.x < b->at.x ? -1 : 1;
    if (a->arc != b->arc)
        return a->arc < b->arc ? -1 : 1;
    return (a->along > b->along) - (a->along < b->along);
}

static ErStatus set_along_arc(ErPosts *posts, const ErCurves *curves, uint32_t index)
{
    const ErArcs *arcs = posts->cut->arcs;
    const ErArc *arc = &arcs->items[index];
    for (int i = 0, last = 1 + (int)((float)arc->length / posts->reach); i <= last; i++) {
        ErPost *items = er_grow(posts->items, posts->count, &posts->room, sizeof *items);
        if (!items)
            return ER_NO_MEMORY;
        posts->items = items;
        float share = (float)i / (float)last;
        ErPoint at =
            i % last ? er_point_on_arc(arcs, curves, index, share, NULL) : curves->vertices[arc->vertices[i > 0]];
        items[posts->count++] = (ErPost){at, index, share * (float)arc->length};
    }
    return ER_OK;
}

ErStatus er_set_posts(const ErMask *mask, const ErCurves *curves, ErJob *job, ErCut *cut, ErPosts *posts)
{
    const ErArcs *arcs = cut->arcs;
    *posts = (ErPosts){cut, .reach = (float)er_outline_reach(mask)};
    ErStatus status = er_list_ends(arcs, job, &posts->ends);
    for (uint32_t arc = 0; arc < arcs->count && status == ER_OK; arc++) {
        status = er_job_poll(job, arc);
        if (status == ER_OK && er_arc_lie(mask, arcs, curves, arc) == ER_ON_OUTLINE)
            status = set_along_arc(posts, curves, arc);
    }
    if (status == ER_OK && posts->items)
        qsort(posts->items, posts->count, sizeof *posts->items, compare_posts);
    return status;
}

void er_clear_posts(ErPosts *posts)
{
    free(posts->items);
    er_clear_end_lists(&posts->ends);
}

const ErPost *er_nearest_post(const ErPosts *posts, ErPoint point)
{
    float reach = 1.2f * posts->reach, least = INFINITY;
    size_t first = 0;
    for (size_t end = posts->count; first < end;) {
        size_t middle = (first + end) / 2;
        if (posts->items[middle].at.y < point.y - reach)
            first = middle + 1;
        else
            end = middle;
    }
    const ErPost *nearest = NULL;
    for (size_t i = first; i < posts->count && posts->items[i].at.y < point.y + reach; i++) {
        const ErPost *post = &posts->items[i];
        float distance = er_distance(post->at, point), cost = distance + (posts->cut->shown[post->arc] ? 0 : reach);
        if (distance < reach && cost < least) {
            least = cost;
            nearest = post;
        }
    }
    return nearest;
}

enum { MOST_ARCS = 8 };

typedef struct {
    uint32_t arcs[MOST_ARCS];
    int count;
    float length;
} Way;

/* The way with a stretch of one more arc. */
static Way extended(Way way, uint32_t arc, float length)
{
    if (length > 0)
        way.arcs[way.count++] = arc;
    way.length += length;
    return way;
}

static float length_to_end(const ErPosts *posts, const ErPost *post, uint32_t end)
{
    return end % 2 ? (float)posts->cut->arcs->items[post->arc].length - post->along : post->along;
}

/* Tries every way on from the end of an arc that could be shorter than the best. */
static void search_on(const ErPosts *posts, Way way, uint32_t arrival, const ErPost *to, Way *best)
{
    const ErArcs *arcs = posts->cut->arcs;
    if (way.length >= best->length || way.count == MOST_ARCS)
        return;
    for (uint32_t end = posts->ends.first[er_vertex_at(arcs, arrival)]; end != ER_NO_END; end = posts->ends.next[end])
        if (end / 2 == to->arc) {
            Way whole = extended(way, to->arc, length_to_end(posts, to, end));
            *best = whole.length < best->length ? whole : *best;
        } else if (end != arrival) {
            search_on(posts, extended(way, end / 2, (float)ER_MAX(arcs->items[end / 2].length, 1)), end ^ 1, to, best);
        }
}

bool er_join_posts(const ErPosts *posts, const ErPost *from, const ErPost *to, float longest)
{
    Way best = {.length = longest};
    if (from->arc == to->arc && fabsf(to->along - from->along) < longest)
        best = extended((Way){0}, from->arc, fabsf(to->along - from->along));
    for (uint32_t end = 2 * from->arc; end < 2 * from->arc + 2; end++)
        search_on(posts, extended((Way){0}, from->arc, length_to_end(posts, from, end)), end, to, &best);
    for (int i = 0; i < best.count; i++)
        er_show_arc(posts->cut, best.arcs[i], true);
    return best.length < longest;
}
