/* The chunks of a PNG file, for those that libvips passes over or gets wrong. */
#ifndef CLI_PNG_CHUNKS_H
#define CLI_PNG_CHUNKS_H

#include "bytes.h"

enum { PNG_SIGNATURE = 8 };

typedef struct {
    char type[5]; /* empty past the last whole chunk */
    Bytes contents;
    size_t start, end; /* in the file */
} Chunk;

Chunk chunk_at(Bytes file, size_t offset);
/* One that comes before the pixels; its contents are empty if there is none. */
Chunk find_chunk(Bytes file, const char *type);
void append_chunk(GString *file, const char *type, Bytes contents);

#endif
