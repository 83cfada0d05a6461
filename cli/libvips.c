#include "libvips.h"

#include "memory-check.h"
#include "report.h"

#include <gmodule.h>

static char *modules_folder;

/* What matters in a warning about a file comes back as an error. */
static void ignore_message(const char *domain, GLogLevelFlags level, const char *message, void *user)
{
    (void)domain;
    (void)level;
    (void)message;
    (void)user;
}

/* libvips would load all the modules in its home, with Poppler, ImageMagick and OpenSlide, which takes a third of the
 * start and is of no use here. So it is given a home that has none. */
static void hide_modules(void)
{
    g_autofree char *name = g_strdup_printf("vips-modules-%d.%d", vips_version(0), vips_version(1));
    modules_folder = g_build_filename(vips_guess_prefix("edge-relax", "VIPSHOME"), LIBDIR_IN_VIPS_PREFIX, name, NULL);
    g_setenv("VIPSHOME", modules_folder, TRUE);
}

void load_libvips_modules(void)
{
    static const char *const names[] = {"vips-heif", "vips-jxl"};
    static gsize loaded;
    if (!g_once_init_enter(&loaded))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(modules_folder, names[i], NULL);
        g_module_open(path, G_MODULE_BIND_LAZY);
    }
    g_once_init_leave(&loaded, TRUE);
}

gboolean start_libvips(int threads, GError **error)
{
    hide_modules();
    if (VIPS_INIT("edge-relax"))
        return fail_in_libvips(error, "libvips did not start");
    g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING | G_LOG_LEVEL_INFO, ignore_message, NULL);
    vips_block_untrusted_set(TRUE);
    static const char *const allowed[] = {"VipsForeignLoadPpm", "VipsForeignLoadJxl", "VipsForeignLoadJp2k",
                                          "VipsForeignLoadOpenexr", "VipsForeignLoadRad"};
    for (size_t i = 0; i < G_N_ELEMENTS(allowed); i++)
        vips_operation_block_set(allowed[i], FALSE);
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

gboolean copy_to_memory(VipsImage **image)
{
    VipsImage *next = vips_image_copy_memory(*image);
    return STEP(image, !next);
}
