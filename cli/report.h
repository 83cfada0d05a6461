/* Errors and progress, on standard error. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <glib.h>

/* These set the error and return FALSE. */
gboolean fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
gboolean fail_with_errno(GError **error);
/* Puts the error down to a file. */
gboolean blame(GError **error, const char *file);

/* Prints one line, whatever characters a file's name holds. */
void report(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A line of progress, which shows only on a terminal. Any thread may advance it. */
void progress_start(int files);
void progress_advance(double files);
void progress_clear(void);

#endif
