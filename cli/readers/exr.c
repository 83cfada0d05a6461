/* libvips reads OpenEXR only by a file's name, and only its channels R, G, B, A and Y. */
#include "interrupts.h"
#include "reader.h"

#include <glib/gstdio.h>

static gboolean recognises(Bytes start)
{
    return STARTS_WITH(start, "\x76\x2F\x31\x01");
}

static Bytes after_text(Bytes bytes)
{
    const guint8 *end = memchr(bytes.data, 0, bytes.length);
    return bytes_from(bytes, end ? (size_t)(end + 1 - bytes.data) : bytes.length);
}

/* A file of named layers alone would read as black. */
static gboolean lacks_plain_channels(Bytes file)
{
    enum { LENGTH = 4, DESCRIPTION = 16 };
    const Bytes heading = BYTES("channels\0chlist\0");
    gssize at = find_bytes(file, file.length, heading);
    if (at < 0)
        return FALSE;
    Bytes list = bytes_from(file, at + heading.length + LENGTH);
    for (; list.length > 1 && list.data[0]; list = bytes_from(after_text(list), DESCRIPTION))
        if (strchr("RGBY", list.data[0]) && !list.data[1])
            return FALSE;
    return list.length > 1;
}

static gboolean find_by_name(Input *input, GError **error)
{
    if (lacks_plain_channels(input->bytes))
        return fail(error, "This OpenEXR file has named layers and no plain RGB or Y channels; export one layer");
    if (!g_str_equal(input->path, "-") && g_file_test(input->path, G_FILE_TEST_IS_REGULAR))
        return TRUE;
    int descriptor = g_file_open_tmp("edge-relax-XXXXXX", &input->temporary_path, error);
    if (descriptor < 0)
        return FALSE;
    delete_if_interrupted(input->temporary_path);
    return g_close(descriptor, error) &&
           g_file_set_contents_full(input->temporary_path, (const char *)input->bytes.data, (gssize)input->bytes.length,
                                    G_FILE_SET_CONTENTS_NONE, 0600, error);
}

static gboolean open_page(Picture *picture, GError **error)
{
    const Input *input = picture->input;
    picture->is_linear = TRUE;
    return !vips_openexrload(input->temporary_path ? input->temporary_path : input->path, &picture->image, "memory",
                             TRUE, NULL) ||
           fail_in_libvips(error, DAMAGED);
}

const Reader exr_reader = {recognises, find_by_name, .open = open_page};
