/* A file that appears whole or not at all: it is drafted under a hidden name beside its place, and renamed. */
#ifndef CLI_OUTPUT_FILE_H
#define CLI_OUTPUT_FILE_H

#include <glib.h>
#include <stdio.h>

typedef struct {
    FILE *draft;      /* where to write; it can seek */
    char *draft_path; /* NULL for a pipe or a device, which gets a copy of the draft */
    char *path;
    char *buffer;
} OutputFile;

/* The path may be "-" for standard output. */
gboolean output_file_open(OutputFile *file, const char *path, GError **error);
gboolean output_file_commit(OutputFile *file, GError **error);
/* Discards the draft, unless it was committed. */
void output_file_close(OutputFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OutputFile, output_file_close)

/* Whether the file could be opened now. */
gboolean output_file_check(const char *path, GError **error);

#endif
