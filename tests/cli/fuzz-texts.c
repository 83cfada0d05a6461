/* A libFuzzer target for the two texts that the front ends parse themselves: presets and PNM files.
 *
 *     clang -g -O1 -fsanitize=fuzzer,address,undefined -Icore -Icommon -Icli tests/cli/fuzz-texts.c \
 *         cli/readers/pnm-text.c common/{presets,ready-presets,values}.c build/core/libedge-relax.a \
 *         $(pkg-config --cflags --libs glib-2.0) -lgomp -lm -o fuzz
 *     mkdir corpus && ./fuzz corpus tests/cli/presets -max_total_time=1200 */
#include "presets.h"
#include "readers/pnm-text.h"

#include <stdlib.h>

static void try_as_preset(const char *text, size_t length)
{
    ErSettings loaded, again;
    if (!preset_load_text(text, length, &loaded, NULL))
        return;
    g_autofree char *saved = preset_to_text(&loaded);
    if (!preset_load_text(saved, strlen(saved), &again, NULL))
        abort();
    for (int i = 0; er_parameter(i); i++)
        if (loaded.values[i] != again.values[i])
            abort();
}

static void try_as_pnm(const char *data, size_t length)
{
    PnmText text = {data, data + length};
    PnmHeader header = pnm_read_header(&text);
    if (!pnm_skip_picture(&(PnmText){data, data + length}) || header.kind != '1')
        return;
    size_t count = (size_t)header.width * header.height;
    g_autofree guint8 *bits = g_malloc(count);
    pnm_read_bits(&text, count, bits);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length)
{
    try_as_preset((const char *)data, length);
    if (length >= 2)
        try_as_pnm((const char *)data, length);
    return 0;
}
