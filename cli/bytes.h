/* A run of a file's bytes, and the numbers and texts in it. */
#ifndef CLI_BYTES_H
#define CLI_BYTES_H

#include <glib.h>

typedef struct {
    const guint8 *data;
    size_t length;
} Bytes;

/* A literal, which may hold zeros. */
#define BYTES(text) {(const guint8 *)(text), sizeof(text) - 1}

static inline Bytes bytes_from(Bytes bytes, size_t offset)
{
    offset = MIN(offset, bytes.length);
    return (Bytes){bytes.data + offset, bytes.length - offset};
}

static inline gboolean starts_with(Bytes bytes, Bytes start)
{
    return bytes.length >= start.length && memcmp(bytes.data, start.data, start.length) == 0;
}

#define STARTS_WITH(bytes, text) starts_with(bytes, (Bytes)BYTES(text))

/* Where a text first starts among the first `reach` bytes, or -1. */
static inline gssize find_bytes(Bytes bytes, size_t reach, Bytes text)
{
    for (size_t at = 0; at < MIN(reach, bytes.length); at++)
        if (starts_with(bytes_from(bytes, at), text))
            return (gssize)at;
    return -1;
}

/* An unsigned number of up to four bytes; 0 if it lies past the end. */
static inline guint32 number_at(Bytes bytes, size_t offset, size_t size, int byte_order)
{
    guint32 number = 0;
    bytes = bytes_from(bytes, offset);
    for (size_t i = 0; i < size && size <= bytes.length; i++)
        number = number << 8 | bytes.data[byte_order == G_BIG_ENDIAN ? i : size - 1 - i];
    return number;
}

static inline void append_number(GString *bytes, guint32 number, int size, int byte_order)
{
    for (int i = 0; i < size; i++)
        g_string_append_c(bytes, (char)(number >> 8 * (byte_order == G_BIG_ENDIAN ? size - 1 - i : i)));
}

static inline void append_bytes(GString *text, Bytes bytes)
{
    g_string_append_len(text, (const char *)bytes.data, (gssize)bytes.length);
}

static inline Bytes bytes_of(const GString *text)
{
    return (Bytes){(const guint8 *)text->str, text->len};
}

#endif
