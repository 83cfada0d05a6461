/* A picture file, as the pixels that a viewer shows. */
#ifndef CLI_LOAD_H
#define CLI_LOAD_H

#include "edge-relax.h"
#include "libvips.h"

typedef struct {
    VipsSource *source;
    VipsImage *image;
    const char *pnm; /* the whole file, if it is a PNM file */
    size_t pnm_length;
    ErImage pixels; /* once it is decoded */
} Picture;

/* Reads only the header. The path may be "-" for standard input. */
gboolean picture_open(Picture *picture, const char *path, GError **error);
/* The memory that its pixels take, beside the core's. */
uint64_t picture_bytes(const Picture *picture);
/* Refuses an open picture that is past the size limit or the memory at hand. */
gboolean picture_check(const Picture *picture, const ErSettings *settings, GError **error);
gboolean picture_decode(Picture *picture, GError **error);
void picture_close(Picture *picture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Picture, picture_close)

#endif
