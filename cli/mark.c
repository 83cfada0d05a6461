#include "mark.h"

#include <zlib.h>

/* How far from an end of the file a mark may start. */
enum { REACH = 96 };

char *mark_for(Bytes first, Bytes second)
{
    return g_strdup_printf(MARK_WORDS "%08lx",
                           crc32_z(crc32_z(0, first.data, first.length), second.data, second.length));
}

static gboolean is_mark_for(Bytes text, Bytes covered)
{
    g_autofree char *mark = mark_for(covered, (Bytes)BYTES(""));
    return starts_with(text, (Bytes){(const guint8 *)mark, MARK_LENGTH});
}

gboolean bears_mark(const char *path)
{
    g_autoptr(GMappedFile) mapped =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    if (!mapped || g_mapped_file_get_length(mapped) < MARK_LENGTH)
        return FALSE;
    Bytes file = {(const guint8 *)g_mapped_file_get_contents(mapped), g_mapped_file_get_length(mapped)};
    const Bytes words = BYTES(MARK_WORDS);
    size_t end = file.length - MIN(REACH, file.length);
    gssize early = find_bytes(file, REACH, words), late = find_bytes(bytes_from(file, end), REACH, words);
    return (early >= 0 && is_mark_for(bytes_from(file, early), bytes_from(file, early + MARK_LENGTH))) ||
           (late >= 0 && is_mark_for(bytes_from(file, end + late), (Bytes){file.data, end + late}));
}
