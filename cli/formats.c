#include "formats.h"

#include <glib.h>

/* Lossy formats get settings that keep thin lines whole. */
static const Format formats[] = {
    {"png", TYPE_PNG, ".png[compression=1]", ER_U16, 4},
    {"tif", TYPE_TIFF, ".tif[compression=deflate,predictor=none]", ER_FLOAT, 4},
    {"tiff", TYPE_TIFF, ".tif[compression=deflate,predictor=none]", ER_FLOAT, 4},
    {"jpg", TYPE_JPEG, ".jpg[Q=95]", ER_U8, 3},
    {"jpeg", TYPE_JPEG, ".jpg[Q=95]", ER_U8, 3},
    {"webp", TYPE_WEBP, ".webp[lossless]", ER_U8, 4},
    {"gif", TYPE_GIF, ".gif[dither=0]", ER_U8, 4},
    {"pgm", TYPE_PNM, ".pgm", ER_U16, 1},
    {"ppm", TYPE_PNM, ".ppm", ER_U16, 3},
    {"pnm", TYPE_PNM, ".pnm", ER_U16, 3},
    {"svg", TYPE_SVG, NULL, ER_U8, 0},
};

const Format *find_format(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strcasecmp(name, formats[i].name) == 0)
            return &formats[i];
    return NULL;
}

const char *extension_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strpbrk(dot, "/" G_DIR_SEPARATOR_S) ? dot + 1 : path + strlen(path);
}

bool has_picture_extension(const char *path)
{
    static const char *const only_read[] = {"jpe",  "jfif", "bmp", "pbm", "pfm", "heic", "heif", "hif",
                                            "avif", "jxl",  "jp2", "j2k", "exr", "hdr",  NULL};
    g_autofree char *extension = g_ascii_strdown(extension_of(path), -1);
    const Format *written = find_format(extension);
    return written ? written->type != TYPE_SVG : g_strv_contains(only_read, extension);
}

char *format_names(const char *separator)
{
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        g_string_append_printf(names, "%s%s", i ? separator : "", formats[i].name);
    return g_string_free(names, FALSE);
}
