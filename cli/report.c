#include "report.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

gboolean fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(G_FILE_ERROR, G_FILE_ERROR_FAILED, format, arguments));
    va_end(arguments);
    return FALSE;
}

gboolean fail_with_errno(GError **error)
{
    return fail(error, "%s", g_strerror(errno));
}

gboolean blame(GError **error, const char *file)
{
    g_prefix_error(error, "%s: ", file);
    return FALSE;
}

void report(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (char *c = line; *c; c++)
        *c = g_ascii_iscntrl(*c) ? '?' : *c;
    progress_clear();
    fprintf(stderr, "edge-relax: %s\n", line);
}

static struct {
    GMutex lock;
    int files; /* 0 where nothing is shown */
    double done;
    int percent, length; /* of the line that is showing */
} progress;

void progress_start(int files)
{
    progress.files = isatty(STDERR_FILENO) ? files : 0;
}

void progress_advance(double files)
{
    if (!progress.files)
        return;
    g_mutex_lock(&progress.lock);
    progress.done += files;
    double done = progress.done + 1e-6; /* so that a file's shares add up to a whole */
    int percent = (int)(100 * done / progress.files);
    if (percent != progress.percent || !progress.length) {
        progress.percent = percent;
        progress.length = progress.files > 1
                              ? fprintf(stderr, "\r%3d%%  %d of %d files", percent, (int)done, progress.files)
                              : fprintf(stderr, "\r%3d%%", percent);
    }
    g_mutex_unlock(&progress.lock);
}

void progress_clear(void)
{
    g_mutex_lock(&progress.lock);
    if (progress.length > 0)
        fprintf(stderr, "\r%*s\r", progress.length, "");
    progress.length = 0;
    g_mutex_unlock(&progress.lock);
}
