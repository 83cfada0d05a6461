/* The files that the typed inputs stand for. */
#ifndef CLI_INPUT_NAMES_H
#define CLI_INPUT_NAMES_H

#include "options.h"

/* Replaces a name with * or ? by its matches, as Windows' shells do not, and a folder by the pictures in it.
 * Hidden files are passed over. Reports each input that stands for nothing, and then gives FALSE. */
gboolean expand_inputs(Options *options);

#endif
