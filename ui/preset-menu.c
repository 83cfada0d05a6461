#include "preset-menu.h"

#include "controls.h"
#include "presets.h"
#include "procedure-config.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

static GObject *config_of(GtkWidget *button)
{
    return g_object_get_data(G_OBJECT(button), "config");
}

static GtkWidget *question_new(GtkWidget *button, GtkMessageType type, GtkButtonsType buttons, const char *text)
{
    GtkWindow *parent = GTK_WINDOW(gtk_widget_get_toplevel(button));
    GtkWidget *dialog = gtk_message_dialog_new(parent, GTK_DIALOG_MODAL, type, buttons, "%s", text);
    gtk_window_set_title(GTK_WINDOW(dialog), _("Presets"));
    return dialog;
}

static gboolean ask(GtkWidget *button, GtkMessageType type, const char *text)
{
    GtkWidget *dialog =
        question_new(button, type, type == GTK_MESSAGE_ERROR ? GTK_BUTTONS_OK : GTK_BUTTONS_OK_CANCEL, text);
    gboolean agreed = gtk_dialog_run(GTK_DIALOG(dialog)) == GTK_RESPONSE_OK;
    gtk_widget_destroy(dialog);
    return agreed;
}

static void on_load(GtkMenuItem *item, GtkWidget *button)
{
    const ReadyPreset *ready = g_object_get_data(G_OBJECT(item), "ready");
    g_autofree char *path = preset_path(gtk_menu_item_get_label(item));
    g_autoptr(GError) error = NULL;
    ErSettings settings;
    if (ready ? preset_load_ready(ready, &settings, &error) : preset_load_file(path, &settings, &error))
        config_set_settings(config_of(button), &settings);
    else
        ask(button, GTK_MESSAGE_ERROR, error->message);
}

static void on_delete(GtkMenuItem *item, GtkWidget *button)
{
    g_autofree char *path = preset_path(gtk_menu_item_get_label(item));
    g_autofree char *question = g_strdup_printf(_("Delete the preset “%s”?"), gtk_menu_item_get_label(item));
    if (ask(button, GTK_MESSAGE_QUESTION, question) && g_remove(path) != 0)
        ask(button, GTK_MESSAGE_ERROR, g_strerror(errno));
}

/* An empty name if the user cancels. */
static char *ask_name(GtkWidget *button)
{
    GtkWidget *dialog = question_new(button, GTK_MESSAGE_QUESTION, GTK_BUTTONS_OK_CANCEL, _("Name of the preset"));
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "activates-default", TRUE, "max-length", 60, "visible", TRUE, NULL);
    set_accessible_name(entry, _("Name of the preset"));
    gtk_container_add(GTK_CONTAINER(gtk_message_dialog_get_message_area(GTK_MESSAGE_DIALOG(dialog))), entry);
    gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_OK);
    gtk_widget_grab_focus(entry);
    gboolean agreed = gtk_dialog_run(GTK_DIALOG(dialog)) == GTK_RESPONSE_OK;
    char *name = g_strstrip(g_strdup(agreed ? gtk_entry_get_text(GTK_ENTRY(entry)) : ""));
    gtk_widget_destroy(dialog);
    return name;
}

static void on_save(GtkMenuItem *item, GtkWidget *button)
{
    (void)item;
    g_autofree char *name = ask_name(button), *path = preset_path(name);
    g_autofree char *question = g_strdup_printf(_("Replace the preset “%s”?"), name);
    if (!*name || (g_file_test(path, G_FILE_TEST_EXISTS) && !ask(button, GTK_MESSAGE_QUESTION, question)))
        return;
    g_autoptr(GError) error = NULL;
    ErSettings settings;
    if (!config_settings(config_of(button), &settings, &error) || !preset_save(path, &settings, &error))
        ask(button, GTK_MESSAGE_ERROR, error->message);
}

static GtkWidget *add_item(GtkWidget *menu, const char *label, void (*act)(GtkMenuItem *, GtkWidget *),
                           GtkWidget *button)
{
    GtkWidget *item = label ? gtk_menu_item_new_with_label(label) : gtk_separator_menu_item_new();
    if (act)
        g_signal_connect(item, "activate", G_CALLBACK(act), button);
    gtk_container_add(GTK_CONTAINER(menu), item);
    return item;
}

static void fill_menu(GtkWidget *menu, GtkWidget *button)
{
    for (int i = 0; ready_preset(i); i++) {
        GtkWidget *item = add_item(menu, _(ready_preset(i)->choice.label), on_load, button);
        gtk_widget_set_tooltip_text(item, _(ready_preset(i)->choice.description));
        g_object_set_data(G_OBJECT(item), "ready", (gpointer)ready_preset(i));
    }
    g_auto(GStrv) names = preset_list();
    GtkWidget *deletions = gtk_menu_new();
    add_item(menu, NULL, NULL, NULL);
    for (char **name = names; *name; name++) {
        add_item(menu, *name, on_load, button);
        add_item(deletions, *name, on_delete, button);
    }
    if (*names)
        add_item(menu, NULL, NULL, NULL);
    add_item(menu, _("Save as a preset…"), on_save, button);
    g_object_set(add_item(menu, _("Delete a preset"), NULL, NULL), "submenu", deletions, "sensitive", *names != NULL,
                 NULL);
}

/* The menu is made afresh, as another dialog or the user may have changed the files. */
static void on_clicked(GtkWidget *button)
{
    GtkWidget *menu = gtk_menu_new();
    g_object_set_data_full(G_OBJECT(button), "menu", menu, (GDestroyNotify)gtk_widget_destroy);
    fill_menu(menu, button);
    gtk_widget_show_all(menu);
    gtk_menu_popup_at_widget(GTK_MENU(menu), button, GDK_GRAVITY_SOUTH_WEST, GDK_GRAVITY_NORTH_WEST, NULL);
}

GtkWidget *preset_button_new(GObject *config)
{
    GtkWidget *button = gtk_button_new(), *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", _("Presets"), "mnemonic-widget", button, NULL);
    mnemonic_wanted(label, RANK_MAIN);
    gtk_container_add(GTK_CONTAINER(content), label);
    gtk_container_add(GTK_CONTAINER(content), gtk_image_new_from_icon_name("pan-down-symbolic", GTK_ICON_SIZE_MENU));
    gtk_widget_set_halign(content, GTK_ALIGN_CENTER);
    gtk_container_add(GTK_CONTAINER(button), content);
    gtk_widget_set_tooltip_text(button, _("Ready settings for common jobs, and your own"));
    g_object_set_data(G_OBJECT(button), "config", config);
    g_signal_connect(button, "clicked", G_CALLBACK(on_clicked), NULL);
    return button;
}
