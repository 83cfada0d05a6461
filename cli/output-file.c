#include "output-file.h"

#include "report.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#ifndef O_BINARY
#define O_BINARY 0
#endif

enum { BUFFER_BYTES = 1 << 19 };

char *resolve_path(const char *path)
{
#ifdef G_OS_UNIX
    char *resolved = realpath(path, NULL);
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    if (resolved)
        return resolved;
    if (!g_str_equal(folder, path)) {
        g_autofree char *resolved_folder = resolve_path(folder);
        return g_canonicalize_filename(name, resolved_folder);
    }
#endif
    return g_canonicalize_filename(path, NULL);
}

static char *hidden_name_beside(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *unique = g_uuid_string_random();
    return g_strconcat(folder, G_DIR_SEPARATOR_S ".edge-relax-", unique, NULL);
}

/* A draft with no name leaves nothing behind, even if the process is killed. Not every file system has them. */
static int open_draft(OutputFile *file)
{
#ifdef O_TMPFILE
    g_autofree char *folder = g_path_get_dirname(file->path);
    int unnamed = g_access("/proc/self/fd", X_OK) == 0 ? open(folder, O_TMPFILE | O_RDWR, 0666) : -1;
    if (unnamed >= 0)
        return unnamed;
#endif
    file->draft_path = hidden_name_beside(file->path);
    return g_open(file->draft_path, O_RDWR | O_CREAT | O_EXCL | O_BINARY, 0666);
}

static gboolean name_draft(OutputFile *file)
{
#ifdef O_TMPFILE
    if (!file->draft_path) {
        g_autofree char *handle = g_strdup_printf("/proc/self/fd/%d", fileno(file->draft));
        file->draft_path = hidden_name_beside(file->path);
        return linkat(AT_FDCWD, handle, AT_FDCWD, file->draft_path, AT_SYMLINK_FOLLOW) == 0;
    }
#endif
    return file->draft_path != NULL;
}

gboolean output_file_open(OutputFile *file, const char *path, GError **error)
{
    GStatBuf old;
    gboolean standard = g_str_equal(path, "-"), exists = !standard && g_stat(path, &old) == 0;
    if (exists && S_ISDIR(old.st_mode))
        return fail(error, "%s", g_strerror(EISDIR));
    if (exists && g_access(path, W_OK) != 0)
        return fail_with_errno(error);

    file->is_stream = standard || (exists && !S_ISREG(old.st_mode));
    file->path = file->is_stream ? g_strdup(path) : resolve_path(path);
    if (file->is_stream) {
        file->draft = tmpfile();
    } else {
        int descriptor = open_draft(file);
        file->draft = descriptor < 0 ? NULL : fdopen(descriptor, "w+b");
    }
    if (!file->draft)
        return fail_with_errno(error);
    /* Large writes cost the kernel far less for each byte. */
    file->buffer = g_malloc(BUFFER_BYTES);
    setvbuf(file->draft, file->buffer, _IOFBF, BUFFER_BYTES);
#ifdef G_OS_UNIX
    if (exists && !file->is_stream)
        fchmod(fileno(file->draft), old.st_mode & 0777);
#endif
    return TRUE;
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
    if (!name_draft(file) || fclose(g_steal_pointer(&file->draft)) != 0 || g_rename(file->draft_path, file->path) != 0)
        return FALSE;
    g_clear_pointer(&file->draft_path, g_free);
    return TRUE;
}

gboolean output_file_commit(OutputFile *file, GError **error)
{
    return (fflush(file->draft) == 0 && !ferror(file->draft) &&
            (file->is_stream ? copy_to_stream(file) : move_into_place(file))) ||
           fail_with_errno(error);
}

void output_file_close(OutputFile *file)
{
    if (file->draft)
        fclose(file->draft);
    if (file->draft_path)
        g_unlink(file->draft_path);
    g_free(file->draft_path);
    g_free(file->path);
    g_free(file->buffer);
}
