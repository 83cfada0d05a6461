#include "methods/method.h"

#include <math.h>
#include <string.h>

#define PARAMETER(...)
#define CHOICES(function, ...) \
    static const ErChoice *function(int index) \
    { \
        static const ErChoice rows[] = {__VA_ARGS__}; \
        return index >= 0 && index < ER_COUNT(rows) ? &rows[index] : NULL; \
    }
#include "base/parameters.def" /* NOLINT(readability-duplicate-include) */

static const ErParameter parameters[] = {
#define PARAMETER(type, field, ...) {__VA_ARGS__},
#include "base/parameters.def" /* NOLINT(readability-duplicate-include) */
};

_Static_assert(ER_COUNT(parameters) <= sizeof(ErSettings) / sizeof(double), "ErSettings holds every parameter");

const ErParameter *er_parameter(int index)
{
    return index >= 0 && index < ER_COUNT(parameters) ? &parameters[index] : NULL;
}

int er_find_parameter(const char *name)
{
    for (int i = 0; name && i < ER_COUNT(parameters); i++)
        if (strcmp(parameters[i].name, name) == 0)
            return i;
    return -1;
}

int er_find_choice(const ErParameter *parameter, const char *name)
{
    for (int i = 0; name && parameter->choice && parameter->choice(i); i++)
        if (strcmp(parameter->choice(i)->name, name) == 0)
            return i;
    return -1;
}

bool er_parameter_accepts(const ErParameter *parameter, double value)
{
    if (parameter->automatic && value == ER_AUTOMATIC)
        return true;
    if (parameter->type != ER_REAL && value != floor(value))
        return false;
    switch (parameter->type) {
    case ER_SWITCH:
        return value == 0 || value == 1;
    case ER_CHOICE:
        return fabs(value) < INT16_MAX && parameter->choice((int)value);
    case ER_COLOUR:
        return value >= 0 && value <= 0xFFFFFF;
    default:
        return value >= parameter->minimum && value <= parameter->maximum;
    }
}

/* Whether a list of names between spaces holds the one chosen for a parameter. */
static bool lists_choice(const char *list, const ErSettings *settings, const char *name)
{
    if (!list)
        return true;
    int index = er_find_parameter(name);
    if (!er_parameter_accepts(&parameters[index], settings->values[index]))
        return false;
    const char *chosen = parameters[index].choice((int)settings->values[index])->name;
    for (size_t length; *list; list += length + (list[length] == ' ')) {
        length = strcspn(list, " ");
        if (length == strlen(chosen) && strncmp(list, chosen, length) == 0)
            return true;
    }
    return false;
}

bool er_parameter_applies(const ErParameter *parameter, const ErSettings *settings)
{
    return lists_choice(parameter->methods, settings, "method") && lists_choice(parameter->results, settings, "result");
}

ErSettings er_default_settings(void)
{
    ErSettings settings = {{0}};
    for (int i = 0; i < ER_COUNT(parameters); i++)
        settings.values[i] = parameters[i].initial;
    return settings;
}

ErStatus er_set(ErSettings *settings, const char *name, double value)
{
    int index = er_find_parameter(name);
    if (index < 0 || !er_parameter_accepts(&parameters[index], value))
        return ER_INVALID;
    settings->values[index] = value;
    return ER_OK;
}

ErStatus er_choose(ErSettings *settings, const char *name, const char *choice)
{
    int index = er_find_parameter(name);
    int chosen = index < 0 ? -1 : er_find_choice(&parameters[index], choice);
    return chosen < 0 ? ER_INVALID : er_set(settings, name, chosen);
}

double er_get(const ErSettings *settings, const char *name)
{
    int index = er_find_parameter(name);
    return index < 0 ? NAN : settings->values[index];
}

ErStatus er_unpack_settings(const ErSettings *settings, ErOptions *options)
{
    for (int i = 0; i < ER_COUNT(parameters); i++)
        if (!settings || !er_parameter_accepts(&parameters[i], settings->values[i]))
            return ER_INVALID;

    const double *value = settings->values;
#define PARAMETER(type, field, ...) options->field = (type)(*value++);
#include "base/parameters.def" /* NOLINT(readability-duplicate-include) */

    int own = er_method_info(options->method)->iterations;
    if (options->iterations == ER_AUTOMATIC || own == 0)
        options->iterations = own;
    return ER_OK;
}

ErStage er_first_changed_stage(const ErSettings *before, const ErSettings *after)
{
    const ErMethod *method = er_method((int)er_get(after, "method"));
    ErStage first = ER_STAGE_RESULT;
    for (int i = 0; i < ER_COUNT(parameters); i++)
        if (before->values[i] != after->values[i] && lists_choice(parameters[i].methods, after, "method")) {
            ErStage stage = i == er_find_parameter("sensitivity") ? method->sensitivity_stage : parameters[i].stage;
            first = ER_MIN(first, stage);
        }
    return first;
}
