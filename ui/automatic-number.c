#include "automatic-number.h"

#include "procedure-config.h"

#include <glib/gi18n.h>
#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>
#include <math.h>

typedef struct {
    GObject *config;
    const ErParameter *parameter;
    GtkSpinButton *slider;
    GtkToggleButton *automatic;
    double chosen;
    gboolean blank;   /* it is automatic, and has no single value */
    gboolean showing; /* the widgets are being set from the config, not by the user */
} Number;

static Number *number_of(GtkWidget *slider)
{
    return g_object_get_data(G_OBJECT(slider), "number");
}

static double rounded(const Number *number, double value)
{
    double unit = pow(10, gtk_spin_button_get_digits(number->slider));
    return CLAMP(round(value * unit) / unit, number->parameter->minimum, number->parameter->maximum);
}

static void follow_config(GtkWidget *slider)
{
    Number *number = number_of(slider);
    double value = config_value(number->config, number->parameter);
    gboolean automatic = value == ER_AUTOMATIC, was_blank = number->blank;
    number->blank = automatic && isnan(number->chosen);
    if (automatic)
        value = rounded(number, number->blank ? 0 : number->chosen);
    number->showing = TRUE;
    gtk_toggle_button_set_active(number->automatic, automatic);
    /* Setting the same value again would wipe out what is being typed. */
    if (value != gtk_spin_button_get_value(number->slider) || number->blank != was_blank)
        gtk_spin_button_set_value(number->slider, value);
    number->showing = FALSE;
}

void automatic_number_show(GtkWidget *slider, double chosen)
{
    Number *number = number_of(slider);
    number->chosen = chosen;
    follow_config(slider);
    const char *remark = number->blank ? _("Varies across the picture") : NULL;
    gimp_spin_scale_set_label(GIMP_SPIN_SCALE(slider), remark);
    atk_object_set_description(gtk_widget_get_accessible(GTK_WIDGET(number->automatic)), remark ? remark : "");
}

static void set_value(Number *number, gboolean automatic)
{
    if (!number->showing)
        config_set_value(number->config, number->parameter,
                         automatic ? ER_AUTOMATIC : rounded(number, gtk_spin_button_get_value(number->slider)));
}

static void on_slid(Number *number)
{
    set_value(number, FALSE);
}

static void on_toggled(Number *number)
{
    set_value(number, gtk_toggle_button_get_active(number->automatic));
}

static gboolean write_text(GtkEntry *entry, Number *number)
{
    if (number->blank)
        gtk_entry_set_text(entry, "");
    return number->blank;
}

/* Deleting the number turns Auto on. */
static int read_text(GtkEntry *entry, double *value, Number *number)
{
    if (*gtk_entry_get_text(entry))
        return FALSE;
    set_value(number, TRUE);
    *value = gtk_spin_button_get_value(number->slider);
    return TRUE;
}

GtkWidget *automatic_number_bind(GtkWidget *slider, GObject *config, const ErParameter *parameter)
{
    GtkWidget *automatic = gtk_check_button_new_with_label(_("Auto"));
    g_autofree char *name = g_strdup_printf(_("%s: automatic"), _(parameter->label));
    atk_object_set_name(gtk_widget_get_accessible(automatic), name);
    gtk_widget_set_tooltip_text(automatic, _("Lets the method choose this value"));

    Number *number = g_new(Number, 1);
    *number = (Number){config, parameter, GTK_SPIN_BUTTON(slider), GTK_TOGGLE_BUTTON(automatic), .chosen = NAN};
    g_object_set_data_full(G_OBJECT(slider), "number", number, g_free);
    g_signal_connect(slider, "output", G_CALLBACK(write_text), number);
    g_signal_connect(slider, "input", G_CALLBACK(read_text), number);
    g_signal_connect_swapped(slider, "value-changed", G_CALLBACK(on_slid), number);
    g_signal_connect_swapped(automatic, "toggled", G_CALLBACK(on_toggled), number);
    g_signal_connect_object(config, "notify", G_CALLBACK(follow_config), slider, G_CONNECT_SWAPPED);
    follow_config(slider);
    return automatic;
}
