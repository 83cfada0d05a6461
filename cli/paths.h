/* What a file's name leads to. */
#ifndef CLI_PATHS_H
#define CLI_PATHS_H

#include <glib.h>

/* The absolute path, with links followed as far as it exists. */
char *resolve_path(const char *path);
/* Whether it is "-", a pipe or a device. */
gboolean is_stream(const char *path);

#endif
