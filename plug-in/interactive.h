/* Runs the dialog, and feeds it the source. */
#ifndef PLUG_IN_INTERACTIVE_H
#define PLUG_IN_INTERACTIVE_H

#include "source.h"

/* Returns whether the user chose OK. `previewed` receives the subject that the dialog showed, if it got that far.
 * The call is turned to the source that the user worked on. */
gboolean ask_user(GimpProcedure *procedure, Call *call, Subject **previewed);

#endif
