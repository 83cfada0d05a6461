/* A picture with copies of half, a quarter... of its size, so that drawing it at any zoom takes the same short time. */
#ifndef UI_SHEET_H
#define UI_SHEET_H

#include "edge-relax.h"

#include <cairo.h>
#include <glib.h>

/* What four pixels become. The last two keep thin lines, light and dark ones, visible. */
typedef enum { KEEP_MEAN, KEEP_LIGHTEST, KEEP_DARKEST } Reduction;

typedef struct {
    uint8_t *pixels;
    int width, height;
} Level;

typedef struct {
    Level levels[16];
    int count, channels;
    uint8_t *block; /* the memory that it owns */
    size_t bytes;
} Sheet;

/* Which part of a picture fills a window. All is in device pixels. */
typedef struct {
    int width, height;
    double zoom;
    double left, top; /* where the picture's corner lies */
} Viewport;

/* Writes rows of the full-size level. It is called on several threads at once. */
typedef void (*FillRows)(const void *user, ErRect rows, uint8_t *out);

/* Borrows the full-size pixels, or for NULL makes room for them. A sheet of unchanged shape keeps its memory. */
ErStatus sheet_shape(Sheet *sheet, int width, int height, int channels, uint8_t *pixels);
/* Makes the smaller copies, after calling `fill` unless that is NULL. */
void sheet_build(Sheet *sheet, Reduction reduction, FillRows fill, const void *user);
void sheet_clear(Sheet *sheet);

const uint8_t *sheet_at(const Sheet *sheet, int x, int y);
/* The pixels of a picture of this size that show, and one more on each side. */
ErRect visible_area(const Viewport *viewport, int width, int height);

void sheet_paint(const Sheet *sheet, const Viewport *viewport, cairo_t *cr, double opacity);
/* Paints the current source through a sheet of one channel. */
void sheet_mask(const Sheet *sheet, const Viewport *viewport, cairo_t *cr);

#endif
