#include "method.h"

#define METHOD(name) extern const ErMethod name;
#include "methods.def"
#undef METHOD

static const ErMethod *const methods[] = {
#define METHOD(name) &(name),
#include "methods.def" /* NOLINT(readability-duplicate-include) */
    NULL};

const ErMethod *er_method(int index)
{
    return index >= 0 && index < ER_COUNT(methods) ? methods[index] : NULL;
}

const ErMethodInfo *er_method_info(int index)
{
    return er_method(index) ? &er_method(index)->info : NULL;
}

const ErChoice *er_method_choice(int index)
{
    return er_method(index) ? &er_method(index)->info.choice : NULL;
}
