/* What detection and a result may take together. */
#include "art/art.h"
#include "cutout/matte.h"
#include "methods/contours/evidence.h"

/* The map grows with the edges. The papers' methods and `palette` may mark every crack, and `kind=artwork` half of
 * them. */
static int result_bytes_per_pixel(const ErMethod *method, const ErOptions *options)
{
    if (options->result == ER_PROBABILITY)
        return 0;
    int art = er_wants_art(options);
    if (!method->corrector)
        return art ? 180 : 95;
    return method->grades && options->kind == ER_KIND_ARTWORK ? 65 : 12 + 6 * art;
}

uint64_t er_memory_needed(int width, int height, const ErSettings *settings)
{
    enum { SCRATCH_BYTES = 32 << 20 };
    ErOptions options;
    if (width < 1 || height < 1 || er_unpack_settings(settings, &options) != ER_OK)
        return 0;
    const ErMethod *method = er_method(options.method);
    int bytes = method->bytes_per_pixel + result_bytes_per_pixel(method, &options);
    uint64_t choosing =
        method->corrector || options.result == ER_CUT_OUT ? er_chooser_bytes(width, height, method, &options) : 0;
    choosing += options.result == ER_CUT_OUT ? er_matte_bytes(width, height) : 0;
    return (uint64_t)width * height * bytes + SCRATCH_BYTES + choosing +
           (method->more_bytes ? method->more_bytes(width, height, &options) : 0);
}
