#include "recipe.h"

#include "load.h"
#include "presets.h"
#include "report.h"
#include "values.h"

static gboolean set_parameters(const Options *options, ErSettings *settings, GError **error)
{
    char **words = (char **)options->parameters->pdata;
    for (guint i = 0; i < options->parameters->len; i += 2)
        if (!set_from_text(settings, words[i], words[i + 1], error)) {
            g_prefix_error(error, "--");
            return FALSE;
        }
    return TRUE;
}

static gboolean names_folder(const Options *options)
{
    const char *output = options->output;
    if (!output || g_str_equal(output, "-"))
        return FALSE;
    return g_file_test(output, G_FILE_TEST_IS_DIR) || (*output && G_IS_DIR_SEPARATOR(output[strlen(output) - 1])) ||
           (options->several && !find_format(extension_of(output)) && !g_file_test(output, G_FILE_TEST_EXISTS));
}

/* Leaves the format NULL if nothing names one. */
static gboolean find_named_format(const Options *options, Recipe *recipe, GError **error)
{
    gboolean to_file = options->output && !recipe->to_folder && !g_str_equal(options->output, "-");
    const Format *of_file = to_file ? find_format(extension_of(options->output)) : NULL;
    recipe->format = options->format ? find_format(options->format) : of_file;

    g_autofree char *names = format_names(", ");
    if (options->format && !recipe->format)
        return fail(error, "--format cannot be '%s'; it takes: %s", options->format, names);
    if (to_file && !recipe->format && !g_str_equal(options->output, "/dev/null"))
        return fail(error, "%s: the output needs a / at its end for a folder, or one of these extensions: %s",
                    options->output, names);
    if (of_file && g_strcmp0(of_file->saver, recipe->format->saver) != 0)
        return fail(error, "%s: the extension disagrees with --format %s", options->output, options->format);
    return TRUE;
}

static gboolean has_vectors(const ErSettings *settings)
{
    double result = er_get(settings, "result");
    return result == ER_PATHS || result == ER_REGIONS || result == ER_SELECTION;
}

static gboolean match_format_and_result(Recipe *recipe, GError **error)
{
    gboolean paths = er_get(&recipe->settings, "result") == ER_PATHS;
    if (!recipe->format)
        recipe->format = find_format(paths ? "svg" : "png");
    if (paths && recipe->format->saver)
        return fail(error, "A %s file cannot hold paths; write an .svg, or use --result lines", recipe->format->name);
    if (!has_vectors(&recipe->settings) && !recipe->format->saver)
        return fail(error, "An SVG holds paths, regions or a selection, not %s; use --result paths, or write a .png",
                    chosen_name(&recipe->settings, "result"));
    return TRUE;
}

static gboolean read_depth(const char *text, Recipe *recipe, GError **error)
{
    static const char *const names[] = {[ER_U8] = "8", [ER_U16] = "16", [ER_FLOAT] = "float"};
    for (recipe->depth = ER_U8; text && !g_str_equal(text, names[recipe->depth]); recipe->depth++)
        if (recipe->depth == ER_FLOAT)
            return fail(error, "--depth cannot be '%s'; it takes: 8, 16, float", text);
    ErResult result = (ErResult)er_get(&recipe->settings, "result");
    if (recipe->depth != ER_U8 && result != ER_PROBABILITY && result != ER_CUT_OUT)
        return fail(error, "--depth %s needs --result probability or cut-out", text);
    if (recipe->depth > recipe->format->deepest)
        return fail(error, "A %s file cannot hold --depth %s; write a .tif", recipe->format->name, text);
    return TRUE;
}

static gboolean read_points(char **texts, Recipe *recipe, GError **error)
{
    recipe->points = g_array_new(FALSE, FALSE, sizeof(ErPoint));
    ErResult result = (ErResult)er_get(&recipe->settings, "result");
    if (texts && result != ER_SELECTION && result != ER_CUT_OUT)
        return fail(error, "--point needs --result selection or cut-out");
    for (; texts && *texts; texts++) {
        g_auto(GStrv) halves = g_strsplit(*texts, ",", 2);
        guint64 x, y;
        if (g_strv_length(halves) != 2 ||
            !g_ascii_string_to_unsigned(g_strstrip(halves[0]), 10, 0, G_MAXINT, &x, NULL) ||
            !g_ascii_string_to_unsigned(g_strstrip(halves[1]), 10, 0, G_MAXINT, &y, NULL))
            return fail(error, "--point cannot be '%s'; it takes two whole numbers, as in 120,45", *texts);
        g_array_append_vals(recipe->points, &(ErPoint){(float)x + 0.5f, (float)y + 0.5f}, 1);
    }
    return TRUE;
}

static gboolean check_method(const Options *options, const ErSettings *settings, GError **error)
{
    const ErMethodInfo *method = er_method_info((int)er_get(settings, "method"));
    if (options->measures && !method->iterations)
        return fail(error, "--measures needs a method that relaxes, and %s does not", method->choice.name);
    if (options->hints && !er_takes_hints(settings))
        return fail(error, "--hints needs --method contours or centre-lines");
    if (options->drawing && !g_str_equal(method->choice.name, "crack"))
        return fail(error, "--conditionals-from needs --method crack");
    return TRUE;
}

gboolean make_recipe(const Options *options, Recipe *recipe, GError **error)
{
    *recipe = (Recipe){er_default_settings(), .measures = options->measures, .to_folder = names_folder(options),
                       .skip_finished = options->skip_finished};
    if (options->threads < 0 || options->threads > MOST_THREADS)
        return fail(error, "--threads takes a whole number from 1 to %d, or 0 for one to each core", MOST_THREADS);
    if (options->preset && !preset_load(options->preset, &recipe->settings, error))
        return FALSE;
    if (!find_named_format(options, recipe, error))
        return FALSE;

    /* What the output's type implies overrides a preset, and yields to an option. */
    if (recipe->format && !recipe->format->saver && !has_vectors(&recipe->settings))
        er_set(&recipe->settings, "result", ER_PATHS);
    return set_parameters(options, &recipe->settings, error) && match_format_and_result(recipe, error) &&
           read_depth(options->depth, recipe, error) && read_points(options->points, recipe, error) &&
           check_method(options, &recipe->settings, error);
}

gboolean count_conditionals(const Options *options, Recipe *recipe, GError **error)
{
    if (!options->drawing)
        return TRUE;
    g_auto(Input) input = {0};
    g_auto(Picture) drawing = {0};
    if (!input_open(&input, options->drawing, error))
        return blame(error, options->drawing);
    if (input.pages->len > 1)
        report("Warning: --conditionals-from counts only the first page of %s", options->drawing);
    if (!picture_open(&drawing, &input, 0, error) || !picture_check(&drawing, &recipe->settings, error) ||
        !picture_decode(&drawing, error))
        return blame(error, options->drawing);
    ErStatus status = er_count_conditionals(&drawing.pixels, &recipe->settings);
    if (status != ER_OK)
        return fail(error, "%s: %s", options->drawing,
                    status == ER_INVALID ? "There are no lines to count in it" : er_status_message(status));
    return set_parameters(options, &recipe->settings, error);
}

void warn_of_idle_options(const Options *options, const Recipe *recipe)
{
    for (guint i = 0; i < options->parameters->len; i += 2) {
        const char *name = options->parameters->pdata[i];
        if (!er_parameter_applies(er_parameter(er_find_parameter(name)), &recipe->settings))
            report("Warning: --%s has no effect with --method %s and --result %s", name,
                   chosen_name(&recipe->settings, "method"), chosen_name(&recipe->settings, "result"));
    }
}
