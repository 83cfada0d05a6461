#include "picking.h"

static gboolean on_edge(const Sheet *edges, int x, int y)
{
    return *sheet_at(edges, x, y) >= 128;
}

/* How many edge pixels a straight walk meets. It steps along or down, so it cannot slip through a diagonal line. */
static int edges_between(const Sheet *edges, ErPoint from, ErPoint to)
{
    int x = (int)from.x, y = (int)from.y, across = (int)to.x - x, down = (int)to.y - y, met = on_edge(edges, x, y);
    int64_t lead = 0;
    while (x != (int)to.x || y != (int)to.y) {
        if (x != (int)to.x && (lead <= 0 || y == (int)to.y)) {
            x += across > 0 ? 1 : -1;
            lead += ABS(down);
        } else {
            y += down > 0 ? 1 : -1;
            lead -= ABS(across);
        }
        met += on_edge(edges, x, y);
    }
    return met;
}

/* Regions have no names here, so a region's points are taken to be those in plainest sight of the pointer. */
static void remove_points_near(const Sheet *edges, GArray *points, ErPoint at)
{
    g_autofree int *met = g_new(int, points->len);
    int fewest = G_MAXINT;
    for (guint i = 0; i < points->len; i++) {
        met[i] = edges_between(edges, at, g_array_index(points, ErPoint, i));
        fewest = MIN(fewest, met[i]);
    }
    for (guint i = points->len; i-- > 0;)
        if (met[i] == fewest)
            g_array_remove_index(points, i);
}

static gboolean shares_region(const Sheet *edges, const GArray *points, ErPoint at)
{
    for (guint i = points->len; i-- > 0;)
        if (edges_between(edges, g_array_index(points, ErPoint, i), at) == 0)
            return TRUE;
    return FALSE;
}

/* A frame lags behind a drag, so it counts only while none of its own points has been taken away. */
static gboolean shown_as_chosen(const Frame *frame, const GArray *points, ErPoint at)
{
    const GArray *shown = frame->points;
    return shown && shown->len > 0 && shown->len <= points->len &&
           memcmp(shown->data, points->data, shown->len * sizeof at) == 0 &&
           *sheet_at(&frame->drawn, (int)at.x, (int)at.y) >= 128;
}

gboolean pick_region(const Frame *frame, GArray *points, ErPoint at, Pick pick)
{
    if (pick != PICK_TOGGLE && on_edge(&frame->edges, (int)at.x, (int)at.y))
        return FALSE;
    gboolean chosen = shown_as_chosen(frame, points, at) || shares_region(&frame->edges, points, at);
    if (pick == (chosen ? PICK_ADD : PICK_REMOVE))
        return FALSE;
    if (chosen)
        remove_points_near(&frame->edges, points, at);
    else
        g_array_append_val(points, at);
    return TRUE;
}
