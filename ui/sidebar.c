#include "sidebar.h"

#include "controls.h"
#include "plot.h"
#include "preset-menu.h"
#include "procedure-config.h"
#include "values.h"

#include <glib/gi18n.h>
#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

#define EXPANDED_PARASITE "edge-relax-more-settings"

static GtkWidget *add(GtkWidget *container, GtkWidget *child)
{
    gtk_container_add(GTK_CONTAINER(container), child);
    return child;
}

static void add_control(Sidebar *sidebar, GtkWidget *container, int index, Rank rank)
{
    sidebar->controls[index] = add(container, control_new(sidebar->config, er_parameter(index), rank));
}

static GtkWidget *add_section(GtkWidget *column)
{
    GtkWidget *section = add(column, gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    add(section, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    return section;
}

static void add_advice(Sidebar *sidebar, GtkWidget *column)
{
    sidebar->picking = add(column, gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    add(sidebar->picking, note_new(_("Click regions to choose them: drag with Shift to add many, or with Ctrl to take "
                                     "them away. For a whole thing, dab it with the Keep brush.")));
    sidebar->forget_points = add(sidebar->picking, gtk_button_new_with_label(_("Choose none")));
    gtk_widget_set_halign(sidebar->forget_points, GTK_ALIGN_START);
    mnemonic_wanted(sidebar->forget_points, RANK_OPTION);
    sidebar->grey_warning =
        add(column, note_new(_("This image is greyscale. For colours, first choose Image > Mode > RGB.")));
}

static void add_comparison(Sidebar *sidebar, GtkWidget *section)
{
    add(section, control_new(sidebar->config, &compare_parameter, RANK_OPTION));
    GtkWidget *entry = gimp_prop_entry_new(sidebar->config, COMPARED_ITERATIONS_ARGUMENT, -1);
    gtk_entry_set_width_chars(GTK_ENTRY(entry), 10);
    sidebar->compared_iterations = add(section, labelled_row(_("Iterations to compare"), entry, RANK_OPTION));
    sidebar->list_warning = add(section, note_new(NULL));
}

static GtkWidget *options_new(Sidebar *sidebar)
{
    GtkWidget *column =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, "margin-top", 6, NULL);
    sidebar->result_options = add_section(column);
    sidebar->method_options = add_section(column);
    int iterations = er_find_parameter("iterations"), tolerance = er_find_parameter("path-tolerance"),
        stacked = er_find_parameter("stacked");
    for (int i = 0; er_parameter(i); i++)
        if (!sidebar->controls[i] && i != iterations && i != tolerance && i != stacked)
            add_control(sidebar, er_parameter(i)->results ? sidebar->result_options : sidebar->method_options, i,
                        RANK_OPTION);
    /* The switch stays where it is as it brings out the other two. */
    sidebar->colour_paths =
        add(sidebar->result_options, control_new(sidebar->config, &colour_paths_parameter, RANK_OPTION));
    add_control(sidebar, sidebar->result_options, tolerance, RANK_OPTION);
    add_control(sidebar, sidebar->result_options, stacked, RANK_OPTION);
    add(add_section(column), control_new(sidebar->config, &source_parameter, RANK_OPTION));

    /* What serves the study of relaxation comes last. */
    GtkWidget *study = add_section(column);
    add_control(sidebar, study, iterations, RANK_OPTION);
    sidebar->plot = add(study, plot_new(sidebar->config));
    add_comparison(sidebar, study);
    return column;
}

/* Unlike an argument, a parasite of GIMP's own outlasts Cancel and Reset. */
static void remember_expansion(GtkExpander *expander)
{
    GimpParasite *parasite = gimp_parasite_new(EXPANDED_PARASITE, GIMP_PARASITE_PERSISTENT, 2, "1");
    if (gtk_expander_get_expanded(expander))
        gimp_attach_parasite(parasite);
    else
        gimp_detach_parasite(EXPANDED_PARASITE);
    gimp_parasite_free(parasite);
}

static GtkWidget *expander_new(void)
{
    g_auto(GStrv) parasites = gimp_get_parasite_list();
    gboolean expanded = parasites && g_strv_contains((const char *const *)parasites, EXPANDED_PARASITE);
    GtkWidget *expander = g_object_new(GTK_TYPE_EXPANDER, "label", _("More settings"), "expanded", expanded, NULL);
    mnemonic_wanted(gtk_expander_get_label_widget(GTK_EXPANDER(expander)), RANK_MAIN);
    g_signal_connect(expander, "notify::expanded", G_CALLBACK(remember_expansion), NULL);
    return expander;
}

void sidebar_init(Sidebar *sidebar, GObject *config, GtkWidget *brushes)
{
    *sidebar = (Sidebar){.config = config};
    GtkWidget *column = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, "margin-end",
                                     6, "width-request", 310, NULL);
    add(column, preset_button_new(config));
    add_control(sidebar, column, er_find_parameter("method"), RANK_MAIN);
    add_control(sidebar, column, er_find_parameter("sensitivity"), RANK_FIRST);
    add_control(sidebar, column, er_find_parameter("result"), RANK_MAIN);
    add_advice(sidebar, column);
    add(column, brushes);

    sidebar->expander = add(column, expander_new());
    add(sidebar->expander, options_new(sidebar));

    sidebar->widget =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "overlay-scrolling", FALSE, NULL);
    add(sidebar->widget, column);
    gtk_container_set_focus_vadjustment(GTK_CONTAINER(column),
                                        gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(sidebar->widget)));
    gtk_widget_show_all(sidebar->widget);
}

static gboolean asks_for_colour(const ErSettings *settings)
{
    int colour = (int)er_get(settings, "line-colour");
    if (result_of(settings) == ER_REGIONS)
        return g_str_equal(chosen_name(settings, "region-colours"), "distinct");
    return result_of(settings) == ER_LINES && colour != (colour & 0xFF) * 0x010101;
}

/* Some parameters only shape what the command writes as SVG. */
static gboolean has_effect(const Sidebar *sidebar, const ErParameter *parameter, const ErSettings *settings)
{
    if (!er_parameter_applies(parameter, settings))
        return FALSE;
    ErResult result = result_of(settings);
    if (parameter == parameter_named("line-width") || parameter == parameter_named("line-colour"))
        return result != ER_PATHS;
    if (parameter == parameter_named("path-tolerance") || parameter == parameter_named("stacked"))
        return result == ER_PATHS ||
               (result == ER_REGIONS && config_value(sidebar->config, &colour_paths_parameter) != 0);
    return TRUE;
}

void sidebar_update(Sidebar *sidebar, const ErSettings *settings, const Subject *subject)
{
    gboolean has_result_options = FALSE, relaxes = method_of(settings)->iterations > 0;
    for (int i = 0; er_parameter(i); i++) {
        gboolean applies = has_effect(sidebar, er_parameter(i), settings);
        gtk_widget_set_visible(sidebar->controls[i], applies);
        has_result_options |= applies && er_parameter(i)->results;
    }
    g_autofree char *points = NULL;
    g_object_get(sidebar->config, POINTS_ARGUMENT, &points, NULL);
    gtk_widget_set_sensitive(sidebar->forget_points, points && *points);
    gtk_widget_set_visible(sidebar->result_options, has_result_options);
    gtk_widget_set_visible(sidebar->plot, relaxes);
    gtk_widget_set_visible(sidebar->picking, is_a_choice(result_of(settings)));
    gtk_widget_set_visible(sidebar->colour_paths, result_of(settings) == ER_REGIONS);
    gtk_widget_set_visible(sidebar->grey_warning, subject && subject->grey && asks_for_colour(settings));
    gtk_widget_set_visible(sidebar->compared_iterations, config_value(sidebar->config, &compare_parameter) != 0);
}

void sidebar_show_frame(Sidebar *sidebar, const Frame *frame)
{
    plot_show(sidebar->plot, frame);
    for (int i = 0; er_parameter(i); i++)
        control_show_chosen(sidebar->controls[i], frame->chosen.values[i]);
}

gboolean sidebar_check(const Sidebar *sidebar)
{
    g_autoptr(GError) error = NULL;
    if (config_value(sidebar->config, &compare_parameter) != 0) {
        GArray *counts = config_compared_iterations(sidebar->config, &error);
        g_clear_pointer(&counts, g_array_unref);
    }
    gtk_label_set_text(GTK_LABEL(sidebar->list_warning), error ? error->message : "");
    gtk_widget_set_visible(sidebar->list_warning, error != NULL);
    return !error;
}

gboolean sidebar_shows_plot(const Sidebar *sidebar)
{
    return gtk_expander_get_expanded(GTK_EXPANDER(sidebar->expander)) && gtk_widget_get_visible(sidebar->plot);
}
