/* Writes the documents that are made from the tables: the man page, the completion and the reference. */
#include "formats.h"
#include "help.h"
#include "options.h"
#include "presets.h"
#include "values.h"

#include <stdio.h>

static void append_roff(GString *page, const char *before, const char *text)
{
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "\\", "\\e", 0);
    g_string_replace(escaped, "-", "\\-", 0);
    g_string_append_printf(page, "%s\\&%s\n", before, escaped->str);
}

static void roff_heading(GString *page, const char *text)
{
    g_autofree char *capitals = g_ascii_strup(text, -1);
    gboolean is_group = strncmp(text, "For ", 4) == 0;
    append_roff(page, is_group ? ".SS " : ".SH ", is_group ? text : capitals);
}

static void roff_paragraph(GString *page, const char *text)
{
    append_roff(page, "", text);
}

static void roff_item(GString *page, const char *term, const char *text, gboolean nested)
{
    append_roff(page, nested ? ".RS\n.TP\n.B " : ".TP\n.B ", term);
    append_roff(page, "", text);
    g_string_append(page, nested ? ".RE\n" : "");
}

static void write_man_page(GString *page)
{
    g_string_append(page, ".TH EDGE-RELAX 1 \"\" \"Edge Relaxation " ER_VERSION "\"\n.nh\n.ad l\n.SH NAME\n"
                          "edge-relax \\- find thin, closed outlines in pictures\n.SH SYNOPSIS\n.B edge\\-relax\n");
    roff_paragraph(page, SYNOPSIS);
    roff_heading(page, "Description");
    describe_command(page, &(Style){roff_heading, roff_paragraph, roff_item});
    roff_heading(page, "Files");
    roff_item(page, "~/.config/edge-relax/presets/NAME.preset", "The presets saved in GIMP's dialog", FALSE);
}

static void complete_parameter(GString *page, const ErParameter *parameter)
{
    g_string_append_printf(page, "    --%s) words='", parameter->name);
    for (int i = 0; parameter->choice && parameter->choice(i); i++)
        g_string_append_printf(page, "%s ", parameter->choice(i)->name);
    g_string_append_printf(page, "%s' ;;\n",
                           parameter->type == ER_SWITCH ? "yes no"
                           : parameter->automatic       ? "auto"
                                                        : "");
}

static void write_completion(GString *page)
{
    g_autofree char *formats = format_names(" ");
    g_string_append_printf(page,
                           "# shellcheck shell=bash\n"
                           "_edge_relax() {\n"
                           "    local current=$2 option=$3 words name\n"
                           "    [[ $current == = ]] && current=\n"
                           "    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}\n"
                           "    COMPREPLY=()\n"
                           "    case $option in\n"
                           "    -p | --preset)\n"
                           "        while IFS= read -r name; do\n"
                           "            printf -v name %%q \"$name\"\n"
                           "            [[ $name == \"$current\"* ]] && COMPREPLY+=(\"$name\")\n"
                           "        done < <(\"$1\" --list-presets 2>/dev/null)\n"
                           "        return 0\n"
                           "        ;;\n"
                           "    -f | --format) words='%s' ;;\n"
                           "    --depth) words='8 16 float' ;;\n",
                           formats);
    g_autoptr(GString) options = g_string_new(NULL);
    for (const GOptionEntry *option = command_options; option->long_name; option++)
        g_string_append_printf(options, "--%s ", option->long_name);
    for (int i = 0; er_parameter(i); i++) {
        g_string_append_printf(options, "--%s ", er_parameter(i)->name);
        complete_parameter(page, er_parameter(i));
    }
    g_string_append_printf(page,
                           "    *) [[ $current == -* ]] && words='%s' ;;\n"
                           "    esac\n"
                           "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
                           "}\n"
                           "complete -o default -F _edge_relax edge-relax\n",
                           options->str);
}

static void tabulate_group(GString *page, int first)
{
    g_autofree char *title = group_title(er_parameter(first));
    g_string_append_printf(
        page, "\n## %s\n\n| Name | In the dialog | Values | Default | Meaning |\n|---|---|---|---|---|\n", title);
    for (int i = first; i >= 0; i = next_in_group(i)) {
        const ErParameter *parameter = er_parameter(i);
        g_autofree char *values = describe_values(parameter), *initial = value_to_text(parameter, parameter->initial);
        g_string_append_printf(page, "| `%s` | %s | %s | `%s` | %s |\n", parameter->name, parameter->label,
                               parameter->choice ? "see below" : values, initial, parameter->description);
    }
    for (int i = first; i >= 0; i = next_in_group(i)) {
        const ErParameter *parameter = er_parameter(i);
        if (parameter->choice)
            g_string_append_printf(page, "\n| `%s` | In the dialog | Meaning |\n|---|---|---|\n", parameter->name);
        for (int j = 0; parameter->choice && parameter->choice(j); j++)
            g_string_append_printf(page, "| `%s` | %s | %s |\n", parameter->choice(j)->name,
                                   parameter->choice(j)->label, parameter->choice(j)->description);
    }
}

static void write_reference(GString *page)
{
    g_string_append(page,
                    "# Parameters\n\n"
                    "The names are the same in the command (`--name VALUE`), preset files, the GIMP procedure, the "
                    "GEGL operation and the library. Where only a number will do, `auto` is -1.\n\n"
                    "This page is made from the core's table by `meson compile -C build update-reference`.\n");
    for (int first = 0; first >= 0; first = next_group(first))
        tabulate_group(page, first);
    g_string_append(page, "\n## Ready presets\n\n| Name | In the dialog | Sets | Gives |\n|---|---|---|---|\n");
    for (int i = 0; ready_preset(i); i++) {
        const ErChoice *preset = &ready_preset(i)->choice;
        g_autofree char *values = g_strchomp(g_strdelimit(g_strdup(ready_preset(i)->values), "\n", ' '));
        g_string_append_printf(page, "| `%s` | %s | `%s` | %s |\n", preset->name, preset->label, values,
                               preset->description);
    }
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*write)(GString *page);
    } documents[] = {{"man", write_man_page}, {"completion", write_completion}, {"reference", write_reference}};
    for (size_t i = 0; argc == 3 && i < G_N_ELEMENTS(documents); i++)
        if (g_str_equal(argv[1], documents[i].name)) {
            g_autoptr(GString) page = g_string_new(NULL);
            g_autoptr(GError) error = NULL;
            documents[i].write(page);
            if (g_file_set_contents(argv[2], page->str, -1, &error))
                return 0;
            fprintf(stderr, "%s\n", error->message);
            return 1;
        }
    fputs("Usage: manuals man|completion|reference FILE\n", stderr);
    return 2;
}
