#include "interactive.h"

#include "dialog.h"
#include "kept-hints.h"
#include "origin.h"
#include "procedure-config.h"

#include <glib/gi18n.h>

/* The source is read a piece at a time while the dialog is idle, as no other thread may talk to GIMP. */
typedef struct {
    Call *call;
    GimpDrawable *selected; /* what the procedure was called on */
    Dialog *dialog;
    Source *source;
    Subject *subject;
    double kind;
    guint idle;
} Feed;

static gboolean open_source(Feed *feed, GError **error)
{
    ErSettings settings;
    config_settings(feed->call->config, &settings, NULL);
    feed->source = source_open(feed->call, &settings, error);
    return feed->source != NULL;
}

static gboolean read_more(gpointer data)
{
    Feed *feed = data;
    g_autoptr(GError) error = NULL;
    if (feed->source || open_source(feed, &error)) {
        double share = source_read(feed->source);
        dialog_show_reading(feed->dialog, share);
        if (share < 1)
            return G_SOURCE_CONTINUE;
        feed->subject = source_finish(feed->source, &error);
        g_clear_pointer(&feed->source, source_close);
    }
    if (feed->subject && !load_kept_hints(feed->call, feed->subject, &error))
        g_clear_pointer(&feed->subject, subject_free);
    dialog_set_subject(feed->dialog, feed->subject);
    if (error)
        dialog_show_error(feed->dialog, error);
    feed->idle = 0;
    return G_SOURCE_REMOVE;
}

static void stop_reading(Feed *feed)
{
    g_clear_handle_id(&feed->idle, g_source_remove);
    g_clear_pointer(&feed->source, source_close);
}

static void read_again(Feed *feed)
{
    feed->kind = config_value(feed->call->config, &source_parameter);
    stop_reading(feed);
    dialog_set_subject(feed->dialog, NULL);
    g_clear_pointer(&feed->subject, subject_free);
    dialog_show_reading(feed->dialog, 0);
    feed->idle = g_idle_add(read_more, feed);
}

static void follow_source(Feed *feed)
{
    if (config_value(feed->call->config, &source_parameter) != feed->kind)
        read_again(feed);
}

/* Someone may want the regions of lines that they have touched up, say. */
static void on_use_selected(GtkToggleButton *button, Feed *feed)
{
    feed->call->drawable = feed->selected;
    feed->call->earlier = NULL;
    if (gtk_toggle_button_get_active(button))
        config_set_value(feed->call->config, &source_parameter, SOURCE_LAYER);
    else if (check_still_there(feed->call, NULL))
        g_free(go_back_to_source(feed->call));
    read_again(feed);
}

gboolean ask_user(GimpProcedure *procedure, Call *call, Subject **previewed)
{
    /* The last run's points belong to its picture. */
    g_object_set(call->config, POINTS_ARGUMENT, "", NULL);
    Feed feed = {.call = call, .selected = call->drawable, .kind = -1};
    g_autofree char *remark = go_back_to_source(call);
    feed.dialog = dialog_new(procedure, GIMP_PROCEDURE_CONFIG(call->config), call->painting);
    if (role_of(call->earlier) == ROLE_RESULT)
        g_signal_connect(dialog_add_notice(feed.dialog, remark, _("Use the selected layer itself")), "toggled",
                         G_CALLBACK(on_use_selected), &feed);
    else if (remark)
        dialog_add_notice(feed.dialog, remark, NULL);
    gulong handler = g_signal_connect_swapped(call->config, "notify", G_CALLBACK(follow_source), &feed);
    follow_source(&feed);
    gboolean accepted = dialog_run(feed.dialog);
    g_signal_handler_disconnect(call->config, handler);
    stop_reading(&feed);
    dialog_free(feed.dialog);
    *previewed = feed.subject;
    return accepted;
}
