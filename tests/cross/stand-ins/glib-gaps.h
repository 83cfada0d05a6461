/* The GLib inside the libvips that is run under wine lacks these. */
#include <glib.h>
#include <gmodule.h>

#define g_module_open(path, flags) ((void)(path))
#define g_utf8_collate g_strcmp0
#define g_uuid_string_random() g_strdup_printf("%08x%08x", g_random_int(), g_random_int())
