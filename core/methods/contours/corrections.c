/* White, yellow and blue change the strengths of the cracks that they cover. Black is the same for every method. */
#include "corrections.h"

#include "cracks.h"
#include "evidence.h"
#include "methods/correction/correction.h"
#include "methods/correction/forest.h"
#include "spurs.h"
#include "texture.h"

#include <stdlib.h>

/* What yellow adds to a strength, and blue takes from it. */
enum { MORE_STRENGTH = 52, LESS_STRENGTH = 42 };

/* The cracks of the lines under yellow and blue. */
typedef struct {
    ErLinks more, less;
} Painted;

/* A crack is under the paint of the pixel that shows it, and white on its other side erases it too. */
static ErHint hint_over(const ErLinePlane *plane, ErSite corner, int direction)
{
    ErSite other = er_site_towards(corner, direction), pixel = er_pixel_before(corner, other);
    bool below = corner.y == other.y;
    return er_is_erased_at(plane, (ErSite){pixel.x + !below, pixel.y + below})
               ? ER_HINT_NO_LINE
               : er_hint_at(plane->hints, pixel.x, pixel.y);
}

static uint8_t *strength_of(const ErLinePlane *plane, ErSite corner, int direction)
{
    ErSite other = er_site_towards(corner, direction);
    return er_strength_of(plane, er_pixel_before(corner, other), corner.y == other.y);
}

/* Erases a line's crack under white, and lists one under yellow or blue. */
static ErStatus sort_crack(const ErLinePlane *plane, ErSite pixel, bool below, void *data)
{
    Painted *painted = data;
    ErSite corner = {pixel.x + 1, pixel.y + 1};
    int direction = below ? ER_WEST : ER_NORTH;
    ErHint hint = hint_over(plane, corner, direction);
    if (hint == ER_HINT_NO_LINE)
        return er_set_strength(plane, pixel, below, 0);
    if (hint != ER_HINT_MORE && hint != ER_HINT_LESS)
        return ER_OK;
    ErStatus status = er_note_edit(plane, pixel, below);
    return status == ER_OK ? er_add_link(hint == ER_HINT_MORE ? &painted->more : &painted->less, corner, direction,
                                         *er_strength_of(plane, pixel, below))
                           : status;
}

static bool is_under_yellow(const void *plane, ErCorner corner, int heading)
{
    return hint_over(plane, (ErSite){corner.x, corner.y}, 2 * heading) == ER_HINT_MORE;
}

static void trim_under_yellow(const ErLinePlane *plane, ErSite corner)
{
    er_trim_spur(&(ErCracks){plane->width, plane->height, plane->strengths}, (ErCorner){corner.x, corner.y},
                 is_under_yellow, plane);
}

/* With `closed`, a line that the rim of the paint would leave open gains nothing. */
static ErStatus add_detail(const ErLinePlane *plane, const ErLinks *links, bool closed, ErJob *job)
{
    const ErLink *items = links->items;
    for (size_t i = 0; i < links->count; i++)
        *strength_of(plane, items[i].site, items[i].direction) =
            (uint8_t)ER_MIN(items[i].strength + MORE_STRENGTH, UINT8_MAX);
    ErStatus status = ER_OK;
    for (uint32_t i = 0; closed && status == ER_OK && i < links->count; i++) {
        trim_under_yellow(plane, items[i].site);
        trim_under_yellow(plane, er_site_towards(items[i].site, items[i].direction));
        status = er_job_poll(job, i);
    }
    for (size_t i = 0; closed && i < links->count; i++) {
        uint8_t *strength = strength_of(plane, items[i].site, items[i].direction);
        *strength = ER_MAX(*strength, items[i].strength);
    }
    return status;
}

static int strongest_outside_blue(const ErLinePlane *plane, ErSite corner)
{
    int strongest = 0;
    for (int direction = 0; direction < ER_DIRECTIONS; direction += 2) {
        int strength = *strength_of(plane, corner, direction);
        if (strength > strongest && hint_over(plane, corner, direction) != ER_HINT_LESS)
            strongest = strength;
    }
    return strongest;
}

/* Faint lines and small marks go. */
static ErStatus remove_detail(const ErLinePlane *plane, const ErLinks *links, ErJob *job)
{
    ErStatus status = er_weigh_links(plane, links, er_bulk_of_mark(plane), strongest_outside_blue, job);
    for (const ErLink *link = links->items; link < links->items + links->count; link++) {
        int strength = ER_MAX(link->needed, link->in_bulk - LESS_STRENGTH);
        *strength_of(plane, link->site, link->direction) = (uint8_t)(strength < ER_FAINTEST ? 0 : strength);
    }
    return status;
}

static ErStatus adjust_detail(const ErStages *stages, const ErLinePlane *plane, ErTileList tiles, ErJob *job,
                              void *data)
{
    (void)data;
    Painted painted = {0};
    bool closed = stages->options->kind == ER_KIND_PHOTOGRAPH;
    ErStatus status = er_visit_lines(plane, tiles, job, sort_crack, &painted);
    if (status == ER_OK)
        status = add_detail(plane, &painted.more, closed, job);
    if (status == ER_OK && !closed)
        status = er_add_texture(stages->picture, plane, tiles, job);
    if (status == ER_OK && painted.less.count)
        status = remove_detail(plane, &painted.less, job);
    free(painted.more.items);
    free(painted.less.items);
    return status;
}

static ErStatus correct(const ErStages *stages, ErJob *job, void *edges, void **undo)
{
    const ErCracks *strengths = edges;
    ErLinePlane plane = {.strengths = strengths->rows,
                         .width = strengths->width,
                         .height = strengths->height,
                         .on_cracks = true,
                         .faintest = ER_FAINTEST,
                         .shown = ER_SHOWN,
                         .coarseness =
                             (float)er_overview_step(strengths->width, strengths->height, stages->options->scale)};
    return er_correct_lines(stages, plane, adjust_detail, NULL, job, undo);
}

const ErCorrector er_contours_corrector = {correct, er_free_corrections};
