#include "controls.h"

#include "automatic-number.h"
#include "procedure-config.h"

#include <glib/gi18n.h>
#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>
#include <math.h>

typedef struct {
    GObject *config;
    const ErParameter *parameter;
    Rank rank;
    GtkWidget *box, *input;
    GtkWidget *note; /* beneath a list */
} Control;

void set_accessible_name(GtkWidget *widget, const char *name)
{
    atk_object_set_name(gtk_widget_get_accessible(widget), name);
}

GtkWidget *icon_button_new(const char *icon, const char *name, const char *keys)
{
    GtkWidget *button = gtk_button_new_from_icon_name(icon, GTK_ICON_SIZE_BUTTON);
    g_autofree char *tooltip = keys ? g_strdup_printf("%s (%s)", name, keys) : g_strdup(name);
    gtk_widget_set_tooltip_text(button, tooltip);
    set_accessible_name(button, name);
    return button;
}

GtkWidget *note_new(const char *text)
{
    GtkWidget *note = g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "xalign", 0.0, "yalign", 0.0,
                                   "max-width-chars", 20, "opacity", 0.75, NULL);
    gimp_label_set_attributes(GTK_LABEL(note), PANGO_ATTR_SCALE, 0.9, -1);
    return note;
}

/* A row that so far holds only the widget's label. */
static GtkWidget *row_for(const char *text, GtkWidget *widget, Rank rank)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "mnemonic-widget", widget, "xalign", 0.0, "wrap",
                                    TRUE, "max-width-chars", 24, NULL);
    if (rank <= RANK_MAIN)
        gimp_label_set_attributes(GTK_LABEL(label), PANGO_ATTR_WEIGHT, PANGO_WEIGHT_BOLD, -1);
    mnemonic_wanted(label, rank);
    gtk_box_pack_start(GTK_BOX(row), label, TRUE, TRUE, 0);
    return row;
}

GtkWidget *labelled_row(const char *text, GtkWidget *widget, Rank rank)
{
    GtkWidget *row = row_for(text, widget, rank);
    gtk_widget_set_valign(widget, GTK_ALIGN_CENTER);
    gtk_box_pack_end(GTK_BOX(row), widget, FALSE, FALSE, 0);
    return row;
}

static gboolean pass_wheel_on(GtkWidget *widget)
{
    if (!gtk_widget_has_focus(widget))
        g_signal_stop_emission_by_name(widget, "scroll-event");
    return FALSE;
}

void ignore_wheel(GtkWidget *widget)
{
    g_signal_connect(widget, "scroll-event", G_CALLBACK(pass_wheel_on), NULL);
}

static void add(const Control *control, GtkWidget *widget)
{
    gtk_container_add(GTK_CONTAINER(control->box), widget);
}

static void fill_switch(Control *control)
{
    control->input = gimp_prop_check_button_new(control->config, control->parameter->name, NULL);
    mnemonic_wanted(control->input, control->rank);
    add(control, control->input);
}

/* In GIMP 3.0.4 the button follows the config, but the colour chosen in its dialog does not get back there. */
static void on_coloured(GimpColorButton *button, const Control *control)
{
    g_autoptr(GObject) colour = G_OBJECT(gimp_color_button_get_color(button));
    config_set_value(control->config, control->parameter, value_of_colour(colour));
}

static void fill_colour(Control *control)
{
    const char *label = _(control->parameter->label);
    control->input =
        gimp_prop_color_select_new(control->config, control->parameter->name, 72, 18, GIMP_COLOR_AREA_FLAT);
    g_object_set(control->input, "title", label, "continuous-update", TRUE, NULL);
    g_signal_connect(control->input, "color-changed", G_CALLBACK(on_coloured), control);
    add(control, labelled_row(label, control->input, control->rank));
}

static void fill_number(Control *control)
{
    const ErParameter *parameter = control->parameter;
    double range = parameter->maximum - parameter->minimum;
    double step = parameter->type == ER_INTEGER || range > 50 ? 1 : range > 2 ? 0.1 : 0.01;
    int digits = parameter->type == ER_INTEGER ? 0 : range <= 10 ? 2 : 1;
    if (parameter->automatic)
        control->input = gimp_spin_scale_new(
            gtk_adjustment_new(parameter->minimum, parameter->minimum, parameter->maximum, step, 10 * step, 0), NULL,
            digits);
    else
        control->input = gimp_prop_spin_scale_new(control->config, parameter->name, step, 10 * step, digits);
    gimp_spin_scale_set_label(GIMP_SPIN_SCALE(control->input), NULL);
    /* A wide range with its useful values at the low end gets a slider that starts slowly. */
    if (range > 2 && parameter->initial - parameter->minimum < range / 4)
        gimp_spin_scale_set_gamma(GIMP_SPIN_SCALE(control->input), MAX(log10(range), 2));
    if (control->rank > RANK_MAIN)
        ignore_wheel(control->input);

    GtkWidget *row = row_for(_(parameter->label), control->input, control->rank);
    if (parameter->automatic)
        gtk_container_add(GTK_CONTAINER(row), automatic_number_bind(control->input, control->config, parameter));
    add(control, row);
    add(control, control->input);
}

static void explain_choice(GtkComboBox *list, const Control *control)
{
    const ErChoice *choice = control->parameter->choice((int)config_value(control->config, control->parameter));
    if (control->rank <= RANK_MAIN)
        gtk_label_set_text(GTK_LABEL(control->note), _(choice->description));
    else
        gtk_widget_set_tooltip_text(GTK_WIDGET(list), _(choice->description));
}

/* The heading's name is none of the choices, so GIMP greys it out. */
static void set_papers_apart(GtkComboBox *methods)
{
    int first = 0;
    while (!er_method_info(first)->from_papers)
        first++;
    gtk_list_store_insert_with_values(GTK_LIST_STORE(gtk_combo_box_get_model(methods)), NULL, first, 0, "", 1,
                                      _("From the research papers:"), -1);
}

static void fill_choice(Control *control)
{
    gboolean large = control->rank <= RANK_MAIN;
    control->input = gimp_prop_choice_combo_box_new(control->config, control->parameter->name);
    g_object_set(control->input, "ellipsize", PANGO_ELLIPSIZE_END, "popup-fixed-width", FALSE, "width-request",
                 large ? 220 : 170, NULL);
    if (control->parameter == parameter_named("method"))
        set_papers_apart(GTK_COMBO_BOX(control->input));
    ignore_wheel(control->input);
    control->note = note_new(NULL);
    g_object_set(control->note, "no-show-all", !large, "xalign", large ? 0.0 : 1.0, NULL);
    add(control, labelled_row(_(control->parameter->label), control->input, control->rank));
    add(control, control->note);
    g_signal_connect_after(control->input, "changed", G_CALLBACK(explain_choice), control);
    explain_choice(GTK_COMBO_BOX(control->input), control);
}

GtkWidget *control_new(GObject *config, const ErParameter *parameter, Rank rank)
{
    static void (*const fills[])(Control *) = {[ER_INTEGER] = fill_number,
                                               [ER_REAL] = fill_number,
                                               [ER_SWITCH] = fill_switch,
                                               [ER_CHOICE] = fill_choice,
                                               [ER_COLOUR] = fill_colour};
    Control *control = g_new(Control, 1);
    *control = (Control){config, parameter, rank, .box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2)};
    g_object_set_data_full(G_OBJECT(control->box), "control", control, g_free);
    fills[parameter->type](control);
    gtk_widget_set_tooltip_text(control->box, _(parameter->description));
    atk_object_set_description(gtk_widget_get_accessible(control->input), _(parameter->description));
    return control->box;
}

void control_show_chosen(GtkWidget *widget, double chosen)
{
    const Control *control = g_object_get_data(G_OBJECT(widget), "control");
    const ErParameter *parameter = control->parameter;
    if (parameter->automatic) {
        automatic_number_show(control->input, chosen);
    } else if (parameter->type == ER_CHOICE && control->rank > RANK_MAIN && !isnan(chosen)) {
        g_autofree char *text = g_strdup_printf(_("Chosen: %s"), _(parameter->choice((int)chosen)->label));
        gtk_label_set_text(GTK_LABEL(control->note), text);
        gtk_widget_set_visible(control->note, chosen != config_value(control->config, parameter));
    }
}
