#include "frame.h"

#include "curve.h"
#include "procedure-config.h"
#include "values.h"

static void narrow_rows(const void *user, ErRect rows, uint8_t *out)
{
    const ErImage *image = user;
    const Babl *fish = babl_fish(pixel_format(image->channels, image->depth), pixel_format(image->channels, ER_U8));
    babl_process(fish, (const char *)image->pixels + rows.y * image->stride, out, (long)rows.width * rows.height);
}

static ErStatus make_sheet(Sheet *sheet, const ErImage *size, int channels, uint8_t *pixels, Reduction reduction,
                           FillRows fill, const void *user)
{
    ErStatus status = sheet_shape(sheet, size->width, size->height, channels, pixels);
    if (status == ER_OK)
        sheet_build(sheet, reduction, pixels ? NULL : fill, user);
    return status;
}

ErStatus backdrop_make(Backdrop *backdrop, const Subject *subject)
{
    const ErImage *image = &subject->image;
    uint8_t *bytes = image->depth == ER_U8 ? (uint8_t *)image->pixels : NULL;
    ErStatus status = make_sheet(&backdrop->original, image, image->channels, bytes, KEEP_MEAN, narrow_rows, image);
    if (status == ER_OK && subject->selection)
        status = make_sheet(&backdrop->selection, image, 1, subject->selection, KEEP_MEAN, NULL, NULL);
    backdrop->subject = status == ER_OK ? subject : NULL;
    return status;
}

void backdrop_clear(Backdrop *backdrop)
{
    sheet_clear(&backdrop->original);
    sheet_clear(&backdrop->selection);
    backdrop->subject = NULL;
}

static void read_probabilities(const void *detector, ErRect rows, uint8_t *out)
{
    er_read_probability(detector, rows, ER_U8, out, rows.width);
}

static void read_outcome(const void *outcome, ErRect rows, uint8_t *out)
{
    outcome_read(outcome, rows, ER_U8, out);
}

/* Inks the four pixels around a point, each the more the nearer it is. */
static void plot_point(const Level *level, ErPoint point)
{
    int left = (int)(point.x + 0.5f) - 1, top = (int)(point.y + 0.5f) - 1;
    for (int y = MAX(top, 0); y <= MIN(top + 1, level->height - 1); y++)
        for (int x = MAX(left, 0); x <= MIN(left + 1, level->width - 1); x++) {
            float across = (float)x + 0.5f - point.x, down = (float)y + 0.5f - point.y;
            int ink = (int)(255 * (1 - across * across - down * down));
            uint8_t *pixel = &level->pixels[(size_t)y * level->width + x];
            *pixel = MAX(*pixel, ink);
        }
}

/* Cairo would take seconds over the paths of a large photograph, so it strokes only those of a close view. */
static ErStatus plot_paths(Sheet *sheet, const ErImage *size, const ErPaths *paths, const ErControl *control)
{
    ErStatus status = sheet_shape(sheet, size->width, size->height, 1, NULL);
    if (status != ER_OK)
        return status;
    memset(sheet->levels[0].pixels, 0, (size_t)size->width * size->height);
    for (size_t i = 0; i < paths->stroke_count; i++) {
        for (size_t index = 0; index < curve_count(&paths->strokes[i]); index++) {
            Curve curve = curve_of(paths, &paths->strokes[i], index);
            for (int step = 0, steps = curve_steps(&curve); step <= steps; step++)
                plot_point(&sheet->levels[0], curve_at(&curve, (float)step / (float)steps));
        }
        if (!control->progress(control->user, 1))
            return ER_CANCELLED;
    }
    sheet_build(sheet, KEEP_LIGHTEST, NULL, NULL);
    return ER_OK;
}

static ErStatus make_drawn_sheet(Frame *frame, const ErImage *size, const ErControl *control)
{
    ErResult result = result_of(&frame->settings);
    const Outcome *outcome = &frame->outcome;
    frame->on_paper = result == ER_LINES && g_str_equal(chosen_name(&frame->settings, "background"), "paper");
    if (result == ER_PATHS) {
        ErPaths paths = outcome_paths(outcome);
        return plot_paths(&frame->drawn, size, &paths, control);
    }
    if (result == ER_PROBABILITY) {
        sheet_clear(&frame->drawn);
        return ER_OK;
    }
    Reduction reduction = result == ER_REGIONS ? KEEP_MEAN : frame->on_paper ? KEEP_DARKEST : KEEP_LIGHTEST;
    return make_sheet(&frame->drawn, size, outcome->channels, NULL, reduction, read_outcome, outcome);
}

static void copy_measures(Frame *frame, const ErDetector *detector)
{
    const ErMeasures *rows;
    int count = er_measures(detector, &rows);
    g_clear_pointer(&frame->measures, g_array_unref);
    frame->measures = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof *rows), rows, count);
}

ErStatus frame_make(Frame *frame, const Subject *subject, const ErSettings *settings, const GArray *points,
                    const ErControl *control)
{
    frame->settings = *settings;
    g_clear_pointer(&frame->points, g_array_unref);
    frame->points = points ? g_array_copy((GArray *)points) : NULL;
    g_clear_pointer(&frame->cracks, g_free);
    ErStatus status = outcome_make(&frame->outcome, subject, settings, points, control);
    if (status == ER_OK)
        status = make_drawn_sheet(frame, &subject->image, control);
    g_clear_pointer(&frame->outcome.drawing, er_drawing_free);
    if (status == ER_OK)
        status =
            make_sheet(&frame->edges, &subject->image, 1, NULL, KEEP_LIGHTEST, read_probabilities, subject->detector);
    copy_measures(frame, subject->detector);
    for (int i = 0; er_parameter(i); i++)
        frame->chosen.values[i] = er_chosen(subject->detector, er_parameter(i)->name);
    frame->detector = subject->detector;
    return status;
}

void frame_clear(Frame *frame)
{
    g_clear_pointer(&frame->points, g_array_unref);
    outcome_clear(&frame->outcome);
    sheet_clear(&frame->edges);
    sheet_clear(&frame->drawn);
    g_clear_pointer(&frame->measures, g_array_unref);
    g_clear_pointer(&frame->cracks, g_free);
    frame->detector = NULL;
}

gboolean frame_fetch_cracks(Frame *frame, ErRect area)
{
    if (frame->cracks && memcmp(&area, &frame->crack_area, sizeof area) == 0)
        return TRUE;
    if (!frame->detector || !method_of(&frame->settings)->on_cracks)
        return FALSE;
    size_t count = (size_t)area.width * area.height;
    frame->cracks = g_renew(uint16_t, frame->cracks, 2 * count);
    frame->crack_area = area;
    return er_read_cracks(frame->detector, area, frame->cracks, frame->cracks + count) == ER_OK;
}
