#include "plot.h"

#include "controls.h"
#include "procedure-config.h"

#include <glib/gi18n.h>
#include <math.h>

enum { MARGIN = 6, CURVES = 3 };

/* The colours stay apart for the colour-blind, on light and dark themes. */
static const struct {
    const char *label, *description, *colour;
    size_t offset;
} curves[CURVES] = {
    {N_("Entropy"), N_("How undecided the edges are"), "#2f8fdd", offsetof(ErMeasures, entropy)},
    {N_("Inconsistency"), N_("How much the last iteration changed"), "#e08a00", offsetof(ErMeasures, inconsistency)},
    {N_("Drift"), N_("How far the edges have moved from the evidence"), "#c765a5", offsetof(ErMeasures, drift)},
};

typedef struct {
    GObject *config;
    GtkWidget *area, *values[CURVES];
    GArray *rows;        /* the longest history that has been seen with these settings */
    ErSettings settings; /* with the iterations automatic */
    int current, last;   /* iterations: the one shown, and that at the right-hand end */
} Plot;

static double measure(const Plot *plot, int curve, guint row)
{
    return G_STRUCT_MEMBER(double, &g_array_index(plot->rows, ErMeasures, row), curves[curve].offset);
}

static double x_of(const Plot *plot, double iteration)
{
    return MARGIN + iteration / plot->last * (gtk_widget_get_allocated_width(plot->area) - 2 * MARGIN);
}

/* The measures differ a thousandfold, so each is drawn to its own scale. */
static void draw_curve(const Plot *plot, int curve, cairo_t *cr)
{
    double highest = DBL_MIN, height = gtk_widget_get_allocated_height(plot->area) - 2 * MARGIN;
    for (guint row = 0; row < plot->rows->len; row++)
        highest = MAX(highest, measure(plot, curve, row));
    GdkRGBA colour;
    gdk_rgba_parse(&colour, curves[curve].colour);
    gdk_cairo_set_source_rgba(cr, &colour);
    for (guint row = 0; row < plot->rows->len; row++)
        cairo_line_to(cr, x_of(plot, row), MARGIN + height * (1 - measure(plot, curve, row) / highest));
    cairo_stroke(cr);
    cairo_arc(cr, x_of(plot, plot->current), MARGIN + height * (1 - measure(plot, curve, plot->current) / highest), 3.5,
              0, 2 * G_PI);
    cairo_fill(cr);
}

static gboolean on_draw(GtkWidget *area, cairo_t *cr, Plot *plot)
{
    GtkStyleContext *style = gtk_widget_get_style_context(area);
    GdkRGBA ink;
    gtk_style_context_get_color(style, gtk_style_context_get_state(style), &ink);
    gdk_cairo_set_source_rgba(cr, &ink);
    cairo_paint_with_alpha(cr, 0.07);
    if (plot->rows->len == 0)
        return TRUE;
    cairo_set_source_rgba(cr, ink.red, ink.green, ink.blue, 0.4);
    cairo_rectangle(cr, floor(x_of(plot, plot->current)), 0, 1, gtk_widget_get_allocated_height(area));
    cairo_fill(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    for (int curve = 0; curve < CURVES; curve++)
        draw_curve(plot, curve, cr);
    return TRUE;
}

static gboolean on_point(Plot *plot, GdkEvent *event)
{
    double x = 0;
    gdk_event_get_coords(event, &x, NULL);
    double iteration = round((x - MARGIN) / (x_of(plot, 1) - MARGIN));
    config_set_value(plot->config, parameter_named("iterations"), CLAMP(iteration, 0, plot->last));
    return TRUE;
}

static GtkWidget *legend_new(Plot *plot)
{
    GtkWidget *legend = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
    for (int curve = 0; curve < CURVES; curve++) {
        GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), *name = gtk_label_new(NULL);
        g_autofree char *markup = g_markup_printf_escaped("<small><span color='%s'>●</span> %s</small>",
                                                          curves[curve].colour, _(curves[curve].label));
        gtk_label_set_markup(GTK_LABEL(name), markup);
        plot->values[curve] = gtk_label_new(NULL);
        gtk_label_set_mnemonic_widget(GTK_LABEL(name), plot->values[curve]);
        gtk_widget_set_tooltip_text(column, _(curves[curve].description));
        gtk_container_add(GTK_CONTAINER(column), name);
        gtk_container_add(GTK_CONTAINER(column), plot->values[curve]);
        gtk_container_add(GTK_CONTAINER(legend), column);
    }
    return legend;
}

static void plot_free(gpointer data)
{
    g_array_unref(((Plot *)data)->rows);
    g_free(data);
}

GtkWidget *plot_new(GObject *config)
{
    Plot *plot = g_new(Plot, 1);
    *plot = (Plot){.config = config, .rows = g_array_new(FALSE, FALSE, sizeof(ErMeasures)), .last = 1};
    plot->area = g_object_new(GTK_TYPE_DRAWING_AREA, "height-request", 80, "tooltip-text",
                              _("Drag here to step through the iterations"), NULL);
    set_accessible_name(plot->area, _("Plot of the iterations"));
    gtk_widget_add_events(plot->area, GDK_BUTTON_PRESS_MASK | GDK_BUTTON1_MOTION_MASK);
    g_signal_connect(plot->area, "draw", G_CALLBACK(on_draw), plot);
    g_signal_connect_swapped(plot->area, "button-press-event", G_CALLBACK(on_point), plot);
    g_signal_connect_swapped(plot->area, "motion-notify-event", G_CALLBACK(on_point), plot);

    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    gtk_container_add(GTK_CONTAINER(box), plot->area);
    gtk_container_add(GTK_CONTAINER(box), legend_new(plot));
    g_object_set_data_full(G_OBJECT(box), "plot", plot, plot_free);
    return box;
}

/* Whether the frame goes over ground that the plot already covers, as when the user steps back. */
static gboolean already_plotted(const Plot *plot, const GArray *rows, const ErSettings *settings)
{
    for (int i = 0; er_parameter(i); i++)
        if (settings->values[i] != plot->settings.values[i])
            return FALSE;
    return rows->len > 0 && rows->len <= plot->rows->len &&
           g_array_index(rows, ErMeasures, 0).entropy == g_array_index(plot->rows, ErMeasures, 0).entropy;
}

void plot_show(GtkWidget *widget, const Frame *frame)
{
    Plot *plot = g_object_get_data(G_OBJECT(widget), "plot");
    ErSettings settings = frame->settings;
    er_set(&settings, "iterations", ER_AUTOMATIC);
    if (!already_plotted(plot, frame->measures, &settings)) {
        g_array_unref(plot->rows);
        plot->rows = g_array_ref(frame->measures);
        plot->settings = settings;
    }
    plot->current = (int)frame->measures->len - 1;
    plot->last = MAX(MAX((int)plot->rows->len - 1, method_of(&settings)->iterations), 1);
    for (int curve = 0; curve < CURVES && plot->current >= 0; curve++) {
        double value = measure(plot, curve, plot->current);
        g_autofree char *text = g_strdup_printf("%.*f", value < 100 ? 2 : 0, value);
        gtk_label_set_text(GTK_LABEL(plot->values[curve]), text);
    }
    gtk_widget_queue_draw(plot->area);
}
