#include "values.h"

#include <glib/gi18n.h>
#include <math.h>

static char *number_to_text(double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", value), NULL) != value)
        g_ascii_dtostr(text, sizeof text, value);
    return g_strdup(text);
}

char *value_to_text(const ErParameter *parameter, double value)
{
    if (parameter->automatic && value == ER_AUTOMATIC)
        return g_strdup("auto");
    switch (parameter->type) {
    case ER_SWITCH:
        return g_strdup(value != 0 ? "yes" : "no");
    case ER_CHOICE:
        return g_strdup(parameter->choice((int)value)->name);
    case ER_COLOUR:
        return g_strdup_printf("#%06x", (unsigned)value);
    default:
        return number_to_text(value);
    }
}

const char *chosen_name(const ErSettings *settings, const char *name)
{
    return er_parameter(er_find_parameter(name))->choice((int)er_get(settings, name))->name;
}

static char *describe_choices(const ErParameter *parameter)
{
    GString *names = g_string_new(NULL);
    for (int i = 0; parameter->choice(i); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", parameter->choice(i)->name);
    return g_string_free(names, FALSE);
}

static char *describe_range(const ErParameter *parameter)
{
    g_autofree char *low = number_to_text(parameter->minimum), *high = number_to_text(parameter->maximum);
    return g_strdup_printf(parameter->type == ER_REAL ? _("a number from %s to %s%s")
                                                      : _("a whole number from %s to %s%s"),
                           low, high, parameter->automatic ? _(", or auto") : "");
}

char *describe_values(const ErParameter *parameter)
{
    switch (parameter->type) {
    case ER_SWITCH:
        return g_strdup("yes, no");
    case ER_CHOICE:
        return describe_choices(parameter);
    case ER_COLOUR:
        return g_strdup(_("a colour such as #ff8000"));
    default:
        return describe_range(parameter);
    }
}

/* The parsers give NaN, which no parameter accepts, for text that they cannot read. */

static double parse_switch(const char *text)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_str_equal(text, words[i]))
            return i % 2;
    return NAN;
}

static double parse_colour(const char *text)
{
    guint64 colour;
    text += *text == '#';
    return strlen(text) == 6 && g_ascii_string_to_unsigned(text, 16, 0, 0xFFFFFF, &colour, NULL) ? (double)colour : NAN;
}

static double parse_number(const char *text)
{
    char *end;
    double number = g_ascii_strtod(text, &end);
    return end != text && !*end ? number : NAN;
}

static double parse_value(const ErParameter *parameter, const char *text)
{
    g_autofree char *word = g_strstrip(g_ascii_strdown(text, -1));
    switch (parameter->type) {
    case ER_SWITCH:
        return parse_switch(word);
    case ER_CHOICE:
        return er_find_choice(parameter, word) < 0 ? NAN : (double)er_find_choice(parameter, word);
    case ER_COLOUR:
        return parse_colour(word);
    default:
        return parameter->automatic && g_str_equal(word, "auto") ? ER_AUTOMATIC : parse_number(word);
    }
}

gboolean set_from_text(ErSettings *settings, const char *name, const char *text, GError **error)
{
    const ErParameter *parameter = er_parameter(er_find_parameter(name));
    if (!parameter) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION, _("There is no parameter '%s'"), name);
        return FALSE;
    }
    if (er_set(settings, name, parse_value(parameter, text)) == ER_OK)
        return TRUE;
    g_autofree char *values = describe_values(parameter);
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _("%s cannot be '%s'; it takes: %s"), name, text,
                values);
    return FALSE;
}
