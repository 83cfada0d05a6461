#include "picking.h"

#include "curve.h"

/* How many edge pixels a straight walk meets. It steps along or down, so it cannot slip through a diagonal line. */
static int edges_between(const Sheet *edges, ErPoint from, ErPoint to)
{
    int x = (int)from.x, y = (int)from.y, across = (int)to.x - x, down = (int)to.y - y, met = 0;
    int64_t lead = 0;
    while (x != (int)to.x || y != (int)to.y) {
        if (x != (int)to.x && (lead <= 0 || y == (int)to.y)) {
            x += across > 0 ? 1 : -1;
            lead += ABS(down);
        } else {
            y += down > 0 ? 1 : -1;
            lead -= ABS(across);
        }
        met += *sheet_at(edges, x, y) >= 128;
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

gboolean pick_region(const Frame *frame, GArray *points, ErPoint at, Pick pick)
{
    /* The frame may not show the newest points yet, and with none it shows the lines instead. */
    gboolean chosen = shares_region(&frame->edges, points, at) ||
                      (points->len > 0 && *sheet_at(&frame->drawn, (int)at.x, (int)at.y) >= 128);
    if (pick == (chosen ? PICK_ADD : PICK_REMOVE))
        return FALSE;
    if (chosen)
        remove_points_near(&frame->edges, points, at);
    else
        g_array_append_val(points, at);
    return TRUE;
}
