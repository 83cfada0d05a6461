/* Which outputs each input gets. */
#ifndef CLI_PLAN_H
#define CLI_PLAN_H

#include "recipe.h"

typedef struct {
    const char *input;
    char *output;    /* of its first page; NULL if only the measures are wanted */
    double reported; /* its share of the progress so far */
    gboolean done;
} Task;

typedef struct {
    GArray *tasks;
    GHashTable *names; /* of all that is read, and of the outputs that are known beforehand */
} Plan;

/* An error here is wrong usage, such as an output that would replace an input or another output. */
gboolean make_plan(const Options *options, const Recipe *recipe, Plan *plan, GError **error);
void plan_clear(Plan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_clear)

/* The output of one of so many pages, counted from 0. NULL if the task's output has no place for it. */
char *output_of_page(const Task *task, const Recipe *recipe, guint page, guint pages);
/* Refuses an output whose name the command made up, if that name is another file's. */
gboolean check_name_is_free(const Plan *plan, const Recipe *recipe, const char *output, guint page, GError **error);
/* Whether all of the task's outputs exist, and are no older than its input. */
gboolean is_finished(const Task *task, const Recipe *recipe, guint pages);

#endif
