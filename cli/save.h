/* Writes results into open files. */
#ifndef CLI_SAVE_H
#define CLI_SAVE_H

#include "load.h"
#include "recipe.h"

#include <stdio.h>

gboolean save_result(const ErDetector *detector, const Picture *picture, const Recipe *recipe, const ErControl *control,
                     FILE *file, GError **error);
/* A failure shows in ferror(). */
void save_measures(const ErDetector *detector, FILE *file);

/* Turns the core's status into an error. */
gboolean check_status(ErStatus status, const Picture *picture, const Recipe *recipe, GError **error);

#endif
