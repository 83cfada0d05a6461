#include "libvips.h"

#include "formats.h"
#include "memory-check.h"
#include "report.h"

/* What matters in a warning about a file comes back as an error. */
static void ignore_message(const char *domain, GLogLevelFlags level, const char *message, void *user)
{
    (void)domain;
    (void)level;
    (void)message;
    (void)user;
}

/* The modules take a third of the start-up. HEIF's is the only trusted one, and we write no format that needs one. */
static gboolean may_need_modules(char **inputs)
{
    for (; inputs && *inputs; inputs++)
        if (!find_format(extension_of(*inputs)))
            return TRUE;
    return !inputs;
}

gboolean start_libvips(char **inputs, int threads, GError **error)
{
    if (!may_need_modules(inputs))
        g_setenv("VIPSHOME", "/dev/null", TRUE);
    if (VIPS_INIT("edge-relax"))
        return fail_in_libvips(error, "libvips did not start");
    g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING | G_LOG_LEVEL_INFO, ignore_message, NULL);
    vips_block_untrusted_set(TRUE);
    vips_operation_block_set("VipsForeignLoadPpm", FALSE);
    vips_operation_block_set("VipsForeignLoadMatrix", TRUE);
    vips_cache_set_max(0);
    vips_concurrency_set(threads);
    vips_pipe_read_limit_set((gint64)(memory_at_hand() / 2));
    return TRUE;
}

gboolean fail_in_libvips(GError **error, const char *what)
{
    g_autofree char *messages = vips_error_buffer_copy();
    g_strstrip(messages);
    messages[strcspn(messages, "\n")] = '\0';
    const char *after_source = strstr(messages, ": ");
    if (!*messages)
        return fail(error, "%s", what);
    return fail(error, "%s (%s)", what, after_source ? after_source + 2 : messages);
}

gboolean libvips_step(VipsImage **image, VipsImage **next, int failed)
{
    if (failed)
        return FALSE;
    g_object_unref(*image);
    *image = *next;
    return TRUE;
}
