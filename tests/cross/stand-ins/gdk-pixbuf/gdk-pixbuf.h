/* There is no GdkPixbuf to run under wine, so BMP files are refused there. */
#include <glib.h>

typedef void GdkPixbuf, GdkPixbufLoader;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GdkPixbufLoader, g_free)

#define gdk_pixbuf_loader_new_with_type(type, error) \
    (g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_NOSYS, "This build has no GdkPixbuf"), NULL)

#define NEVER_REACHED(object) ((void)(object), g_abort(), 0)
#define gdk_pixbuf_loader_write(loader, ...) NEVER_REACHED(loader)
#define gdk_pixbuf_loader_close(loader, ...) NEVER_REACHED(loader)
#define gdk_pixbuf_loader_get_pixbuf(loader) GINT_TO_POINTER(NEVER_REACHED(loader))
#define gdk_pixbuf_read_pixels(pixbuf) GINT_TO_POINTER(NEVER_REACHED(pixbuf))
#define gdk_pixbuf_get_width NEVER_REACHED
#define gdk_pixbuf_get_height NEVER_REACHED
#define gdk_pixbuf_get_n_channels NEVER_REACHED
#define gdk_pixbuf_get_rowstride NEVER_REACHED
