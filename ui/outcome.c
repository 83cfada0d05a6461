#include "outcome.h"

#include "clip.h"
#include "procedure-config.h"

/* Passes on a part of a job's progress as part of the whole. */
typedef struct {
    const ErControl *whole;
    double start, share;
} Phase;

static bool report_phase(void *user, double fraction)
{
    const Phase *phase = user;
    return phase->whole->progress(phase->whole->user, phase->start + phase->share * fraction);
}

static ErStatus trace(Outcome *outcome, const Subject *subject, const ErControl *control)
{
    ErPaths paths;
    ErStatus status = er_trace_paths(subject->detector, control, &paths);
    if (status != ER_OK)
        return status;
    outcome->strokes = g_array_new(FALSE, FALSE, sizeof(ErStroke));
    outcome->anchors = g_array_new(FALSE, FALSE, sizeof(ErAnchor));
    clip_paths(&paths, subject, outcome->strokes, outcome->anchors);
    er_paths_free(&paths);
    return ER_OK;
}

static ErStatus make_grey(Outcome *outcome, int width, int height)
{
    int channels = outcome->channels - 2;
    uint8_t *grey = g_try_malloc_n(height, (size_t)width * channels);
    if (!grey)
        return ER_NO_MEMORY;
    babl_process_rows(babl_fish(pixel_format(outcome->channels, ER_U8), pixel_format(channels, ER_U8)), outcome->pixels,
                      width * outcome->channels, grey, width * channels, width, height);
    g_free(outcome->pixels);
    *outcome = (Outcome){.pixels = grey, .channels = channels};
    return ER_OK;
}

static ErStatus draw(Outcome *outcome, const Subject *subject, ErResult result, const GArray *points,
                     const ErControl *control)
{
    int width = subject->image.width, height = subject->image.height;
    outcome->channels = er_result_channels(result);
    size_t stride = (size_t)width * outcome->channels;
    outcome->pixels = g_try_malloc_n(height, stride);
    if (!outcome->pixels)
        return ER_NO_MEMORY;
    ErStatus status = er_draw(subject->detector, points ? (const ErPoint *)points->data : NULL,
                              points ? points->len : 0, control, outcome->pixels, stride);
    if (status != ER_OK)
        return status;
    if (result == ER_SELECTION && subject->selection)
        for (size_t i = 0; i < stride * height; i++)
            outcome->pixels[i] = MIN(outcome->pixels[i], subject->selection[i]);
    return subject->grey && outcome->channels > 2 ? make_grey(outcome, width, height) : ER_OK;
}

ErStatus outcome_make(Outcome *outcome, const Subject *subject, const ErSettings *settings, const GArray *points,
                      const ErControl *control)
{
    outcome_clear(outcome);
    ErResult result = result_of(settings);
    Phase phase = {control, 0, result == ER_PROBABILITY ? 1 : 0.7};
    ErControl phased = {.measure = control->measure, .progress = report_phase, .user = &phase};
    ErStatus status = er_detect(subject->detector, settings, &phased);
    if (status != ER_OK || result == ER_PROBABILITY)
        return status;
    phase = (Phase){control, phase.share, 1 - phase.share};
    return result == ER_PATHS ? trace(outcome, subject, &phased) : draw(outcome, subject, result, points, &phased);
}

void outcome_clear(Outcome *outcome)
{
    g_clear_pointer(&outcome->pixels, g_free);
    g_clear_pointer(&outcome->strokes, g_array_unref);
    g_clear_pointer(&outcome->anchors, g_array_unref);
}

ErPaths outcome_paths(const Outcome *outcome)
{
    if (!outcome->strokes)
        return (ErPaths){0};
    return (ErPaths){(ErStroke *)outcome->strokes->data, (ErAnchor *)outcome->anchors->data, outcome->strokes->len,
                     outcome->anchors->len};
}
