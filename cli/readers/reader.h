/* What a type of file needs beside libvips' loader. Any step but `recognises` and `open` may be NULL. */
#ifndef CLI_READER_H
#define CLI_READER_H

#include "load.h"
#include "report.h"

#define DAMAGED "The file is damaged or cut short"

struct Reader {
    gboolean (*recognises)(Bytes start);
    /* If it lists none, there is one. */
    gboolean (*list_pages)(Input *input, GError **error);
    /* Gives the picture an image whose pixels are yet to be read. */
    gboolean (*open)(Picture *picture, GError **error);
    /* Runs once the picture is known to fit in memory, and may replace the image. */
    gboolean (*prepare)(Picture *picture, GError **error);
};

extern const Reader bmp_reader, exr_reader, jpeg_reader, png_reader, pnm_reader, tiff_reader;
/* For whatever else libvips recognises. */
extern const Reader general_reader;

/* The options are the loader's, as in "page=2". The image borrows the bytes. */
VipsImage *load_bytes(Bytes bytes, const char *options);
/* Loads the picture's page so, and notes its resolution. */
gboolean open_with(Picture *picture, const char *options, GError **error);
gboolean open_plainly(Picture *picture, GError **error);

#endif
