/* What a file's name leads to. */
#ifndef CLI_PATHS_H
#define CLI_PATHS_H

#include <glib.h>

/* The absolute path, with links followed as far as it exists. */
char *resolve_path(const char *path);
/* A text that is the same for all the ways to write one name. */
char *spelling_of(const char *path);
/* In the pattern, * stands for any text and ? for one character. Case counts where it does in file names. */
gboolean name_matches(const char *name, const char *pattern);
/* Whether it is "-", a pipe or a device. */
gboolean is_stream(const char *path);

#endif
