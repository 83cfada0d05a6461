#include "output-file.h"

#include "interrupts.h"
#include "paths.h"
#include "report.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#ifndef O_BINARY
#define O_BINARY 0
#endif

enum { BUFFER_BYTES = 1 << 19 };

static FILE *open_draft_beside(OutputFile *file)
{
    g_autofree char *folder = g_path_get_dirname(file->path), *unique = g_uuid_string_random();
    file->draft_path = g_strconcat(folder, G_DIR_SEPARATOR_S ".edge-relax-", unique, NULL);
    delete_if_interrupted(file->draft_path);
    int descriptor = g_open(file->draft_path, O_RDWR | O_CREAT | O_EXCL | O_BINARY, 0666);
    return descriptor < 0 ? NULL : fdopen(descriptor, "w+b");
}

gboolean output_file_open(OutputFile *file, const char *path, GError **error)
{
    GStatBuf old;
    gboolean exists = !g_str_equal(path, "-") && g_stat(path, &old) == 0, stream = is_stream(path);
    if (exists && S_ISDIR(old.st_mode))
        return fail(error, "%s", g_strerror(EISDIR));
    if (exists && g_access(path, W_OK) != 0)
        return fail_with_errno(error);

    file->path = stream ? g_strdup(path) : resolve_path(path);
    file->draft = stream ? tmpfile() : open_draft_beside(file);
    if (!file->draft)
        return fail_with_errno(error);
    /* Large writes cost the kernel far less for each byte. */
    file->buffer = g_malloc(BUFFER_BYTES);
    setvbuf(file->draft, file->buffer, _IOFBF, BUFFER_BYTES);
    if (exists && !stream)
        g_chmod(file->draft_path, old.st_mode & 0777);
    return TRUE;
}

gboolean output_file_check(const char *path, GError **error)
{
    OutputFile trial = {0};
    gboolean opened = output_file_open(&trial, path, error);
    output_file_close(&trial);
    return opened;
}

static gboolean copy(int draft, FILE *stream)
{
    char block[1 << 16];
    ssize_t length = lseek(draft, 0, SEEK_SET);
    while (length >= 0 && (length = read(draft, block, sizeof block)) > 0)
        if (fwrite(block, 1, length, stream) != (size_t)length)
            return FALSE;
    return length == 0 && fflush(stream) == 0;
}

static gboolean copy_to_stream(const OutputFile *file)
{
    progress_clear();
    if (g_str_equal(file->path, "-"))
        return copy(fileno(file->draft), stdout);
    FILE *stream = g_fopen(file->path, "wb");
    if (!stream)
        return FALSE;
    gboolean copied = copy(fileno(file->draft), stream);
    return fclose(stream) == 0 && copied;
}

static gboolean move_into_place(OutputFile *file)
{
    return fclose(g_steal_pointer(&file->draft)) == 0 && g_rename(file->draft_path, file->path) == 0;
}

gboolean output_file_commit(OutputFile *file, GError **error)
{
    return (fflush(file->draft) == 0 && !ferror(file->draft) &&
            (file->draft_path ? move_into_place(file) : copy_to_stream(file))) ||
           fail_with_errno(error);
}

void output_file_close(OutputFile *file)
{
    if (file->draft)
        fclose(file->draft);
    if (file->draft_path) {
        g_unlink(file->draft_path);
        keep_if_interrupted(file->draft_path);
    }
    g_free(file->draft_path);
    g_free(file->path);
    g_free(file->buffer);
}
