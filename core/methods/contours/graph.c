#include "graph.h"

#include <stdlib.h>

enum { REPORT_EVERY = 1 << 14 };

typedef struct {
    const ErCandidates *candidates;
    const ErCracks *odds;
    ErContourGraph *graph;
    ErArcRule rule;
    int *row_starts; /* the ends and junctions come first, in reading order */
    uint8_t *crests; /* whether the crack that leads to each corner is one */
    size_t corner_room, crest_room, vertex_room, arc_room, contour_room;
} Linking;

/* Gives its number, or -1 if there is no memory. */
static int add_vertex(Linking *linking, ErCorner corner)
{
    ErContourGraph *graph = linking->graph;
    ErVertex *vertices = er_grow(graph->vertices, graph->vertex_count, &linking->vertex_room, sizeof *vertices);
    if (!vertices)
        return -1;
    vertices[graph->vertex_count] = (ErVertex){corner, .on_border = er_on_border(graph->area, corner)};
    graph->vertices = vertices;
    return graph->vertex_count++;
}

static bool add_corner(Linking *linking, ErCorner corner, bool crest)
{
    ErContourGraph *graph = linking->graph;
    ErCorner *corners = er_grow(graph->corners, graph->corner_count, &linking->corner_room, sizeof *corners);
    graph->corners = corners ? corners : graph->corners;
    uint8_t *crests = er_grow(linking->crests, graph->corner_count, &linking->crest_room, 1);
    linking->crests = crests ? crests : linking->crests;
    if (!corners || !crests || graph->corner_count == INT32_MAX / 2)
        return false;
    crests[graph->corner_count] = crest;
    corners[graph->corner_count++] = corner;
    return true;
}

static int find_vertex(const Linking *linking, ErCorner corner)
{
    const int *starts = linking->row_starts + corner.y - linking->graph->area.y;
    int low = starts[0], high = starts[1];
    while (low < high) {
        int middle = low + (high - low) / 2, x = linking->graph->vertices[middle].corner.x;
        if (x == corner.x)
            return middle;
        if (x < corner.x)
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}

/* A slanting line has a crest on only half its cracks. */
static uint8_t mean_odds(const Linking *linking, int first, int cracks)
{
    const ErCorner *corners = linking->graph->corners;
    int sum = 0, crests = 0;
    for (int i = first; i < first + cracks; i++) {
        sum += *er_crack_between(linking->odds, corners[i], corners[i + 1]);
        crests += linking->crests[i + 1];
    }
    sum -= linking->rule.off_crest * ER_MAX(cracks - 2 * crests, 0);
    return (uint8_t)(ER_MAX(sum + cracks / 2, 0) / cracks);
}

static bool add_arc(Linking *linking, int first, int cracks, int from, int to)
{
    ErContourGraph *graph = linking->graph;
    ErContourArc *arcs = to < 0 ? NULL : er_grow(graph->arcs, graph->arc_count, &linking->arc_room, sizeof *arcs);
    if (!arcs)
        return false;
    graph->arcs = arcs;
    arcs[graph->arc_count] = (ErContourArc){first, {from, to}, (uint8_t)cracks, mean_odds(linking, first, cracks), 0};
    for (int end = 0; end < 2; end++) {
        ErVertex *vertex = &graph->vertices[end ? to : from];
        vertex->ends[vertex->degree++] = 2 * graph->arc_count + end;
    }
    graph->arc_count++;
    return true;
}

/* Cuts the corners from `first` on into arcs of about equal length. */
static bool add_contour(Linking *linking, int first, int from, int to)
{
    ErContourGraph *graph = linking->graph;
    ErContour *contours = er_grow(graph->contours, graph->contour_count, &linking->contour_room, sizeof *contours);
    if (!contours)
        return false;
    graph->contours = contours;
    int cracks = graph->corner_count - 1 - first, arcs = (cracks + linking->rule.longest - 1) / linking->rule.longest;
    contours[graph->contour_count++] = (ErContour){graph->arc_count, graph->arc_count + arcs - 1};
    for (int i = 1, start = first; i <= arcs; i++) {
        int stop = first + (int)((int64_t)cracks * i / arcs);
        int next = i == arcs ? to : add_vertex(linking, graph->corners[stop]);
        if (!add_arc(linking, start, stop - start, from, next))
            return false;
        start = stop;
        from = next;
    }
    return true;
}

/* Follows and removes a contour. A junction's last contour ends there too, so a corner with one way on may be one. */
static bool follow(Linking *linking, int from)
{
    ErCorner start = linking->graph->vertices[from].corner, corner = start;
    int first = linking->graph->corner_count, to = -1;
    bool stored = add_corner(linking, corner, false);
    while (stored && to < 0) {
        unsigned links = *er_links_at(linking->candidates, corner);
        int heading = er_first_heading(links);
        corner = er_unlink(linking->candidates, corner, heading);
        stored = add_corner(linking, corner, links >> (4 + heading) & 1);
        to = corner.x == start.x && corner.y == start.y ? from : find_vertex(linking, corner);
    }
    return stored && add_contour(linking, first, from, to);
}

static bool find_ends_and_junctions(Linking *linking, int y)
{
    ErRect area = linking->graph->area;
    const uint8_t *row = er_links_at(linking->candidates, (ErCorner){area.x, y});
    for (int x = 0; x <= area.width; x++)
        if (row[x] && er_link_count(row[x]) != 2 && add_vertex(linking, (ErCorner){area.x + x, y}) < 0)
            return false;
    linking->row_starts[y - area.y + 1] = linking->graph->vertex_count;
    return true;
}

/* What is left at the end are rings, which get a vertex where they are first met. */
static bool follow_rings(Linking *linking, int y)
{
    ErRect area = linking->graph->area;
    const uint8_t *row = er_links_at(linking->candidates, (ErCorner){area.x, y});
    for (int x = 0; x <= area.width; x++) {
        if (!row[x])
            continue;
        int vertex = add_vertex(linking, (ErCorner){area.x + x, y});
        if (vertex < 0 || !follow(linking, vertex))
            return false;
    }
    return true;
}

static bool follow_from_vertex(Linking *linking, int vertex)
{
    while (*er_links_at(linking->candidates, linking->graph->vertices[vertex].corner))
        if (!follow(linking, vertex))
            return false;
    return true;
}

static ErStatus for_each(Linking *linking, bool (*step)(Linking *, int), int first, int end, int between_reports,
                         ErJob *job)
{
    ErStatus status = ER_OK;
    for (int i = first; status == ER_OK && i < end; i++)
        status = !step(linking, i) ? ER_NO_MEMORY : i % between_reports ? ER_OK : er_job_advance(job, 0);
    return status;
}

ErStatus er_link_contours(const ErCandidates *candidates, const ErCracks *odds, ErArcRule rule, ErJob *job,
                          double share, ErContourGraph *graph)
{
    ErRect area = candidates->area;
    *graph = (ErContourGraph){odds->width, odds->height, .area = area};
    Linking linking = {candidates, odds, graph, rule, .row_starts = er_allocate_zeroed(area.height + 2, sizeof(int))};
    /* Loops run to the end of the arcs, so even none must have an address. */
    graph->arcs = er_grow(NULL, 0, &linking.arc_room, sizeof *graph->arcs);
    int end = area.y + area.height + 1, rows = 16 * REPORT_EVERY / area.width + 1;
    ErStatus status = linking.row_starts && graph->arcs ? ER_OK : ER_NO_MEMORY;
    if (status == ER_OK)
        status = for_each(&linking, find_ends_and_junctions, area.y, end, rows, job);
    if (status == ER_OK)
        status = for_each(&linking, follow_from_vertex, 0, graph->vertex_count, REPORT_EVERY, job);
    if (status == ER_OK)
        status = for_each(&linking, follow_rings, area.y, end, rows, job);
    free(linking.row_starts);
    free(linking.crests);
    return status == ER_OK ? er_job_advance(job, share) : status;
}

void er_contour_graph_clear(ErContourGraph *graph)
{
    free(graph->corners);
    free(graph->vertices);
    free(graph->arcs);
    free(graph->contours);
}

void er_paint_arcs(const ErContourGraph *graph, ErRect part, int faintest, const ErCracks *strengths)
{
    for (const ErContourArc *arc = graph->arcs; arc < graph->arcs + graph->arc_count; arc++)
        for (int i = arc->first; i < arc->first + arc->cracks && arc->strength >= faintest; i++) {
            ErCorner a = graph->corners[i], b = graph->corners[i + 1];
            /* A crack's lower or right end is the far corner of the pixel that owns it. */
            int x = ER_MAX(a.x, b.x) - 1 - part.x, y = ER_MAX(a.y, b.y) - 1 - part.y;
            if (x >= 0 && y >= 0 && x < part.width && y < part.height)
                *er_crack_between(strengths, a, b) = arc->strength;
        }
}
