/* The types of file that the command reads and writes. */
#ifndef CLI_FORMATS_H
#define CLI_FORMATS_H

#include "edge-relax.h"

#define TYPES_READ(conjunction) \
    "PNG, JPEG, TIFF, WebP, GIF, BMP, PNM, HEIC, AVIF, JPEG XL, JPEG 2000, OpenEXR " conjunction " Radiance"

typedef enum { TYPE_PNG, TYPE_TIFF, TYPE_JPEG, TYPE_WEBP, TYPE_GIF, TYPE_PNM, TYPE_SVG } FileType;

typedef struct {
    const char *name; /* its extension */
    FileType type;
    const char *saver; /* libvips' suffix and options; NULL for SVG */
    ErDepth deepest;
    int most_channels;
} Format;

/* In any case; NULL if there is none. */
const Format *find_format(const char *name);
/* What follows the last dot of a file's name, or the empty text at its end. */
const char *extension_of(const char *path);
/* Whether a file's extension is that of a type which is read. */
bool has_picture_extension(const char *path);
char *format_names(const char *separator);

#endif
