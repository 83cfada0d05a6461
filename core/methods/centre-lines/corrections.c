/* Yellow and blue take a second opinion: the whole method again, at a higher or a lower sensitivity. That is done once,
 * for the first stroke of each. It may put a line a pixel or two aside, so it never moves one: it only says which lines
 * to add, or to take out. */
#include "corrections.h"

#include "methods/correction/correction.h"
#include "methods/correction/forest.h"
#include "methods/correction/trail.h"

#include <stdlib.h>

enum { MORE_SENSITIVITY = 80, LESS_SENSITIVITY = 45 };

/* Probabilities, of 255. */
enum { FAINTEST = 24, SHOWN = 128 };

/* In pixels: lines this near are the same. */
enum { SAME_LINE = 3 };

typedef struct {
    ErGrid grid;
    ErBitmap more, less; /* the lines of the second opinions; without words until they are needed */
    void *edits;
} Undo;

static ErStatus ask_again(const Undo *undo, ErStages stages, int change, ErJob *job, ErBitmap *lines)
{
    if (lines->words)
        return ER_OK;
    const ErMethod *method = er_method(stages.options->method);
    ErOptions options = *stages.options;
    options.sensitivity += change;
    stages.options = &options;
    void *edges = NULL;
    ErJob unreported = *job;
    unreported.scale = 0;
    ErStatus status = method->relax(&stages, &unreported, &(ErHistory){0}, &edges);
    if (status == ER_OK)
        status = er_bitmap_new(&undo->grid, lines);
    stages.edges = edges;
    uint16_t levels[ER_READ_SPAN];
    for (ErSpan span = {0}; status == ER_OK && er_next_span(&undo->grid, 64 * undo->grid.words, &span);) {
        method->read_pixels(&stages, span.x, span.y, span.count, levels);
        er_bitmap_mark(lines, &span, levels);
        status = span.x || span.y % 64 ? ER_OK : er_job_advance(job, 0);
    }
    if (status != ER_OK)
        er_bitmap_free(lines);
    if (edges)
        method->free_edges(edges);
    return status;
}

static ErHint hint_on(const ErLinePlane *plane, ErSite pixel)
{
    return er_hint_at(plane->hints, pixel.x, pixel.y);
}

static ErStatus erase_under_white(const ErLinePlane *plane, ErSite pixel, bool below, void *data)
{
    (void)data;
    return hint_on(plane, pixel) == ER_HINT_NO_LINE ? er_set_strength(plane, pixel, below, 0) : ER_OK;
}

/* Finds the nearest pixel within reach that is one of `lines`, or without them of the plane's. */
static bool find_line(const Undo *undo, const ErLinePlane *plane, const ErBitmap *lines, ErSite pixel, int reach,
                      ErSite *found)
{
    int nearest = reach * reach + reach;
    bool any = false;
    for (int dy = -reach; dy <= reach; dy++)
        for (int dx = -reach; dx <= reach; dx++) {
            ErSite site = {pixel.x + dx, pixel.y + dy};
            if (dx * dx + dy * dy < nearest && er_has_site(plane, site) &&
                (lines ? er_bit_at(lines, er_place(&undo->grid, site.x, site.y))
                       : *er_strength_of(plane, site, false) >= SHOWN))
                nearest = dx * dx + dy * dy, *found = site, any = true;
        }
    return any;
}

typedef struct {
    ErSite pixel, joint; /* the same unless it must be joined to an old line */
} Addition;

typedef struct {
    Addition *items;
    size_t count, capacity;
} Additions;

/* A new line stops short of an old one. Its last pixel is the one whose neighbour lies too near that. */
static ErStatus consider_pixel(const Undo *undo, const ErLinePlane *plane, ErSite pixel, Additions *additions)
{
    Addition addition = {pixel, pixel};
    if (hint_on(plane, pixel) != ER_HINT_MORE || find_line(undo, plane, NULL, pixel, SAME_LINE, &addition.joint))
        return ER_OK;
    for (int direction = 0; direction < ER_DIRECTIONS; direction++) {
        ErSite next = er_site_towards(pixel, direction);
        if (er_bit_at(&undo->more, er_place(&undo->grid, next.x, next.y)) && hint_on(plane, next) == ER_HINT_MORE &&
            find_line(undo, plane, NULL, next, SAME_LINE, &addition.joint))
            break;
    }
    Addition *items = er_grow(additions->items, additions->count, &additions->capacity, sizeof *items);
    if (!items)
        return ER_NO_MEMORY;
    additions->items = items;
    items[additions->count++] = addition;
    return ER_OK;
}

static ErStatus find_additions(const Undo *undo, const ErLinePlane *plane, int index, Additions *additions)
{
    ErRect tile = er_tile(&plane->hints->tiling, index);
    ErStatus status = ER_OK;
    for (int y = tile.y; plane->hints->tiles[index].present & 1 << ER_HINT_MORE && y < tile.y + tile.height; y++) {
        int first = er_place(&undo->grid, tile.x, y);
        ER_FOR_EACH_BIT (place, &undo->more, first, first + tile.width)
            if (status == ER_OK)
                status = consider_pixel(undo, plane, (ErSite){tile.x + place - first, y}, additions);
    }
    return status;
}

static ErStatus add_detail(const Undo *undo, const ErLinePlane *plane, ErTileList tiles, ErJob *job)
{
    Additions additions = {0};
    ErTrail trail = {0};
    ErStatus status = ER_OK;
    for (int i = 0; status == ER_OK && i < tiles.count; i++) {
        status = find_additions(undo, plane, tiles.indices[i], &additions);
        if (status == ER_OK)
            status = er_job_advance(job, 0);
    }
    for (uint32_t i = 0; status == ER_OK && i < additions.count; i++) {
        Addition addition = additions.items[i];
        trail.count = 0;
        status = er_set_strength(plane, addition.pixel, false, UINT8_MAX);
        if (status == ER_OK && !er_same_site(addition.pixel, addition.joint)) {
            status = er_step_trail(&trail, addition.pixel);
            if (status == ER_OK)
                status = er_lead_trail_to(plane, addition.joint, &trail);
        }
        if (status == ER_OK)
            status = er_draw_trail(plane, &trail);
        if (status == ER_OK)
            status = er_job_poll(job, i);
    }
    free(additions.items);
    free(trail.sites);
    return status;
}

/* Lists each link of a line that has an end under blue, once. */
static ErStatus list_links(const ErLinePlane *plane, ErSite pixel, bool below, void *links)
{
    (void)below;
    ErStatus status = ER_OK;
    for (int direction = 0; status == ER_OK && direction < ER_DIRECTIONS / 2; direction++) {
        ErSite next = er_site_towards(pixel, direction);
        int strength = er_strength_between(plane, pixel, next);
        if (strength >= SHOWN && (hint_on(plane, pixel) == ER_HINT_LESS || hint_on(plane, next) == ER_HINT_LESS))
            status = er_add_link(links, pixel, direction, strength);
    }
    return status;
}

static int strength_outside_blue(const ErLinePlane *plane, ErSite pixel)
{
    return hint_on(plane, pixel) == ER_HINT_LESS ? 0 : er_strength_at(plane, pixel);
}

static ErStatus erase_under_blue(const ErLinePlane *plane, ErSite pixel, bool below, void *data)
{
    (void)data;
    return hint_on(plane, pixel) == ER_HINT_LESS ? er_set_strength(plane, pixel, below, 0) : ER_OK;
}

static ErStatus restore_link(const Undo *undo, const ErLinePlane *plane, const ErLink *link)
{
    ErSite ends[] = {link->site, er_site_towards(link->site, link->direction)}, found;
    bool stays = link->needed || (link->in_bulk && find_line(undo, plane, &undo->less, link->site, SAME_LINE, &found));
    ErStatus status = ER_OK;
    for (int i = 0; stays && status == ER_OK && i < 2; i++)
        if (er_strength_at(plane, ends[i]) < link->strength)
            status = er_set_strength(plane, ends[i], false, link->strength);
    return status;
}

/* Faint lines and small marks go. */
static ErStatus remove_detail(const Undo *undo, const ErLinePlane *plane, ErTileList tiles, ErJob *job)
{
    ErLinks links = {0};
    ErStatus status = er_visit_lines(plane, tiles, job, list_links, &links);
    if (status == ER_OK && links.count)
        status = er_weigh_links(plane, &links, er_bulk_of_mark(plane), strength_outside_blue, job);
    if (status == ER_OK)
        status = er_visit_lines(plane, tiles, job, erase_under_blue, NULL);
    for (uint32_t i = 0; status == ER_OK && i < links.count; i++) {
        status = restore_link(undo, plane, &links.items[i]);
        if (status == ER_OK)
            status = er_job_poll(job, i);
    }
    free(links.items);
    return status;
}

static ErStatus adjust_detail(const ErStages *stages, const ErLinePlane *plane, ErTileList tiles, ErJob *job,
                              void *data)
{
    Undo *undo = data;
    bool more = er_has_hints(plane->hints, 1 << ER_HINT_MORE), less = er_has_hints(plane->hints, 1 << ER_HINT_LESS);
    ErStatus status = er_visit_lines(plane, tiles, job, erase_under_white, NULL);
    if (status == ER_OK && more)
        status = ask_again(undo, *stages, MORE_SENSITIVITY, job, &undo->more);
    if (status == ER_OK && more)
        status = add_detail(undo, plane, tiles, job);
    if (status == ER_OK && less)
        status = ask_again(undo, *stages, -LESS_SENSITIVITY, job, &undo->less);
    return status == ER_OK && less ? remove_detail(undo, plane, tiles, job) : status;
}

ErStatus er_correct_centre_lines(const ErStages *stages, ErJob *job, uint8_t *probabilities, void **undo)
{
    /* A drawing of about this many pixels is seen whole on a screen. */
    const float screenful = 1e6f;
    int width = stages->picture->width, height = stages->picture->height;
    if (!*undo)
        *undo = er_allocate_zeroed(1, sizeof(Undo));
    Undo *state = *undo;
    if (!state)
        return ER_NO_MEMORY;
    state->grid = er_grid(width, height);
    ErLinePlane plane = {.width = width,
                         .height = height,
                         .faintest = FAINTEST,
                         .shown = SHOWN,
                         .coarseness = ER_MAX(sqrtf((float)width * (float)height / screenful), 1)};
    plane.strengths = probabilities;
    return er_correct_lines(stages, plane, adjust_detail, state, job, &state->edits);
}

void er_free_centre_line_corrections(void *undo)
{
    Undo *state = undo;
    er_bitmap_free(&state->more);
    er_bitmap_free(&state->less);
    if (state->edits)
        er_free_corrections(state->edits);
    free(state);
}
