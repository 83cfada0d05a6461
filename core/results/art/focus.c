#include "focus.h"

#include "methods/choosing/subject.h"
#include "network/colours.h"

#include <stdlib.h>

/* The overview is reduced to no more than this, which is fine enough to tell the two sides of a line apart. */
enum { MOST_PIXELS = 200000 };

typedef struct {
    const ErDetector *detector;
    const ErStudy *study;
    ErMedium medium;
    const ErFaces *faces;
    const ErCracks *outlines;
    int step; /* of the outlines' pixels across each of the focus's */
    ErCracks odds;
    ErColours colours;
    ErPatches patches;
} Search;

/* A crack takes the highest of the odds that lie between the middles of its two pixels. */
static void reduce_odds(const Search *search, int y)
{
    const ErCracks *outlines = search->outlines;
    int step = search->step, row = ER_MIN(y * step + step / 2, outlines->height - 1);
    for (int x = 0; x < search->odds.width; x++) {
        int column = ER_MIN(x * step + step / 2, outlines->width - 1), right = 0, below = 0;
        for (int i = 0; i < step; i++) {
            right = ER_MAX(right, er_crack_row(outlines, row, false)[ER_MIN(column + i, outlines->width - 1)]);
            below = ER_MAX(below, er_crack_row(outlines, ER_MIN(row + i, outlines->height - 1), true)[column]);
        }
        /* Higher odds stand for paint. */
        er_crack_row(&search->odds, y, false)[x] = (uint8_t)ER_MIN(right, ER_HIGHEST_UNPAINTED);
        er_crack_row(&search->odds, y, true)[x] = (uint8_t)ER_MIN(below, ER_HIGHEST_UNPAINTED);
    }
}

/* The colours go one pixel past the odds, to the right and below. */
static ErStatus reduce_rows(void *data, int first, int end)
{
    const Search *search = data;
    const ErStudy *study = search->study;
    ErPoint step = {(float)study->luma.width / (float)search->odds.width,
                    (float)study->luma.height / (float)search->odds.height};
    for (int y = first; y < end; y++) {
        if (y < search->odds.height)
            reduce_odds(search, y);
        for (int x = 0; x <= search->odds.width; x++) {
            ErPoint at = {((float)x + 0.5f) * step.x, ((float)y + 0.5f) * step.y};
            er_colour_row(&search->colours, 0, y)[x] = er_level_between(&study->luma, at) / 255;
            for (int i = 0; i < 2; i++)
                er_colour_row(&search->colours, 1 + i, y)[x] =
                    (float)(er_byte_at(&study->chroma[i], (int)at.x, (int)at.y) - 128) / 127;
        }
    }
    return ER_OK;
}

/* What is out of focus is no subject. */
static void favour_sharp(const Search *search, float *odds)
{
    const ErPatches *patches = &search->patches;
    const ErBytes *blur = &search->study->blur;
    float side = sqrtf((float)blur->width * (float)blur->height);
    for (int i = 0; i < patches->count; i++) {
        ErPoint at = er_times(patches->items[i].centre, side);
        float doublings = (float)(er_byte_at(blur, (int)at.x, (int)at.y) - search->medium.sharp) / 32;
        odds[i] -= ER_CLAMP(4 * (doublings - 1.9f), 0, 8);
    }
}

/* A subject that is only fairly sure, as a building often is, is raised to the full scale and has less clarity. */
static void take_shares(const ErPatches *patches, const float *shares, ErFocus *focus)
{
    float area = 1e-6f, sure_area = 0;
    for (int i = 0; i < patches->count; i++) {
        area += patches->items[i].area * shares[i];
        sure_area += patches->items[i].area * shares[i] * shares[i];
    }
    float surety = sure_area / area, gain = 255 * 0.68f / ER_CLAMP(surety, 0.4f, 0.68f);
    focus->clarity = ER_MIN(sure_area / 0.04f, 1) * ER_CLAMP((surety - 0.3f) / 0.25f, 0, 1);
    for (int i = 0; i < patches->width * patches->height; i++)
        focus->plane[i] = (uint8_t)ER_CLAMP(gain * shares[patches->of_pixel[i]], 0, 255);
}

static ErStatus weigh_patches(const Search *search, ErJob *job, ErFocus *focus)
{
    const ErPatches *patches = &search->patches;
    float *shares = er_allocate_zeroed(patches->count, sizeof *shares);
    if (!shares)
        return ER_NO_MEMORY;
    favour_sharp(search, shares);
    ErStatus status =
        er_find_subject(patches, &search->colours, search->faces, &search->detector->picture, job, shares);
    if (status == ER_OK)
        take_shares(patches, shares, focus);
    free(shares);
    return status;
}

static ErStatus find_focus(Search *search, ErJob *job, ErFocus *focus)
{
    int width = focus->subject.width, height = focus->subject.height;
    void *planes = er_allocate(er_colours_scratch(width, height), 1);
    search->colours = er_colours_in(planes, width, height);
    ErStatus status = planes ? er_cracks_new(width, height, &search->odds) : ER_NO_MEMORY;
    if (status == ER_OK)
        status = er_sweep_items(job, 0, height + 1, 1 + 16384 / width, reduce_rows, search);
    if (status == ER_OK)
        status = er_find_patches(&search->odds, &search->colours, job, &search->patches);
    if (status == ER_OK)
        status = weigh_patches(search, job, focus);
    er_clear_patches(&search->patches);
    free(search->odds.rows);
    free(planes);
    return status;
}

/* Leaves the outlines NULL unless the picture is a photograph. */
static ErStatus start_search(Search *search, ErJob *job)
{
    const ErMethod *method = search->detector->method;
    ErStatus status = er_study_of(search->detector, job, 0, &search->study);
    if (status == ER_OK)
        search->medium = er_medium_of(search->detector, search->study);
    if (status != ER_OK || !method->outlines || er_is_drawing(search->medium))
        return status;
    ErStages stages = er_stages_of(search->detector);
    search->faces = method->faces(&stages);
    search->outlines = method->outlines(&stages);
    search->step = 1 + (int)sqrtf((float)search->outlines->width * (float)search->outlines->height / MOST_PIXELS);
    return ER_OK;
}

ErStatus er_focus_of(const ErDetector *detector, ErJob *job, const ErFocus **focus)
{
    *focus = er_map_note(detector->map, ER_NOTE_ON_EVIDENCE);
    if (*focus)
        return ER_OK;
    Search search = {.detector = detector};
    ErStatus status = start_search(&search, job);
    if (status != ER_OK)
        return status;
    int width = search.outlines ? ER_MAX(search.outlines->width / search.step, 1) : 1;
    int height = search.outlines ? ER_MAX(search.outlines->height / search.step, 1) : 1;
    ErFocus *made = er_allocate_zeroed(sizeof *made + (size_t)width * height, 1);
    if (!made)
        return ER_NO_MEMORY;
    made->medium = search.medium;
    made->photograph = search.outlines != NULL;
    made->zoom = (ErPoint){(float)width / (float)detector->image.width, (float)height / (float)detector->image.height};
    made->subject = (ErBytes){width, height, made->plane};
    status = made->photograph ? find_focus(&search, job, made) : ER_OK;
    if (status == ER_OK)
        *focus = er_map_keep_note(detector->map, ER_NOTE_ON_EVIDENCE, made);
    else
        free(made);
    return status;
}
