#include "pnm-text.h"

/* Passes spaces and comments, and says whether anything follows them. */
static gboolean skip_blanks(PnmText *text)
{
    for (gboolean in_comment = FALSE; text->at < text->end; text->at++) {
        in_comment = *text->at == '#' || (in_comment && *text->at != '\n');
        if (!in_comment && !g_ascii_isspace(*text->at))
            return TRUE;
    }
    return FALSE;
}

/* -1 if there is none. */
static int read_number(PnmText *text, size_t most_digits)
{
    if (!skip_blanks(text) || !g_ascii_isdigit(*text->at))
        return -1;
    int number = 0;
    for (; most_digits && text->at < text->end && g_ascii_isdigit(*text->at); text->at++, most_digits--)
        number = MIN(number, G_MAXINT / 10 - 1) * 10 + (*text->at - '0');
    return number;
}

PnmHeader pnm_read_header(PnmText *text)
{
    PnmHeader header = {.kind = text->at[1], .white = 1};
    text->at += 2;
    header.width = read_number(text, G_MAXSIZE);
    header.height = read_number(text, G_MAXSIZE);
    if (g_ascii_tolower(header.kind) == 'f')
        skip_blanks(text); /* to its scale */
    else if (header.kind != '1' && header.kind != '4')
        header.white = read_number(text, G_MAXSIZE);
    /* Like libvips, this takes binary samples to start on the next line. */
    for (gboolean in_line = header.kind > '3'; in_line && text->at < text->end; text->at++)
        in_line = *text->at != '\n';
    return header;
}

gboolean pnm_skip_picture(PnmText *text)
{
    PnmHeader header = pnm_read_header(text);
    char kind = header.kind;
    if (header.width < 1 || header.height < 1 || header.white < 1)
        return FALSE;
    guint64 samples = (guint64)header.width * header.height * (kind == '3' || kind == '6' || kind == 'F' ? 3 : 1);
    if (kind > '3') {
        int size = kind > '6' || header.white > G_MAXUINT16 ? 4 : header.white > G_MAXUINT8 ? 2 : 1;
        guint64 bytes = kind == '4' ? (header.width + (guint64)7) / 8 * header.height : samples * size;
        if (bytes > (guint64)(text->end - text->at))
            return FALSE;
        text->at += bytes;
    }
    for (; kind <= '3' && samples; samples--)
        if (read_number(text, kind == '1' ? 1 : G_MAXSIZE) < 0)
            return FALSE;
    skip_blanks(text);
    return TRUE;
}

void pnm_read_bits(PnmText *text, size_t count, guint8 *out)
{
    for (size_t i = 0; i < count; i++)
        out[i] = read_number(text, 1) ? 0 : 255;
}
