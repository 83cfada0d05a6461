/* A slider and a spin button, with an Auto switch where the number can be automatic. Touching either of the first two
 * turns Auto off. */
#include "control.h"

#include <glib/gi18n.h>
#include <math.h>

static double range_of(const ErParameter *parameter)
{
    return parameter->maximum - parameter->minimum;
}

static int digits_of(const ErParameter *parameter)
{
    return parameter->type == ER_INTEGER ? 0 : range_of(parameter) <= 10 ? 2 : 1;
}

/* A wide range with its useful values at the low end gets a slider that starts slowly. */
static double slider_power(const ErParameter *parameter)
{
    double range = range_of(parameter);
    return range <= 2 || parameter->initial - parameter->minimum >= range / 4 ? 1 : range <= 200 ? 2 : log10(range);
}

static double value_at(const ErParameter *parameter, double position)
{
    double value = parameter->minimum + range_of(parameter) * pow(position, slider_power(parameter));
    double unit = pow(10, digits_of(parameter));
    return CLAMP(round(value * unit) / unit, parameter->minimum, parameter->maximum);
}

static gboolean is_automatic(const Control *control)
{
    return control->automatic && gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(control->automatic));
}

static gboolean counts_iterations(const Control *control)
{
    return control->parameter == parameter_named("iterations");
}

/* Where the control stands while it is automatic. The core tells only the number of iterations. */
static double resting_value(const Control *control)
{
    if (counts_iterations(control))
        return er_method_info((int)config_value(control->config, parameter_named("method")))->iterations;
    return value_at(control->parameter, 0.2);
}

static gboolean is_blank(const Control *control)
{
    return is_automatic(control) && !counts_iterations(control);
}

static gboolean write_text(GtkEntry *entry, Control *control)
{
    if (is_blank(control))
        gtk_entry_set_text(entry, "");
    return is_blank(control);
}

static int read_text(GtkSpinButton *spin, double *value, Control *control)
{
    if (*gtk_entry_get_text(GTK_ENTRY(spin)))
        return FALSE;
    *value = gtk_spin_button_get_value(spin);
    if (control->automatic)
        control_set(control, ER_AUTOMATIC);
    return TRUE;
}

static void show_number(Control *control, double value)
{
    const ErParameter *parameter = control->parameter;
    gboolean automatic = parameter->automatic && value == ER_AUTOMATIC;
    if (control->automatic)
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(control->automatic), automatic);
    value = automatic ? resting_value(control) : MAX(value, parameter->minimum);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(control->input), value);
    if (value != value_at(parameter, gtk_range_get_value(GTK_RANGE(control->slider))))
        gtk_range_set_value(GTK_RANGE(control->slider),
                            pow((value - parameter->minimum) / range_of(parameter), 1 / slider_power(parameter)));
    gtk_widget_set_opacity(control->slider, is_blank(control) ? 0.4 : 1);
}

static void on_spun(GtkSpinButton *spin, Control *control)
{
    double unit = pow(10, digits_of(control->parameter));
    control_set(control, round(gtk_spin_button_get_value(spin) * unit) / unit);
}

static void on_slid(GtkRange *slider, Control *control)
{
    control_set(control, value_at(control->parameter, gtk_range_get_value(slider)));
}

static void on_automatic(Control *control)
{
    control_set(control, is_automatic(control) ? ER_AUTOMATIC : resting_value(control));
}

static void add_automatic(Control *control, GtkWidget *row)
{
    control->automatic = gtk_check_button_new_with_label(_("Auto"));
    g_autofree char *name = g_strdup_printf(_("%s: automatic"), _(control->parameter->label));
    set_accessible_name(control->automatic, name);
    gtk_widget_set_tooltip_text(control->automatic, _("Lets the method choose this value"));
    gtk_box_pack_end(GTK_BOX(row), control->automatic, FALSE, FALSE, 0);
    gtk_entry_set_placeholder_text(GTK_ENTRY(control->input), "–");
    g_signal_connect_swapped(control->automatic, "toggled", G_CALLBACK(on_automatic), control);
}

void number_control_fill(Control *control, Rank rank)
{
    const ErParameter *parameter = control->parameter;
    double step = parameter->type == ER_INTEGER || range_of(parameter) > 50 ? 1 : range_of(parameter) > 2 ? 0.1 : 0.01;
    control->input = gtk_spin_button_new_with_range(parameter->minimum, parameter->maximum, step);
    g_object_set(control->input, "digits", digits_of(parameter), "width-chars", 5, "max-width-chars", 5, NULL);
    /* The spin button serves the keyboard and screen readers. */
    control->slider = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 1, 0.01);
    g_object_set(control->slider, "draw-value", FALSE, "round-digits", -1, "can-focus", FALSE, NULL);
    control->show = show_number;

    GtkWidget *row = labelled_row(_(parameter->label), control->input, rank);
    if (parameter->automatic)
        add_automatic(control, row);
    gtk_container_add(GTK_CONTAINER(control->box), row);
    gtk_container_add(GTK_CONTAINER(control->box), control->slider);
    gtk_box_set_spacing(GTK_BOX(control->box), 0);
    ignore_wheel(control->input);
    if (rank > RANK_MAIN)
        ignore_wheel(control->slider);
    g_signal_connect(control->input, "output", G_CALLBACK(write_text), control);
    g_signal_connect(control->input, "input", G_CALLBACK(read_text), control);
    g_signal_connect(control->input, "value-changed", G_CALLBACK(on_spun), control);
    g_signal_connect(control->slider, "value-changed", G_CALLBACK(on_slid), control);
}
