#include "interactive.h"

#include "dialog.h"
#include "procedure-config.h"

/* The source is read a piece at a time while the dialog is idle, as no other thread may talk to GIMP. */
typedef struct {
    const Call *call;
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

static void follow_source(Feed *feed)
{
    double kind = config_value(feed->call->config, &source_parameter);
    if (kind == feed->kind)
        return;
    feed->kind = kind;
    stop_reading(feed);
    dialog_set_subject(feed->dialog, NULL);
    g_clear_pointer(&feed->subject, subject_free);
    dialog_show_reading(feed->dialog, 0);
    feed->idle = g_idle_add(read_more, feed);
}

gboolean ask_user(GimpProcedure *procedure, const Call *call, Subject **previewed)
{
    /* The last run's points belong to its picture. */
    g_object_set(call->config, POINTS_ARGUMENT, "", NULL);
    Feed feed = {.call = call, .dialog = dialog_new(procedure, GIMP_PROCEDURE_CONFIG(call->config)), .kind = -1};
    gulong handler = g_signal_connect_swapped(call->config, "notify", G_CALLBACK(follow_source), &feed);
    follow_source(&feed);
    gboolean accepted = dialog_run(feed.dialog);
    g_signal_handler_disconnect(call->config, handler);
    stop_reading(&feed);
    dialog_free(feed.dialog);
    *previewed = feed.subject;
    return accepted;
}
