/* libvips reads only the still picture of an animated PNG. So each frame is handed to it as a file of its own. */
#include "png-chunks.h"
#include "reader.h"

/* Where the fields of a frame's control chunk are, and their values. */
enum { SIDES = 4, LEFT = 12, TOP = 16, DISPOSAL = 24, BLENDING = 25 };
enum { CLEAR = 1, RESTORE = 2, OVER = 1 };

static gboolean recognises(Bytes start)
{
    return STARTS_WITH(start, "\x89PNG");
}

static void add_page(Input *input, size_t control)
{
    g_array_append_vals(input->pages, &(Page){(int)input->pages->len, .png_control = control}, 1);
}

static gboolean list_frames(Input *input, GError **error)
{
    (void)error;
    Bytes file = input->bytes;
    gint64 missing = number_at(find_chunk(file, "acTL").contents, 0, 4, G_BIG_ENDIAN);
    if (!*find_chunk(file, "fcTL").type)
        add_page(input, 0);
    for (Chunk chunk = chunk_at(file, PNG_SIGNATURE); missing && *chunk.type; chunk = chunk_at(file, chunk.end))
        if (g_str_equal(chunk.type, "fcTL")) {
            add_page(input, chunk.start);
            missing--;
        }
    /* A frame that is announced and not there fails in its turn. */
    if (missing)
        add_page(input, file.length);
    return TRUE;
}

/* libvips does not say whether the resolution that it gives is the file's. */
static gboolean open_page(Picture *picture, GError **error)
{
    enum { PER_METRE = 1 };
    if (!open_plainly(picture, error))
        return FALSE;
    Bytes size = find_chunk(picture->input->bytes, "pHYs").contents;
    if (number_at(size, 8, 1, G_BIG_ENDIAN) == PER_METRE)
        picture->resolution =
            (ErResolution){number_at(size, 0, 4, G_BIG_ENDIAN) / 1000.0, number_at(size, 4, 4, G_BIG_ENDIAN) / 1000.0};
    return TRUE;
}

static GString *file_of_frame(Bytes file, Chunk control)
{
    Chunk header = chunk_at(file, PNG_SIGNATURE);
    g_autoptr(GString) resized = g_string_new_len((const char *)control.contents.data + SIDES, 8);
    append_bytes(resized, bytes_from(header.contents, 8));
    GString *frame = g_string_new_len((const char *)file.data, PNG_SIGNATURE);
    append_chunk(frame, header.type, bytes_of(resized));
    append_bytes(frame, (Bytes){file.data + header.end, find_chunk(file, "IDAT").start - header.end});
    for (Chunk chunk = chunk_at(file, control.end); *chunk.type && !g_str_equal(chunk.type, "fcTL");
         chunk = chunk_at(file, chunk.end))
        if (g_str_equal(chunk.type, "IDAT") || g_str_equal(chunk.type, "fdAT"))
            append_chunk(frame, "IDAT", bytes_from(chunk.contents, chunk.type[0] == 'f' ? 4 : 0));
    append_chunk(frame, "IEND", (Bytes)BYTES(""));
    return frame;
}

/* With alpha, and in memory. */
static VipsImage *read_frame(Bytes file, Chunk control)
{
    g_autoptr(GString) bytes = file_of_frame(file, control);
    g_autoptr(VipsImage) frame = load_bytes(bytes_of(bytes), "");
    VipsImage *next;
    gboolean read =
        frame && (frame->Bands % 2 == 0 || STEP(&frame, vips_addalpha(frame, &next, NULL))) && copy_to_memory(&frame);
    return read ? g_steal_pointer(&frame) : NULL;
}

/* Gives what shows once the frame is drawn on the backdrop, and leaves the backdrop for the next. */
static gboolean draw_frame(Bytes file, Chunk control, VipsImage **backdrop, VipsImage **shown)
{
    Bytes fields = control.contents;
    gint64 x = number_at(fields, LEFT, 4, G_BIG_ENDIAN), y = number_at(fields, TOP, 4, G_BIG_ENDIAN);
    int width = (*shown)->Xsize, height = (*shown)->Ysize;
    if (fields.length <= BLENDING || x + number_at(fields, SIDES, 4, G_BIG_ENDIAN) > width ||
        y + number_at(fields, SIDES + 4, 4, G_BIG_ENDIAN) > height)
        return FALSE;
    g_autoptr(VipsImage) frame = read_frame(file, control), blank = NULL;
    if (!frame || vips_andimage_const1(frame, &blank, 0, NULL) ||
        (!*backdrop && vips_embed(blank, backdrop, 0, 0, width, height, NULL)))
        return FALSE;
    VipsImage *next;
    int failed = fields.data[BLENDING] == OVER
                     ? vips_composite2(*backdrop, frame, &next, VIPS_BLEND_MODE_OVER, "x", (int)x, "y", (int)y, NULL)
                     : vips_insert(*backdrop, frame, &next, (int)x, (int)y, NULL);
    if (!STEP(shown, failed) || !copy_to_memory(shown))
        return FALSE;
    if (fields.data[DISPOSAL] == CLEAR)
        return STEP(backdrop, vips_insert(*shown, blank, &next, (int)x, (int)y, NULL)) && copy_to_memory(backdrop);
    if (fields.data[DISPOSAL] != RESTORE)
        g_set_object(backdrop, *shown);
    return TRUE;
}

static gboolean draw_frames(Picture *picture, GError **error)
{
    Input *input = picture->input;
    for (; picture->page.number > 0 && input->frames_drawn <= picture->page.number; input->frames_drawn++) {
        size_t control = g_array_index(input->pages, Page, input->frames_drawn).png_control;
        if (control && !draw_frame(input->bytes, chunk_at(input->bytes, control), &input->frames, &picture->image))
            return fail_in_libvips(error, DAMAGED);
    }
    return TRUE;
}

const Reader png_reader = {recognises, list_frames, open_page, draw_frames};
