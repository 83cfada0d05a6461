/* What is done to each input: the options, checked and put together. */
#ifndef CLI_RECIPE_H
#define CLI_RECIPE_H

#include "formats.h"
#include "hints.h"
#include "options.h"

enum { MOST_THREADS = 1024 };

typedef struct {
    ErSettings settings;
    const Format *format;
    ErDepth depth;
    GArray *points; /* of ErPoint */
    Hints hints;
    const char *measures;
    gboolean to_folder, skip_finished;
} Recipe;

/* An error here is wrong usage. */
gboolean make_recipe(const Options *options, Recipe *recipe, GError **error);
/* Counts the conditionals in the drawing, if there is one, except those that an option sets. */
gboolean count_conditionals(const Options *options, Recipe *recipe, GError **error);
/* Says which of the options will have no effect. */
void warn_of_idle_options(const Options *options, const Recipe *recipe);

#endif
