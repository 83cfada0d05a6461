#include "chooser.h"

#include "choose.h"
#include "inking.h"
#include "methods/contours/evidence.h"
#include "network/colours.h"
#include "subject.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { WALL_HINTS = 1 << ER_HINT_LINE | 1 << ER_HINT_NO_LINE };

enum { KEPT_ENCLOSURES = 16 };

/* The thing that a patch is part of. */
typedef struct ErEnclosure {
    uint32_t patch;
    bool enclosed;
    bool chosen[]; /* for each patch */
} Enclosure;

static void forget_patches(ErChooser *chooser)
{
    er_clear_patches(&chooser->patches);
    for (int i = 0; chooser->enclosures && i < KEPT_ENCLOSURES; i++)
        free(chooser->enclosures[i]);
    free((void *)chooser->enclosures);
    chooser->enclosures = NULL;
}

void er_chooser_clear(ErChooser *chooser)
{
    free(chooser->outlines.rows);
    free(chooser->colours.planes);
    forget_patches(chooser);
    er_mask_clear(&chooser->mask);
    *chooser = (ErChooser){0};
}

void er_chooser_forget(ErChooser *chooser, unsigned changed)
{
    if (changed & WALL_HINTS)
        forget_patches(chooser);
    if (changed & (WALL_HINTS | ER_CUTTING_HINTS))
        er_mask_clear(&chooser->mask);
}

/* The choice rests on the same outlines with every method and setting. */
static bool has_outlines(const ErMethod *method, const ErOptions *options)
{
    return method->outlines && options->scale == ER_AUTOMATIC && options->noise == ER_AUTOMATIC;
}

uint64_t er_chooser_bytes(int width, int height, const ErMethod *method, const ErOptions *options)
{
    enum { OWN_BYTES_PER_PIXEL = 40, NETWORK_BYTES_PER_PIXEL = 40 };
    double step = er_overview_step(width, height, ER_AUTOMATIC), pixels = (double)width * height;
    int bytes = OWN_BYTES_PER_PIXEL + (has_outlines(method, options) ? 0 : NETWORK_BYTES_PER_PIXEL);
    return (uint64_t)(pixels / (step * step) * bytes);
}

static ErStatus find_outlines(const ErMethod *method, const ErStages *stages, ErJob *job, ErCracks *outlines)
{
    if (has_outlines(method, stages->options))
        return er_cracks_copy(method->outlines(stages), outlines);
    ErOptions options = {.kind = ER_KIND_PHOTOGRAPH, .scale = ER_AUTOMATIC, .noise = ER_AUTOMATIC};
    ErEvidence evidence;
    ErStatus status = er_gather_evidence(stages->picture, &options, job, &evidence);
    if (status == ER_OK)
        status = er_cracks_copy(&evidence.things, outlines);
    er_evidence_clear(&evidence);
    return status;
}

/* Squeezes the network's highest odds, to leave room above them for paint. */
static void leave_room_for_walls(const ErCracks *outlines)
{
    enum { KNEE = ER_HIGHEST_UNPAINTED - 16 };
    for (uint8_t *odds = outlines->rows; odds < er_crack_row(outlines, outlines->height, false); odds++)
        *odds = (uint8_t)(*odds > KNEE ? KNEE + (*odds - KNEE) / 4 : *odds);
}

static ErStatus take_overview(ErChooser *chooser, const ErMethod *method, const ErStages *stages, ErJob *job)
{
    ErStatus status = find_outlines(method, stages, job, &chooser->outlines);
    ErView view = {stages->picture, chooser->outlines.width, chooser->outlines.height};
    if (status != ER_OK)
        return status;
    leave_room_for_walls(&chooser->outlines);
    void *planes = er_allocate(er_colours_scratch(view.width, view.height), 1);
    return planes ? er_read_colours(&view, (ErRect){0, 0, view.width, view.height}, job, 0, planes, &chooser->colours)
                  : ER_NO_MEMORY;
}

/* The overview's column or row that holds one of the picture's. */
static int reduced(int place, int overview_side, int side)
{
    return (int)((2 * (int64_t)place + 1) * overview_side / (2 * (int64_t)side));
}

/* Black paint keeps the order of the odds under it, so that the wall it makes follows any faint edge there. */
static int painted_odds(int odds, ErHint hint)
{
    enum { WALL = 224, OPEN = 40 };
    return hint == ER_HINT_LINE ? WALL + odds / 8 : ER_MIN(odds, OPEN);
}

static void paint_walls(const ErHints *hints, int index, const ErCracks *plain, const ErCracks *walls)
{
    ErRect tile = er_tile(&hints->tiling, index);
    for (int y = tile.y; y < tile.y + tile.height; y++)
        for (int x = tile.x, row = reduced(y, plain->height, hints->tiling.height); x < tile.x + tile.width; x++) {
            ErHint hint = er_hint_at(hints, x, y);
            for (int below = 0; below < 2 && 1U << hint & WALL_HINTS; below++) {
                int column = reduced(x, plain->width, hints->tiling.width);
                er_crack_row(walls, row, below)[column] =
                    (uint8_t)painted_odds(er_crack_row(plain, row, below)[column], hint);
            }
        }
}

static ErStatus find_patches(ErChooser *chooser, const ErHints *hints, ErJob *job)
{
    ErCracks walls;
    ErStatus status = er_cracks_copy(&chooser->outlines, &walls);
    for (int i = 0; status == ER_OK && hints && i < hints->tiling.count; i++)
        if (hints->tiles[i].present & WALL_HINTS) {
            paint_walls(hints, i, &chooser->outlines, &walls);
            status = er_job_advance(job, 0);
        }
    if (status == ER_OK)
        status = er_find_patches(&walls, &chooser->colours, job, &chooser->patches);
    free(walls.rows);
    return status;
}

typedef struct {
    const ErPatches *patches;
    const ErPicture *picture;
    bool red_is_thing;
    float *paint;
} Tally;

static void count_paint(void *data, int x, int y, int count, bool keep)
{
    const Tally *tally = data;
    const ErPatches *patches = tally->patches;
    int width = tally->picture->width;
    const uint32_t *row =
        patches->of_pixel + (size_t)reduced(y, patches->height, tally->picture->height) * patches->width;
    int first = reduced(x, patches->width, width), last = reduced(x + count - 1, patches->width, width);
    for (int column = first; column <= last; column++)
        tally->paint[row[column]] += (float)(keep != tally->red_is_thing ? count : -count) / (float)(last - first + 1);
}

/* Adds the chosen patches to a mask, or else all the others. */
static ErStatus add_patches(const ErChooser *chooser, const bool *chosen, bool inverted, bool with_strokes, ErJob *job,
                            ErMask *mask)
{
    const ErPatches *patches = &chooser->patches;
    size_t pixels = (size_t)patches->width * patches->height;
    uint8_t *cells = er_allocate(pixels, 1);
    ErStatus status = cells ? ER_OK : ER_NO_MEMORY;
    for (size_t i = 0; status == ER_OK && i < pixels; i++)
        cells[i] = chosen[patches->of_pixel[i]] != inverted;
    if (status == ER_OK && with_strokes)
        status =
            er_take_in_strokes(&chooser->colours, patches->width, patches->height, !mask->drops_outline, job, cells);
    if (status == ER_OK)
        status = er_mask_add_enlarged(mask, cells, patches->width, patches->height, job);
    free(cells);
    return status;
}

static ErStatus draw_mask(ErChooser *chooser, const ErMethod *method, const ErStages *stages, const bool *chosen,
                          bool inverted, ErJob *job)
{
    ErStatus status = er_mask_new(stages->picture->width, stages->picture->height, &chooser->mask);
    chooser->mask.drops_outline = inverted && er_share_of_border(&chooser->patches, chosen) < 0.25f;
    if (status == ER_OK)
        status = add_patches(chooser, chosen, inverted, method->along_strokes, job, &chooser->mask);
    return status == ER_OK ? er_mask_obey_dabs(&chooser->mask, stages->hints, job) : status;
}

/* Leaves the shares NULL if some patch is painted as the thing. */
static ErStatus guess_unless_painted(const ErChooser *chooser, const ErMethod *method, const ErStages *stages,
                                     const float *paint, ErJob *job, float **shares)
{
    const ErPatches *patches = &chooser->patches;
    for (int i = 0; i < patches->count; i++)
        if (paint[i] > 0)
            return ER_OK;
    *shares = er_allocate_zeroed(patches->count, sizeof **shares);
    const ErFaces *faces = method->faces ? method->faces(stages) : NULL;
    return *shares ? er_find_subject(patches, &chooser->colours, faces, stages->picture, job, *shares) : ER_NO_MEMORY;
}

static ErStatus follow_paint(ErChooser *chooser, const ErMethod *method, const ErStages *stages, ErJob *job)
{
    const ErPatches *patches = &chooser->patches;
    Tally tally = {patches, stages->picture,
                   er_has_hints(stages->hints, 1U << ER_HINT_DROP) && !er_has_hints(stages->hints, 1U << ER_HINT_KEEP),
                   er_allocate_zeroed(patches->count, sizeof *tally.paint)};
    bool *chosen = er_allocate(patches->count, sizeof *chosen);
    ErStatus status = tally.paint && chosen ? er_visit_dabs(stages->hints, job, count_paint, &tally) : ER_NO_MEMORY;
    float *subject = NULL;
    if (status == ER_OK)
        status = guess_unless_painted(chooser, method, stages, tally.paint, job, &subject);
    if (status == ER_OK)
        status = er_choose_patches(patches, tally.paint, subject, job, chosen);
    if (status == ER_OK)
        status = draw_mask(chooser, method, stages, chosen, tally.red_is_thing, job);
    free(tally.paint);
    free(subject);
    free(chosen);
    return status;
}

/* No part is kept half made. */
static ErStatus prepare(ErChooser *chooser, const ErMethod *method, const ErStages *stages, ErJob *job)
{
    ErStatus status = chooser->colours.planes ? ER_OK : take_overview(chooser, method, stages, job);
    if (status != ER_OK) {
        er_chooser_clear(chooser);
        return status;
    }
    if (chooser->enclosures)
        return ER_OK;
    chooser->enclosures = er_allocate_zeroed(KEPT_ENCLOSURES, sizeof *chooser->enclosures);
    status = chooser->enclosures ? find_patches(chooser, stages->hints, job) : ER_NO_MEMORY;
    if (status != ER_OK)
        forget_patches(chooser);
    return status;
}

ErStatus er_chooser_update(ErChooser *chooser, const ErMethod *method, const ErStages *stages, ErJob *job)
{
    const ErOptions *options = stages->options;
    chooser->chooses = er_has_hints(stages->hints, ER_CUTTING_HINTS) || options->result == ER_CUT_OUT;
    chooser->encloses = options->result >= ER_SELECTION && has_outlines(method, options);
    ErStatus status = chooser->chooses || chooser->encloses ? prepare(chooser, method, stages, job) : ER_OK;
    if (status == ER_OK && chooser->chooses && !chooser->mask.inside.words)
        status = follow_paint(chooser, method, stages, job);
    if (status != ER_OK)
        er_mask_clear(&chooser->mask);
    chooser->unfinished = status != ER_OK;
    return status;
}

static ErStatus find_enclosure(const ErPatches *patches, uint32_t patch, ErJob *job, Enclosure **made)
{
    float *paint = er_allocate_zeroed(patches->count, sizeof *paint);
    Enclosure *thing = *made = er_allocate(1, sizeof *thing + patches->count * sizeof(bool));
    ErStatus status = paint && thing ? ER_OK : ER_NO_MEMORY;
    if (status == ER_OK) {
        paint[thing->patch = patch] = 1;
        status = er_choose_patches(patches, paint, NULL, job, thing->chosen);
    }
    if (status == ER_OK)
        thing->enclosed = er_share_of_border(patches, thing->chosen) == 0 && er_is_enclosed(patches, thing->chosen);
    free(paint);
    return status;
}

ErStatus er_add_enclosed_thing(const ErChooser *chooser, const ErPicture *picture, int x, int y, ErJob *job,
                               ErMask *mask)
{
    const ErPatches *patches = &chooser->patches;
    uint32_t patch = patches->of_pixel[(size_t)reduced(y, patches->height, picture->height) * patches->width +
                                       reduced(x, patches->width, picture->width)];
    int slot = 0;
    Enclosure *thing = NULL, *made = NULL, *none = NULL;
    while (slot < KEPT_ENCLOSURES && (thing = chooser->enclosures[slot]) && thing->patch != patch)
        slot++;
    ErStatus status = ER_OK;
    if (!thing || thing->patch != patch) {
        status = find_enclosure(patches, patch, job, &made);
        thing = made;
        if (status == ER_OK && slot < KEPT_ENCLOSURES &&
            atomic_compare_exchange_strong(&chooser->enclosures[slot], &none, made))
            made = NULL;
    }
    if (status == ER_OK && thing->enclosed)
        status = add_patches(chooser, thing->chosen, false, false, job, mask);
    free(made);
    return status;
}
