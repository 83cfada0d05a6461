/* The command line, as it was typed. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <glib.h>

typedef struct {
    char **inputs, **points;
    char *output, *format, *depth, *preset, *measures, *drawing, *hints;
    int threads;
    gboolean several; /* the inputs are more than one, or come from a folder */
    gboolean skip_finished, show_settings, list_presets, version, help;
    GPtrArray *parameters; /* a name, its value, the next name... */
} Options;

/* The options other than the core's parameters, ended by an empty entry. */
extern const GOptionEntry command_options[];

/* NULL on an error. The options last as long as the process. */
Options *parse_options(int argc, char **argv, GError **error);

#endif
