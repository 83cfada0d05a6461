/* Parameter values as people write them, in any locale: 12.5, auto, yes, lines, #ff8000. */
#ifndef COMMON_VALUES_H
#define COMMON_VALUES_H

#include "edge-relax.h"

#include <glib.h>

/* The shortest text that reads back as the same value. */
char *value_to_text(const ErParameter *parameter, double value);
/* What the parameter takes, as in "a number from 0 to 100, or auto". */
char *describe_values(const ErParameter *parameter);
/* The error names the parameter, the text and what would do instead. */
gboolean set_from_text(ErSettings *settings, const char *name, const char *text, GError **error);
/* The name of the choice that the settings hold for a parameter. */
const char *chosen_name(const ErSettings *settings, const char *name);

#endif
