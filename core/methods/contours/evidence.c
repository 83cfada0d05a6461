#include "evidence.h"

#include "calming.h"
#include "sight.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* People trace a picture as it looks at about 850 by 565 pixels. A slight reduction would only blur it. */
enum { OVERVIEW_PIXELS = 480000, MOST_UNREDUCED_PIXELS = 1050000 };

/* The network runs on a tile and a halo around it. The overview is one tile, unless `scale` makes it large. */
enum { OVERVIEW_TILE = ER_WIDEST_CALMED, OVERVIEW_HALO = 96, CLOSE_UP_TILE = 192, CLOSE_UP_HALO = 16 };

/* The overview's last output, and the close-up's two. */
enum { PRINT_NEARBY = 3, PRINT = 0, SIDES_OF_PRINT = 1 };

/* A tile gets a close-up if print is likely somewhere in it, which then counts wherever print is possible. */
enum { LIKELY_PRINT = ER_EVEN_ODDS, PERHAPS_PRINT = ER_EVEN_ODDS - 24 };

double er_overview_step(int width, int height, int scale)
{
    double pixels = (double)width * height;
    /* A single row or column has no inner corner to draw enlarged lines through. */
    if (width == 1 || height == 1)
        return 1;
    if (scale != ER_AUTOMATIC)
        return scale;
    return pixels > MOST_UNREDUCED_PIXELS ? sqrt(pixels / OVERVIEW_PIXELS) : 1;
}

static ErView reduced(const ErPicture *picture, double step)
{
    return (ErView){picture, (int)ER_MAX(picture->width / step + 0.5, 1), (int)ER_MAX(picture->height / step + 0.5, 1)};
}

/* The network judges noise for itself. A stated level scales contrast, so that such noise is slight. */
static float gain_for(double noise)
{
    return noise == ER_AUTOMATIC ? 1 : (float)(4 / ER_MAX(noise, 2));
}

/* Gives whether there is any. */
static bool find_printed_tiles(const ErCracks *nearby, const ErEvidence *evidence)
{
    const ErTiling *tiling = &evidence->tiling;
    bool any = false;
    for (int y = 0; y < nearby->height; y++)
        for (int x = 0; x < nearby->width; x++)
            if (er_crack_row(nearby, y, false)[x] >= LIKELY_PRINT)
                any = evidence->printed[er_tile_at(tiling, (int)((int64_t)x * tiling->width / nearby->width),
                                                   (int)((int64_t)y * tiling->height / nearby->height))] = true;
    return any;
}

static ErStatus take_overview(const ErSight *sight, const ErQuestion *questions, int count, ErJob *job, double share)
{
    uint8_t *scratch = er_allocate(er_sight_scratch(sight), 1);
    ErStatus status = scratch ? ER_OK : ER_NO_MEMORY;
    for (int i = 0; status == ER_OK && i < sight->tiling.count; i++)
        status = er_look_at_tile(sight, i, questions, count, job, share / sight->tiling.count, scratch);
    free(scratch);
    return status;
}

typedef struct {
    ErSight sight;
    ErQuestion question;
    const ErCracks *print_nearby;
    const bool *printed;
} CloseUp;

/* From close by, the dots of a halftone and the veins of a leaf look like print too. */
static void keep_near_print(const ErCracks *nearby, const ErCracks *odds, ErRect tile)
{
    int columns[CLOSE_UP_TILE];
    for (int x = 0; x < tile.width; x++)
        columns[x] = (int)((int64_t)(tile.x + x) * nearby->width / odds->width);
    for (int y = tile.y; y < tile.y + tile.height; y++) {
        const uint8_t *near = er_crack_row(nearby, (int)((int64_t)y * nearby->height / odds->height), false);
        uint8_t *right = er_crack_row(odds, y, false) + tile.x, *below = er_crack_row(odds, y, true) + tile.x;
        for (int x = 0; x < tile.width; x++)
            if (near[columns[x]] < PERHAPS_PRINT)
                right[x] = below[x] = 0;
    }
}

static ErStatus look_closely(void *data, int index, void *scratch)
{
    const CloseUp *close_up = data;
    ErJob alone = er_job_within_task(close_up->sight.view.picture->cpu);
    if (!close_up->printed[index])
        return ER_OK;
    ErStatus status = er_look_at_tile(&close_up->sight, index, &close_up->question, 1, &alone, 0, scratch);
    keep_near_print(close_up->print_nearby, close_up->question.odds, er_tile(&close_up->sight.tiling, index));
    return status;
}

static ErStatus take_close_up(const ErPicture *picture, const ErOptions *options, const ErCracks *print_nearby,
                              ErJob *job, double share, ErEvidence *evidence)
{
    evidence->tiling = er_tiling(picture->width, picture->height, CLOSE_UP_TILE, CLOSE_UP_TILE);
    evidence->printed = er_allocate_zeroed(evidence->tiling.count, sizeof(bool));
    if (!evidence->printed)
        return ER_NO_MEMORY;
    if (!find_printed_tiles(print_nearby, evidence))
        return ER_OK;
    CloseUp close_up = {{reduced(picture, 1), evidence->tiling, CLOSE_UP_HALO, &er_close_up_weights,
                         gain_for(options->noise), false, options->kind == ER_KIND_ARTWORK},
                        {options->kind == ER_KIND_ARTWORK ? SIDES_OF_PRINT : PRINT, &evidence->close_up},
                        print_nearby,
                        evidence->printed};
    ErStatus status = er_cracks_new(picture->width, picture->height, &evidence->close_up);
    if (status != ER_OK)
        return status;
    return er_parallel(job, share, evidence->tiling.count, er_sight_scratch(&close_up.sight), look_closely, &close_up);
}

ErStatus er_gather_evidence(const ErPicture *picture, const ErOptions *options, ErJob *job, ErEvidence *evidence)
{
    ErView view = reduced(picture, er_overview_step(picture->width, picture->height, options->scale));
    ErSight sight = {view,
                     er_tiling(view.width, view.height, OVERVIEW_TILE, OVERVIEW_TILE),
                     OVERVIEW_HALO,
                     &er_overview_weights,
                     gain_for(options->noise),
                     true,
                     options->kind == ER_KIND_ARTWORK};
    bool closely = options->scale == ER_AUTOMATIC && options->kind != ER_KIND_PHOTOGRAPH &&
                   (view.width < picture->width || view.height < picture->height);
    *evidence = (ErEvidence){0};
    ErCracks print_nearby = {0};
    const ErQuestion questions[] = {
        {options->kind, &evidence->overview}, {ER_KIND_PHOTOGRAPH, &evidence->things}, {PRINT_NEARBY, &print_nearby}};

    ErStatus status = er_cracks_new(view.width, view.height, &evidence->overview);
    if (status == ER_OK)
        status = er_cracks_new(view.width, view.height, &evidence->things);
    if (status == ER_OK && closely)
        status = er_cracks_new(view.width, view.height, &print_nearby);
    if (status == ER_OK)
        status = take_overview(&sight, questions, 2 + closely, job, closely ? 0.6 : 1);
    /* Artwork is print throughout, even where its areas are too small for the overview to show. */
    if (status == ER_OK && closely && options->kind == ER_KIND_ARTWORK)
        memset(print_nearby.rows, UINT8_MAX, 2 * (size_t)view.width * view.height);
    if (status == ER_OK && closely)
        status = take_close_up(picture, options, &print_nearby, job, 0.4, evidence);
    free(print_nearby.rows);
    return status;
}

void er_evidence_clear(ErEvidence *evidence)
{
    free(evidence->overview.rows);
    free(evidence->things.rows);
    free(evidence->close_up.rows);
    free(evidence->printed);
}
