#include "paths.h"

#include <glib/gstdio.h>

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

gboolean is_stream(const char *path)
{
    GStatBuf status;
    return g_str_equal(path, "-") ||
           (g_stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}
