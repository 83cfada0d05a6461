#include "frame.h"

#include "procedure-config.h"
#include "values.h"

ErStatus backdrop_make(Backdrop *backdrop, const Subject *subject)
{
    ErImage selection = subject_selection(subject);
    ErStatus status = sheet_make(&backdrop->original, &subject->image);
    if (status == ER_OK && selection.pixels)
        status = sheet_make(&backdrop->selection, &selection);
    backdrop->subject = status == ER_OK ? subject : NULL;
    return status;
}

void backdrop_clear(Backdrop *backdrop)
{
    sheet_clear(&backdrop->original);
    sheet_clear(&backdrop->selection);
    backdrop->subject = NULL;
}

static void copy_measures(Frame *frame, const ErDetector *detector)
{
    const ErMeasures *rows;
    int count = er_measures(detector, &rows);
    frame->measures = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof *rows), rows, count);
}

static ErStatus note_chosen(Frame *frame, const ErDetector *detector)
{
    for (int i = 0; er_parameter(i); i++)
        frame->chosen.values[i] = er_chosen(detector, er_parameter(i)->name);
    if (er_get(&frame->settings, "colours") == ER_AUTOMATIC)
        er_set(&frame->chosen, "colours", er_palette_size(frame->outcome.drawing));
    if (!er_uses_pens(&frame->settings) || er_get(&frame->settings, "ink-colours") != ER_AUTOMATIC)
        return ER_OK;
    ErVectors pens;
    ErStatus status = er_trace_vectors(detector, NULL, 0, NULL, &pens);
    er_set(&frame->chosen, "ink-colours", (double)pens.shape_count);
    er_vectors_free(&pens);
    return status;
}

ErStatus frame_make(Frame *frame, const Subject *subject, const ErSettings *settings, const GArray *points,
                    const ErControl *control)
{
    frame_clear(frame);
    frame->settings = *settings;
    frame->points = points ? g_array_copy((GArray *)points) : NULL;
    frame->on_paper = result_of(settings) == ER_LINES && g_str_equal(chosen_name(settings, "background"), "paper");
    ErStatus status = outcome_make(&frame->outcome, subject, settings, points, control);
    ErPaths paths = frame->outcome.paths;
    if (status == ER_OK && result_of(settings) == ER_PATHS)
        status = er_drawing_of_paths(&paths, subject->image.width, subject->image.height, NULL, &frame->strokes);
    if (status == ER_OK)
        frame->placement = placement_of(&frame->outcome, settings);
    copy_measures(frame, subject->detector);
    frame->detector = subject->detector;
    return status == ER_OK ? note_chosen(frame, subject->detector) : status;
}

void frame_clear(Frame *frame)
{
    g_clear_pointer(&frame->points, g_array_unref);
    outcome_clear(&frame->outcome);
    g_clear_pointer(&frame->strokes, er_drawing_free);
    patch_clear(&frame->edges);
    patch_clear(&frame->drawn);
    g_clear_pointer(&frame->measures, g_array_unref);
    g_clear_pointer(&frame->cracks, g_free);
    frame->detector = NULL;
}

static void read_drawn(const void *user, double zoom, ErRect area, uint8_t *out)
{
    const Frame *frame = user;
    if (frame->strokes)
        er_read_view(frame->strokes, zoom, area, 1, out, area.width);
    else
        outcome_read_view(&frame->outcome, zoom, area, out);
}

const Patch *frame_fetch_drawn(Frame *frame, const Viewport *viewport)
{
    const ErImage *image = &frame->outcome.subject->image;
    gboolean is_mask = frame->strokes || frame->outcome.result == ER_SELECTION;
    PatchSource source = {image->width, image->height, is_mask ? 1 : frame->outcome.channels,
                          is_mask,      read_drawn,    frame};
    patch_fetch(&frame->drawn, &source, viewport, MIN(viewport->zoom, 1));
    return &frame->drawn;
}

static void read_edges(const void *detector, double zoom, ErRect area, uint8_t *out)
{
    er_read_probability_view(detector, zoom, area, out, area.width);
}

const Patch *frame_fetch_edges(Frame *frame, const Viewport *viewport)
{
    const ErImage *image = &frame->outcome.subject->image;
    PatchSource source = {image->width, image->height, 1, TRUE, read_edges, frame->detector};
    if (frame->detector)
        patch_fetch(&frame->edges, &source, viewport, MIN(viewport->zoom, 1));
    return &frame->edges;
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
