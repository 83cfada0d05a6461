#include "mnemonics.h"

static const char RANK_KEY[] = "mnemonic-rank";

void mnemonic_wanted(GtkWidget *widget, Rank rank)
{
    GtkWidget *label = GTK_IS_LABEL(widget) ? widget : gtk_bin_get_child(GTK_BIN(widget));
    g_object_set_data(G_OBJECT(label), RANK_KEY, GINT_TO_POINTER(rank));
}

static int rank_of(gpointer label)
{
    return GPOINTER_TO_INT(g_object_get_data(label, RANK_KEY));
}

static void collect_labels(GtkWidget *widget, gpointer labels)
{
    if (!gtk_widget_get_visible(widget))
        return;
    if (GTK_IS_LABEL(widget))
        g_ptr_array_add(labels, widget);
    else if (GTK_IS_CONTAINER(widget))
        gtk_container_forall(GTK_CONTAINER(widget), collect_labels, labels);
}

/* The first letter not taken, and the first of a word if possible. */
static const char *free_letter(const char *text, const char *taken)
{
    const char *found = NULL;
    for (const char *at = text; *at; at++)
        if (g_ascii_isalnum(*at) && !strchr(taken, g_ascii_tolower(*at))) {
            if (at == text || at[-1] == ' ')
                return at;
            found = found ? found : at;
        }
    return found;
}

static void underline(GtkLabel *label, GString *taken)
{
    g_autoptr(GString) text = g_string_new(gtk_label_get_text(label));
    const char *letter = rank_of(label) == RANK_FIRST ? strchr(text->str, 'n') : NULL;
    letter = letter ? letter : free_letter(text->str, taken->str);
    if (letter) {
        g_string_append_c(taken, g_ascii_tolower(*letter));
        g_string_insert_c(text, letter - text->str, '_');
    }
    if (!g_str_equal(text->str, gtk_label_get_label(label)))
        gtk_label_set_text_with_mnemonic(label, text->str);
}

void mnemonics_assign(GtkWidget *window)
{
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    g_autoptr(GString) taken = g_string_new(NULL);
    gtk_container_forall(GTK_CONTAINER(window), collect_labels, labels);
    for (int rank = 0; rank <= RANK_OPTION; rank++)
        for (guint i = 0; i < labels->len; i++) {
            GtkLabel *label = labels->pdata[i];
            if (rank_of(label) != rank)
                continue;
            if (rank > 0)
                underline(label, taken);
            else if (gtk_label_get_mnemonic_keyval(label) < 128)
                g_string_append_c(taken, (char)gtk_label_get_mnemonic_keyval(label));
        }
}
