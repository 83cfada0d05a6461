#include "png-chunks.h"

#include <zlib.h>

enum { LENGTH = 4, TYPE = 4, CHECKSUM = 4 };

Chunk chunk_at(Bytes file, size_t offset)
{
    Bytes rest = bytes_from(file, offset);
    size_t length = number_at(rest, 0, LENGTH, G_BIG_ENDIAN);
    if (rest.length < LENGTH + TYPE + CHECKSUM || length > rest.length - (LENGTH + TYPE + CHECKSUM))
        return (Chunk){"", {file.data, 0}, file.length, file.length};
    Chunk chunk = {"", {rest.data + LENGTH + TYPE, length}, offset, offset + LENGTH + TYPE + length + CHECKSUM};
    memcpy(chunk.type, rest.data + LENGTH, TYPE);
    return chunk;
}

Chunk find_chunk(Bytes file, const char *type)
{
    Chunk chunk = chunk_at(file, PNG_SIGNATURE);
    while (*chunk.type && !g_str_equal(chunk.type, type))
        chunk = chunk_at(file, g_str_equal(chunk.type, "IDAT") ? file.length : chunk.end);
    return chunk;
}

void append_chunk(GString *file, const char *type, Bytes contents)
{
    append_number(file, contents.length, LENGTH, G_BIG_ENDIAN);
    size_t start = file->len;
    g_string_append(file, type);
    append_bytes(file, contents);
    append_number(file, crc32_z(0, (const guint8 *)file->str + start, file->len - start), CHECKSUM, G_BIG_ENDIAN);
}
