/* Adds to an encoded result what libvips' savers cannot: the mark, and the true resolution. They write none in a JPEG
 * without Exif, the horizontal one twice in a PNG, and one in every PNG and TIFF whether it is known or not. */
#ifndef CLI_ANNOTATE_H
#define CLI_ANNOTATE_H

#include "formats.h"

#include <glib.h>
#include <stdio.h>

/* How far into the file the encoder must start. */
int room_for_annotation(FileType type);
gboolean annotate(FILE *file, FileType type, ErResolution resolution, GError **error);

#endif
