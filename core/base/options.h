/* The settings as typed fields, for the code inside the core. */
#ifndef ER_OPTIONS_H
#define ER_OPTIONS_H

#include "job.h"

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the fields follow the table. */
typedef struct {
#define PARAMETER(type, field, ...) type field;
#include "parameters.def"
} ErOptions;

/* Checks the settings, and replaces automatic iterations with the method's own number. */
ErStatus er_unpack_settings(const ErSettings *settings, ErOptions *options);

/* The first stage that differs between two valid settings; ER_STAGE_RESULT if none does. */
ErStage er_first_changed_stage(const ErSettings *before, const ErSettings *after);

#endif
