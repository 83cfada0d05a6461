/* The widget that shows a scene, and lets the user zoom, pan, move the split, pick regions and paint hints. */
#ifndef UI_PREVIEW_H
#define UI_PREVIEW_H

#include "painting.h"
#include "picking.h"
#include "render.h"

#include <gtk/gtk.h>

typedef enum { DRAG_NONE, DRAG_UNDECIDED, DRAG_PAN, DRAG_SPLIT, DRAG_ADD, DRAG_REMOVE, DRAG_PAINT } Drag;

typedef struct {
    ErHint hint;
    double size; /* in logical pixels; 0 if no brush is in hand */
} Brush;

/* Positions are in device pixels. */
typedef struct {
    GtkWidget *widget;
    Scene scene;
    gboolean fitting;        /* the zoom follows the window's size */
    cairo_surface_t *canvas; /* the scene as it was last drawn; NULL once that is out of date */
    GArray *points;          /* those that choose regions, or NULL */
    Painting *painting;      /* NULL while the hints are not shown */
    Brush brush;
    ErPoint brush_at; /* on the canvas, where the last stroke ended; NaN before the first */

    Drag drag;
    gboolean hovering, keyed; /* `keyed`: the keyboard, not the pointer, was used last */
    double pointer_x, pointer_y;

    void (*moved)(void *user); /* the zoom, or what the pointer is over, has changed */
    void (*picked)(void *user, ErPoint at, Pick pick);
    void (*editing)(void *user, gboolean begun); /* around each stroke, click or drag that may pick */
    void *user;
} Preview;

/* The preview must outlive its widget. */
void preview_init(Preview *preview);
void preview_clear(Preview *preview);

/* Either may be NULL. */
void preview_show(Preview *preview, const Backdrop *backdrop, Frame *frame);
void preview_show_points(Preview *preview, GArray *points);
void preview_set_brush(Preview *preview, Painting *painting, Brush brush);
/* To be called after changing the scene. */
void preview_refresh(Preview *preview);

void preview_fit(Preview *preview);
/* These keep what is at a position in its place. Steps go through round zooms; negative ones zoom out. */
void preview_zoom_to(Preview *preview, double zoom, double x, double y);
void preview_zoom_step(Preview *preview, int step, double x, double y);
void preview_pan(Preview *preview, double across, double down);

gboolean preview_picks(const Preview *preview);
/* Whether a click, or Space at the cross in the middle, picks or paints. */
gboolean preview_aims(const Preview *preview);
/* Gives the position of that cross if the keyboard is in use, and otherwise the pointer's. Returns whether
 * it is the cross. */
gboolean preview_aim(const Preview *preview, double *x, double *y);
/* Finds the picture's pixel at a position, and returns whether there is one. */
gboolean preview_locate(const Preview *preview, double x, double y, ErPoint *pixel);

/* Makes the widget answer the pointer and the keyboard. */
void preview_listen(Preview *preview);

#endif
