#include "input.h"

#include "interrupts.h"
#include "readers/reader.h"
#include "refused-types.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

static const Reader *const readers[] = {&bmp_reader, &exr_reader, &jpeg_reader, &png_reader, &pnm_reader, &tiff_reader};

static gboolean choose_reader(Input *input, GError **error)
{
    unsigned char *data;
    gint64 length = vips_source_sniff_at_most(input->source, &data, 4096);
    if (length <= 0)
        return length == 0 ? fail(error, "The file is empty") : fail_in_libvips(error, "The file cannot be read");
    Bytes start = {data, length};
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++)
        if (readers[i]->recognises(start))
            input->reader = readers[i];
    if (input->reader)
        return TRUE;
    load_libvips_modules();
    /* libvips is shown only the start, as it would look for the end of a line for ever. */
    g_autoptr(VipsSource) sample = vips_source_new_from_memory(start.data, start.length);
    if (!vips_foreign_find_load_source(sample))
        return refuse_type(refused_type(start), error);
    input->reader = &general_reader;
    return TRUE;
}

gboolean input_open(Input *input, const char *path, GError **error)
{
    if (!g_str_equal(path, "-") && g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail(error, "This is a folder, and not a picture");
    /* By descriptor, as libvips would take brackets in a name for options. */
    int descriptor = g_str_equal(path, "-") ? dup(STDIN_FILENO) : g_open(path, O_RDONLY, 0);
    if (descriptor < 0)
        return fail_with_errno(error);
    vips_error_clear();
    *input = (Input){path, vips_source_new_from_descriptor(descriptor), .pages = g_array_new(0, 0, sizeof(Page))};
    close(descriptor);
    if (!input->source)
        return fail_in_libvips(error, "The file cannot be read");
    if (!choose_reader(input, error))
        return FALSE;

    /* Each page reads the bytes afresh, which a pipe would not allow. */
    input->bytes.data = vips_source_map(input->source, &input->bytes.length);
    if (!input->bytes.data)
        return fail_in_libvips(error, "The file needs more memory than is at hand");
    if (input->reader->list_pages && !input->reader->list_pages(input, error))
        return FALSE;
    if (!input->pages->len)
        g_array_append_vals(input->pages, &(Page){0}, 1);
    return TRUE;
}

void input_close(Input *input)
{
    g_clear_object(&input->frames);
    g_clear_object(&input->source);
    g_clear_pointer(&input->pages, g_array_unref);
    if (input->temporary_path) {
        g_unlink(input->temporary_path);
        keep_if_interrupted(input->temporary_path);
    }
    g_clear_pointer(&input->temporary_path, g_free);
}
