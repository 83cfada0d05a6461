#include "arguments.h"

#include "hints-layer.h"
#include "procedure-config.h"
#include "values.h"

#include <glib/gi18n.h>

static GimpChoice *choices_of(const ErParameter *parameter)
{
    GimpChoice *choices = gimp_choice_new();
    for (int i = 0; parameter->choice(i); i++) {
        const ErChoice *choice = parameter->choice(i);
        gimp_choice_add(choices, choice->name, i, _(choice->label), _(choice->description));
    }
    return choices;
}

static void add_argument(GimpProcedure *procedure, const ErParameter *parameter)
{
    const char *name = parameter->name, *label = _(parameter->label);
    g_autofree char *help =
        g_strdup_printf(parameter->automatic ? _("%s (-1 is automatic)") : "%s", _(parameter->description));
    g_autofree char *initial = value_to_text(parameter, parameter->initial);
    double least = parameter->automatic ? ER_AUTOMATIC : parameter->minimum;
    const GParamFlags flags = G_PARAM_READWRITE;
    switch (parameter->type) {
    case ER_INTEGER:
        gimp_procedure_add_int_argument(procedure, name, label, help, (int)least, (int)parameter->maximum,
                                        (int)parameter->initial, flags);
        break;
    case ER_REAL:
        gimp_procedure_add_double_argument(procedure, name, label, help, least, parameter->maximum, parameter->initial,
                                           flags);
        break;
    case ER_SWITCH:
        gimp_procedure_add_boolean_argument(procedure, name, label, help, parameter->initial != 0, flags);
        break;
    case ER_CHOICE:
        gimp_procedure_add_choice_argument(procedure, name, label, help, choices_of(parameter), initial, flags);
        break;
    case ER_COLOUR:
        gimp_procedure_add_color_from_string_argument(procedure, name, label, help, FALSE, initial, flags);
        break;
    }
}

void add_arguments(GimpProcedure *procedure)
{
    for (int i = 0; er_parameter(i); i++)
        add_argument(procedure, er_parameter(i));
    add_argument(procedure, &source_parameter);
    gimp_procedure_add_string_argument(
        procedure, POINTS_ARGUMENT, _("Points"),
        _("For a selection or a cut-out, a point on the canvas in each region to choose, such as: 120,80 300,200"), "",
        G_PARAM_READWRITE);
    add_argument(procedure, &compare_parameter);
    gimp_procedure_add_string_argument(procedure, COMPARED_ITERATIONS_ARGUMENT, _("Iterations to compare"),
                                       _("The iterations that the comparison group shows, such as: 1 2 5"), "1 2",
                                       G_PARAM_READWRITE);
    gimp_procedure_add_layer_argument(
        procedure, HINTS_ARGUMENT, _("Hints"),
        _("Corrections, painted on a layer of the source's size: green keeps, red drops, black draws a line, white "
          "erases lines, and yellow and blue ask for more and less detail"),
        TRUE, G_PARAM_READWRITE);
    add_argument(procedure, &colour_paths_parameter);
    gimp_procedure_add_item_return_value(procedure, "item", _("Result"), _("The new layer or path, or the selection"),
                                         FALSE, G_PARAM_READWRITE);
}
