/* A line in each output by which the command knows its own. It holds a checksum of the file, so a result that someone
 * has since worked on is theirs, even if their editor kept the line. */
#ifndef CLI_MARK_H
#define CLI_MARK_H

#include "bytes.h"

#define MARK_WORDS "Written by Edge Relaxation, checksum "
enum { MARK_LENGTH = sizeof MARK_WORDS - 1 + 8 };

/* The mark goes near a file's start, for all that follows it, or near its end, for all that comes before.
 * That may be given in two parts. */
char *mark_for(Bytes first, Bytes second);
gboolean bears_mark(const char *path);

#endif
