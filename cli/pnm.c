#include "pnm.h"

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
    PnmHeader header = {.kind = text->at[1]};
    text->at += 2;
    header.width = read_number(text, G_MAXSIZE);
    header.height = read_number(text, G_MAXSIZE);
    return header;
}

gboolean pnm_is_whole(PnmText *text)
{
    PnmHeader header = pnm_read_header(text);
    char kind = header.kind;
    int width = header.width, height = header.height;
    if (width < 1 || height < 1)
        return FALSE;
    if (kind == '4')
        return text->end - text->at > (width + (gint64)7) / 8 * height;
    if (kind != '1' && kind != '2' && kind != '3')
        return TRUE;
    if (kind != '1' && read_number(text, G_MAXSIZE) < 1)
        return FALSE;

    PnmText rest = *text;
    for (guint64 left = (guint64)width * height * (kind == '3' ? 3 : 1); left; left--)
        if (read_number(&rest, kind == '1' ? 1 : G_MAXSIZE) < 0)
            return FALSE;
    return TRUE;
}

void pnm_read_bits(PnmText *text, size_t count, guint8 *out)
{
    for (size_t i = 0; i < count; i++)
        out[i] = read_number(text, 1) ? 0 : 255;
}
