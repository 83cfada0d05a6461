/* Draws the hints over the preview, so that what they do shows through them. */
#ifndef UI_PAINT_VIEW_H
#define UI_PAINT_VIEW_H

#include "painting.h"
#include "render.h"

/* Draws in logical pixels. The scene must have a backdrop. */
void paint_view_draw(const Painting *painting, const Scene *scene, cairo_t *cr);

#endif
