#include "annotate.h"

#include "mark.h"
#include "png-chunks.h"
#include "report.h"

#include <math.h>

enum { JFIF_SEGMENT = 18, JPEG_SEGMENT_HEADER = 4, EVEN_MARK_LENGTH = MARK_LENGTH + MARK_LENGTH % 2 };

typedef struct {
    FILE *file;
    Bytes encoded;
    ErResolution resolution;
} Draft;

/* A failure shows in ferror(). */
static void write_at(const Draft *draft, size_t offset, const GString *bytes)
{
    fseeko(draft->file, (off_t)offset, SEEK_SET);
    fwrite(bytes->str, 1, bytes->len, draft->file);
    fflush(draft->file);
}

static void write_number_at(const Draft *draft, size_t offset, guint32 number, int size, int byte_order)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    append_number(bytes, number, size, byte_order);
    write_at(draft, offset, bytes);
}

/* Puts the mark between two texts, in place of the file's last bytes. */
static void end_with_mark(const Draft *draft, size_t replaced, Bytes before, Bytes after)
{
    size_t end = draft->encoded.length - replaced;
    g_autofree char *mark = mark_for((Bytes){draft->encoded.data, end}, before);
    g_autoptr(GString) ending = g_string_new(NULL);
    append_bytes(ending, before);
    g_string_append(ending, mark);
    append_bytes(ending, after);
    write_at(draft, end, ending);
}

/* Fills the room at the start, and the place of the encoder's signature, which the opening repeats. */
static void start_with_mark(const Draft *draft, GString *opening, const char *after)
{
    Bytes rest = bytes_from(draft->encoded, opening->len + MARK_LENGTH + strlen(after));
    g_autofree char *mark = mark_for((Bytes){(const guint8 *)after, strlen(after)}, rest);
    g_string_append_printf(opening, "%s%s", mark, after);
    write_at(draft, 0, opening);
}

static void amend_png(const Draft *draft)
{
    gboolean known = draft->resolution.across > 0;
    g_autoptr(GString) size = g_string_new(NULL), chunk = g_string_new(NULL);
    append_number(size, known ? lround(MIN(draft->resolution.across * 1000, G_MAXINT32)) : 1, 4, G_BIG_ENDIAN);
    append_number(size, known ? lround(MIN(draft->resolution.down * 1000, G_MAXINT32)) : 1, 4, G_BIG_ENDIAN);
    append_number(size, known, 1, G_BIG_ENDIAN);
    append_chunk(chunk, "pHYs", bytes_of(size));
    Chunk old = find_chunk(draft->encoded, "pHYs");
    if (*old.type)
        write_at(draft, old.start, chunk);
}

static void mark_png(const Draft *draft)
{
    enum { END_CHUNK = 12 };
    static const char keyword[] = "Software";
    size_t end = draft->encoded.length - END_CHUNK;
    g_autoptr(GString) before = g_string_new(NULL), ending = g_string_new(NULL);
    append_number(before, sizeof keyword + MARK_LENGTH, 4, G_BIG_ENDIAN);
    g_string_append(before, "tEXt");
    g_string_append_len(before, keyword, sizeof keyword);
    g_autofree char *mark = mark_for((Bytes){draft->encoded.data, end}, bytes_of(before));
    g_autoptr(GString) text = g_string_new_len(keyword, sizeof keyword);
    g_string_append(text, mark);
    append_chunk(ending, "tEXt", bytes_of(text));
    append_chunk(ending, "IEND", (Bytes)BYTES(""));
    write_at(draft, end, ending);
}

static double rounding_of(ErResolution resolution, double millimetres)
{
    double across = resolution.across * millimetres, down = resolution.down * millimetres;
    return MAX(across, down) > G_MAXUINT16 ? INFINITY
                                           : (fabs(across - round(across)) + fabs(down - round(down))) / millimetres;
}

/* With the JFIF segment, which holds the resolution. */
static void mark_jpeg(const Draft *draft)
{
    enum { NO_UNIT, INCH, CENTIMETRE };
    static const char start[] = "\xFF\xD8\xFF\xE0\0\x10JFIF\0\1\1";
    /* The densities are whole numbers. */
    double in_inches = rounding_of(draft->resolution, 25.4), in_centimetres = rounding_of(draft->resolution, 10);
    int unit = in_inches <= in_centimetres + 1e-6 ? INCH : CENTIMETRE;
    double millimetres = unit == INCH ? 25.4 : 10;
    if (draft->resolution.across == 0 || isinf(in_centimetres))
        unit = NO_UNIT;
    g_autoptr(GString) opening = g_string_new_len(start, sizeof start - 1);
    append_number(opening, unit, 1, G_BIG_ENDIAN);
    append_number(opening, unit ? lround(draft->resolution.across * millimetres) : 1, 2, G_BIG_ENDIAN);
    append_number(opening, unit ? lround(draft->resolution.down * millimetres) : 1, 2, G_BIG_ENDIAN);
    g_string_append_len(opening, "\0\0\xFF\xFE", 4); /* no thumbnail, and then a comment */
    append_number(opening, 2 + MARK_LENGTH, 2, G_BIG_ENDIAN);
    start_with_mark(draft, opening, "");
}

static void mark_pnm(const Draft *draft)
{
    g_autoptr(GString) opening = g_string_new_len((const char *)draft->encoded.data + room_for_annotation(TYPE_PNM), 2);
    start_with_mark(draft, g_string_append(opening, "\n#"), "\n");
}

static void amend_tiff(const Draft *draft)
{
    enum { ENTRY = 12, VALUE = 8, RESOLUTION_UNIT = 296, NO_UNIT = 1 };
    int order = draft->encoded.data[0] == 'M' ? G_BIG_ENDIAN : G_LITTLE_ENDIAN;
    size_t directory = number_at(draft->encoded, 4, 4, order);
    for (size_t i = 0; draft->resolution.across == 0 && i < number_at(draft->encoded, directory, 2, order); i++)
        if (number_at(draft->encoded, directory + 2 + i * ENTRY, 2, order) == RESOLUTION_UNIT)
            write_number_at(draft, directory + 2 + i * ENTRY + VALUE, NO_UNIT, 2, order);
}

static void mark_tiff(const Draft *draft)
{
    end_with_mark(draft, 0, (Bytes)BYTES("\n"), (Bytes)BYTES("\n"));
}

/* Its header counts the chunk that is to come, which is of our own kind. */
static void amend_webp(const Draft *draft)
{
    write_number_at(draft, 4, draft->encoded.length + EVEN_MARK_LENGTH, 4, G_LITTLE_ENDIAN);
}

static void mark_webp(const Draft *draft)
{
    static const guint8 header[8] = {'R', 'l', 'a', 'x', MARK_LENGTH}, padding[1];
    end_with_mark(draft, 0, (Bytes){header, sizeof header}, (Bytes){padding, EVEN_MARK_LENGTH - MARK_LENGTH});
}

static void mark_gif(const Draft *draft)
{
    static const guint8 comment[] = {0x21, 0xFE, MARK_LENGTH};
    end_with_mark(draft, strlen(";"), (Bytes){comment, sizeof comment}, (Bytes)BYTES("\0;"));
}

static void mark_svg(const Draft *draft)
{
    end_with_mark(draft, 0, (Bytes)BYTES("<!-- "), (Bytes)BYTES(" -->\n"));
}

int room_for_annotation(FileType type)
{
    return type == TYPE_JPEG  ? JFIF_SEGMENT + JPEG_SEGMENT_HEADER + MARK_LENGTH
           : type == TYPE_PNM ? (int)strlen("#\n") + MARK_LENGTH
                              : 0;
}

typedef void (*Edit)(const Draft *draft);

static gboolean apply(Edit edit, FILE *file, ErResolution resolution, GError **error)
{
    if (fflush(file) != 0)
        return fail_with_errno(error);
    g_autoptr(GMappedFile) mapped = g_mapped_file_new_from_fd(fileno(file), FALSE, error);
    if (!mapped)
        return FALSE;
    Bytes encoded = {(const guint8 *)g_mapped_file_get_contents(mapped), g_mapped_file_get_length(mapped)};
    edit(&(Draft){file, encoded, resolution});
    return !ferror(file) || fail_with_errno(error);
}

gboolean annotate(FILE *file, FileType type, ErResolution resolution, GError **error)
{
    /* The mark comes last, as it holds the checksum. */
    static const struct {
        Edit amend, mark;
    } edits[] = {
        [TYPE_PNG] = {amend_png, mark_png},    [TYPE_TIFF] = {amend_tiff, mark_tiff},
        [TYPE_WEBP] = {amend_webp, mark_webp}, [TYPE_JPEG] = {NULL, mark_jpeg},
        [TYPE_GIF] = {NULL, mark_gif},         [TYPE_PNM] = {NULL, mark_pnm},
        [TYPE_SVG] = {NULL, mark_svg},
    };
    return (!edits[type].amend || apply(edits[type].amend, file, resolution, error)) &&
           apply(edits[type].mark, file, resolution, error);
}
