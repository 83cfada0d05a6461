#include "properties.h"

#include "pixel-format.h"
#include "values.h"

#include <gegl-plugin.h>
#include <glib/gi18n-lib.h>

#define FLAGS (G_PARAM_READWRITE | G_PARAM_CONSTRUCT | GEGL_PARAM_PAD_INPUT)

/* Each parameter has two ids: its switch's, and its own. */
enum { FIRST_SWITCH_ID = PRESET_ID + 1 };

int parameter_of(guint id)
{
    return (int)(id - FIRST_SWITCH_ID) / 2;
}

gboolean is_automatic_switch(guint id)
{
    return (id - FIRST_SWITCH_ID) % 2 == 0;
}

static char *switch_name(const ErParameter *parameter)
{
    return g_strconcat(parameter->name, "-auto", NULL);
}

static gboolean is_offered(const ErParameter *parameter, int choice)
{
    return !g_str_equal(parameter->name, "result") ||
           (choice != ER_PATHS && choice != ER_SELECTION && choice != ER_CUT_OUT);
}

/* An XCF file holds a choice as its number, so that comes from its name, and outlives any change of order. */
static int number_of(const ErChoice *choice)
{
    return (int)(g_str_hash(choice->name) & G_MAXINT);
}

/* The choices end with NULL. */
static GParamSpec *specify_choice(const char *name, const char *label, const char *help, const ErChoice **choices,
                                  const ErChoice *initial)
{
    g_autofree char *type_name = g_strdelimit(g_strconcat("RelaxEdges_", name, NULL), "-", '_');
    /* GEGL may drop the operation's class and make it again. */
    if (!g_type_from_name(type_name)) {
        GArray *values = g_array_new(TRUE, TRUE, sizeof(GEnumValue));
        for (const ErChoice *choice; (choice = *choices); choices++)
            g_array_append_vals(values, &(GEnumValue){number_of(choice), _(choice->label), choice->name}, 1);
        g_enum_register_static(type_name, (GEnumValue *)g_array_free(values, FALSE));
    }
    return gegl_param_spec_enum(name, label, help, g_type_from_name(type_name), number_of(initial), FLAGS);
}

static const ErChoice no_preset = {"custom", N_("Custom"), NULL};

static GParamSpec *specify_preset(void)
{
    g_autoptr(GPtrArray) offered = g_ptr_array_new();
    g_ptr_array_add(offered, (void *)&no_preset);
    for (int i = 0; ready_preset(i); i++) {
        ErSettings settings;
        if (preset_load_ready(ready_preset(i), &settings, NULL) &&
            is_offered(er_parameter(er_find_parameter("result")), (int)er_get(&settings, "result")))
            g_ptr_array_add(offered, (void *)&ready_preset(i)->choice);
    }
    g_ptr_array_add(offered, NULL);
    return specify_choice(PRESET_PROPERTY, _("Ready preset"), _("Settings for a common job, to start from"),
                          (const ErChoice **)offered->pdata, &no_preset);
}

static GParamSpec *specify(const ErParameter *parameter)
{
    const char *name = parameter->name, *label = _(parameter->label), *help = _(parameter->description);
    double least = parameter->automatic ? ER_AUTOMATIC : parameter->minimum, most = parameter->maximum;
    /* A slider over a wide range gives more room to its low end. */
    double gamma = most > 100 ? 3 : 1;
    switch (parameter->type) {
    case ER_INTEGER:
        return gegl_param_spec_int(name, label, help, (int)least, (int)most, (int)parameter->initial,
                                   (int)parameter->minimum, (int)most, gamma, FLAGS);
    case ER_REAL:
        return gegl_param_spec_double(name, label, help, least, most, parameter->initial, parameter->minimum, most,
                                      gamma, FLAGS);
    case ER_SWITCH:
        return g_param_spec_boolean(name, label, help, parameter->initial != 0, FLAGS);
    case ER_CHOICE: {
        g_autoptr(GPtrArray) offered = g_ptr_array_new();
        for (int i = 0; parameter->choice(i); i++)
            if (is_offered(parameter, i))
                g_ptr_array_add(offered, (void *)parameter->choice(i));
        g_ptr_array_add(offered, NULL);
        return specify_choice(name, label, help, (const ErChoice **)offered->pdata,
                              parameter->choice((int)parameter->initial));
    }
    default: {
        g_autofree char *colour = value_to_text(parameter, parameter->initial);
        return gegl_param_spec_color_from_string(name, label, help, colour, FLAGS);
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

/* GIMP's slider would show -1, so it is hidden for as long as this switch is on. */
static void install_switch(GObjectClass *class, guint id, const ErParameter *parameter, GString *visible)
{
    /* TRANSLATORS: %s is a setting's name. */
    g_autofree char *label = g_strdup_printf(_("%s: automatic"), _(parameter->label)), *name = switch_name(parameter);
    GParamSpec *specification =
        g_param_spec_boolean(name, label, _(parameter->description), parameter->initial == ER_AUTOMATIC, FLAGS);
    gegl_param_spec_set_property_key(specification, "visible", visible->str);
    g_object_class_install_property(class, id, specification);
    g_string_append_printf(visible, " & !%s", name);
}

void install_properties(GObjectClass *class)
{
    g_object_class_install_property(class, PRESET_ID, specify_preset());
    for (int i = 0; er_parameter(i); i++) {
        const ErParameter *parameter = er_parameter(i);
        g_autoptr(GString) visible = g_string_new("1");
        gboolean for_vectors =
            g_str_equal(parameter->name, "path-tolerance") || g_str_equal(parameter->name, "stacked");
        if (for_vectors || !require_one_of(visible, "method", parameter->methods) ||
            !require_one_of(visible, "result", parameter->results))
            continue;
        guint switch_id = FIRST_SWITCH_ID + 2 * i;
        if (parameter->automatic)
            install_switch(class, switch_id, parameter, visible);
        GParamSpec *specification = specify(parameter);
        gegl_param_spec_set_property_key(specification, "visible", visible->str);
        if (parameter->type == ER_REAL) {
            double step = parameter->maximum <= 2 ? 0.01 : parameter->maximum < 100 ? 0.1 : 1;
            gegl_param_spec_double_set_steps(GEGL_PARAM_SPEC_DOUBLE(specification), step, 10 * step);
            gegl_param_spec_double_set_digits(GEGL_PARAM_SPEC_DOUBLE(specification), step < 1 ? 2 : 1);
        }
        g_object_class_install_property(class, switch_id + 1, specification);
    }
}

void notify_of_parameter(GObject *object, const ErParameter *parameter)
{
    g_autofree char *name = switch_name(parameter);
    if (g_object_class_find_property(G_OBJECT_GET_CLASS(object), parameter->name))
        g_object_notify(object, parameter->name);
    if (g_object_class_find_property(G_OBJECT_GET_CLASS(object), name))
        g_object_notify(object, name);
}

/* The property's range has to hold the numbers between ER_AUTOMATIC and the minimum too. */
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

const ReadyPreset *preset_of(const GValue *value)
{
    int i = 0;
    while (ready_preset(i) && number_of(&ready_preset(i)->choice) != g_value_get_enum(value))
        i++;
    return ready_preset(i);
}

void preset_to_property(const ReadyPreset *preset, GValue *value)
{
    g_value_set_enum(value, number_of(preset ? &preset->choice : &no_preset));
}
