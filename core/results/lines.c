/* Draws the curves with a round pen. */
#include "cover.h"
#include "curve.h"
#include "draw.h"

#include <stdlib.h>
#include <string.h>

enum { ON_TRANSPARENCY, ON_PAPER };

/* In pixels: how far the curves may stray from the edges, and the drawn pieces from the curves. */
static const float TOLERANCE = 0.4f, FLATNESS = 0.04f;

typedef struct {
    ErGrid grid;
    const ErRaster *raster;
    float reach;   /* from the line to where its cover ends */
    float opacity; /* of 255; a line narrower than a pixel is drawn fainter */
    _Atomic uint8_t *cover;
    uint8_t colours[256][4];
} Pen;

static void draw_piece(const Pen *pen, ErPoint from, ErPoint to)
{
    ErPoint chord = er_minus(to, from);
    float reach = pen->reach, scale = 1 / (er_dot(chord, chord) + 1e-12f);
    float left = ER_MIN(from.x, to.x) - reach, right = ER_MAX(from.x, to.x) + reach;
    /* In each row, only the pixels in the band along the piece need a look. */
    bool level = fabsf(chord.y) < 0.01f;
    float slope = level ? 0 : chord.x / chord.y, half_band = level ? right - left : reach * sqrtf(1 + slope * slope);
    int bottom = ER_MIN((int)(ER_MAX(from.y, to.y) + reach + 0.5f), pen->grid.height);
    for (int y = ER_MAX((int)(ER_MIN(from.y, to.y) - reach + 0.5f), 0); y < bottom; y++) {
        float down = (float)y + 0.5f - from.y, middle = from.x + down * slope;
        int end = ER_MIN((int)(ER_MIN(middle + half_band, right) + 0.5f), pen->grid.width);
        _Atomic uint8_t *row = pen->cover + (size_t)y * pen->grid.width;
        for (int x = ER_MAX((int)(ER_MAX(middle - half_band, left) + 0.5f), 0); x < end; x++) {
            ErPoint offset = {(float)x - from.x + 0.5f, down};
            float along = er_dot(offset, chord) * scale;
            float cover = reach - er_length(er_along(offset, chord, -ER_CLAMP(along, 0, 1)));
            er_raise(row + x, (uint8_t)(ER_CLAMP(cover, 0, 1) * pen->opacity + 0.5f));
        }
    }
}

static void draw_segment(const Pen *pen, const ErAnchor *from, const ErAnchor *to)
{
    ErCubic cubic = er_cubic(from->at, from->after, to->before, to->at);
    float bend = ER_MAX(er_length(cubic.square), er_length(er_along(cubic.square, cubic.cube, 3)));
    bool straight = er_distance(from->at, from->after) + er_distance(to->at, to->before) == 0;
    int pieces = straight ? 1 : 1 + (int)sqrtf(bend / (4 * FLATNESS));
    ErPoint last = from->at;
    for (int i = 1; i <= pieces; i++) {
        ErPoint next = er_cubic_at(&cubic, (float)i / (float)pieces);
        draw_piece(pen, last, next);
        last = next;
    }
}

static ErStatus draw_curve(void *data, int batch, size_t chain, const ErAnchor *anchors, int count)
{
    (void)batch;
    (void)chain;
    for (int i = 1; i < count; i++)
        draw_segment(data, &anchors[i - 1], &anchors[i]);
    return ER_OK;
}

static ErStatus write_pixels(void *data, int first, int end)
{
    const Pen *pen = data;
    for (ErSpan span = {.place = first}; er_next_span(&pen->grid, end, &span);) {
        const uint8_t *cover = er_settled(pen->cover) + (size_t)span.y * pen->grid.width + span.x;
        uint8_t *out = er_raster_at(pen->raster, span.x, span.y);
        if (pen->raster->channels == 1)
            memcpy(out, cover, span.count);
        else
            for (int i = 0, count = span.count; i < count; i++)
                memcpy(out + 4 * i, pen->colours[cover[i]], 4);
    }
    return ER_OK;
}

static void mix_colours(const ErOptions *options, Pen *pen)
{
    bool paper = options->background == ON_PAPER;
    for (int cover = 0; cover < 256; cover++) {
        for (int c = 0; c < 3; c++) {
            int ink = options->line_colour >> (16 - 8 * c) & 255;
            pen->colours[cover][c] = (uint8_t)(paper ? (ink * cover + 255 * (255 - cover) + 127) / 255 : ink);
        }
        pen->colours[cover][3] = (uint8_t)(paper ? 255 : cover);
    }
}

ErStatus er_draw_lines(const ErDetector *detector, ErJob *job, const ErRaster *raster)
{
    float width = (float)detector->options.line_width;
    Pen pen = {.grid = er_grid(detector->image.width, detector->image.height),
               .raster = raster,
               .reach = (ER_MAX(width, 1) + 1) / 2,
               .opacity = 255 * ER_MIN(width, 1)};
    mix_colours(&detector->options, &pen);

    ErCurves curves;
    ErStatus status = er_curves_find(detector, job, 0.4, &curves);
    if (status == ER_OK) {
        pen.cover = er_allocate_zeroed((size_t)pen.grid.width * pen.grid.height, 1);
        status = pen.cover ? er_curves_fit(&curves, job, 0.45, TOLERANCE, draw_curve, &pen) : ER_NO_MEMORY;
    }
    er_curves_free(&curves);
    if (status == ER_OK)
        status = er_sweep(job, 0.15, &pen.grid, write_pixels, &pen);
    free((void *)pen.cover);
    return status;
}
