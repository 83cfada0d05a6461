/* A page of an input, as the pixels that a viewer shows. */
#ifndef CLI_LOAD_H
#define CLI_LOAD_H

#include "edge-relax.h"
#include "input.h"

typedef struct {
    Input *input;
    Page page;
    VipsImage *image;
    gboolean is_linear; /* its samples are light, though no profile says so */
    ErResolution resolution;
    ErImage pixels; /* once it is decoded */
} Picture;

/* Reads only the header. An input's pages are decoded in order, and it outlives them. */
gboolean picture_open(Picture *picture, Input *input, guint page, GError **error);
/* The memory that its pixels take, beside the core's. */
uint64_t picture_bytes(const Picture *picture);
/* Refuses an open picture that is past the size limit or the memory at hand. */
gboolean picture_check(const Picture *picture, const ErSettings *settings, GError **error);
gboolean picture_decode(Picture *picture, GError **error);
void picture_close(Picture *picture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Picture, picture_close)

#endif
