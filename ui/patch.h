/* The part of a picture that is in view, as a cairo surface. */
#ifndef UI_PATCH_H
#define UI_PATCH_H

#include "edge-relax.h"

#include <cairo.h>
#include <glib.h>

/* Which part of a picture fills a window. All is in device pixels. */
typedef struct {
    int width, height;
    double zoom;
    double left, top; /* where the picture's corner lies */
} Viewport;

/* Writes rows without padding, of the picture reduced by `zoom`. It is called on several threads at once. */
typedef void (*ReadArea)(const void *user, double zoom, ErRect area, uint8_t *out);

typedef struct {
    int width, height, channels;
    gboolean is_mask;
    ReadArea read;
    const void *user;
} PatchSource;

typedef struct {
    cairo_surface_t *surface; /* NULL while it is empty */
    double zoom;              /* 1 or less */
    ErRect area;              /* of the picture at that zoom */
} Patch;

/* The pixels of a picture of this size that show, and one more on each side. */
ErRect visible_area(const Viewport *viewport, int width, int height);

/* Reads what is in view at `zoom`, unless the patch holds it already. */
void patch_fetch(Patch *patch, const PatchSource *source, const Viewport *viewport, double zoom);
void patch_clear(Patch *patch);

/* These two do nothing for an empty patch. It may be from an earlier viewport. */
void patch_paint(const Patch *patch, const Viewport *viewport, cairo_t *cr, double opacity);
/* Paints the current source through a mask. */
void patch_mask(const Patch *patch, const Viewport *viewport, cairo_t *cr);

#endif
