/* A preset holds parameters and choices by name, so a name, once released, keeps its meaning for good. */
#include "presets.h"

#include "values.h"

#include <glib/gi18n.h>

#define GROUP "Edge Relaxation"
#define EXTENSION ".preset"

static char *user_folder(void)
{
    return g_build_filename(g_get_user_config_dir(), "edge-relax", "presets", NULL);
}

char *preset_path(const char *name)
{
    g_autofree char *folder = user_folder(), *escaped = g_uri_escape_string(name, " ()',&+", TRUE);
    return g_strconcat(folder, G_DIR_SEPARATOR_S, escaped, EXTENSION, NULL);
}

static int compare_names(const void *a, const void *b)
{
    return g_utf8_collate(*(const char *const *)a, *(const char *const *)b);
}

GStrv preset_list(void)
{
    g_autofree char *folder = user_folder();
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    GPtrArray *names = g_ptr_array_new();
    for (const char *file; files && (file = g_dir_read_name(files));) {
        if (g_strcmp0(strrchr(file, '.'), EXTENSION) != 0)
            continue;
        g_autofree char *name = g_uri_unescape_segment(file, file + strlen(file) - strlen(EXTENSION), NULL);
        if (name && g_utf8_validate(name, -1, NULL))
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

char *preset_to_text(const ErSettings *settings)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    for (int i = 0; er_parameter(i); i++) {
        g_autofree char *text = value_to_text(er_parameter(i), settings->values[i]);
        g_key_file_set_value(file, GROUP, er_parameter(i)->name, text);
    }
    return g_key_file_to_data(file, NULL, NULL);
}

gboolean preset_save(const char *path, const ErSettings *settings, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path), *text = preset_to_text(settings);
    g_mkdir_with_parents(folder, 0777); /* if this fails, so does the saving, which says why */
    return g_file_set_contents(path, text, -1, error);
}

gboolean preset_load_text(const char *text, size_t length, ErSettings *settings, GError **error)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    size_t skipped = length >= 3 && memcmp(text, byte_order_mark, 3) == 0 ? 3 : 0;
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (!g_key_file_load_from_data(file, text + skipped, length - skipped, G_KEY_FILE_NONE, error))
        return FALSE;
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **group = groups; *group; group++)
        if (!g_str_equal(*group, GROUP)) {
            g_set_error(error, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_PARSE,
                        _("A preset has the one heading [%s], and not [%s]"), GROUP, *group);
            return FALSE;
        }
    g_auto(GStrv) names = g_key_file_get_keys(file, GROUP, NULL, error);
    if (!names)
        return FALSE;

    ErSettings loaded = er_default_settings();
    for (char **name = names; *name; name++) {
        g_autofree char *value = g_key_file_get_string(file, GROUP, *name, error);
        g_autofree char *lower = g_ascii_strdown(*name, -1);
        if (!value || !set_from_text(&loaded, lower, value, error))
            return FALSE;
    }
    *settings = loaded;
    return TRUE;
}

gboolean preset_load_file(const char *path, ErSettings *settings, GError **error)
{
    g_autofree char *text = NULL;
    size_t length;
    if (!g_file_get_contents(path, &text, &length, error))
        return FALSE;
    if (preset_load_text(text, length, settings, error))
        return TRUE;
    g_prefix_error(error, "%s: ", path);
    return FALSE;
}

gboolean preset_load_ready(const ReadyPreset *preset, ErSettings *settings, GError **error)
{
    g_autofree char *text = g_strconcat("[" GROUP "]\n", preset->values, NULL);
    return preset_load_text(text, strlen(text), settings, error);
}

gboolean preset_load(const char *name_or_path, ErSettings *settings, GError **error)
{
    g_autofree char *own = preset_path(name_or_path);
    if (g_file_test(own, G_FILE_TEST_EXISTS))
        return preset_load_file(own, settings, error);
    for (int i = 0; ready_preset(i); i++)
        if (g_str_equal(name_or_path, ready_preset(i)->choice.name) ||
            g_ascii_strcasecmp(name_or_path, ready_preset(i)->choice.label) == 0)
            return preset_load_ready(ready_preset(i), settings, error);
    if (g_file_test(name_or_path, G_FILE_TEST_EXISTS))
        return preset_load_file(name_or_path, settings, error);
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_NOENT, _("There is no preset or file named '%s'"), name_or_path);
    return FALSE;
}
