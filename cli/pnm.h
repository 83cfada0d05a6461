/* libvips reads a plain or 1-bit PNM file that is cut short as if it went on in zeros, and misreads a plain
 * bitmap that has no spaces between its digits. This looks at such a file's text. */
#ifndef CLI_PNM_H
#define CLI_PNM_H

#include <glib.h>

typedef struct {
    const char *at, *end;
} PnmText;

typedef struct {
    char kind;         /* the character after the P */
    int width, height; /* -1 where there is no number */
} PnmHeader;

/* These two take the whole file, of two bytes or more. */
PnmHeader pnm_read_header(PnmText *text);
/* Whether all the samples are there. If so, the text is left at the first. */
gboolean pnm_is_whole(PnmText *text);
/* Reads the digits of a plain bitmap as 0 for black and 255 for white. */
void pnm_read_bits(PnmText *text, size_t count, guint8 *out);

#endif
