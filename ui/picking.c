#include "picking.h"

#include <math.h>

typedef struct {
    int x, y;
} Pixel;

static gboolean on_edge(const Sheet *edges, Pixel pixel)
{
    return *sheet_at(edges, pixel.x, pixel.y) >= 128;
}

static Pixel pixel_of(const GArray *points, guint index)
{
    return (Pixel){(int)g_array_index(points, ErPoint, index).x, (int)g_array_index(points, ErPoint, index).y};
}

/* Whether a straight walk meets no edge. It steps along or down, so it cannot slip through a diagonal line. */
static gboolean in_sight(const Sheet *edges, Pixel at, Pixel to)
{
    int across = to.x - at.x, down = to.y - at.y;
    for (int64_t lead = 0; !on_edge(edges, at);) {
        if (at.x == to.x && at.y == to.y)
            return TRUE;
        if (at.x != to.x && (lead <= 0 || at.y == to.y)) {
            at.x += across > 0 ? 1 : -1;
            lead += ABS(down);
        } else {
            at.y += down > 0 ? 1 : -1;
            lead -= ABS(across);
        }
    }
    return FALSE;
}

/* A frame lags behind a drag, so it counts only while none of its own points has been taken away. */
static gboolean is_chosen(const Frame *frame, const GArray *points, Pixel at)
{
    const GArray *shown = frame->points;
    if (shown && shown->len > 0 && shown->len <= points->len && *sheet_at(&frame->drawn, at.x, at.y) >= 128 &&
        memcmp(shown->data, points->data, shown->len * sizeof(ErPoint)) == 0)
        return TRUE;
    for (guint i = 0; i < points->len; i++)
        if (in_sight(&frame->edges, pixel_of(points, i), at))
            return TRUE;
    return FALSE;
}

static void seed_row(const Level *edges, const uint8_t *reached, int left, int right, int y, GArray *seeds)
{
    if (y < 0 || y >= edges->height)
        return;
    const uint8_t *row = edges->pixels + (size_t)y * edges->width;
    for (int x = left; x <= right; x++)
        if (row[x] < 128 && (x == left || row[x - 1] >= 128) && !reached[(size_t)y * edges->width + x])
            g_array_append_vals(seeds, &(Pixel){x, y}, 1);
}

/* Marks what a bucket fill between the edges reaches, a run of a row at a time. */
static void flood(const Level *edges, Pixel start, uint8_t *reached)
{
    g_autoptr(GArray) seeds = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof start), &start, 1);
    while (seeds->len > 0) {
        Pixel seed = g_array_index(seeds, Pixel, seeds->len - 1);
        g_array_set_size(seeds, seeds->len - 1);
        size_t row = (size_t)seed.y * edges->width;
        if (reached[row + seed.x] || edges->pixels[row + seed.x] >= 128)
            continue;
        int left = seed.x, right = seed.x;
        while (left > 0 && edges->pixels[row + left - 1] < 128)
            left--;
        while (right + 1 < edges->width && edges->pixels[row + right + 1] < 128)
            right++;
        memset(reached + row + left, 1, right - left + 1);
        seed_row(edges, reached, left, right, seed.y - 1, seeds);
        seed_row(edges, reached, left, right, seed.y + 1, seeds);
    }
}

static gboolean remove_points_of_region(const Level *edges, GArray *points, Pixel at)
{
    g_autofree uint8_t *reached = g_try_malloc0_n(edges->height, edges->width);
    if (!reached)
        return FALSE;
    flood(edges, at, reached);
    guint before = points->len;
    for (guint i = before; i-- > 0;)
        if (reached[(size_t)pixel_of(points, i).y * edges->width + pixel_of(points, i).x])
            g_array_remove_index(points, i);
    return points->len < before;
}

/* For a click or a point that lies on an edge pixel, which no fill reaches. */
static void remove_nearest_point(GArray *points, Pixel at)
{
    guint nearest = 0;
    double least = INFINITY;
    for (guint i = 0; i < points->len; i++) {
        double distance = hypot(pixel_of(points, i).x - at.x, pixel_of(points, i).y - at.y);
        nearest = distance < least ? i : nearest;
        least = MIN(least, distance);
    }
    g_array_remove_index(points, nearest);
}

gboolean pick_region(const Frame *frame, GArray *points, ErPoint at, Pick pick)
{
    Pixel pixel = {(int)at.x, (int)at.y};
    gboolean chosen = is_chosen(frame, points, pixel);
    if (pick == (chosen ? PICK_ADD : PICK_REMOVE) || (pick != PICK_TOGGLE && on_edge(&frame->edges, pixel)))
        return FALSE;
    if (!chosen) {
        g_array_append_val(points, at);
    } else if (!remove_points_of_region(&frame->edges.levels[0], points, pixel)) {
        if (pick == PICK_REMOVE)
            return FALSE;
        remove_nearest_point(points, pixel);
    }
    return TRUE;
}
