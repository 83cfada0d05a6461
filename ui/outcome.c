#include "outcome.h"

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
    const Subject *subject = outcome->subject;
    ErStatus status = er_trace_paths(subject->detector, control, &outcome->paths);
    return status == ER_OK ? subject_clip_paths(subject, &outcome->paths) : status;
}

static ErStatus draw(Outcome *outcome, const GArray *points, const ErControl *control)
{
    int channels = outcome->drawn_channels;
    outcome->channels = outcome->subject->grey && channels > 2 ? channels - 2 : channels;
    return er_drawing_new(outcome->subject->detector, points ? (const ErPoint *)points->data : NULL,
                          points ? points->len : 0, control, &outcome->drawing);
}

ErStatus outcome_make(Outcome *outcome, const Subject *subject, const ErSettings *settings, const GArray *points,
                      const ErControl *control)
{
    outcome_clear(outcome);
    ErResult result = result_of(settings);
    *outcome = (Outcome){.subject = subject,
                         .result = result,
                         .drawn_channels = er_result_channels_for(settings, subject->image.channels)};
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
    er_paths_free(&outcome->paths);
}

static void keep_to_selection(const Subject *subject, double zoom, ErRect area, uint8_t *mask)
{
    int width = subject->image.width, height = subject->image.height;
    double step = 1 / zoom;
    for (int y = 0; y < area.height; y++, mask += area.width) {
        const uint8_t *row = subject->selection + (size_t)MIN((area.y + y + 0.5) * step, height - 1) * width;
        for (int x = 0; x < area.width; x++)
            mask[x] = MIN(mask[x], row[(int)MIN((area.x + x + 0.5) * step, width - 1)]);
    }
}

void outcome_read_view(const Outcome *outcome, double zoom, ErRect area, uint8_t *out)
{
    int channels = outcome->drawn_channels;
    size_t stride = (size_t)area.width * channels;
    g_autofree uint8_t *colours = channels == outcome->channels ? NULL : g_malloc_n(area.height, stride);
    er_read_view(outcome->drawing, zoom, area, channels, colours ? colours : out, stride);
    if (colours)
        babl_process(babl_fish(pixel_format(channels, ER_U8), pixel_format(outcome->channels, ER_U8)), colours, out,
                     (long)area.width * area.height);
    if (outcome->result == ER_SELECTION && outcome->subject->selection)
        keep_to_selection(outcome->subject, zoom, area, out);
}

void outcome_read(const Outcome *outcome, ErRect area, ErDepth depth, void *out)
{
    if (depth == ER_U8)
        outcome_read_view(outcome, 1, area, out);
    else
        er_read_drawing(outcome->drawing, area, 1, depth, out, (size_t)area.width << depth);
}
