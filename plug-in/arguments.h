/* The procedure's arguments, from the core's table. */
#ifndef PLUG_IN_ARGUMENTS_H
#define PLUG_IN_ARGUMENTS_H

#include <libgimp/gimp.h>

void add_arguments(GimpProcedure *procedure);

#endif
