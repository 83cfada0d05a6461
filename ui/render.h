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
    double split; /* the share of the window's width that shows the original */
    int scale;    /* device pixels to a logical one */
} Scene;

/* Reads the cracks in view, if the scene shows cracks, and returns whether it does. */
gboolean scene_fetch_cracks(const Scene *scene);
/* Draws in device pixels, and leaves what lies outside the picture alone. */
void scene_render(const Scene *scene, cairo_t *cr);

#endif
