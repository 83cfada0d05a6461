/* Strokes of ink on paper, and the lines that `centre-lines` finds in them. */
#ifndef INKED_H
#define INKED_H

#include "traced.h"

enum { PAPER = 240, INK = 20 };

/* A picture's paths, and points along them. */
typedef struct {
    Traced traced;
    size_t strokes, count;
    ErPoint *points;
} Lines;

void paint_bar(Canvas *canvas, double x0, double y0, double x1, double y1, double width);
bool ring(double x, double y, const double *x_y_radius_width);
Lines lines_of(Canvas canvas);
void lines_free(Lines *lines);
double distance_to(const Lines *lines, double x, double y);
int fills_of(Traced *traced);

#endif
