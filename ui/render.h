/* Draws the preview's picture. */
#ifndef UI_RENDER_H
#define UI_RENDER_H

#include "frame.h"

typedef enum { VIEW_RESULT, VIEW_ORIGINAL, VIEW_OVERLAY, VIEW_SPLIT, VIEW_COUNT } View;

typedef struct {
    const Backdrop *backdrop;
    Frame *frame; /* NULL until there is a result */
    Viewport viewport;
    View view;
    double split;  /* the share of the window's width that shows the original */
    gboolean bold; /* the overlay's lines stay clear when zoomed out */
    int scale;     /* device pixels to a logical one */

    /* What was last in view of the backdrop. */
    Patch original, selection;
    cairo_surface_t *scaled_original;
    Viewport scaled_for;
} Scene;

void scene_set_backdrop(Scene *scene, const Backdrop *backdrop);
/* Reads what the scene shows of the detector, for when that is busy again by the time of drawing. */
void scene_fetch_edges(Scene *scene);
/* Draws in device pixels, and leaves what lies outside the picture alone. */
void scene_render(Scene *scene, cairo_t *cr);

#endif
