#include "clip.h"

#include "curve.h"

typedef struct {
    const Subject *subject;
    GArray *strokes, *anchors;
    gboolean drawing; /* the last stroke ends where the next curve starts */
} Pen;

static ErStroke *last_stroke(const Pen *pen)
{
    return &g_array_index(pen->strokes, ErStroke, pen->strokes->len - 1);
}

static ErAnchor *anchor(const Pen *pen, size_t index)
{
    return &g_array_index(pen->anchors, ErAnchor, index);
}

static void draw_part(Pen *pen, const Curve *curve, float from, float to)
{
    if (!pen->drawing) {
        ErPoint start = curve_at(curve, from);
        g_array_append_vals(pen->strokes, &(ErStroke){.first = pen->anchors->len, .count = 1}, 1);
        g_array_append_vals(pen->anchors, &(ErAnchor){start, start, start}, 1);
    }
    ErPoint end = curve_at(curve, to);
    anchor(pen, pen->anchors->len - 1)->after = curve_blossom(curve, from, from, to);
    g_array_append_vals(pen->anchors, &(ErAnchor){curve_blossom(curve, from, to, to), end, end}, 1);
    last_stroke(pen)->count++;
    pen->drawing = TRUE;
}

static gboolean step_selected(const Pen *pen, const Curve *curve, int step, int steps)
{
    ErPoint middle = curve_at(curve, ((float)step + 0.5f) / (float)steps);
    return subject_selects(pen->subject, middle.x, middle.y);
}

/* Returns whether all of the curve is selected. */
static gboolean draw_selected_parts(Pen *pen, const Curve *curve)
{
    gboolean whole = TRUE;
    for (int step = 0, steps = curve_steps(curve); step < steps; step++) {
        int first = step;
        while (step < steps && step_selected(pen, curve, step, steps))
            step++;
        if (step > first)
            draw_part(pen, curve, (float)first / (float)steps, (float)step / (float)steps);
        if (step < steps)
            pen->drawing = whole = FALSE;
    }
    return whole;
}

static void close_stroke(Pen *pen)
{
    ErStroke *stroke = last_stroke(pen);
    stroke->count--;
    stroke->closed = true;
    anchor(pen, stroke->first)->before = anchor(pen, pen->anchors->len - 1)->before;
    g_array_set_size(pen->anchors, pen->anchors->len - 1);
}

void clip_paths(const ErPaths *paths, const Subject *subject, GArray *strokes, GArray *anchors)
{
    if (!subject->selection) {
        g_array_append_vals(strokes, paths->strokes, paths->stroke_count);
        g_array_append_vals(anchors, paths->anchors, paths->anchor_count);
        return;
    }
    for (size_t i = 0; i < paths->stroke_count; i++) {
        const ErStroke *stroke = &paths->strokes[i];
        Pen pen = {subject, strokes, anchors, FALSE};
        gboolean whole = TRUE;
        for (size_t index = 0; index < curve_count(stroke); index++) {
            Curve curve = curve_of(paths, stroke, index);
            whole &= draw_selected_parts(&pen, &curve);
        }
        if (whole && stroke->closed)
            close_stroke(&pen);
    }
}
