/* The procedure's config, which holds what the user has set, in the core's terms. */
#ifndef UI_PROCEDURE_CONFIG_H
#define UI_PROCEDURE_CONFIG_H

#include "subject.h"

#include <glib-object.h>

/* The arguments that only the plug-in has. */
typedef enum { SOURCE_LAYER, SOURCE_VISIBLE } SourceKind;
extern const ErParameter source_parameter, compare_parameter, colour_paths_parameter;
#define POINTS_ARGUMENT "points"
#define COMPARED_ITERATIONS_ARGUMENT "compare-iterations"

const ErParameter *parameter_named(const char *name);
const ErMethodInfo *method_of(const ErSettings *settings);
ErResult result_of(const ErSettings *settings);

/* Whether a result is made of what points and paint choose. */
static inline gboolean is_a_choice(ErResult result)
{
    return result == ER_SELECTION || result == ER_CUT_OUT;
}

double config_value(GObject *config, const ErParameter *parameter);
void config_set_value(GObject *config, const ErParameter *parameter, double value);
gboolean config_settings(GObject *config, ErSettings *settings, GError **error);
void config_set_settings(GObject *config, const ErSettings *settings);

/* ErPoints in the subject's coordinates; the config holds them as text, in the canvas's. */
GArray *config_points(GObject *config, const Subject *subject, GError **error);
void config_set_points(GObject *config, const Subject *subject, const GArray *points);
/* The counts, as ints, of the iterations that the comparison group shows. */
GArray *config_compared_iterations(GObject *config, GError **error);

#endif
