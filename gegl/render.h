/* Runs the core between two GEGL buffers, and keeps what it can of its stages from one run to the next. */
#ifndef GEGL_RENDER_H
#define GEGL_RENDER_H

#include "edge-relax.h"

#include <gegl.h>

typedef struct {
    ErImage image; /* a copy of the input */
    ErDetector *detector;
} Renderer;

/* The formats to read and to write, for an input of the given one, which may be NULL. */
const Babl *format_to_read(const Babl *source);
const Babl *format_to_write(const Babl *source, const ErSettings *settings);

/* Finds the edges in all of `bounds`, and writes them there. If `opaque`, lines get a ground to lie on. */
gboolean render(Renderer *renderer, const ErSettings *settings, const Babl *source, GeglBuffer *input,
                GeglBuffer *output, const GeglRectangle *bounds, gboolean opaque, GError **error);
void renderer_clear(Renderer *renderer);

#endif
