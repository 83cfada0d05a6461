#include "inked.h"

#include <math.h>
#include <stdlib.h>

/* From one point to another, with a width, and square ends. */
static bool bar(double x, double y, const double *n)
{
    double dx = n[2] - n[0], dy = n[3] - n[1], length = hypot(dx, dy);
    double along = ((x - n[0]) * dx + (y - n[1]) * dy) / length;
    return along >= 0 && along <= length && fabs((x - n[0]) * dy - (y - n[1]) * dx) / length < n[4] / 2;
}

void paint_bar(Canvas *canvas, double x0, double y0, double x1, double y1, double width)
{
    canvas_paint(canvas, bar, (double[]){x0, y0, x1, y1, width}, INK);
}

bool ring(double x, double y, const double *x_y_radius_width)
{
    const double *n = x_y_radius_width;
    return fabs(hypot(x - n[0], y - n[1]) - n[2]) < n[3] / 2;
}

Lines lines_of(Canvas canvas)
{
    Lines lines = {.traced = traced_by("centre-lines", canvas)};
    const ErPaths *paths = traced_paths(&lines.traced, NULL);
    lines.strokes = paths->stroke_count;
    lines.points = flatten(paths, &lines.count);
    return lines;
}

void lines_free(Lines *lines)
{
    free(lines->points);
    traced_free(&lines->traced);
}

double distance_to(const Lines *lines, double x, double y)
{
    return distance_to_nearest(lines->points, lines->count, x, y);
}

int fills_of(Traced *traced)
{
    Canvas edges = traced_draw(traced, ER_PROBABILITY, NULL, 0, NULL);
    int fills = count_fills(&edges);
    canvas_free(&edges);
    return fills;
}
