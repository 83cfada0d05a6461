#include "stops.h"

#include <math.h>
#include <string.h>

enum { TASK_ARCS = 256, CROWD_MARGIN = 6 };

/* An arc with these odds mends the gaps in the print that it runs along. A weaker one may be a blur of small letters.
 */
enum { MENDING_ODDS = 118 };

/* Print this near, in the overview's pixels, is the same line seen closely. */
static const float PRINT_REACH = 2;

typedef struct {
    const ErContourGraph *graph;
    const ErEvidence *evidence;
    const ErCracks *strengths;
    const ErPoint *points;
    ErStop *stops;
    int reach;
} Search;

static ErCorner nearest_inner_corner(const ErCracks *cracks, ErPoint point)
{
    int x = (int)(point.x + 0.5f), y = (int)(point.y + 0.5f);
    return (ErCorner){ER_CLAMP(x, 1, cracks->width - 1), ER_CLAMP(y, 1, cracks->height - 1)};
}

static int links_at(const ErCracks *strengths, int x, int y)
{
    const uint8_t *level = er_crack_row(strengths, y - 1, true) + x;
    return (er_crack_row(strengths, y - 1, false)[x - 1] > 0) + (er_crack_row(strengths, y, false)[x - 1] > 0) +
           (level[-1] > 0) + (level[0] > 0);
}

/* Whether any of a row of corners may have a link. It goes by whole words, so empty rows cost little. */
static bool may_have_links(const ErCracks *strengths, int left, int right, int y)
{
    const uint8_t *above = er_crack_row(strengths, y - 1, false) + left - 1;
    int count = right + 2 - left;
    if (count < (int)sizeof(uint64_t))
        return true;
    uint64_t any = 0, word;
    for (int next = 0; next < count; next += sizeof word)
        for (size_t row = 0; row < 3; row++) {
            memcpy(&word, above + row * strengths->width + ER_MIN(next, count - (int)sizeof word), sizeof word);
            any |= word;
        }
    return any;
}

/* The nearest print within reach. A loose end counts as nearer by `head_start`, in squared pixels. */
static ErStop nearest_print(const ErCracks *strengths, ErCorner own, int reach, int head_start)
{
    ErStop stop = {own, false, false};
    int nearest = reach * reach + 1, left = ER_MAX(own.x - reach, 1),
        right = ER_MIN(own.x + reach, strengths->width - 1);
    /* Rows go outwards from the point's own. */
    for (int turn = 0, dy = 0; dy * dy < nearest + head_start; dy = ++turn % 2 ? -dy + 1 : -dy) {
        int y = ER_CLAMP(own.y + dy, 1, strengths->height - 1);
        /* Only corners within a circle can be nearer. */
        int half_chord = (int)sqrtf((float)(nearest + head_start - dy * dy)) + 1;
        int first = ER_MAX(own.x - half_chord, left), last = ER_MIN(own.x + half_chord, right);
        if (!may_have_links(strengths, first, last, y))
            continue;
        for (int x = first; x <= last; x++) {
            int links = links_at(strengths, x, y);
            int distance = (x - own.x) * (x - own.x) + dy * dy - (links == 1) * head_start;
            if (links && distance < nearest) {
                nearest = distance;
                stop = (ErStop){{x, y}, true, head_start && links == 1};
            }
        }
    }
    return stop;
}

/* Whether there is more print around a corner than two lines, or than one that is in pieces, as in lettering. */
static bool is_crowded(const ErCracks *strengths, ErCorner corner, int reach)
{
    int links = 0, loose_ends = 0;
    int left = ER_MAX(corner.x - reach, 1), right = ER_MIN(corner.x + reach, strengths->width - 1);
    for (int y = ER_MAX(corner.y - reach, 1); y <= ER_MIN(corner.y + reach, strengths->height - 1); y++)
        for (int x = left; x <= right; x++) {
            int own = links_at(strengths, x, y);
            links += own;
            loose_ends += own == 1;
        }
    return links / 2 > (loose_ends > 2 ? 4 : 5) * reach;
}

static bool may_be_near_print(const ErEvidence *evidence, ErCorner corner, int reach)
{
    if (!evidence->close_up.rows)
        return false;
    ErRect printed = evidence->printed[er_tile_at(&evidence->tiling, corner.x, corner.y)];
    return er_has_pixels(er_overlap(printed, er_with_margin((ErRect){corner.x, corner.y, 1, 1}, reach)));
}

/* The overview sees lettering as a blur, so there its lines mend nothing, and give way from further off. */
static ErStop stop_near(const Search *search, ErCorner own, bool mending)
{
    const ErCracks *strengths = search->strengths;
    int reach = search->reach;
    if (!may_be_near_print(search->evidence, own, 2 * reach + 1))
        return (ErStop){own, false, false};
    ErStop stop = nearest_print(strengths, own, reach, mending * reach * reach / 3);
    if (stop.on_print) {
        stop.at_loose_end = stop.at_loose_end && !is_crowded(strengths, stop.corner, reach + CROWD_MARGIN);
        return stop;
    }
    ErStop further = nearest_print(strengths, own, 2 * reach, 0);
    return further.on_print && is_crowded(strengths, further.corner, reach + CROWD_MARGIN) ? further : stop;
}

static ErStatus find_stops(void *data, int first, int end)
{
    const Search *search = data;
    const ErContourGraph *graph = search->graph;
    for (int a = first; a < end; a++) {
        const ErContourArc *arc = &graph->arcs[a];
        /* The corner that two arcs share is the first's to fill in. */
        const ErContourArc *next = a + 1 < graph->arc_count && arc[1].first == arc->first + arc->cracks ? arc + 1 : arc;
        bool shared = a > 0 && arc[-1].first + arc[-1].cracks == arc->first;
        for (int i = arc->first + shared; i <= arc->first + arc->cracks; i++)
            if (ER_MAX(arc->strength, next->strength) >= ER_FAINTEST)
                search->stops[i] = stop_near(search, nearest_inner_corner(search->strengths, search->points[i]),
                                             arc->odds >= MENDING_ODDS);
    }
    return ER_OK;
}

ErStatus er_find_stops(const ErContourGraph *graph, const ErPoint *points, const ErEvidence *evidence,
                       const ErCracks *strengths, ErJob *job, double share, ErStop *stops)
{
    float zoom = (float)strengths->width / (float)graph->width;
    Search search = {graph, evidence, strengths, points, stops, (int)(PRINT_REACH * zoom + 1)};
    return er_sweep_items(job, share, graph->arc_count, TASK_ARCS, find_stops, &search);
}
