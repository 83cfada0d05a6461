/* libvips reads BMP only through ImageMagick, which is blocked, so GdkPixbuf does. */
#include "reader.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

/* Where the header's fields are. The oldest header has only short sides, and no resolution. */
enum { FILE_LENGTH = 2, PIXELS_OFFSET = 10, HEADER_LENGTH = 14, SIDES = 18, BITS = 28, COMPRESSION = 30, DENSITY = 38 };
enum { OLDEST_HEADER = 12, LONGEST_HEADER = 124, RLE8 = 1, RLE4 = 2 };

static guint32 field(Bytes file, size_t offset, size_t size)
{
    return number_at(file, offset, size, G_LITTLE_ENDIAN);
}

static gboolean recognises(Bytes start)
{
    guint32 header = field(start, HEADER_LENGTH, 4);
    return STARTS_WITH(start, "BM") && header >= OLDEST_HEADER && header <= LONGEST_HEADER;
}

static gboolean is_oldest(Bytes file)
{
    return field(file, HEADER_LENGTH, 4) == OLDEST_HEADER;
}

/* A blank stands in for the picture until it is known to fit. */
static gboolean open_page(Picture *picture, GError **error)
{
    Bytes file = picture->input->bytes;
    size_t size = is_oldest(file) ? 2 : 4;
    gint64 width = (gint32)field(file, SIDES, size), height = ABS((gint64)(gint32)field(file, SIDES + size, size));
    if (MAX(width, height) > ER_MAX_SIDE)
        return fail(error, "%s", er_status_message(ER_TOO_LARGE));
    if (MIN(width, height) < 1 || vips_black(&picture->image, (int)width, (int)height, "bands", 4, NULL))
        return fail(error, DAMAGED);
    if (!is_oldest(file))
        picture->resolution =
            (ErResolution){(gint32)field(file, DENSITY, 4) / 1000.0, (gint32)field(file, DENSITY + 4, 4) / 1000.0};
    return TRUE;
}

/* GdkPixbuf passes over missing rows in silence. */
static gboolean is_whole(Bytes file, const VipsImage *image)
{
    guint32 compression = is_oldest(file) ? 0 : field(file, COMPRESSION, 4);
    if (compression == RLE8 || compression == RLE4)
        return file.length >= field(file, FILE_LENGTH, 4);
    guint64 row_bits = (guint64)image->Xsize * field(file, is_oldest(file) ? BITS - 4 : BITS, 2);
    return file.length >= field(file, PIXELS_OFFSET, 4) + (row_bits + 31) / 32 * 4 * image->Ysize;
}

static VipsImage *image_of(GdkPixbuf *pixbuf)
{
    VipsImage *image = vips_image_new_memory();
    vips_image_init_fields(image, gdk_pixbuf_get_width(pixbuf), gdk_pixbuf_get_height(pixbuf),
                           gdk_pixbuf_get_n_channels(pixbuf), VIPS_FORMAT_UCHAR, VIPS_CODING_NONE,
                           VIPS_INTERPRETATION_sRGB, 1, 1);
    const guint8 *row = gdk_pixbuf_read_pixels(pixbuf);
    for (int y = 0; image && y < image->Ysize; y++, row += gdk_pixbuf_get_rowstride(pixbuf))
        if (vips_image_write_line(image, y, (VipsPel *)row))
            g_clear_object(&image);
    return image;
}

static gboolean decode(Picture *picture, GError **error)
{
    Bytes file = picture->input->bytes;
    if (!is_whole(file, picture->image))
        return fail(error, DAMAGED);
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type("bmp", error);
    if (!loader || !gdk_pixbuf_loader_write(loader, file.data, file.length, error) ||
        !gdk_pixbuf_loader_close(loader, error))
        return FALSE;
    GdkPixbuf *pixbuf = gdk_pixbuf_loader_get_pixbuf(loader);
    VipsImage *next = pixbuf ? image_of(pixbuf) : NULL;
    return STEP(&picture->image, !next) || fail_in_libvips(error, DAMAGED);
}

const Reader bmp_reader = {recognises, .open = open_page, .prepare = decode};
