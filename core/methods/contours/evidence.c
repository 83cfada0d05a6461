#include "evidence.h"

#include "calming.h"
#include "faces/faces.h"
#include "likeness.h"
#include "sight.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* People trace a picture as it looks at about 850 by 565 pixels. A slight reduction would only blur it. */
enum { OVERVIEW_PIXELS = 480000, MOST_UNREDUCED_PIXELS = 1050000 };

/* The network runs on a tile and a halo around it. The overview is one tile, unless `scale` makes it large. */
enum { OVERVIEW_TILE = ER_WIDEST_CALMED, OVERVIEW_HALO = 96, CLOSE_UP_HALO = 16 };

/* The overview's last output, and the close-up's two. */
enum { PRINT_NEARBY = 3, PRINT = 0, SIDES_OF_PRINT = 1 };

/* A tile gets a close-up if print is likely somewhere in it, which then counts wherever print is possible. */
enum { LIKELY_PRINT = ER_EVEN_ODDS + 16, PERHAPS_PRINT = ER_EVEN_ODDS - 24 };

/* A small picture has no close-up, so the network looks at it twice, which costs little. */
static bool is_small(int width, int height)
{
    return (int64_t)width * height <= MOST_UNREDUCED_PIXELS;
}

double er_overview_step(int width, int height, int scale)
{
    /* A single row or column has no inner corner to draw enlarged lines through. */
    if (width == 1 || height == 1)
        return 1;
    if (scale != ER_AUTOMATIC)
        return scale;
    return is_small(width, height) ? 1 : sqrt((double)width * height / OVERVIEW_PIXELS);
}

/* The network judges noise for itself. A stated level scales contrast, so that such noise is slight. */
static float gain_for(double noise)
{
    return noise == ER_AUTOMATIC ? 1 : (float)(4 / ER_MAX(noise, 2));
}

bool er_looks_closely(int width, int height, const ErOptions *options)
{
    return options->scale == ER_AUTOMATIC && options->kind != ER_KIND_PHOTOGRAPH &&
           er_overview_step(width, height, ER_AUTOMATIC) > 1;
}

/* Does nothing if they are there already. */
static ErStatus provide_cracks(ErView view, ErCracks *cracks)
{
    return cracks->rows ? ER_OK : er_cracks_new(view.width, view.height, cracks);
}

static ErStatus take_overview(const ErSight *sight, ErRect changed, ErKind kind, ErJob *job, double share,
                              ErEvidence *evidence)
{
    const ErQuestion questions[] = {
        {kind, &evidence->overview}, {ER_KIND_PHOTOGRAPH, &evidence->things}, {PRINT_NEARBY, &evidence->print_nearby}};
    uint8_t *scratch = er_allocate(er_sight_scratch(sight) + ER_ALIGNMENT, 1);
    ErStatus status = scratch ? ER_OK : ER_NO_MEMORY;
    for (int i = 0; status == ER_OK && i < ER_COUNT(questions); i++)
        status = provide_cracks(sight->view, questions[i].odds);
    for (int i = 0; status == ER_OK && i < sight->tiling.count; i++) {
        ErRect tile = er_tile(&sight->tiling, i);
        if (!er_sight_reaches(sight, tile, changed))
            continue;
        status = er_look_at_tile(sight, tile, questions, ER_COUNT(questions), job, share / sight->tiling.count,
                                 er_aligned(scratch));
        if (status == ER_OK && kind == ER_KIND_AUTO)
            er_doubt_near_print(&evidence->overview, &evidence->print_nearby, tile);
    }
    free(scratch);
    return status;
}

typedef struct {
    ErSight sight;
    ErQuestion question;
    ErEvidence *evidence;
    ErRect changed;
    const ErCracks *was_nearby; /* what `print_nearby` was before that change */
} CloseUp;

/* The overview's pixel that holds one of the picture's, along a side. */
static int coarse_place(int place, int side, int coarse_side)
{
    return (int)((int64_t)place * coarse_side / side);
}

/* The first of the picture's pixels in one of the overview's. */
static int fine_place(int coarse, int side, int coarse_side)
{
    return (int)(((int64_t)coarse * side + coarse_side - 1) / coarse_side);
}

/* The overview's pixels over an area of the picture. */
static ErRect coarse_area(const ErEvidence *evidence, ErRect area)
{
    int width = evidence->tiling.width, height = evidence->tiling.height;
    const ErCracks *coarse = &evidence->overview;
    int x = coarse_place(area.x, width, coarse->width), y = coarse_place(area.y, height, coarse->height);
    return (ErRect){x, y, coarse_place(area.x + area.width - 1, width, coarse->width) + 1 - x,
                    coarse_place(area.y + area.height - 1, height, coarse->height) + 1 - y};
}

/* The box around a tile's possible print, if any is likely. */
static ErRect printed_part(const ErEvidence *evidence, ErRect tile)
{
    const ErCracks *nearby = &evidence->print_nearby;
    ErRect area = coarse_area(evidence, tile);
    int left = nearby->width, top = nearby->height, right = 0, bottom = 0, highest = 0;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) {
            int odds = er_crack_row(nearby, y, false)[x];
            highest = ER_MAX(highest, odds);
            if (odds >= PERHAPS_PRINT)
                left = ER_MIN(left, x), top = ER_MIN(top, y), right = ER_MAX(right, x + 1), bottom = y + 1;
        }
    if (highest < LIKELY_PRINT)
        return (ErRect){0};
    int width = evidence->tiling.width, height = evidence->tiling.height;
    int x = fine_place(left, width, nearby->width), y = fine_place(top, height, nearby->height);
    return er_overlap(tile, (ErRect){x, y, fine_place(right, width, nearby->width) - x,
                                     fine_place(bottom, height, nearby->height) - y});
}

/* From close by, the dots of a halftone and the veins of a leaf look like print too. */
static void keep_near_print(const ErCracks *nearby, const ErCracks *odds, ErRect part)
{
    int columns[ER_CLOSE_UP_TILE];
    uint8_t kept[ER_CLOSE_UP_TILE] = {0};
    for (int x = 0; x < part.width; x++)
        columns[x] = coarse_place(part.x + x, odds->width, nearby->width);
    for (int y = part.y, last_row = -1; y < part.y + part.height; y++) {
        int row = coarse_place(y, odds->height, nearby->height);
        for (int x = 0; x < part.width && row != last_row; x++)
            kept[x] = er_crack_row(nearby, row, false)[columns[x]] < PERHAPS_PRINT ? 0 : UINT8_MAX;
        last_row = row;
        for (int below = 0; below < 2; below++) {
            uint8_t *cracks = er_crack_row(odds, y, below) + part.x;
            for (int x = 0; x < part.width; x++)
                cracks[x] &= kept[x];
        }
    }
}

/* Whether a tile would come out as it is. */
static bool still_holds(const CloseUp *close_up, ErRect tile, ErRect old_part, ErRect part)
{
    if (!close_up->was_nearby->rows || memcmp(&old_part, &part, sizeof part) != 0 ||
        er_sight_reaches(&close_up->sight, part, close_up->changed))
        return false;
    ErRect area = coarse_area(close_up->evidence, tile);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if ((er_crack_row(close_up->was_nearby, y, false)[x] < PERHAPS_PRINT) !=
                (er_crack_row(&close_up->evidence->print_nearby, y, false)[x] < PERHAPS_PRINT))
                return false;
    return true;
}

static ErStatus look_closely(void *data, int index, void *scratch)
{
    const CloseUp *close_up = data;
    ErEvidence *evidence = close_up->evidence;
    ErRect tile = er_tile(&evidence->tiling, index), old_part = evidence->printed[index];
    ErRect part = evidence->printed[index] = printed_part(evidence, tile);
    if (still_holds(close_up, tile, old_part, part))
        return ER_OK;
    for (int y = 2 * old_part.y; y < 2 * (old_part.y + old_part.height); y++)
        memset(er_crack_row(&evidence->close_up, y / 2, y % 2) + old_part.x, 0, old_part.width);
    if (!er_has_pixels(part))
        return ER_OK;
    ErJob alone = er_job_within_task(close_up->sight.view.picture->cpu);
    ErStatus status = er_look_at_tile(&close_up->sight, part, &close_up->question, 1, &alone, 0, scratch);
    keep_near_print(&evidence->print_nearby, &evidence->close_up, part);
    return status;
}

static bool has_likely_print(const ErCracks *nearby)
{
    uint8_t highest = 0;
    for (int y = 0; y < nearby->height; y++)
        for (int x = 0; x < nearby->width; x++)
            highest = ER_MAX(highest, er_crack_row(nearby, y, false)[x]);
    return highest >= LIKELY_PRINT;
}

static ErStatus take_close_up(const ErPicture *picture, const ErOptions *options, ErRect changed,
                              const ErCracks *was_nearby, ErJob *job, double share, ErEvidence *evidence)
{
    bool sides = options->kind == ER_KIND_ARTWORK;
    const ErCracks *nearby = &evidence->print_nearby;
    /* Artwork is print throughout, even where its areas are too small for the overview to show. */
    if (sides)
        memset(nearby->rows, UINT8_MAX, 2 * (size_t)nearby->width * nearby->height);
    if (!evidence->close_up.rows && !has_likely_print(nearby))
        return er_job_advance(job, share);

    evidence->tiling = er_tiling(picture->width, picture->height, ER_CLOSE_UP_TILE, ER_CLOSE_UP_TILE);
    if (!evidence->printed)
        evidence->printed = er_allocate_zeroed(evidence->tiling.count, sizeof *evidence->printed);
    ErSight sight = {er_reduced_view(picture, 1), evidence->tiling,         CLOSE_UP_HALO,
                     &er_close_up_weights,        gain_for(options->noise), .sides = sides};
    if (!evidence->printed || provide_cracks(sight.view, &evidence->close_up) != ER_OK)
        return ER_NO_MEMORY;
    CloseUp close_up = {sight, {sides ? SIDES_OF_PRINT : PRINT, &evidence->close_up}, evidence, changed, was_nearby};
    return er_parallel(job, share, evidence->tiling.count, er_sight_scratch(&sight), look_closely, &close_up);
}

ErStatus er_renew_evidence(const ErPicture *picture, const ErOptions *options, ErRect changed, ErJob *job,
                           ErEvidence *evidence)
{
    ErView view = er_reduced_view(picture, er_overview_step(picture->width, picture->height, options->scale));
    bool with_faces = options->faces && options->kind != ER_KIND_ARTWORK;
    if (with_faces && !evidence->grey.levels)
        evidence->grey = (ErBytes){view.width, view.height, er_allocate(view.width, view.height)};
    if (with_faces && !evidence->grey.levels)
        return ER_NO_MEMORY;
    ErSight sight = {view,
                     er_tiling(view.width, view.height, OVERVIEW_TILE, OVERVIEW_TILE),
                     OVERVIEW_HALO,
                     &er_overview_weights,
                     gain_for(options->noise),
                     .both_ways = is_small(picture->width, picture->height),
                     .sides = options->kind == ER_KIND_ARTWORK,
                     .calmed = options->kind != ER_KIND_ARTWORK,
                     .grey = evidence->grey.levels};

    bool closely = er_looks_closely(picture->width, picture->height, options);
    ErCracks was_nearby = {0};
    ErStatus status = evidence->close_up.rows ? er_cracks_copy(&evidence->print_nearby, &was_nearby) : ER_OK;
    if (status == ER_OK)
        status = take_overview(&sight, changed, options->kind, job, closely ? 0.6 : 1, evidence);
    if (status == ER_OK && with_faces)
        status = er_find_faces(picture, &evidence->grey, job, &evidence->faces);
    if (status == ER_OK)
        er_drop_printed_faces(picture, evidence);
    if (status == ER_OK && closely)
        status = take_close_up(picture, options, changed, &was_nearby, job, 0.4, evidence);
    free(was_nearby.rows);
    return status;
}

ErStatus er_gather_evidence(const ErPicture *picture, const ErOptions *options, ErJob *job, ErEvidence *evidence)
{
    *evidence = (ErEvidence){0};
    return er_renew_evidence(picture, options, (ErRect){0, 0, picture->width, picture->height}, job, evidence);
}

void er_evidence_clear(ErEvidence *evidence)
{
    free(evidence->overview.rows);
    free(evidence->things.rows);
    free(evidence->print_nearby.rows);
    free(evidence->close_up.rows);
    free(evidence->printed);
    free(evidence->grey.levels);
}
