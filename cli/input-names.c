#include "input-names.h"

#include "formats.h"
#include "paths.h"
#include "report.h"

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The paths of the folder's entries that match, in order. An empty folder name is the working folder. */
static GPtrArray *list_folder(const char *folder, const char *pattern, GError **error)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = g_dir_open(*folder ? folder : ".", 0, error);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if ((*name != '.' || *pattern == '.') && name_matches(name, pattern))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, compare_names);
    return paths;
}

static gboolean add_pictures_in(const char *folder, GPtrArray *files)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) paths = list_folder(folder, "*", &error);
    guint before = files->len;
    for (guint i = 0; i < paths->len; i++)
        if (has_picture_extension(paths->pdata[i]) && g_file_test(paths->pdata[i], G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(files, g_strdup(paths->pdata[i]));
    if (files->len == before)
        report("%s: %s", folder, error ? error->message : "This folder holds no pictures");
    return files->len > before;
}

/* The part of the path before `literal` bytes has no wildcards that count: it is a drive, or was matched already. */
static void add_matches(const char *path, size_t literal, GPtrArray *matches)
{
    const char *wildcard = strpbrk(path + literal, "*?"), *start = wildcard;
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_ptr_array_add(matches, g_strdup(path));
        return;
    }
    if (!wildcard)
        return;
    while (start > path + literal && !G_IS_DIR_SEPARATOR(start[-1]))
        start--;
    const char *rest = wildcard + strcspn(wildcard, "/" G_DIR_SEPARATOR_S);
    g_autofree char *folder = g_strndup(path, start - path), *pattern = g_strndup(start, rest - start);
    g_autoptr(GPtrArray) found = list_folder(folder, pattern, NULL);
    for (guint i = 0; i < found->len; i++) {
        g_autofree char *longer = g_strconcat(found->pdata[i], rest, NULL);
        add_matches(longer, strlen(found->pdata[i]), matches);
    }
}

static gboolean add_named(const char *typed, GPtrArray *names)
{
    /* Windows' long paths start with \\?\. */
    const char *after_root = g_path_skip_root(typed);
    size_t root = after_root ? after_root - typed : 0;
    guint before = names->len;
    if (strpbrk(typed + root, "*?"))
        add_matches(typed, root, names);
    else
        g_ptr_array_add(names, g_strdup(typed));
    if (names->len == before)
        report("%s: No file has a name like this", typed);
    return names->len > before;
}

gboolean expand_inputs(Options *options)
{
    if (!options->inputs)
        return TRUE;
    gboolean all_found = TRUE;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (char **typed = options->inputs; *typed; typed++)
        all_found &= add_named(*typed, names);
    options->several = options->inputs[1] || names->len > 1;

    GPtrArray *files = g_ptr_array_new();
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (!g_str_equal(name, "-") && g_file_test(name, G_FILE_TEST_IS_DIR)) {
            options->several = TRUE;
            all_found &= add_pictures_in(name, files);
        } else {
            g_ptr_array_add(files, g_strdup(name));
        }
    }
    g_ptr_array_add(files, NULL);
    g_strfreev(options->inputs);
    options->inputs = (char **)g_ptr_array_free(files, FALSE);
    return all_found;
}
