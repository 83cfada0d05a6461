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

static char *without_idle_case(const char *name)
{
#if defined(G_OS_WIN32) || defined(__APPLE__)
    return g_utf8_casefold(name, -1);
#else
    return g_strdup(name);
#endif
}

char *spelling_of(const char *path)
{
    g_autofree char *resolved = resolve_path(path);
    return without_idle_case(resolved);
}

/* GLib's patterns need UTF-8, which a file's name may not be. */
static char *for_matching(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    return without_idle_case(valid);
}

gboolean name_matches(const char *name, const char *pattern)
{
    g_autofree char *plain_name = for_matching(name), *plain_pattern = for_matching(pattern);
    return g_pattern_match_simple(plain_pattern, plain_name);
}

gboolean is_stream(const char *path)
{
    GStatBuf status;
    return g_str_equal(path, "-") ||
           (g_stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}
