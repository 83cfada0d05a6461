/* Reads what the user sees of a drawable or an image. Only the main thread may call these. */
#ifndef PLUG_IN_SOURCE_H
#define PLUG_IN_SOURCE_H

#include "subject.h"

#include <libgimp/gimp.h>

/* What the procedure was called on, and with. */
typedef struct {
    GimpImage *image;
    GimpDrawable *drawable; /* NULL if the source is the visible image and not just one drawable was given */
    GObject *config;
    GimpRunMode run_mode;
    GimpItem *earlier;  /* the selected result or hints, whose source is used instead; or NULL */
    Painting *painting; /* the user's hints; NULL for a script, which passes its own */
} Call;

typedef struct Source Source;

/* Checks that the source is still there, and that there is memory enough for the settings unless they are NULL. */
Source *source_open(const Call *call, const ErSettings *settings, GError **error);
void source_close(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_close)

/* Reads a little more, and returns the share that has been read. */
double source_read(Source *source);
/* Reads a piece of the subject's area in any format, into rows without padding. */
void source_get(const Source *source, GeglRectangle piece, const Babl *format, void *out);
/* Hands over the subject once all of it has been read. */
Subject *source_finish(Source *source, GError **error);

gboolean check_still_there(const Call *call, GError **error);
/* The depth that holds an image's precision. */
ErDepth depth_of(GimpImage *image);
/* A piece that is read is whole tiles, which GIMP moves fastest, and few enough to stay in the cache. */
enum { PIECE_WIDTH = 2048, PIECE_HEIGHT = 128 };

#endif
