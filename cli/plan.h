/* Which output each input gets. */
#ifndef CLI_PLAN_H
#define CLI_PLAN_H

#include "recipe.h"

typedef struct {
    const char *input;
    char *output;    /* NULL if only the measures are wanted */
    double reported; /* its share of the progress so far */
    gboolean done;
} Task;

/* An array of Task. An error here is wrong usage, such as an output that would replace an input or another output. */
GArray *plan_tasks(const Options *options, const Recipe *recipe, GError **error);

#endif
