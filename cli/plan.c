#include "plan.h"

#include "output-file.h"
#include "report.h"

#include <glib/gstdio.h>
#include <unistd.h>

/* A text that is the same for all of a file's names, links among them, whether it exists or not. */
static char *identity_of(const char *path, int standard_stream)
{
    GStatBuf status;
    gboolean standard = g_str_equal(path, "-");
    if ((standard ? fstat(standard_stream, &status) : g_stat(path, &status)) == 0 && S_ISREG(status.st_mode) &&
        status.st_ino)
        return g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    if (standard)
        return g_strdup_printf("stream %d", standard_stream);
    g_autofree char *resolved = resolve_path(path);
#if defined(G_OS_WIN32) || defined(__APPLE__)
    return g_utf8_casefold(resolved, -1);
#else
    return g_steal_pointer(&resolved);
#endif
}

static gboolean claim_output(GHashTable *read, GHashTable *written, const char *output, const char *source,
                             GError **error)
{
    if (!output)
        return TRUE;
    g_autofree char *identity = identity_of(output, STDOUT_FILENO);
    const char *input = g_hash_table_lookup(read, identity), *rival = g_hash_table_lookup(written, identity);
    if (input)
        return fail(error, "%s: the output would overwrite the input %s", output, input);
    if (rival)
        return fail(error, "%s and %s would share the output %s", rival, source, output);
    g_hash_table_insert(written, g_steal_pointer(&identity), (char *)source);
    return TRUE;
}

static void note_input(GHashTable *read, const char *input)
{
    if (input)
        g_hash_table_insert(read, identity_of(input, STDIN_FILENO), (char *)input);
}

static gboolean check_clashes(const Options *options, const GArray *tasks, GError **error)
{
    g_autoptr(GHashTable) read = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char **input = options->inputs; *input; input++)
        note_input(read, *input);
    note_input(read, options->drawing);
    if (options->preset && g_file_test(options->preset, G_FILE_TEST_IS_REGULAR))
        note_input(read, options->preset);

    for (guint i = 0; i < tasks->len; i++) {
        const Task *task = &g_array_index(tasks, Task, i);
        if (!claim_output(read, written, task->output, task->input, error))
            return FALSE;
    }
    return claim_output(read, written, options->measures, "--measures", error);
}

static gboolean check_shape(const Options *options, const Recipe *recipe, GError **error)
{
    if (!options->inputs)
        return fail(error, "Name a picture to read, as in: edge-relax photo.jpg -o edges.png; --help tells more");
    if (!options->output && !options->measures)
        return fail(error, "Name the output with -o, as in: edge-relax photo.jpg -o edges.png");
    if (options->inputs[1] && options->measures)
        return fail(error, "--measures takes one input at a time");
    if (options->inputs[1] && !recipe->to_folder)
        return fail(error, "%s: several inputs need a folder for their outputs", options->output);
    if (recipe->to_folder && g_strv_contains((const char *const *)options->inputs, "-"))
        return fail(error, "%s: standard input has no name to give a file in this folder", options->output);
    if (g_strcmp0(options->output, "-") == 0 && recipe->format->saver && isatty(STDOUT_FILENO))
        return fail(error, "Standard output is a terminal; send the picture to a file or a pipe");
    return TRUE;
}

static char *output_for(const char *input, const Options *options, const Recipe *recipe)
{
    if (!recipe->to_folder)
        return g_strdup(options->output);
    g_autofree char *stem = g_path_get_basename(input), *name = NULL;
    char *dot = strrchr(stem + 1, '.');
    if (dot)
        *dot = '\0';
    name = g_strconcat(stem, ".", recipe->format->name, NULL);
    return g_build_filename(options->output, name, NULL);
}

static gboolean is_up_to_date(const char *output, const char *input)
{
    GStatBuf made, read;
    return !output || (g_stat(output, &made) == 0 && S_ISREG(made.st_mode) && made.st_size > 0 &&
                       g_stat(input, &read) == 0 && made.st_mtime >= read.st_mtime);
}

static void clear_task(void *task)
{
    g_free(((Task *)task)->output);
}

GArray *plan_tasks(const Options *options, const Recipe *recipe, GError **error)
{
    if (!check_shape(options, recipe, error))
        return NULL;
    g_autoptr(GArray) tasks = g_array_new(FALSE, FALSE, sizeof(Task));
    g_array_set_clear_func(tasks, clear_task);
    for (char **input = options->inputs; *input; input++) {
        Task task = {.input = *input, .output = output_for(*input, options, recipe)};
        task.done =
            options->skip_finished && is_up_to_date(task.output, *input) && is_up_to_date(options->measures, *input);
        g_array_append_val(tasks, task);
    }
    return check_clashes(options, tasks, error) ? g_steal_pointer(&tasks) : NULL;
}
