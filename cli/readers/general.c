/* libvips' loaders as they are: for GIF, WebP, HEIF, JPEG XL, JPEG 2000 and Radiance, and under the other readers. */
#include "reader.h"

#define UNREADABLE "The file is damaged, or of a kind that cannot be read"

VipsImage *load_bytes(Bytes bytes, const char *options)
{
    g_autoptr(VipsSource) source = vips_source_new_from_memory(bytes.data, bytes.length);
    g_autofree char *all = g_strconcat("access=sequential,fail_on=error", *options ? "," : "", options, NULL);
    return source ? vips_image_new_from_source(source, all, NULL) : NULL;
}

/* libvips makes up a resolution where the file has none, but then gives it no unit. */
static void note_resolution(Picture *picture)
{
    if (vips_image_get_typeof(picture->image, VIPS_META_RESOLUTION_UNIT))
        picture->resolution = (ErResolution){picture->image->Xres, picture->image->Yres};
}

gboolean open_with(Picture *picture, const char *options, GError **error)
{
    g_clear_object(&picture->image);
    picture->image = load_bytes(bytes_from(picture->input->bytes, picture->page.offset), options);
    if (!picture->image)
        return fail_in_libvips(error, UNREADABLE);
    note_resolution(picture);
    return TRUE;
}

gboolean open_plainly(Picture *picture, GError **error)
{
    return open_with(picture, "", error);
}

static gboolean came_from(VipsImage *image, const char *loader)
{
    const char *name;
    return !vips_image_get_string(image, VIPS_META_LOADER, &name) && strstr(name, loader) == name;
}

static gboolean list_pages(Input *input, GError **error)
{
    g_autoptr(VipsImage) first = load_bytes(input->bytes, "");
    if (!first)
        return fail_in_libvips(error, UNREADABLE);
    /* What libvips calls the pages of JPEG 2000 are one picture at several sizes. */
    int count = came_from(first, "jp2k") ? 1 : vips_image_get_n_pages(first), primary = 0;
    if (came_from(first, "heif"))
        vips_image_get_int(first, "heif-primary", &primary);
    for (int i = 0; i < count; i++)
        g_array_insert_vals(input->pages, i == primary ? 0 : input->pages->len, &(Page){.number = i}, 1);
    /* A frame builds on the one before, so loading each by its number would take quadratic time. */
    if (count > 1 && (came_from(first, "gif") || came_from(first, "webp")))
        input->frames = load_bytes(input->bytes, "n=-1");
    return TRUE;
}

static gboolean open_page(Picture *picture, GError **error)
{
    VipsImage *animation = picture->input->frames;
    g_autofree char *page = g_strdup_printf("page=%d", picture->page.number);
    if (!animation)
        return open_with(picture, picture->input->pages->len > 1 ? page : "", error);
    int height = vips_image_get_page_height(animation);
    if (vips_crop(animation, &picture->image, 0, picture->page.number * height, animation->Xsize, height, NULL))
        return fail_in_libvips(error, UNREADABLE);
    note_resolution(picture);
    return TRUE;
}

const Reader general_reader = {.list_pages = list_pages, .open = open_page};
