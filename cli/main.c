#include "batch.h"
#include "help.h"
#include "input-names.h"
#include "interrupts.h"
#include "libvips.h"
#include "memory-check.h"
#include "presets.h"
#include "report.h"

#include <fcntl.h>
#include <locale.h>
#include <signal.h>

enum { DONE, FILE_FAILED, WRONG_USAGE };

static int stop(int status, const GError *error)
{
    report("%s", error->message);
    return status;
}

static int print_and_free(char *text)
{
    g_autoptr(GError) error = NULL;
    gboolean printed = (fputs(text, stdout) >= 0 && fflush(stdout) == 0) || fail_with_errno(&error);
    g_free(text);
    return printed ? DONE : stop(FILE_FAILED, error);
}

static char *preset_names(void)
{
    GString *names = g_string_new(NULL);
    for (int i = 0; ready_preset(i); i++)
        g_string_append_printf(names, "%s\n", ready_preset(i)->choice.name);
    g_auto(GStrv) own = preset_list();
    for (char **name = own; *name; name++)
        g_string_append_printf(names, "%s\n", *name);
    return g_string_free(names, FALSE);
}

static gboolean make_folder(const char *folder, GError **error)
{
    return g_mkdir_with_parents(folder, 0777) == 0 || fail_with_errno(error) || blame(error, folder);
}

/* Each thread takes address space, and a failure to start one cannot be caught. */
static int default_threads(void)
{
    uint64_t affordable = memory_at_hand() / (128 << 20), cores = g_get_num_processors();
    return (int)CLAMP(affordable, 1, cores);
}

static int run(const Options *options, Recipe *recipe)
{
    g_autoptr(GError) error = NULL;
    if (!make_recipe(options, recipe, &error))
        return stop(WRONG_USAGE, error);
    g_auto(Plan) plan = {0};
    if (!options->show_settings && !make_plan(options, recipe, &plan, &error))
        return stop(WRONG_USAGE, error);

    int threads = options->threads ? options->threads : default_threads();
    if (!start_libvips(threads, &error) || !count_conditionals(options, recipe, &error))
        return stop(FILE_FAILED, error);
    if (options->show_settings)
        return print_and_free(preset_to_text(&recipe->settings));
    if (!hints_open(&recipe->hints, options->hints, &recipe->settings, &error))
        return stop(FILE_FAILED, error);
    warn_of_idle_options(options, recipe);
    if (recipe->to_folder && !make_folder(options->output, &error))
        return stop(FILE_FAILED, error);

    catch_interrupts();
    int failures = run_batch(&plan, recipe, threads);
    if (failures && plan.tasks->len > 1)
        report("%d of %u files failed", failures, plan.tasks->len);
    return failures ? FILE_FAILED : DONE;
}

int main(int argc, char **argv)
{
    /* Numbers keep the C locale, so that files and options mean the same everywhere. */
    setlocale(LC_CTYPE, "");
#ifdef G_OS_WIN32
    _fmode = O_BINARY;
    _setmode(_fileno(stdin), O_BINARY);
    _setmode(_fileno(stdout), O_BINARY);
#else
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then an error like a full disk */
#endif

    g_autoptr(GError) error = NULL;
    Options *options = parse_options(argc, argv, &error);
    if (!options) {
        report("%s; --help lists the options", error->message);
        return WRONG_USAGE;
    }
    if (options->help)
        return print_and_free(help_text());
    if (options->version)
        return print_and_free(g_strdup("edge-relax " ER_VERSION "\n"));
    if (options->list_presets)
        return print_and_free(preset_names());

    gboolean all_found = expand_inputs(options);
    if (!all_found && !options->inputs[0])
        return FILE_FAILED;
    Recipe recipe;
    int status = run(options, &recipe);
    hints_close(&recipe.hints);
    g_clear_pointer(&recipe.points, g_array_unref);
    return status == DONE && !all_found ? FILE_FAILED : status;
}
