#include "options.h"

#include "edge-relax.h"

static Options options;

/* Texts are taken as file names, which GLib passes on unchanged in any locale. */
#define TEXT(field) 0, G_OPTION_ARG_FILENAME, &options.field
#define FLAG(field) 0, G_OPTION_ARG_NONE, &options.field

const GOptionEntry command_options[] = {
    {"output", 'o', TEXT(output),
     "The file to write, whose extension gives its type; a folder, which is made if it ends in / or there are several "
     "inputs; or - for standard output",
     "FILE"},
    {"format", 'f', TEXT(format),
     "The type to write to a folder or to standard output. The default is png, or svg for paths", "TYPE"},
    {"depth", 0, TEXT(depth),
     "Bits for each sample of probabilities or a cut-out: 8 (the default), 16 in PNG, TIFF and PNM, or float in TIFF",
     "DEPTH"},
    {"preset", 'p', TEXT(preset),
     "Start from a ready preset, one saved in the dialog, or a preset file. Other options override it", "PRESET"},
    {"point", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.points,
     "With --result selection or cut-out, choose the region that holds this pixel, counted from 0,0 at the top left. "
     "May be "
     "repeated",
     "X,Y"},
    {"hints", 0, TEXT(hints),
     "Corrections, painted on a picture of the input's size: green keeps, red drops, black draws a line, white erases "
     "lines, and yellow and blue ask for more and less detail",
     "FILE"},
    {"measures", 0, TEXT(measures),
     "Write the entropy, inconsistency and drift of each iteration as CSV, for one input", "FILE"},
    {"conditionals-from", 0, TEXT(drawing),
     "Count the six conditionals of the crack method in a drawing of dark lines on light paper", "FILE"},
    {"skip-finished", 0, FLAG(skip_finished), "Skip an input whose outputs exist and are no older than it", NULL},
    {"threads", 0, 0, G_OPTION_ARG_INT, &options.threads,
     "Use this many threads. The default is one to each core; the result is the same", "N"},
    {"show-settings", 0, FLAG(show_settings), "Print the settings as a preset file, and stop", NULL},
    {"list-presets", 0, FLAG(list_presets), "Print the names of the presets, and stop", NULL},
    {"version", 0, FLAG(version), "Print the version, and stop", NULL},
    {"help", 'h', FLAG(help), "Print the options, and stop", NULL},
    {0},
};

static gboolean note_parameter(const char *option, const char *value, void *user, GError **error)
{
    (void)user;
    (void)error;
    g_ptr_array_add(options.parameters, g_strdup(option + strlen("--")));
    g_ptr_array_add(options.parameters, g_strdup(value));
    return TRUE;
}

static void add_entry(GOptionContext *context, const char *name, GOptionFlags flags, GOptionArg kind, void *target)
{
    g_option_context_add_main_entries(context, (GOptionEntry[]){{name, 0, flags, kind, target, NULL, NULL}, {0}}, NULL);
}

Options *parse_options(int argc, char **argv, GError **error)
{
    options.parameters = g_ptr_array_new();
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, command_options, NULL);
    for (int i = 0; er_parameter(i); i++)
        add_entry(context, er_parameter(i)->name, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, note_parameter);
    add_entry(context, G_OPTION_REMAINING, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.inputs);
#ifdef G_OS_WIN32
    /* There, argv is not Unicode. */
    g_auto(GStrv) words = g_win32_get_command_line();
    (void)argc;
    (void)argv;
    return g_option_context_parse_strv(context, &words, error) ? &options : NULL;
#else
    return g_option_context_parse(context, &argc, &argv, error) ? &options : NULL;
#endif
}
