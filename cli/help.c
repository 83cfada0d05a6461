#include "help.h"

#include "formats.h"
#include "options.h"
#include "presets.h"
#include "values.h"

enum { WIDTH = 80 };

static gboolean same_group(int a, int b)
{
    return g_strcmp0(er_parameter(a)->methods, er_parameter(b)->methods) == 0 &&
           g_strcmp0(er_parameter(a)->results, er_parameter(b)->results) == 0;
}

int next_in_group(int index)
{
    for (int i = index + 1; er_parameter(i); i++)
        if (same_group(i, index))
            return i;
    return -1;
}

int next_group(int index)
{
    for (int i = index + 1; er_parameter(i); i++) {
        int first = 0;
        while (!same_group(first, i))
            first++;
        if (first == i)
            return i;
    }
    return -1;
}

static void append_names(GString *title, const char *kind, const char *names)
{
    g_autoptr(GString) list = g_string_new(names);
    if (names)
        g_string_append_printf(title, "%s%s%s ", title->len ? ", with " : "For ", kind,
                               g_string_replace(list, " ", ", ", 0) ? "s" : "");
    g_string_append(title, list->str);
}

char *group_title(const ErParameter *parameter)
{
    GString *title = g_string_new(parameter->methods || parameter->results ? "" : "For every method");
    append_names(title, "method", parameter->methods);
    append_names(title, "result", parameter->results);
    return g_string_free(title, FALSE);
}

static void describe_parameter(GString *page, const Style *style, const ErParameter *parameter)
{
    static const char *const arguments[] = {
        [ER_INTEGER] = "N", [ER_REAL] = "X", [ER_SWITCH] = "yes|no", [ER_CHOICE] = "NAME", [ER_COLOUR] = "RRGGBB"};
    g_autofree char *values = describe_values(parameter), *initial = value_to_text(parameter, parameter->initial);
    g_autofree char *term = g_strdup_printf("--%s %s", parameter->name, arguments[parameter->type]);
    g_autofree char *text = parameter->type == ER_INTEGER || parameter->type == ER_REAL
                                ? g_strdup_printf("%s (%s; default %s)", parameter->description, values, initial)
                                : g_strdup_printf("%s (default %s)", parameter->description, initial);
    style->item(page, term, text, FALSE);
    for (int i = 0; parameter->choice && parameter->choice(i); i++)
        style->item(page, parameter->choice(i)->name, parameter->choice(i)->description, TRUE);
}

static void describe_options(GString *page, const Style *style)
{
    style->heading(page, "Options");
    for (const GOptionEntry *option = command_options; option->long_name; option++) {
        g_autoptr(GString) term = g_string_new(NULL);
        if (option->short_name)
            g_string_append_printf(term, "-%c, ", option->short_name);
        g_string_append_printf(term, "--%s", option->long_name);
        if (option->arg_description)
            g_string_append_printf(term, " %s", option->arg_description);
        style->item(page, term->str, option->description, FALSE);
    }
}

static void describe_examples(GString *page, const Style *style)
{
    static const char *const examples[][2] = {
        {"edge-relax photo.jpg -o edges.png", "Bright edges on black"},
        {"edge-relax photo.jpg -o page.png --preset colouring-page --sensitivity 40", "A simpler colouring page"},
        {"edge-relax scan.tif -o plot.svg --method centre-lines", "One stroke along each pen line, for a plotter"},
        {"edge-relax *.jpg -o edges/ --skip-finished", "A batch, which can be stopped and taken up again"},
    };
    style->heading(page, "Examples");
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++)
        style->item(page, examples[i][0], examples[i][1], FALSE);
}

void describe_command(GString *page, const Style *style)
{
    g_autofree char *formats = format_names(", ");
    g_autofree char *summary = g_strdup_printf(
        "Finds thin, closed, noise-free outlines in " TYPES_READ(
            "and") " pictures. An INPUT may be a folder of them, or - for standard input. "
                   "It writes %s. Pages after the first go to NAME-page2 and so on. An old output is replaced only "
                   "once the new "
                   "one is whole. An input is never replaced, and nor is another program's file, unless -o names it.",
        formats);
    style->paragraph(page, summary);
    describe_examples(page, style);
    describe_options(page, style);

    style->heading(page, "Ready presets");
    for (int i = 0; ready_preset(i); i++)
        style->item(page, ready_preset(i)->choice.name, ready_preset(i)->choice.description, FALSE);
    for (int first = 0; first >= 0; first = next_group(first)) {
        g_autofree char *title = group_title(er_parameter(first));
        style->heading(page, title);
        for (int i = first; i >= 0; i = next_in_group(i))
            describe_parameter(page, style, er_parameter(i));
    }
    style->heading(page, "Exit status");
    style->paragraph(page, "0 when all is done, 1 if a file failed, and 2 for wrong usage.");
}

static int column_of(const GString *page)
{
    return (int)g_utf8_strlen(strrchr(page->str, '\n') + 1, -1);
}

static void append_wrapped(GString *page, const char *text, int indent)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++) {
        if (word != words)
            g_string_append_c(page, column_of(page) + 1 + g_utf8_strlen(*word, -1) > WIDTH ? '\n' : ' ');
        g_string_append_printf(page, "%*s%s", MAX(indent - column_of(page), 0), "", *word);
    }
    g_string_append_c(page, '\n');
}

static void plain_paragraph(GString *page, const char *text)
{
    append_wrapped(page, text, 2);
}

static void plain_heading(GString *page, const char *text)
{
    g_string_append_c(page, '\n');
    append_wrapped(page, text, 0);
}

static void plain_item(GString *page, const char *term, const char *text, gboolean nested)
{
    enum { TEXT_COLUMN = 24 };
    g_string_append_printf(page, "%*s%s", nested ? 6 : 2, "", term);
    if (column_of(page) > TEXT_COLUMN - 2)
        g_string_append_c(page, '\n');
    append_wrapped(page, text, TEXT_COLUMN);
}

char *help_text(void)
{
    GString *page = g_string_new("Usage: edge-relax " SYNOPSIS "\n\n");
    describe_command(page, &(Style){plain_heading, plain_paragraph, plain_item});
    return g_string_free(page, FALSE);
}
