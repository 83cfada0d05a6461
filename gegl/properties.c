#include "properties.h"

#include "pixel-format.h"
#include "values.h"

#include <gegl-plugin.h>
#include <glib/gi18n-lib.h>

static gboolean is_offered(const ErParameter *parameter, int choice)
{
    return !g_str_equal(parameter->name, "result") || (choice != ER_PATHS && choice != ER_SELECTION);
}

/* An XCF file holds a choice as its number, so that comes from its name, and outlives any change of order. */
static int number_of(const ErChoice *choice)
{
    return (int)(g_str_hash(choice->name) & G_MAXINT);
}

static GType register_choices(const ErParameter *parameter)
{
    g_autofree char *name = g_strdelimit(g_strconcat("RelaxEdges_", parameter->name, NULL), "-", '_');
    /* GEGL may drop the operation's class and make it again. */
    if (g_type_from_name(name))
        return g_type_from_name(name);
    GArray *values = g_array_new(TRUE, TRUE, sizeof(GEnumValue));
    for (int i = 0; parameter->choice(i); i++) {
        const ErChoice *choice = parameter->choice(i);
        if (is_offered(parameter, i))
            g_array_append_vals(values, &(GEnumValue){number_of(choice), _(choice->label), choice->name}, 1);
    }
    return g_enum_register_static(name, (GEnumValue *)g_array_free(values, FALSE));
}

static GParamSpec *specify(const ErParameter *parameter)
{
    const char *name = parameter->name, *label = _(parameter->label);
    g_autofree char *help =
        g_strdup_printf(parameter->automatic ? _("%s (-1 is automatic)") : "%s", _(parameter->description));
    double least = parameter->automatic ? ER_AUTOMATIC : parameter->minimum, most = parameter->maximum;
    const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT | GEGL_PARAM_PAD_INPUT;
    /* A slider over a wide range gives more room to its low end. */
    double gamma = most > 100 ? 3 : 1;
    switch (parameter->type) {
    case ER_INTEGER:
        return gegl_param_spec_int(name, label, help, (int)least, (int)most, (int)parameter->initial, (int)least,
                                   (int)most, gamma, flags);
    case ER_REAL:
        return gegl_param_spec_double(name, label, help, least, most, parameter->initial, least, most, gamma, flags);
    case ER_SWITCH:
        return g_param_spec_boolean(name, label, help, parameter->initial != 0, flags);
    case ER_CHOICE:
        return gegl_param_spec_enum(name, label, help, register_choices(parameter),
                                    number_of(parameter->choice((int)parameter->initial)), flags);
    default: {
        g_autofree char *colour = value_to_text(parameter, parameter->initial);
        return gegl_param_spec_color_from_string(name, label, help, colour, flags);
    }
    }
}

/* Adds "chooser {a,b}" to an expression of GIMP's, for the offered choices in a list; FALSE if there are none. */
static gboolean require_one_of(GString *condition, const char *chooser_name, const char *list)
{
    if (!list)
        return TRUE;
    const ErParameter *chooser = er_parameter(er_find_parameter(chooser_name));
    g_auto(GStrv) names = g_strsplit(list, " ", -1);
    g_autoptr(GString) offered = g_string_new(NULL);
    for (int i = 0; chooser->choice(i); i++)
        if (is_offered(chooser, i) && g_strv_contains((const char *const *)names, chooser->choice(i)->name))
            g_string_append_printf(offered, "%s%s", offered->len ? "," : "", chooser->choice(i)->name);
    g_string_append_printf(condition, " & %s {%s}", chooser_name, offered->str);
    return offered->len > 0;
}

void install_properties(GObjectClass *class)
{
    for (int i = 0; er_parameter(i); i++) {
        const ErParameter *parameter = er_parameter(i);
        g_autoptr(GString) visible = g_string_new("1");
        if (!require_one_of(visible, "method", parameter->methods) ||
            !require_one_of(visible, "result", parameter->results))
            continue;
        GParamSpec *specification = specify(parameter);
        gegl_param_spec_set_property_key(specification, "visible", visible->str);
        if (parameter->type == ER_REAL) {
            double step = parameter->maximum <= 2 ? 0.01 : parameter->maximum < 100 ? 0.1 : 1;
            gegl_param_spec_double_set_steps(GEGL_PARAM_SPEC_DOUBLE(specification), step, 10 * step);
            gegl_param_spec_double_set_digits(GEGL_PARAM_SPEC_DOUBLE(specification), step < 1 ? 2 : 1);
        }
        g_object_class_install_property(class, i + 1, specification);
    }
}

/* A slider passes through the numbers between ER_AUTOMATIC and the minimum. */
static double within_range(const ErParameter *parameter, double number)
{
    return parameter->automatic && number < parameter->minimum ? ER_AUTOMATIC : number;
}

double from_property(const ErParameter *parameter, const GValue *value)
{
    switch (parameter->type) {
    case ER_INTEGER:
        return within_range(parameter, g_value_get_int(value));
    case ER_REAL:
        return within_range(parameter, g_value_get_double(value));
    case ER_SWITCH:
        return g_value_get_boolean(value);
    case ER_CHOICE:
        for (int i = 0; parameter->choice(i); i++)
            if (number_of(parameter->choice(i)) == g_value_get_enum(value))
                return i;
        return parameter->initial;
    default:
        return value_of_colour(g_value_get_object(value));
    }
}

void to_property(const ErParameter *parameter, double number, GValue *value)
{
    if (parameter->type == ER_INTEGER)
        g_value_set_int(value, (int)number);
    else if (parameter->type == ER_REAL)
        g_value_set_double(value, number);
    else if (parameter->type == ER_SWITCH)
        g_value_set_boolean(value, number != 0);
    else if (parameter->type == ER_CHOICE)
        g_value_set_enum(value, number_of(parameter->choice((int)number)));
    else
        g_value_take_object(value, colour_of_value(number));
}
