#include "control.h"

#include <glib/gi18n.h>
#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

enum { COLUMN_NAME, COLUMN_LABEL, COLUMN_CHOOSABLE };

void set_accessible_name(GtkWidget *widget, const char *name)
{
    atk_object_set_name(gtk_widget_get_accessible(widget), name);
}

GtkWidget *note_new(const char *text)
{
    GtkWidget *note = g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "xalign", 0.0, "yalign", 0.0,
                                   "max-width-chars", 20, "opacity", 0.75, NULL);
    gimp_label_set_attributes(GTK_LABEL(note), PANGO_ATTR_SCALE, 0.9, -1);
    return note;
}

GtkWidget *labelled_row(const char *text, GtkWidget *widget, Rank rank)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "mnemonic-widget", widget, "xalign", 0.0, "wrap",
                                    TRUE, "max-width-chars", 24, NULL);
    if (rank <= RANK_MAIN)
        gimp_label_set_attributes(GTK_LABEL(label), PANGO_ATTR_WEIGHT, PANGO_WEIGHT_BOLD, -1);
    mnemonic_wanted(label, rank);
    gtk_widget_set_valign(widget, GTK_ALIGN_CENTER);
    gtk_box_pack_start(GTK_BOX(row), label, TRUE, TRUE, 0);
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

void control_set(Control *control, double value)
{
    if (!control->showing)
        config_set_value(control->config, control->parameter, value);
}

static void on_toggled(GtkToggleButton *button, Control *control)
{
    control_set(control, gtk_toggle_button_get_active(button));
}

static void show_switch(Control *control, double value)
{
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(control->input), value != 0);
}

static void fill_switch(Control *control, Rank rank)
{
    control->input = gtk_check_button_new_with_label(_(control->parameter->label));
    control->show = show_switch;
    mnemonic_wanted(control->input, rank);
    gtk_container_add(GTK_CONTAINER(control->box), control->input);
    g_signal_connect(control->input, "toggled", G_CALLBACK(on_toggled), control);
}

static void on_coloured(GimpColorButton *button, Control *control)
{
    g_autoptr(GObject) colour = G_OBJECT(gimp_color_button_get_color(button));
    control_set(control, value_of_colour(colour));
}

static void show_colour(Control *control, double value)
{
    GimpColorButton *button = GIMP_COLOR_BUTTON(control->input);
    g_autoptr(GObject) shown = G_OBJECT(gimp_color_button_get_color(button)), wanted = colour_of_value(value);
    if (value_of_colour(shown) != value)
        gimp_color_button_set_color(button, GEGL_COLOR(wanted));
}

static void fill_colour(Control *control, Rank rank)
{
    const char *label = _(control->parameter->label);
    g_autoptr(GObject) black = colour_of_value(0);
    control->input = gimp_color_button_new(label, 72, 18, GEGL_COLOR(black), GIMP_COLOR_AREA_FLAT);
    control->show = show_colour;
    gimp_color_button_set_update(GIMP_COLOR_BUTTON(control->input), TRUE);
    g_signal_connect(control->input, "color-changed", G_CALLBACK(on_coloured), control);
    gtk_container_add(GTK_CONTAINER(control->box), labelled_row(label, control->input, rank));
}

static void add_choice(GtkListStore *store, const ErChoice *choice)
{
    gtk_list_store_insert_with_values(store, NULL, -1, COLUMN_NAME, choice->name, COLUMN_LABEL, _(choice->label),
                                      COLUMN_CHOOSABLE, TRUE, -1);
}

static void add_methods(GtkListStore *store, bool from_papers)
{
    for (int i = 0; er_method_info(i); i++)
        if (er_method_info(i)->from_papers == from_papers)
            add_choice(store, &er_method_info(i)->choice);
}

static GtkTreeModel *list_choices(const ErParameter *parameter)
{
    GtkListStore *store = gtk_list_store_new(3, G_TYPE_STRING, G_TYPE_STRING, G_TYPE_BOOLEAN);
    if (parameter == parameter_named("method")) {
        add_methods(store, false);
        gtk_list_store_insert_with_values(store, NULL, -1, COLUMN_LABEL, _("From the research papers:"), -1);
        add_methods(store, true);
    } else {
        for (int i = 0; parameter->choice(i); i++)
            add_choice(store, parameter->choice(i));
    }
    return GTK_TREE_MODEL(store);
}

static void on_chosen(GtkComboBox *list, Control *control)
{
    int index = er_find_choice(control->parameter, gtk_combo_box_get_active_id(list));
    if (index >= 0)
        control_set(control, index);
}

static void show_choice(Control *control, double value)
{
    const ErChoice *choice = control->parameter->choice((int)value);
    gtk_combo_box_set_active_id(GTK_COMBO_BOX(control->input), choice->name);
    if (control->note)
        gtk_label_set_text(GTK_LABEL(control->note), _(choice->description));
    else
        gtk_widget_set_tooltip_text(control->input, _(choice->description));
}

static void fill_choice(Control *control, Rank rank)
{
    g_autoptr(GtkTreeModel) model = list_choices(control->parameter);
    control->input = g_object_new(GTK_TYPE_COMBO_BOX, "model", model, "id-column", COLUMN_NAME, "popup-fixed-width",
                                  FALSE, "width-request", rank <= RANK_MAIN ? 220 : 170, NULL);
    GtkCellRenderer *cell = g_object_new(GTK_TYPE_CELL_RENDERER_TEXT, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_cell_layout_pack_start(GTK_CELL_LAYOUT(control->input), cell, TRUE);
    gtk_cell_layout_set_attributes(GTK_CELL_LAYOUT(control->input), cell, "text", COLUMN_LABEL, "sensitive",
                                   COLUMN_CHOOSABLE, NULL);
    control->show = show_choice;
    ignore_wheel(control->input);
    g_signal_connect(control->input, "changed", G_CALLBACK(on_chosen), control);
    gtk_container_add(GTK_CONTAINER(control->box), labelled_row(_(control->parameter->label), control->input, rank));
    if (rank <= RANK_MAIN) {
        control->note = note_new(NULL);
        gtk_container_add(GTK_CONTAINER(control->box), control->note);
    }
}

static void follow_config(GtkWidget *box)
{
    Control *control = g_object_get_data(G_OBJECT(box), "control");
    control->showing = TRUE;
    control->show(control, config_value(control->config, control->parameter));
    control->showing = FALSE;
}

GtkWidget *control_new(GObject *config, const ErParameter *parameter, Rank rank)
{
    static void (*const fills[])(Control *, Rank) = {[ER_INTEGER] = number_control_fill,
                                                     [ER_REAL] = number_control_fill,
                                                     [ER_SWITCH] = fill_switch,
                                                     [ER_CHOICE] = fill_choice,
                                                     [ER_COLOUR] = fill_colour};
    Control *control = g_new(Control, 1);
    *control = (Control){.config = config, .parameter = parameter, .box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2)};
    g_object_set_data_full(G_OBJECT(control->box), "control", control, g_free);
    fills[parameter->type](control, rank);
    gtk_widget_set_tooltip_text(control->box, _(parameter->description));
    atk_object_set_description(gtk_widget_get_accessible(control->input), _(parameter->description));
    /* What an automatic number shows depends on the method too. */
    g_autofree char *own_change = g_strconcat("notify::", parameter->name, NULL);
    g_signal_connect_object(config, own_change, G_CALLBACK(follow_config), control->box, G_CONNECT_SWAPPED);
    if (parameter->automatic)
        g_signal_connect_object(config, "notify::method", G_CALLBACK(follow_config), control->box, G_CONNECT_SWAPPED);
    follow_config(control->box);
    return control->box;
}
