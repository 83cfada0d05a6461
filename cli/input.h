/* An input file: its bytes, its type and its pages. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "bytes.h"
#include "libvips.h"

typedef struct Reader Reader;

typedef struct {
    int number;         /* libvips' own, from 0 */
    size_t offset;      /* where its part of the file starts, in PNM */
    size_t png_control; /* where its frame's control chunk starts, if it has one */
    struct {
        int subdirectory; /* or -1 */
        int bits;
        int extra_bands; /* that follow the colours */
        int alpha;       /* which of those it is, or -1 */
    } tiff;
} Page;

typedef struct {
    const char *path;
    VipsSource *source;
    Bytes bytes;
    const Reader *reader;
    GArray *pages;     /* of Page; at least one */
    VipsImage *frames; /* of a GIF or WebP, from top to bottom; of a PNG, what those drawn so far have left */
    int frames_drawn;
    char *temporary_path; /* a copy of a pipe, for a loader that wants a name */
} Input;

/* The path may be "-" for standard input. */
gboolean input_open(Input *input, const char *path, GError **error);
void input_close(Input *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Input, input_close)

#endif
