#include "dialog.h"

#include "brushes.h"
#include "mnemonics.h"
#include "procedure-config.h"
#include "sidebar.h"
#include "viewer.h"
#include "worker.h"

#include <glib/gi18n.h>
#include <libgimp/gimpui.h>

/* Work that is over sooner than this shows no progress, which would only flicker. */
enum { PROGRESS_MILLISECONDS = 45 };

struct Dialog {
    Viewer viewer; /* first, as the preview's callbacks are given its address */
    Sidebar sidebar;
    Brushes brushes;
    History history;
    GtkWidget *window;
    GObject *config;
    const Subject *subject;
    Worker *worker;
    gboolean overlay_wanted, overlay_imposed;
    guint update, ticker;
};

static gboolean show_progress(gpointer data)
{
    Dialog *dialog = data;
    Preview *preview = &dialog->viewer.preview;
    viewer_show_progress(&dialog->viewer, _("Finding edges…"), worker_progress(dialog->worker));
    if (!preview->scene.backdrop && worker_backdrop(dialog->worker))
        preview_show(preview, worker_backdrop(dialog->worker), NULL);
    return G_SOURCE_CONTINUE;
}

static void on_worked(void *user, Frame *frame, const GError *error)
{
    Dialog *dialog = user;
    preview_show(&dialog->viewer.preview, worker_backdrop(dialog->worker), frame);
    if (frame)
        sidebar_show_frame(&dialog->sidebar, frame);
    if (worker_busy(dialog->worker) || dialog->update)
        return;
    g_clear_handle_id(&dialog->ticker, g_source_remove);
    if (frame)
        viewer_show_summary(&dialog->viewer);
    else
        viewer_show_error(&dialog->viewer, error->message);
}

/* Regions are chosen and hints are painted in the overlay, where the picture can be seen. */
static void suit_view_to(Dialog *dialog, ErResult result)
{
    View view = dialog->viewer.preview.scene.view;
    gboolean wanted = is_a_choice(result) || brushes_are_out(&dialog->brushes);
    if (wanted == dialog->overlay_wanted)
        return;
    if (dialog->overlay_imposed && view == VIEW_OVERLAY)
        viewer_choose_view(&dialog->viewer, VIEW_RESULT);
    dialog->overlay_imposed = wanted && view == VIEW_RESULT;
    if (dialog->overlay_imposed)
        viewer_choose_view(&dialog->viewer, VIEW_OVERLAY);
    dialog->overlay_wanted = wanted;
}

static void request_frame(Dialog *dialog, const ErSettings *settings)
{
    GArray *points = config_points(dialog->config, dialog->subject, NULL);
    if (!points) /* they were chosen on another picture */
        g_object_set(dialog->config, POINTS_ARGUMENT, "", NULL);
    preview_show_points(&dialog->viewer.preview, points);
    worker_request(dialog->worker, settings, points, sidebar_shows_plot(&dialog->sidebar));
    if (!dialog->ticker)
        dialog->ticker = g_timeout_add(PROGRESS_MILLISECONDS, show_progress, dialog);
}

static gboolean update(gpointer data)
{
    Dialog *dialog = data;
    dialog->update = 0;
    ErSettings settings;
    g_autoptr(GError) error = NULL;
    if (!config_settings(dialog->config, &settings, &error))
        dialog_show_error(dialog, error);
    else if (dialog->worker)
        request_frame(dialog, &settings);
    brushes_update(&dialog->brushes, &settings, dialog->subject);
    suit_view_to(dialog, result_of(&settings));
    gtk_dialog_set_response_sensitive(GTK_DIALOG(dialog->window), GTK_RESPONSE_OK, sidebar_check(&dialog->sidebar));
    sidebar_update(&dialog->sidebar, &settings, dialog->subject);
    mnemonics_assign(dialog->window);
    if (dialog->worker)
        worker_wait_briefly(dialog->worker);
    return G_SOURCE_REMOVE;
}

/* A preset or Reset changes many values, which then make one request. */
static void update_soon(Dialog *dialog)
{
    if (!dialog->update)
        dialog->update = g_idle_add_full(G_PRIORITY_HIGH_IDLE, update, dialog, NULL);
    if (dialog->worker)
        viewer_announce(&dialog->viewer, _("Finding edges…"));
}

static void on_picked(void *user, ErPoint at, Pick pick)
{
    Dialog *dialog = user;
    g_autoptr(GArray) points = config_points(dialog->config, dialog->subject, NULL);
    if (points && pick_region(dialog->viewer.preview.scene.frame, points, at, pick))
        config_set_points(dialog->config, dialog->subject, points);
}

static void on_editing(void *user, gboolean begun)
{
    Dialog *dialog = user;
    if (begun)
        history_begin(&dialog->history);
    else if (history_end(&dialog->history))
        update_soon(dialog);
}

static void forget_points(Dialog *dialog)
{
    on_editing(dialog, TRUE);
    g_object_set(dialog->config, POINTS_ARGUMENT, "", NULL);
    on_editing(dialog, FALSE);
}

static void erase_all(Dialog *dialog)
{
    on_editing(dialog, TRUE);
    painting_erase_all(dialog->history.painting);
    on_editing(dialog, FALSE);
}

/* These two return TRUE to say that they have handled their keys. */
static gboolean undo(Dialog *dialog)
{
    history_undo(&dialog->history);
    update_soon(dialog);
    return TRUE;
}

static gboolean redo(Dialog *dialog)
{
    history_redo(&dialog->history);
    update_soon(dialog);
    return TRUE;
}

/* The keys work wherever the focus is, and while the buttons are folded away. */
static void connect_edits(Dialog *dialog)
{
    g_autoptr(GtkAccelGroup) keys = gtk_accel_group_new();
    gtk_accel_group_connect(keys, GDK_KEY_z, UNDO_MODIFIER, 0, g_cclosure_new_swap(G_CALLBACK(undo), dialog, NULL));
    gtk_accel_group_connect(keys, GDK_KEY_y, UNDO_MODIFIER, 0, g_cclosure_new_swap(G_CALLBACK(redo), dialog, NULL));
    gtk_accel_group_connect(keys, GDK_KEY_z, UNDO_MODIFIER | GDK_SHIFT_MASK, 0,
                            g_cclosure_new_swap(G_CALLBACK(redo), dialog, NULL));
    gtk_window_add_accel_group(GTK_WINDOW(dialog->window), keys);
    g_signal_connect_swapped(dialog->brushes.undo, "clicked", G_CALLBACK(undo), dialog);
    g_signal_connect_swapped(dialog->brushes.redo, "clicked", G_CALLBACK(redo), dialog);
    g_signal_connect_swapped(dialog->brushes.erase_all, "clicked", G_CALLBACK(erase_all), dialog);
    g_signal_connect_swapped(dialog->sidebar.forget_points, "clicked", G_CALLBACK(forget_points), dialog);
    dialog->viewer.preview.picked = on_picked;
    dialog->viewer.preview.editing = on_editing;
}

void dialog_set_subject(Dialog *dialog, const Subject *subject)
{
    preview_show(&dialog->viewer.preview, NULL, NULL);
    preview_fit(&dialog->viewer.preview);
    g_clear_handle_id(&dialog->ticker, g_source_remove);
    g_clear_pointer(&dialog->worker, worker_free);
    dialog->subject = subject;
    if (subject) {
        dialog->worker = worker_new(subject, on_worked, dialog);
        if (painting_is_used(subject->painting))
            brushes_reveal(&dialog->brushes);
        update_soon(dialog);
    }
}

GtkWidget *dialog_add_notice(Dialog *dialog, const char *text, const char *alternative)
{
    return viewer_add_notice(&dialog->viewer, text, alternative);
}

void dialog_show_reading(Dialog *dialog, double fraction)
{
    viewer_show_progress(&dialog->viewer, _("Reading the picture…"), fraction);
}

void dialog_show_error(Dialog *dialog, const GError *error)
{
    viewer_show_error(&dialog->viewer, error->message);
}

static void size_for_screen(GtkWindow *window)
{
    GdkDisplay *display = gdk_display_get_default();
    int x, y;
    gdk_device_get_position(gdk_seat_get_pointer(gdk_display_get_default_seat(display)), NULL, &x, &y);
    GdkRectangle screen;
    gdk_monitor_get_workarea(gdk_display_get_monitor_at_point(display, x, y), &screen);
    gtk_window_set_default_size(window, MIN(screen.width * 85 / 100, 1400), MIN(screen.height * 88 / 100, 920));
}

Dialog *dialog_new(GimpProcedure *procedure, GimpProcedureConfig *config, Painting *painting)
{
    gimp_ui_init("edge-relax");
    Dialog *dialog = g_new0(Dialog, 1);
    dialog->config = G_OBJECT(config);
    dialog->window = gimp_procedure_dialog_new(procedure, config, _("Edge Relaxation"));
    viewer_init(&dialog->viewer);
    history_init(&dialog->history, painting, dialog->config);
    brushes_init(&dialog->brushes, &dialog->viewer.preview, &dialog->history);
    sidebar_init(&dialog->sidebar, dialog->config, dialog->brushes.expander);
    connect_edits(dialog);

    GtkWidget *body = g_object_new(GTK_TYPE_BOX, "spacing", 12, "visible", TRUE, NULL);
    gtk_box_pack_start(GTK_BOX(body), dialog->viewer.widget, TRUE, TRUE, 0);
    gtk_box_pack_start(GTK_BOX(body), dialog->sidebar.widget, FALSE, FALSE, 0);
    gtk_box_pack_start(GTK_BOX(gtk_dialog_get_content_area(GTK_DIALOG(dialog->window))), body, TRUE, TRUE, 0);
    size_for_screen(GTK_WINDOW(dialog->window));

    g_signal_connect_swapped(config, "notify", G_CALLBACK(update_soon), dialog);
    g_signal_connect_swapped(dialog->sidebar.expander, "notify::expanded", G_CALLBACK(update_soon), dialog);
    g_signal_connect_swapped(dialog->brushes.expander, "notify::expanded", G_CALLBACK(update_soon), dialog);
    update(dialog);
    return dialog;
}

gboolean dialog_run(Dialog *dialog)
{
    gboolean accepted = gimp_procedure_dialog_run(GIMP_PROCEDURE_DIALOG(dialog->window));
    /* Alt+O leaves the focus where it was, on a number that may be typed but not yet entered. */
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(dialog->window));
    if (accepted && GTK_IS_SPIN_BUTTON(focus))
        gtk_spin_button_update(GTK_SPIN_BUTTON(focus));
    return accepted;
}

void dialog_free(Dialog *dialog)
{
    gtk_widget_hide(dialog->window);
    gdk_display_flush(gdk_display_get_default());
    dialog_set_subject(dialog, NULL);
    gtk_widget_destroy(dialog->window);
    g_signal_handlers_disconnect_by_data(dialog->config, dialog);
    g_clear_handle_id(&dialog->update, g_source_remove);
    preview_clear(&dialog->viewer.preview);
    history_clear(&dialog->history);
    g_free(dialog);
}
