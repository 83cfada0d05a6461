#include "procedure-config.h"

#include "values.h"

#include <glib/gi18n.h>
#include <math.h>

static const ErChoice *source_choice(int index)
{
    static const ErChoice choices[] = {
        [SOURCE_LAYER] = {"layer", N_("Selected layer"), N_("The layer as it is seen, with its filters and mask")},
        [SOURCE_VISIBLE] = {"visible", N_("All visible layers"), N_("The whole image as it is seen")},
    };
    return index >= 0 && index < (int)G_N_ELEMENTS(choices) ? &choices[index] : NULL;
}

const ErParameter source_parameter = {
    .name = "source",
    .label = N_("Source"),
    .description = N_("The picture in which edges are found"),
    .type = ER_CHOICE,
    .choice = source_choice,
};

const ErParameter compare_parameter = {
    .name = "compare",
    .label = N_("Add a comparison group"),
    .description = N_("Makes a layer group of the evidence, chosen iterations and the result"),
    .type = ER_SWITCH,
};

const ErParameter colour_paths_parameter = {
    .name = "colour-paths",
    .label = N_("Add a path for each colour"),
    .description = N_("For regions, makes a path round each colour as well as the layer"),
    .type = ER_SWITCH,
};

const ErParameter *parameter_named(const char *name)
{
    return er_parameter(er_find_parameter(name));
}

const ErMethodInfo *method_of(const ErSettings *settings)
{
    return er_method_info((int)er_get(settings, "method"));
}

ErResult result_of(const ErSettings *settings)
{
    return (ErResult)er_get(settings, "result");
}

double config_value(GObject *config, const ErParameter *parameter)
{
    g_auto(GValue) value = G_VALUE_INIT;
    g_object_get_property(config, parameter->name, &value);
    switch (parameter->type) {
    case ER_INTEGER:
        return g_value_get_int(&value);
    case ER_SWITCH:
        return g_value_get_boolean(&value);
    case ER_CHOICE:
        return er_find_choice(parameter, g_value_get_string(&value));
    case ER_COLOUR:
        return value_of_colour(g_value_get_object(&value));
    default:
        return g_value_get_double(&value);
    }
}

void config_set_value(GObject *config, const ErParameter *parameter, double value)
{
    if (value == config_value(config, parameter))
        return;
    if (parameter->type == ER_COLOUR) {
        g_autoptr(GObject) colour = colour_of_value(value);
        g_object_set(config, parameter->name, colour, NULL);
    } else if (parameter->type == ER_CHOICE) {
        g_object_set(config, parameter->name, parameter->choice((int)value)->name, NULL);
    } else if (parameter->type == ER_REAL) {
        g_object_set(config, parameter->name, value, NULL);
    } else {
        g_object_set(config, parameter->name, (int)value, NULL);
    }
}

gboolean config_settings(GObject *config, ErSettings *settings, GError **error)
{
    *settings = er_default_settings();
    for (int i = 0; er_parameter(i); i++) {
        const ErParameter *parameter = er_parameter(i);
        double value = config_value(config, parameter);
        /* GIMP knows one range for each number, so it lets through those between ER_AUTOMATIC and the minimum. */
        if (er_set(settings, parameter->name, value) != ER_OK) {
            g_autofree char *values = describe_values(parameter);
            g_set_error(error, relax_error_quark(), ER_INVALID, _("%s cannot be %g; it takes: %s"), parameter->name,
                        value, values);
            return FALSE;
        }
    }
    return TRUE;
}

void config_set_settings(GObject *config, const ErSettings *settings)
{
    g_object_freeze_notify(config);
    for (int i = 0; er_parameter(i); i++)
        config_set_value(config, er_parameter(i), settings->values[i]);
    g_object_thaw_notify(config);
}

/* The doubles in a text argument, or NULL if it holds anything else. */
static GArray *numbers_in(GObject *config, const char *argument)
{
    static const char separators[] = " ,;\t\n";
    g_autofree char *text = NULL;
    g_object_get(config, argument, &text, NULL);
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
    for (char *at = text, *end; at && *(at += strspn(at, separators)); at = end) {
        double number = g_ascii_strtod(at, &end);
        if (end == at || !isfinite(number))
            return NULL;
        g_array_append_val(numbers, number);
    }
    return g_steal_pointer(&numbers);
}

GArray *config_points(GObject *config, const Subject *subject, GError **error)
{
    g_autoptr(GArray) numbers = numbers_in(config, POINTS_ARGUMENT);
    if (!numbers || numbers->len % 2) {
        g_set_error(error, relax_error_quark(), ER_INVALID, _("%s takes pairs of numbers, such as: 120,80 300,200"),
                    POINTS_ARGUMENT);
        return NULL;
    }
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(ErPoint));
    for (guint i = 0; i < numbers->len; i += 2) {
        const double *pair = &g_array_index(numbers, double, i);
        double x = floor(pair[0]) - subject->x, y = floor(pair[1]) - subject->y;
        if (!subject_holds(subject, x, y)) {
            g_set_error(error, relax_error_quark(), ER_INVALID, _("The point %g,%g lies outside the source"), pair[0],
                        pair[1]);
            return NULL;
        }
        g_array_append_vals(points, &(ErPoint){(float)x, (float)y}, 1);
    }
    return g_steal_pointer(&points);
}

void config_set_points(GObject *config, const Subject *subject, const GArray *points)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < points->len; i++) {
        ErPoint point = g_array_index(points, ErPoint, i);
        g_string_append_printf(text, "%s%d,%d", i ? " " : "", (int)point.x + subject->x, (int)point.y + subject->y);
    }
    g_object_set(config, POINTS_ARGUMENT, text->str, NULL);
}

GArray *config_compared_iterations(GObject *config, GError **error)
{
    g_autoptr(GArray) numbers = numbers_in(config, COMPARED_ITERATIONS_ARGUMENT);
    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(int));
    const ErParameter *iterations = parameter_named("iterations");
    for (guint i = 0; numbers && i < numbers->len; i++) {
        double count = g_array_index(numbers, double, i);
        if (count >= 0 && er_parameter_accepts(iterations, count))
            g_array_append_vals(counts, &(int){(int)count}, 1);
    }
    if (numbers && counts->len == numbers->len)
        return g_steal_pointer(&counts);
    g_set_error(error, relax_error_quark(), ER_INVALID,
                _("The iterations to compare must be whole numbers up to %g, such as: 1 2 5"), iterations->maximum);
    return NULL;
}
