/* Writes results into open files. */
#ifndef CLI_SAVE_H
#define CLI_SAVE_H

#include "load.h"
#include "recipe.h"

#include <stdio.h>

gboolean save_result(const ErDetector *detector, const Picture *picture, const Recipe *recipe, const ErControl *control,
                     FILE *file, GError **error);

#define MEASURES_HEADING "iteration,entropy,inconsistency,drift\n"
/* Adds the rows that go under it. */
void append_measures(const ErDetector *detector, GString *text);

/* Turns the core's status into an error. */
gboolean check_status(ErStatus status, const Picture *picture, const Recipe *recipe, GError **error);

#endif
