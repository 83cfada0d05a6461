/* The command's description of itself, made from the tables. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "edge-relax.h"

#include <glib.h>

/* How a document marks its parts. */
typedef struct {
    void (*heading)(GString *page, const char *text);
    void (*paragraph)(GString *page, const char *text);
    void (*item)(GString *page, const char *term, const char *text, gboolean nested);
} Style;

#define SYNOPSIS "[OPTION...] INPUT... -o OUTPUT"

/* What --help and the man page share. */
void describe_command(GString *page, const Style *style);
char *help_text(void);

/* The parameters fall into groups by the methods or results that they apply to. This gives the title of a
 * parameter's group, and the next two walk the parameters group by group, from 0, giving -1 at the end. */
char *group_title(const ErParameter *parameter);
int next_in_group(int index);
int next_group(int index);

#endif
