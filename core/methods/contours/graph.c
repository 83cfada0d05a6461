#include "graph.h"

#include <stdlib.h>

enum { CORNERS_BETWEEN_REPORTS = 1 << 18 };

/* What a crest adds to a running sum. It is more than the odds of an arc can. */
enum { CREST_UNIT = 1 << 12 };

typedef struct {
    const ErCandidates *candidates;
    const ErCracks *odds;
    ErContourGraph *graph;
    ErArcRule rule;
    int *row_starts; /* the ends and junctions come first, in reading order */
    uint16_t *sums;  /* for each corner, a running sum of the odds and crests that lead to it */
} Linking;

/* Gives its number. */
static int add_vertex(ErContourGraph *graph, ErCorner corner)
{
    graph->vertices[graph->vertex_count] = (ErVertex){corner, .on_border = er_on_border(graph->area, corner)};
    return graph->vertex_count++;
}

static int find_vertex(const Linking *linking, ErCorner corner)
{
    const int *starts = linking->row_starts + corner.y - linking->graph->area.y;
    int low = starts[0], high = starts[1];
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        bool before = corner.x < linking->graph->vertices[middle].corner.x;
        low = before ? low : middle;
        high = before ? middle : high;
    }
    return low;
}

/* A slanting line has a crest on only half its cracks. */
static uint8_t mean_odds(const Linking *linking, int first, int cracks)
{
    uint16_t both = (uint16_t)(linking->sums[first + cracks] - linking->sums[first]);
    int sum = both % CREST_UNIT, crests = both / CREST_UNIT;
    sum -= linking->rule.off_crest * ER_MAX(cracks - 2 * crests, 0);
    return (uint8_t)(ER_MAX(sum + cracks / 2, 0) / cracks);
}

static void add_arc(const Linking *linking, int first, int cracks, int from, int to)
{
    ErContourGraph *graph = linking->graph;
    graph->arcs[graph->arc_count] =
        (ErContourArc){first, {from, to}, (uint8_t)cracks, mean_odds(linking, first, cracks), 0};
    for (int end = 0; end < 2; end++) {
        ErVertex *vertex = &graph->vertices[end ? to : from];
        vertex->ends[vertex->degree++] = 2 * graph->arc_count + end;
    }
    graph->arc_count++;
}

/* Cuts the corners from `first` on into arcs of about equal length. */
static void add_contour(const Linking *linking, int first, int from, int to)
{
    ErContourGraph *graph = linking->graph;
    int cracks = graph->corner_count - 1 - first, arcs = (cracks + linking->rule.longest - 1) / linking->rule.longest;
    graph->contours[graph->contour_count++] = (ErContour){graph->arc_count, graph->arc_count + arcs - 1};
    for (int i = 1, start = first; i <= arcs; i++) {
        int stop = first + (int)((int64_t)cracks * i / arcs);
        int next = i == arcs ? to : add_vertex(graph, graph->corners[stop]);
        add_arc(linking, start, stop - start, from, next);
        start = stop;
        from = next;
    }
}

/* A corner that a contour passes through has two links. A vertex that has come down to two is told from it by a crest
 * without its link. */
static bool is_passed_through(unsigned links)
{
    return er_link_count(links) == 2 && !(links >> 4 & ~links);
}

/* Follows and removes a contour. */
static void follow(const Linking *linking, int from)
{
    ErContourGraph *graph = linking->graph;
    ErCorner corner = graph->vertices[from].corner, *corners = graph->corners;
    uint8_t *start = er_links_at(linking->candidates, corner), *links = start;
    const ptrdiff_t steps[ER_HEADINGS] = {1, graph->area.width + 1, -1, -graph->area.width - 1};
    const ErCracks odds = *linking->odds;
    uint16_t *sums = linking->sums, sum = 0;
    int first = graph->corner_count, count = first, first_heading = er_first_heading(*start), heading;
    unsigned onward = *start;
    *start &= ~(ER_LINK << first_heading);
    corners[count] = corner;
    sums[count++] = 0;
    for (bool going = true; going; count++) {
        heading = er_first_heading(onward);
        ErCorner next = er_corner_towards(corner, heading);
        sum += *er_crack_between(&odds, corner, next) + (onward >> (4 + heading) & 1) * CREST_UNIT;
        corners[count] = corner = next;
        sums[count] = sum;
        links += steps[heading];
        going = is_passed_through(*links) & (links != start);
        onward = *links & ~(ER_LINK << (heading ^ 2));
        *links = 0;
    }
    *links = (uint8_t)(onward | ER_CREST << (heading ^ 2));
    *start |= ER_CREST << first_heading;
    graph->corner_count = count;
    add_contour(linking, first, from, links == start ? from : find_vertex(linking, corner));
}

static void find_ends_and_junctions(const Linking *linking, int y)
{
    ErRect area = linking->graph->area;
    const uint8_t *row = er_links_at(linking->candidates, (ErCorner){area.x, y});
    for (int x = -1; (x = er_next_linked(row, x + 1, area.width + 1)) <= area.width;)
        if (er_link_count(row[x]) != 2)
            add_vertex(linking->graph, (ErCorner){area.x + x, y});
    linking->row_starts[y - area.y + 1] = linking->graph->vertex_count;
}

/* What is left at the end are rings, which get a vertex where they are first met. */
static void follow_rings(const Linking *linking, int y)
{
    ErRect area = linking->graph->area;
    const uint8_t *row = er_links_at(linking->candidates, (ErCorner){area.x, y});
    for (int x = -1; (x = er_next_linked(row, x + 1, area.width + 1)) <= area.width;)
        follow(linking, add_vertex(linking->graph, (ErCorner){area.x + x, y}));
}

static void follow_from_vertex(const Linking *linking, int vertex)
{
    while (*er_links_at(linking->candidates, linking->graph->vertices[vertex].corner) & ER_LINKS)
        follow(linking, vertex);
}

/* A step may look at `cost` corners, beside those that it adds. */
static ErStatus for_each(const Linking *linking, void (*step)(const Linking *, int), int first, int end, int cost,
                         ErJob *job)
{
    ErStatus status = ER_OK;
    for (int i = first, work = 0; status == ER_OK && i < end; i++) {
        work += cost - linking->graph->corner_count;
        step(linking, i);
        work += linking->graph->corner_count;
        if (work > CORNERS_BETWEEN_REPORTS) {
            status = er_job_advance(job, 0);
            work = 0;
        }
    }
    return status;
}

ErGraphSize er_graph_size(const ErCandidates *candidates, ErArcRule rule)
{
    /* A ring has four cracks or more; one of six has the most arcs for its length. */
    int64_t cracks = candidates->cracks, open = candidates->ends / 2;
    int64_t contours = open + (cracks - open) / 4;
    int64_t arcs = open + (cracks - open) / ER_MAX(rule.longest - 1, 1);
    return (ErGraphSize){cracks + contours, candidates->vertices + arcs - open, arcs, contours};
}

uint64_t er_graph_bytes(ErGraphSize size)
{
    return size.corners * (sizeof(ErCorner) + sizeof(uint16_t)) + size.vertices * sizeof(ErVertex) +
           size.arcs * sizeof(ErContourArc) + size.contours * sizeof(ErContour);
}

ErStatus er_link_contours(const ErCandidates *candidates, const ErCracks *odds, ErArcRule rule, ErJob *job,
                          double share, ErContourGraph *graph)
{
    ErRect area = candidates->area;
    ErGraphSize size = er_graph_size(candidates, rule);
    *graph = (ErContourGraph){odds->width,
                              odds->height,
                              area,
                              .corners = er_allocate(size.corners, sizeof(ErCorner)),
                              .vertices = er_allocate(size.vertices, sizeof(ErVertex)),
                              .arcs = er_allocate(size.arcs, sizeof(ErContourArc)),
                              .contours = er_allocate(size.contours, sizeof(ErContour))};
    Linking linking = {candidates,
                       odds,
                       graph,
                       rule,
                       er_allocate_zeroed(area.height + 2, sizeof(int)),
                       er_allocate(size.corners, sizeof(uint16_t))};
    bool allocated =
        graph->corners && graph->vertices && graph->arcs && graph->contours && linking.row_starts && linking.sums;
    int end = area.y + area.height + 1;
    ErStatus status =
        allocated ? for_each(&linking, find_ends_and_junctions, area.y, end, area.width, job) : ER_NO_MEMORY;
    if (status == ER_OK)
        status = for_each(&linking, follow_from_vertex, 0, graph->vertex_count, 1, job);
    if (status == ER_OK)
        status = for_each(&linking, follow_rings, area.y, end, area.width, job);
    free(linking.row_starts);
    free(linking.sums);
    return status == ER_OK ? er_job_advance(job, share) : status;
}

void er_contour_graph_clear(ErContourGraph *graph)
{
    free(graph->corners);
    free(graph->vertices);
    free(graph->arcs);
    free(graph->contours);
}

ErStatus er_paint_arcs(const ErContourGraph *graph, ErRect part, int faintest, ErJob *job, const ErCracks *strengths)
{
    ErStatus status = ER_OK;
    for (int index = 0; status == ER_OK && index < graph->arc_count; status = er_job_poll(job, index++)) {
        const ErContourArc *arc = &graph->arcs[index];
        for (int i = arc->first; i < arc->first + arc->cracks && arc->strength >= faintest; i++) {
            ErCorner a = graph->corners[i], b = graph->corners[i + 1];
            /* A crack's lower or right end is the far corner of the pixel that owns it. */
            int x = ER_MAX(a.x, b.x) - 1 - part.x, y = ER_MAX(a.y, b.y) - 1 - part.y;
            if (x >= 0 && y >= 0 && x < part.width && y < part.height)
                *er_crack_between(strengths, a, b) = arc->strength;
        }
    }
    return status;
}
