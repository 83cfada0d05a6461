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

static ErStatus trace(Outcome *outcome, const ErControl *control)
{
    ErPaths paths;
    ErStatus status = er_trace_paths(outcome->subject->detector, control, &paths);
    if (status != ER_OK)
        return status;
    outcome->strokes = g_array_new(FALSE, FALSE, sizeof(ErStroke));
    outcome->anchors = g_array_new(FALSE, FALSE, sizeof(ErAnchor));
    clip_paths(&paths, outcome->subject, outcome->strokes, outcome->anchors);
    er_paths_free(&paths);
    return ER_OK;
}

static ErStatus draw(Outcome *outcome, const GArray *points, const ErControl *control)
{
    int channels = er_result_channels_for(outcome->result, outcome->subject->image.channels);
    outcome->channels = outcome->subject->grey && channels > 2 ? channels - 2 : channels;
    return er_drawing_new(outcome->subject->detector, points ? (const ErPoint *)points->data : NULL,
                          points ? points->len : 0, control, &outcome->drawing);
}

ErStatus outcome_make(Outcome *outcome, const Subject *subject, const ErSettings *settings, const GArray *points,
                      const ErControl *control)
{
    outcome_clear(outcome);
    ErResult result = result_of(settings);
    *outcome = (Outcome){.subject = subject, .result = result};
    Phase phase = {control, 0, result == ER_PROBABILITY ? 1 : 0.7};
    ErControl phased = {.measure = control->measure, .progress = report_phase, .user = &phase};
    ErStatus status = er_detect(subject->detector, settings, &phased);
    if (status != ER_OK)
        return status;
    phase = (Phase){control, phase.share, 1 - phase.share};
    return result == ER_PATHS ? trace(outcome, &phased) : draw(outcome, points, &phased);
}

void outcome_clear(Outcome *outcome)
{
    g_clear_pointer(&outcome->drawing, er_drawing_free);
    g_clear_pointer(&outcome->strokes, g_array_unref);
    g_clear_pointer(&outcome->anchors, g_array_unref);
}

static void keep_to_selection(const Subject *subject, ErRect area, uint8_t *mask)
{
    for (int y = 0; y < area.height; y++, mask += area.width) {
        const uint8_t *selected = subject->selection + (size_t)(area.y + y) * subject->image.width + area.x;
        for (int x = 0; x < area.width; x++)
            mask[x] = MIN(mask[x], selected[x]);
    }
}

void outcome_read(const Outcome *outcome, ErRect area, ErDepth depth, void *out)
{
    int channels = er_result_channels_for(outcome->result, outcome->subject->image.channels);
    size_t stride = (size_t)area.width * channels << depth;
    g_autofree void *colours = channels == outcome->channels ? NULL : g_malloc_n(area.height, stride);
    er_read_drawing(outcome->drawing, area, channels, depth, colours ? colours : out, stride);
    if (colours)
        babl_process(babl_fish(pixel_format(channels, depth), pixel_format(outcome->channels, depth)), colours, out,
                     (long)area.width * area.height);
    if (outcome->result == ER_SELECTION && outcome->subject->selection)
        keep_to_selection(outcome->subject, area, out);
}

ErPaths outcome_paths(const Outcome *outcome)
{
    if (!outcome->strokes)
        return (ErPaths){0};
    return (ErPaths){(ErStroke *)outcome->strokes->data, (ErAnchor *)outcome->anchors->data, outcome->strokes->len,
                     outcome->anchors->len};
}
