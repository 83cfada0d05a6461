/* A file that appears whole or not at all. */
#ifndef CLI_OUTPUT_FILE_H
#define CLI_OUTPUT_FILE_H

#include <glib.h>
#include <stdio.h>

typedef struct {
    FILE *draft;      /* where to write; it can seek */
    char *draft_path; /* NULL while the draft has no name */
    char *path;
    char *buffer;
    gboolean is_stream; /* a pipe or a device, which gets a copy of the draft */
} OutputFile;

/* The path may be "-" for standard output. */
gboolean output_file_open(OutputFile *file, const char *path, GError **error);
gboolean output_file_commit(OutputFile *file, GError **error);
/* Discards the draft, unless it was committed. */
void output_file_close(OutputFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OutputFile, output_file_close)

/* The absolute path, with links followed as far as it exists. */
char *resolve_path(const char *path);

#endif
