/* Names the types of file that people may take for pictures, and that the command does not read. */
#ifndef CLI_REFUSED_TYPES_H
#define CLI_REFUSED_TYPES_H

#include "bytes.h"

#define CAMERA_RAW "a camera raw file"

/* As in "a PDF document", from the start of a file; NULL if it is none of them. */
const char *refused_type(Bytes start);
/* Sets the error and returns FALSE. The type may be NULL. */
gboolean refuse_type(const char *type, GError **error);

#endif
