/* What detection and a result may take together. */
#include "memory.h"

#include "art/art.h"
#include "cutout/matte.h"
#include "methods/contours/evidence.h"

/* In bytes, for the map and all that is made of it. They cover the worst that bench/limits finds. */
typedef struct {
    int node, arc, chain;
} Prices;

static const Prices LINES = {44, 32, 170}, LINE_ART = {52, 80, 170}, PATHS = {28, 40, 520}, SHAPES = {24, 270, 400};

enum { REGION_BYTES = 64, RUN_BYTES = 8 };

/* A picture of some megapixels or less may be edges all over. */
enum { MOST_SPARE_BYTES = 512 << 20 };

static uint64_t price_of(const ErArcs *arcs, Prices prices)
{
    return (uint64_t)arcs->graph.places.ranks[arcs->graph.grid.words] * prices.node +
           (uint64_t)arcs->count * prices.arc + (uint64_t)arcs->chains.count * prices.chain;
}

static uint64_t price_of_lines(const ErArcs *arcs, const ErOptions *options)
{
    return price_of(arcs, options->result == ER_PATHS ? PATHS : er_wants_art(options) ? LINE_ART : LINES);
}

/* The papers' methods and `palette` may mark every crack, and `kind=artwork` half of them. */
static uint64_t result_bytes(int width, int height, const ErMethod *method, const ErOptions *options)
{
    if (options->result == ER_PROBABILITY)
        return 0;
    bool artwork = method->grades && options->kind == ER_KIND_ARTWORK;
    int usual = !method->corrector ? 80 : artwork ? 48 : 10;
    int more = !method->corrector ? 800 : artwork ? 200 : options->result == ER_LINES ? 8 : 24;
    uint64_t pixels = (uint64_t)width * height;
    return pixels * usual + ER_MIN(pixels * more, MOST_SPARE_BYTES);
}

/* The method is done with these by the time that a result is made. */
static uint64_t passing_bytes(int width, int height, const ErMethod *method, const ErOptions *options)
{
    return method->more_bytes ? method->more_bytes(width, height, options) : 0;
}

static ErStatus afford(const ErDetector *detector, uint64_t price)
{
    enum { ALWAYS_AFFORDED = 4 << 20 };
    int width = detector->image.width, height = detector->image.height;
    uint64_t room = result_bytes(width, height, detector->method, &detector->options) +
                    passing_bytes(width, height, detector->method, &detector->options);
    return price <= room + ALWAYS_AFFORDED ? ER_OK : ER_TOO_INTRICATE;
}

static ErStatus afford_lines_and(uint64_t price, const ErDetector *detector, ErJob *job)
{
    const ErArcs *arcs;
    ErStatus status = er_map_arcs(detector->map, job, 0, &arcs);
    return status == ER_OK ? afford(detector, price + price_of_lines(arcs, &detector->options)) : status;
}

ErStatus er_afford_lines(const ErDetector *detector, ErJob *job)
{
    return afford_lines_and(0, detector, job);
}

ErStatus er_afford_shapes(const ErDrawing *drawing, const ErRegions *regions, const ErArcs *arcs, ErJob *job)
{
    const ErDetector *detector = drawing->detector;
    uint64_t price = price_of(arcs, SHAPES) + (uint64_t)regions->count * REGION_BYTES +
                     (uint64_t)regions->starts.ranks[regions->grid.words] * RUN_BYTES;
    bool made_from_arcs = detector->method->grades || (drawing->result == ER_SELECTION && !drawing->matte);
    return made_from_arcs ? afford_lines_and(price, detector, job) : afford(detector, price);
}

/* What a result takes even where there are no edges. */
static int plane_bytes_per_pixel(const ErOptions *options)
{
    return options->result == ER_PROBABILITY ? 0 : er_wants_art(options) ? 8 : 3;
}

/* Planes are padded, which counts in a sliver of a picture. A silhouette's page is wider still, by its offset. */
static uint64_t margin_bytes(int width, int height, const ErOptions *options)
{
    enum { PADDING_BYTES = 400 };
    uint64_t margin = options->result == ER_SELECTION && options->offset > 0 ? 2 * (options->offset + 2) : 0;
    return (PADDING_BYTES + 2 * margin) * (margin + width + height);
}

uint64_t er_memory_needed(int width, int height, const ErSettings *settings)
{
    enum { SCRATCH_BYTES = 26 << 20, THREAD_BYTES = 3 << 20 };
    ErOptions options;
    if (width < 1 || height < 1 || er_unpack_settings(settings, &options) != ER_OK)
        return 0;
    const ErMethod *method = er_method(options.method);
    uint64_t bytes = (uint64_t)width * height * (method->bytes_per_pixel + plane_bytes_per_pixel(&options));
    bytes += SCRATCH_BYTES + (uint64_t)er_job_start(NULL).threads * THREAD_BYTES;
    bytes += passing_bytes(width, height, method, &options) + result_bytes(width, height, method, &options);
    if (method->corrector || options.result == ER_CUT_OUT)
        bytes += er_chooser_bytes(width, height, method, &options);
    /* Filled shapes have a map of their own. */
    if (options.result != ER_PROBABILITY)
        bytes += 2 * (uint64_t)ER_MOST_SMOOTH_BYTES;
    if (options.result == ER_CUT_OUT)
        bytes += er_matte_bytes(width, height);
    return bytes + margin_bytes(width, height, &options);
}
