/* The plotter's order: from the top left corner, always on to the nearest end of a stroke that is left. A ring
 * waits until all that it holds is done, since a cut-out piece may shift or fall. */
#include "nesting.h"
#include "paths.h"

#include <stdlib.h>
#include <string.h>

enum { STROKES_BETWEEN_REPORTS = 4096 };

/* Stroke n has the ends 2n + 2 and 2n + 3, so that 0 can end a list. Each cell lists the ends that lie in it. */
typedef struct {
    const ErPaths *paths;
    float cell_size;
    int across, down;
    uint32_t *heads, *next;
    ErNesting nesting;
} Ends;

typedef struct {
    ErPoint pen;
    uint32_t end;
    float distance;
} Search;

static ErPoint end_point(const ErPaths *paths, uint32_t end)
{
    const ErStroke *stroke = &paths->strokes[end / 2 - 1];
    return paths->anchors[stroke->first + (end % 2 && !stroke->closed ? stroke->count - 1 : 0)].at;
}

static uint32_t *cell_of(const Ends *ends, uint32_t end)
{
    ErPoint point = end_point(ends->paths, end);
    return &ends->heads[(size_t)(point.y / ends->cell_size) * ends->across + (size_t)(point.x / ends->cell_size)];
}

static void offer_stroke(const Ends *ends, uint32_t stroke)
{
    for (uint32_t end = 2 * stroke + 3; end >= 2 * stroke + 2; end--) {
        uint32_t *head = cell_of(ends, end);
        ends->next[end] = *head;
        *head = end;
    }
}

static void remove_end(const Ends *ends, uint32_t end)
{
    uint32_t *link = cell_of(ends, end);
    while (*link != end)
        link = &ends->next[*link];
    *link = ends->next[end];
}

static void search_cells(const Ends *ends, int left, int top, int right, int bottom, Search *search)
{
    if (right < 0 || left >= ends->across)
        return;
    for (int y = ER_MAX(top, 0); y <= ER_MIN(bottom, ends->down - 1); y++)
        for (int x = ER_MAX(left, 0); x <= ER_MIN(right, ends->across - 1); x++)
            for (uint32_t end = ends->heads[(size_t)y * ends->across + x]; end; end = ends->next[end]) {
                float distance = er_distance(end_point(ends->paths, end), search->pen);
                if (distance < search->distance)
                    *search = (Search){search->pen, end, distance};
            }
}

static uint32_t nearest_end(const Ends *ends, ErPoint pen)
{
    Search search = {pen, 0, INFINITY};
    int x = (int)(pen.x / ends->cell_size), y = (int)(pen.y / ends->cell_size);
    search_cells(ends, x, y, x, y, &search);
    for (int ring = 1; search.distance > (float)(ring - 1) * ends->cell_size; ring++) {
        search_cells(ends, x - ring, y - ring, x + ring, y - ring, &search);
        search_cells(ends, x - ring, y + ring, x + ring, y + ring, &search);
        search_cells(ends, x - ring, y - ring + 1, x - ring, y + ring - 1, &search);
        search_cells(ends, x + ring, y - ring + 1, x + ring, y + ring - 1, &search);
    }
    return search.end;
}

static void reverse(ErAnchor *anchors, size_t count)
{
    for (size_t i = 0; i < (count + 1) / 2; i++) {
        ErAnchor first = anchors[i], last = anchors[count - 1 - i];
        anchors[i] = (ErAnchor){last.after, last.at, last.before};
        anchors[count - 1 - i] = (ErAnchor){first.after, first.at, first.before};
    }
}

/* Turns a ring so that it begins at the anchor nearest to the pen. */
static void begin_near(ErAnchor *anchors, size_t count, ErPoint pen)
{
    size_t nearest = 0;
    float least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        float distance = er_distance(anchors[i].at, pen);
        nearest = distance < least ? i : nearest;
        least = ER_MIN(least, distance);
    }
    reverse(anchors, nearest);
    reverse(anchors + nearest, count - nearest);
    reverse(anchors, count);
}

static ErStatus tour(const Ends *ends, ErJob *job, ErStroke *ordered)
{
    const ErPaths *paths = ends->paths;
    ErStatus status = ER_OK;
    const ErNesting *nesting = &ends->nesting;
    for (uint32_t stroke = (uint32_t)paths->stroke_count; stroke-- > 0 && status == ER_OK;
         status = er_job_poll(job, stroke))
        if (nesting->held[stroke] == 0)
            offer_stroke(ends, stroke);
    ErPoint pen = {0, 0};
    for (size_t i = 0; i < paths->stroke_count && status == ER_OK; i++) {
        uint32_t end = nearest_end(ends, pen);
        remove_end(ends, end);
        remove_end(ends, end ^ 1);
        ordered[i] = paths->strokes[end / 2 - 1];
        if (ordered[i].closed)
            begin_near(paths->anchors + ordered[i].first, ordered[i].count, pen);
        pen = end_point(paths, end ^ 1);
        for (uint32_t link = nesting->first_links[end / 2 - 1]; link; link = nesting->links[link - 1].next)
            if (--nesting->held[nesting->links[link - 1].ring] == 0)
                offer_stroke(ends, nesting->links[link - 1].ring);
        if (end % 2 && !ordered[i].closed)
            reverse(paths->anchors + ordered[i].first, ordered[i].count);
        status = i % STROKES_BETWEEN_REPORTS ? ER_OK : er_job_advance(job, 0);
    }
    return status;
}

ErStatus er_order_strokes(ErPaths *paths, int width, int height, ErJob *job, double share)
{
    Ends ends = {.paths = paths,
                 .cell_size = 1 + sqrtf((float)width * (float)height / (float)(paths->stroke_count + 1))};
    ends.across = (int)((float)width / ends.cell_size) + 1;
    ends.down = (int)((float)height / ends.cell_size) + 1;
    ends.heads = er_allocate_zeroed((size_t)ends.across * ends.down, sizeof *ends.heads);
    ends.next = er_allocate(2 * paths->stroke_count + 2, sizeof *ends.next);
    ErStroke *ordered = er_allocate(paths->stroke_count, sizeof *ordered);
    ErStatus status =
        ends.heads && ends.next && ordered ? er_nest_strokes(paths, height, job, &ends.nesting) : ER_NO_MEMORY;
    if (status == ER_OK)
        status = tour(&ends, job, ordered);
    if (status == ER_OK && paths->strokes)
        memcpy(paths->strokes, ordered, paths->stroke_count * sizeof *ordered);
    er_clear_nesting(&ends.nesting);
    free(ends.heads);
    free(ends.next);
    free(ordered);
    return status == ER_OK ? er_job_advance(job, share) : status;
}
