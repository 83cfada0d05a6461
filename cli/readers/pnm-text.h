/* The text of a PNM file. */
#ifndef CLI_PNM_TEXT_H
#define CLI_PNM_TEXT_H

#include <glib.h>

typedef struct {
    const char *at, *end;
} PnmText;

typedef struct {
    char kind;                /* the character after the P */
    int width, height, white; /* -1 where there is no number */
} PnmHeader;

/* These two start at a picture's P, with two bytes or more to go. This one stops at its first sample. */
PnmHeader pnm_read_header(PnmText *text);
/* Whether all the samples are there. If so, the text is left at whatever follows them. */
gboolean pnm_skip_picture(PnmText *text);
/* Reads the digits of a plain bitmap as 0 for black and 255 for white. */
void pnm_read_bits(PnmText *text, size_t count, guint8 *out);

#endif
