#include "viewer.h"

#include "controls.h"
#include "procedure-config.h"

#include <glib/gi18n.h>

static void show_position(void *user)
{
    Viewer *viewer = user;
    const Preview *preview = &viewer->preview;
    double percent = 100 * preview->scene.viewport.zoom;
    g_autofree char *zoom = g_strdup_printf("%.*f%%", percent < 10, percent), *readout = NULL;
    gtk_label_set_text(GTK_LABEL(viewer->zoom), zoom);

    ErPoint at;
    uint8_t level;
    double x, y;
    if ((preview_aim(preview, &x, &y) || preview->hovering) && preview->scene.frame &&
        preview_locate(preview, x, y, &at) &&
        er_read_probability(preview->scene.frame->detector, (ErRect){(int)at.x, (int)at.y, 1, 1}, ER_U8, &level, 1) ==
            ER_OK) {
        const Subject *subject = preview->scene.backdrop->subject;
        readout = g_strdup_printf(_("%d, %d: probability %.2f"), (int)at.x + subject->x, (int)at.y + subject->y,
                                  level / 255.0);
    }
    gtk_label_set_text(GTK_LABEL(viewer->readout), readout ? readout : "");
}

static void on_view(GtkWidget *button, Viewer *viewer)
{
    for (View view = 0; view < VIEW_COUNT; view++)
        if (viewer->views[view] == button && gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button))) {
            viewer->preview.scene.view = view;
            preview_refresh(&viewer->preview);
        }
}

void viewer_choose_view(Viewer *viewer, View view)
{
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(viewer->views[view]), TRUE);
}

static GtkWidget *linked_box_new(void)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_style_context_add_class(gtk_widget_get_style_context(box), GTK_STYLE_CLASS_LINKED);
    return box;
}

static GtkWidget *view_buttons_new(Viewer *viewer)
{
    static const struct {
        const char *label, *description;
    } views[VIEW_COUNT] = {
        [VIEW_RESULT] = {N_("Result"), N_("Shows what OK will make")},
        [VIEW_ORIGINAL] = {N_("Original"), N_("Shows the picture alone")},
        [VIEW_OVERLAY] = {N_("Overlay"), N_("Shows the result on top of the picture")},
        [VIEW_SPLIT] = {N_("Split"), N_("Shows the picture and the result on either side of a line that you can drag")},
    };
    GtkWidget *box = linked_box_new();
    for (View view = 0; view < VIEW_COUNT; view++) {
        GtkWidget *button = viewer->views[view] =
            gtk_radio_button_new_with_label_from_widget(GTK_RADIO_BUTTON(viewer->views[0]), _(views[view].label));
        g_object_set(button, "draw-indicator", FALSE, "tooltip-text", _(views[view].description), NULL);
        mnemonic_wanted(button, RANK_VIEW);
        g_signal_connect(button, "toggled", G_CALLBACK(on_view), viewer);
        gtk_container_add(GTK_CONTAINER(box), button);
    }
    return box;
}

static void zoom_in(Preview *preview)
{
    preview_zoom_step(preview, 1, preview->scene.viewport.width / 2.0, preview->scene.viewport.height / 2.0);
}

static void zoom_out(Preview *preview)
{
    preview_zoom_step(preview, -1, preview->scene.viewport.width / 2.0, preview->scene.viewport.height / 2.0);
}

static void zoom_to_pixels(Preview *preview)
{
    preview_zoom_to(preview, 1, preview->scene.viewport.width / 2.0, preview->scene.viewport.height / 2.0);
}

static GtkWidget *zoom_buttons_new(Viewer *viewer)
{
    static const struct {
        const char *icon, *name, *key;
        void (*act)(Preview *preview);
    } buttons[] = {
        {"zoom-out", N_("Zoom out"), "−", zoom_out},
        {"zoom-in", N_("Zoom in"), "+", zoom_in},
        {"zoom-original", N_("Actual pixels"), "1", zoom_to_pixels},
        {"zoom-fit-best", N_("Fit in the window"), "0", preview_fit},
    };
    GtkWidget *box = linked_box_new();
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
        GtkWidget *button = icon_button_new(buttons[i].icon, _(buttons[i].name), buttons[i].key);
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(buttons[i].act), &viewer->preview);
        gtk_container_add(GTK_CONTAINER(box), button);
    }
    return box;
}

static GtkWidget *toolbar_new(Viewer *viewer)
{
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    viewer->zoom = g_object_new(GTK_TYPE_LABEL, "width-chars", 6, "xalign", 1.0, NULL);
    gtk_container_add(GTK_CONTAINER(bar), view_buttons_new(viewer));
    gtk_box_pack_end(GTK_BOX(bar), zoom_buttons_new(viewer), FALSE, FALSE, 0);
    gtk_box_pack_end(GTK_BOX(bar), viewer->zoom, FALSE, FALSE, 0);
    return bar;
}

static GtkWidget *status_line_new(Viewer *viewer)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    viewer->status = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "max-width-chars", 20, NULL);
    viewer->readout = gtk_label_new(NULL);
    gtk_box_pack_start(GTK_BOX(line), viewer->status, TRUE, TRUE, 0);
    gtk_box_pack_end(GTK_BOX(line), viewer->readout, FALSE, FALSE, 0);
    return line;
}

void viewer_init(Viewer *viewer)
{
    *viewer = (Viewer){.widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4),
                       .preview = {.moved = show_position, .user = viewer}};
    preview_init(&viewer->preview);
    set_accessible_name(viewer->preview.widget, _("Preview"));
    viewer->progress = gtk_progress_bar_new();
    gtk_container_add(GTK_CONTAINER(viewer->widget), toolbar_new(viewer));
    gtk_box_pack_start(GTK_BOX(viewer->widget), viewer->preview.widget, TRUE, TRUE, 0);
    gtk_container_add(GTK_CONTAINER(viewer->widget), viewer->progress);
    gtk_container_add(GTK_CONTAINER(viewer->widget), status_line_new(viewer));
    gtk_widget_show_all(viewer->widget);
}

GtkWidget *viewer_add_notice(Viewer *viewer, const char *text, const char *alternative)
{
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 6, "margin-top", 2, "margin-bottom", 2, NULL), *check = NULL;
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                    PANGO_WRAP_WORD_CHAR, "max-width-chars", 20, "hexpand", TRUE, NULL);
    gtk_container_add(GTK_CONTAINER(row), gtk_image_new_from_icon_name("dialog-information", GTK_ICON_SIZE_BUTTON));
    gtk_container_add(GTK_CONTAINER(row), label);
    if (alternative) {
        check = gtk_check_button_new_with_label(alternative);
        mnemonic_wanted(check, RANK_OPTION);
        g_object_bind_property(check, "active", label, "sensitive", G_BINDING_INVERT_BOOLEAN);
        gtk_container_add(GTK_CONTAINER(row), check);
    }
    gtk_container_add_with_properties(GTK_CONTAINER(viewer->widget), row, "position", 0, NULL);
    gtk_widget_show_all(row);
    /* A screen reader says this as the dialog opens. */
    atk_object_set_description(gtk_widget_get_accessible(gtk_widget_get_toplevel(row)), text);
    return check;
}

void viewer_announce(Viewer *viewer, const char *text)
{
    atk_object_set_description(gtk_widget_get_accessible(viewer->preview.widget), text);
}

/* The bar keeps its room when it is not in use, so that the preview keeps its size. */
static void show_status(Viewer *viewer, const char *text, gboolean with_bar)
{
    gtk_label_set_text(GTK_LABEL(viewer->status), text);
    gtk_widget_set_opacity(viewer->progress, with_bar);
    viewer_announce(viewer, text);
}

void viewer_show_progress(Viewer *viewer, const char *text, double fraction)
{
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(viewer->progress), fraction);
    show_status(viewer, text, TRUE);
}

void viewer_show_summary(Viewer *viewer)
{
    const Frame *frame = viewer->preview.scene.frame;
    ErPaths paths = frame->outcome.paths;
    g_autofree char *text =
        result_of(&frame->settings) == ER_PATHS
            ? g_strdup_printf(_("Strokes: %u, anchors: %u"), (unsigned)paths.stroke_count, (unsigned)paths.anchor_count)
            : g_strdup_printf(_("%d × %d pixels"), frame->outcome.subject->image.width,
                              frame->outcome.subject->image.height);
    show_status(viewer, text, FALSE);
}

void viewer_show_error(Viewer *viewer, const char *message)
{
    g_autofree char *text = g_strconcat("⚠ ", message, NULL);
    show_status(viewer, text, FALSE);
}
