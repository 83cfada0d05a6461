#include "plan.h"

#include "mark.h"
#include "paths.h"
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
    return standard ? g_strdup_printf("stream %d", standard_stream) : spelling_of(path);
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
    note_input(read, options->hints);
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
    if (options->several && options->measures)
        return fail(error, "--measures takes one input at a time");
    if (options->several && !recipe->to_folder)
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

gboolean is_finished(const Task *task, const Recipe *recipe, guint pages)
{
    for (guint page = 0; page < pages; page++) {
        g_autofree char *output = output_of_page(task, recipe, page, pages);
        if (!is_up_to_date(output, task->input) || (recipe->hints.path && !is_up_to_date(output, recipe->hints.path)))
            return FALSE;
    }
    return is_up_to_date(recipe->measures, task->input);
}

char *output_of_page(const Task *task, const Recipe *recipe, guint page, guint pages)
{
    const char *first = task->output;
    /* PNM is the one type whose pictures may follow each other. */
    if (!first || page == 0 || g_str_equal(first, "/dev/null") ||
        (g_str_equal(first, "-") && recipe->format->type == TYPE_PNM))
        return g_strdup(first);
    /* These two may lead to an ordinary file, but nothing belongs beside them. */
    gboolean is_descriptor = g_str_equal(first, "/dev/stdout") || strstr(first, "/dev/fd/") == first;
    if (is_descriptor || is_stream(first))
        return NULL;
    const char *extension = extension_of(first);
    int stem = (int)(extension - first) - (*extension != '\0'), digits = g_snprintf(NULL, 0, "%u", pages);
    return g_strdup_printf("%.*s-page%0*u%s", stem, first, digits, page + 1, first + stem);
}

gboolean check_name_is_free(const Plan *plan, const Recipe *recipe, const char *output, guint page, GError **error)
{
    if (!recipe->to_folder && (page == 0 || g_str_equal(output, "-") || g_str_equal(output, "/dev/null")))
        return TRUE;
    g_autofree char *spelling = spelling_of(output);
    if (page > 0 && g_hash_table_contains(plan->names, spelling))
        return fail(error, "Its result would replace %s, which is another input or output", output);
    GStatBuf status;
    return g_lstat(output, &status) != 0 || bears_mark(output) ||
           fail(error,
                "Its result would replace %s, which edge-relax did not write, or which has changed since; move "
                "that file, or choose another output",
                output);
}

static void clear_task(void *task)
{
    g_free(((Task *)task)->output);
}

static void reserve_name(Plan *plan, const char *path)
{
    if (path)
        g_hash_table_add(plan->names, spelling_of(path));
}

gboolean make_plan(const Options *options, const Recipe *recipe, Plan *plan, GError **error)
{
    if (!check_shape(options, recipe, error))
        return FALSE;
    *plan =
        (Plan){g_array_new(FALSE, FALSE, sizeof(Task)), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_array_set_clear_func(plan->tasks, clear_task);
    reserve_name(plan, options->drawing);
    reserve_name(plan, options->hints);
    reserve_name(plan, options->measures);
    for (char **input = options->inputs; *input; input++) {
        Task task = {.input = *input, .output = output_for(*input, options, recipe)};
        reserve_name(plan, task.input);
        reserve_name(plan, task.output);
        g_array_append_val(plan->tasks, task);
    }
    return check_clashes(options, plan->tasks, error);
}

void plan_clear(Plan *plan)
{
    g_clear_pointer(&plan->tasks, g_array_unref);
    g_clear_pointer(&plan->names, g_hash_table_unref);
}
