#include "brushes.h"

#include "controls.h"
#include "procedure-config.h"

#include <glib/gi18n.h>
#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

enum { SWATCH = 16, LARGEST_SIZE = 300 };

static const ErChoice *describe(int tool)
{
    static const ErChoice eraser = {GIMP_ICON_TOOL_ERASER, N_("Eraser"), N_("Take hints away")};
    static const ErChoice pointer = {GIMP_ICON_CURSOR, N_("Pointer"), N_("Click to choose regions, and drag to pan")};
    return tool == TOOL_POINTER ? &pointer : tool == ER_NO_HINT ? &eraser : &er_hint_info(tool)->choice;
}

gboolean brushes_are_out(const Brushes *brushes)
{
    return gtk_expander_get_expanded(GTK_EXPANDER(brushes->expander)) && gtk_widget_get_sensitive(brushes->panel);
}

static void hand_to_preview(Brushes *brushes)
{
    gboolean out = brushes_are_out(brushes);
    Brush brush = {brushes->tool, brushes->sizes[brushes->tool]};
    preview_set_brush(brushes->preview, out ? brushes->history->painting : NULL,
                      out && brushes->tool != TOOL_POINTER ? brush : (Brush){0});
}

static void on_tool(GtkWidget *button, Brushes *brushes)
{
    if (!gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button)))
        return;
    for (brushes->tool = 0; brushes->tools[brushes->tool] != button;)
        brushes->tool++;
    gtk_label_set_text(GTK_LABEL(brushes->note), _(describe(brushes->tool)->description));
    gtk_widget_set_sensitive(brushes->size, brushes->tool != TOOL_POINTER);
    if (brushes->tool != TOOL_POINTER)
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(brushes->size), brushes->sizes[brushes->tool]);
    hand_to_preview(brushes);
}

static void take_tool(Brushes *brushes, int tool)
{
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(brushes->tools[tool]), TRUE);
}

static void on_size(GtkSpinButton *size, Brushes *brushes)
{
    brushes->sizes[brushes->tool] = gtk_spin_button_get_value(size);
    hand_to_preview(brushes);
}

/* The brackets change the size, as on GIMP's canvas. */
static gboolean on_preview_key(Brushes *brushes, GdkEventKey *event)
{
    gboolean larger = event->keyval == GDK_KEY_bracketright;
    if (brushes->preview->brush.size == 0 || !(larger || event->keyval == GDK_KEY_bracketleft))
        return FALSE;
    int size = (int)brushes->sizes[brushes->tool];
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(brushes->size), larger ? size + size / 4 + 1 : size - size / 5 - 1);
    return TRUE;
}

/* Whoever opens the expander wants to paint. */
static void on_activated(Brushes *brushes)
{
    if (brushes->tool == TOOL_POINTER)
        take_tool(brushes, brushes->cutting ? ER_HINT_KEEP : ER_HINT_LINE);
}

static gboolean draw_swatch(GtkWidget *swatch, cairo_t *cr, gpointer hint)
{
    uint32_t colour = er_hint_info(GPOINTER_TO_INT(hint))->colour;
    cairo_arc(cr, SWATCH / 2.0, gtk_widget_get_allocated_height(swatch) / 2.0, SWATCH / 2.0 - 1.5, 0, 2 * G_PI);
    cairo_set_source_rgb(cr, (colour >> 16) / 255.0, (colour >> 8 & 0xFF) / 255.0, (colour & 0xFF) / 255.0);
    cairo_fill_preserve(cr);
    cairo_set_source_rgb(cr, 0.55, 0.55, 0.55);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    return TRUE;
}

static GtkWidget *symbol_new(int tool)
{
    if (!er_hint_info(tool))
        return g_object_new(GTK_TYPE_IMAGE, "icon-name", describe(tool)->name, "pixel-size", SWATCH, NULL);
    GtkWidget *swatch = g_object_new(GTK_TYPE_BOX, "width-request", SWATCH, NULL);
    g_signal_connect(swatch, "draw", G_CALLBACK(draw_swatch), GINT_TO_POINTER(tool));
    return swatch;
}

static GtkWidget *tool_new(Brushes *brushes, int tool)
{
    GtkWidget *button = gtk_radio_button_new_from_widget(GTK_RADIO_BUTTON(brushes->tools[TOOL_POINTER]));
    g_object_set(button, "draw-indicator", FALSE, "tooltip-text", _(describe(tool)->description), NULL);
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", _(describe(tool)->label), "mnemonic-widget", button,
                                    "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    mnemonic_wanted(label, RANK_VIEW);
    gtk_container_add(GTK_CONTAINER(content), symbol_new(tool));
    gtk_container_add(GTK_CONTAINER(content), label);
    gtk_container_add(GTK_CONTAINER(button), content);
    g_signal_connect(button, "toggled", G_CALLBACK(on_tool), brushes);
    return brushes->tools[tool] = button;
}

/* Each hint stands beside its opposite. */
static GtkWidget *tools_new(Brushes *brushes)
{
    GtkGrid *grid =
        g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 2, "row-spacing", 2, NULL);
    gtk_grid_attach(grid, tool_new(brushes, TOOL_POINTER), 0, 3, 1, 1);
    gtk_grid_attach(grid, tool_new(brushes, ER_NO_HINT), 1, 3, 1, 1);
    for (int i = 0; er_hint_info(ER_HINT_KEEP + i); i++)
        gtk_grid_attach(grid, tool_new(brushes, ER_HINT_KEEP + i), i % 2, i / 2, 1, 1);
    return GTK_WIDGET(grid);
}

static GtkWidget *add_button(GtkWidget *row, const char *icon, const char *name, const char *keys)
{
    GtkWidget *button = icon_button_new(icon, name, keys);
    gtk_button_set_relief(GTK_BUTTON(button), GTK_RELIEF_NONE);
    gtk_container_add(GTK_CONTAINER(row), button);
    return button;
}

static GtkWidget *size_and_buttons_new(Brushes *brushes)
{
    brushes->size =
        gimp_spin_scale_new(gtk_adjustment_new(brushes->sizes[ER_HINT_KEEP], 1, LARGEST_SIZE, 1, 10, 0), NULL, 0);
    gimp_spin_scale_set_gamma(GIMP_SPIN_SCALE(brushes->size), 2);
    g_object_set(brushes->size, "width-request", 140, "tooltip-text",
                 _("The brush's width on the screen; zoom in for finer work. [ and ] change it."), NULL);
    ignore_wheel(brushes->size);
    g_signal_connect(brushes->size, "value-changed", G_CALLBACK(on_size), brushes);

    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_box_pack_start(GTK_BOX(row), labelled_row(_("Size"), brushes->size, RANK_VIEW), TRUE, TRUE, 0);
    g_autofree char *undo = gtk_accelerator_get_label(GDK_KEY_z, UNDO_MODIFIER);
    g_autofree char *redo = gtk_accelerator_get_label(GDK_KEY_y, UNDO_MODIFIER);
    brushes->undo = add_button(row, GIMP_ICON_EDIT_UNDO, _("Undo"), undo);
    brushes->redo = add_button(row, GIMP_ICON_EDIT_REDO, _("Redo"), redo);
    brushes->erase_all = add_button(row, GIMP_ICON_EDIT_DELETE, _("Erase all hints"), NULL);
    return row;
}

static GtkWidget *column_new(void)
{
    return g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, "margin-top", 3, NULL);
}

void brushes_init(Brushes *brushes, Preview *preview, History *history)
{
    *brushes = (Brushes){.preview = preview,
                         .history = history,
                         .expander = gtk_expander_new(_("Correct by painting")),
                         .panel = column_new(),
                         .note = note_new(NULL),
                         .warning = note_new(NULL),
                         .sizes = {[ER_NO_HINT] = 30,
                                   [ER_HINT_KEEP] = 14,
                                   [ER_HINT_DROP] = 14,
                                   [ER_HINT_LINE] = 6,
                                   [ER_HINT_NO_LINE] = 18,
                                   [ER_HINT_MORE] = 60,
                                   [ER_HINT_LESS] = 60}};
    GtkWidget *title = gtk_expander_get_label_widget(GTK_EXPANDER(brushes->expander)), *column = column_new();
    const char *help = _("Paint hints on the preview. Shift draws a straight line, and the right button pans. With the "
                         "keyboard, Space paints under the cross.");
    mnemonic_wanted(title, RANK_MAIN);
    gtk_widget_set_tooltip_text(title, help);
    atk_object_set_description(gtk_widget_get_accessible(brushes->expander), help);
    gtk_container_add(GTK_CONTAINER(brushes->panel), tools_new(brushes));
    gtk_container_add(GTK_CONTAINER(brushes->panel), size_and_buttons_new(brushes));
    gtk_container_add(GTK_CONTAINER(brushes->panel), brushes->note);
    gtk_container_add(GTK_CONTAINER(column), brushes->panel);
    gtk_container_add(GTK_CONTAINER(column), brushes->warning);
    gtk_container_add(GTK_CONTAINER(brushes->expander), column);
    on_tool(brushes->tools[TOOL_POINTER], brushes);
    g_signal_connect_swapped(brushes->expander, "activate", G_CALLBACK(on_activated), brushes);
    g_signal_connect_swapped(preview->widget, "key-press-event", G_CALLBACK(on_preview_key), brushes);
}

void brushes_update(Brushes *brushes, const ErSettings *settings, const Subject *subject)
{
    gboolean followed = er_takes_hints(settings), used = painting_is_used(brushes->history->painting);
    const char *warning =
        !followed ? _("This method does not follow hints. They are kept for the methods that do.")
        : subject && subject->indexed
            ? _("An indexed image cannot keep hints after OK. For that, first choose Image > Mode > RGB.")
            : NULL;
    gtk_label_set_text(GTK_LABEL(brushes->warning), warning ? warning : "");
    gtk_widget_set_visible(brushes->warning, warning != NULL);
    gtk_widget_set_visible(brushes->expander, followed || used);
    gtk_widget_set_sensitive(brushes->panel, followed);
    gtk_widget_set_sensitive(brushes->undo, history_can_undo(brushes->history));
    gtk_widget_set_sensitive(brushes->redo, history_can_redo(brushes->history));
    gtk_widget_set_sensitive(brushes->erase_all, used);
    brushes->cutting = is_a_choice(result_of(settings));
    hand_to_preview(brushes);
}

void brushes_reveal(Brushes *brushes)
{
    gtk_expander_set_expanded(GTK_EXPANDER(brushes->expander), TRUE);
}
