#include "study.h"

#include "base/arithmetic.h"
#include "creases.h"
#include "network/colours.h"
#include "tones.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PIXELS = 1000000, LONGEST_SIDE = 8192 };

/* Blur takes away the finest detail, and leaves the contrast. */
static ErStatus measure_blur(const ErStudy *study)
{
    size_t pixels = (size_t)study->luma.width * study->luma.height;
    uint8_t *spare = er_allocate(pixels, 3);
    if (!spare)
        return ER_NO_MEMORY;
    ErBytes detail = study->blur, lightest = detail, darkest = detail;
    lightest.levels = spare + pixels;
    darkest.levels = spare + 2 * pixels;
    er_soften(&study->luma, spare, lightest.levels);
    const uint8_t *restrict luma = study->luma.levels, *soft = lightest.levels;
    uint8_t *restrict raw = darkest.levels;
    for (size_t i = 0; i < pixels; i++)
        raw[i] = (uint8_t)ER_MIN(8 * abs(luma[i] - soft[i]), 255);
    er_soften(&darkest, spare, detail.levels);
    memcpy(darkest.levels, lightest.levels, pixels);
    er_invert(&darkest);
    int radius = 2 + ER_MAX(detail.width, detail.height) / 90;
    er_dilate(&detail, radius, spare);
    er_dilate(&lightest, radius, spare);
    er_dilate(&darkest, radius, spare);
    for (int y = 0, width = detail.width; y < detail.height; y++) {
        float down = 2 * ((float)y + 0.5f) / (float)detail.height - 1, step = 2 / (float)width;
        const uint8_t *light = lightest.levels + (size_t)y * width, *dark = darkest.levels + (size_t)y * width;
        uint8_t *restrict row = detail.levels + (size_t)y * width;
        for (int x = 0; x < width; x++) {
            float across = ((float)x + 0.5f) * step - 1, contrast = (float)(light[x] + dark[x] - 255);
            float doublings =
                1.4427f * er_logarithm((contrast + 30) / (float)ER_MAX(row[x] - 2, 1)); /* less rounding noise */
            /* The subject is seldom near the border, and the background mostly is. */
            float level = 32 * (2 + doublings + 0.6f * ER_MIN(across * across + down * down, 1));
            row[x] = (uint8_t)ER_CLAMP(level, 0, 255);
        }
    }
    /* Smooth skin has no fine detail either, but lies between things that have. */
    er_invert(&detail);
    er_close(&detail, 1 + ER_MAX(detail.width, detail.height) / 18, spare);
    er_invert(&detail);
    free(spare);
    return ER_OK;
}

static void store_chroma(const float *restrict differences, int count, uint8_t *restrict out)
{
    for (int x = 0; x < count; x++)
        out[x] = (uint8_t)(int)(128.5f + 127 * differences[x]);
}

static ErStatus read_copy(const ErView *view, const ErStudy *study, ErJob *job, double share)
{
    ErColours colours;
    void *scratch = er_allocate(er_colours_scratch(view->width, view->height), 1);
    ErStatus status =
        scratch ? er_read_colours(view, (ErRect){0, 0, view->width, view->height}, job, share, scratch, &colours)
                : ER_NO_MEMORY;
    for (int y = 0; y < view->height && status == ER_OK; y++) {
        size_t row = (size_t)y * view->width;
        er_grey_row(er_colour_row(&colours, 0, y), view->width, study->luma.levels + row);
        for (int i = 0; i < 2; i++)
            store_chroma(er_colour_row(&colours, 1 + i, y), view->width, study->chroma[i].levels + row);
    }
    free(scratch);
    return status;
}

ErStatus er_study_of(const ErDetector *detector, ErJob *job, double share, const ErStudy **study)
{
    *study = er_map_note(detector->map, ER_NOTE_ON_PICTURE);
    if (*study)
        return ER_OK;
    const ErPicture *picture = &detector->picture;
    double step = ER_MAX(sqrt((double)picture->width * picture->height / MOST_PIXELS), 1);
    step = ER_MAX(step, (double)ER_MAX(picture->width, picture->height) / LONGEST_SIDE);
    ErView view = {picture, (int)ER_MAX(picture->width / step, 1), (int)ER_MAX(picture->height / step, 1)};
    size_t pixels = (size_t)view.width * view.height;
    ErBytes creases = er_crease_plane(&(ErBytes){view.width, view.height, NULL});
    ErStudy *made = er_allocate(sizeof *made + 4 * pixels + (size_t)creases.width * creases.height, 1);
    if (!made)
        return ER_NO_MEMORY;
    made->zoom = (ErPoint){(float)view.width / (float)picture->width, (float)view.height / (float)picture->height};
    made->luma = (ErBytes){view.width, view.height, made->planes};
    made->blur = (ErBytes){view.width, view.height, made->planes + pixels};
    for (int i = 0; i < 2; i++)
        made->chroma[i] = (ErBytes){view.width, view.height, made->planes + (2 + i) * pixels};
    made->creases = (ErBytes){creases.width, creases.height, made->planes + 4 * pixels};
    ErStatus status = read_copy(&view, made, job, share);
    if (status == ER_OK)
        status = measure_blur(made);
    if (status == ER_OK)
        status = er_measure_creases(&made->luma, job, &made->creases);
    if (status == ER_OK)
        *study = er_map_keep_note(detector->map, ER_NOTE_ON_PICTURE, made);
    else
        free(made);
    return status;
}
