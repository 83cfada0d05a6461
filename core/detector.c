#include "detector.h"

#include "base/hints-picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *er_status_message(ErStatus status)
{
    switch (status) {
    case ER_OK:
        return N_("Done");
    case ER_TOO_LARGE:
        return N_("The picture is over the limit of 1000 megapixels, or of 10 million pixels to a side");
    case ER_NO_MEMORY:
        return N_("There is not enough memory");
    case ER_CANCELLED:
        return N_("Cancelled");
    case ER_HINTS_SIZE:
        return N_("The hints must be the same size as the picture");
    case ER_HINTS_METHOD:
        return N_("Hints need the method contours or centre-lines");
    case ER_TOO_INTRICATE:
        return N_("There are too many edges to trace as curves; lower the sensitivity, or reduce the picture");
    default:
        return N_("An argument is not valid");
    }
}

static ErStatus check_image(const ErImage *image)
{
    if (!image || image->width < 1 || image->height < 1)
        return ER_INVALID;
    if (ER_MAX(image->width, image->height) > ER_MAX_SIDE || (int64_t)image->width * image->height > ER_MAX_PIXELS)
        return ER_TOO_LARGE;
    if (!image->pixels || image->channels < 1 || image->channels > 4 || !er_is_depth(image->depth) ||
        image->stride < (size_t)image->width * image->channels << image->depth ||
        (image->stride | (uintptr_t)image->pixels) % (1U << image->depth))
        return ER_INVALID;
    return ER_OK;
}

ErStatus er_detector_new(const ErImage *image, ErDetector **detector)
{
    if (!detector)
        return ER_INVALID;
    *detector = NULL;
    ErStatus status = check_image(image);
    if (status != ER_OK)
        return status;
    ErMap *map = er_map_new();
    *detector = map ? er_allocate_zeroed(1, sizeof **detector) : NULL;
    if (!*detector) {
        er_map_free(map);
        return ER_NO_MEMORY;
    }
    (*detector)->map = map;
    (*detector)->image = *image;
    return ER_OK;
}

static void forget_from(ErDetector *detector, ErStage stage)
{
    if (stage <= ER_STAGE_RELAXATION) {
        er_map_forget(detector->map);
        if (detector->edges)
            detector->method->free_edges(detector->edges);
        if (detector->undo)
            detector->method->corrector->free_undo(detector->undo);
        detector->edges = detector->undo = NULL;
        detector->half_corrected = false;
        free(detector->history.rows);
        detector->history = (ErHistory){0};
    }
    if (stage <= ER_STAGE_EVIDENCE && detector->evidence) {
        er_map_drop_note(detector->map, ER_NOTE_ON_EVIDENCE);
        detector->method->free_evidence(detector->evidence);
        detector->evidence = NULL;
    }
    detector->next = ER_MIN(detector->next, stage);
}

void er_detector_free(ErDetector *detector)
{
    if (!detector)
        return;
    forget_from(detector, ER_STAGE_PICTURE);
    er_hints_clear(&detector->hints);
    er_map_free(detector->map);
    er_chooser_clear(&detector->chooser);
    free(detector);
}

ErStatus er_note_changed_pixels(ErDetector *detector, ErRect area)
{
    if (!detector || !er_lies_within(area, detector->image.width, detector->image.height))
        return ER_INVALID;
    detector->changed = er_box_around(detector->changed, area);
    forget_from(detector,
                detector->method && detector->method->renews_evidence ? ER_STAGE_RELAXATION : ER_STAGE_PICTURE);
    er_map_drop_note(detector->map, ER_NOTE_ON_PICTURE);
    er_chooser_clear(&detector->chooser);
    detector->next = ER_STAGE_PICTURE;
    return ER_OK;
}

bool er_takes_hints(const ErSettings *settings)
{
    ErOptions options;
    return er_unpack_settings(settings, &options) == ER_OK && er_method(options.method)->corrector;
}

static ErStatus make_room_for_hints(ErDetector *detector)
{
    return detector->hints.tiles ? ER_OK
                                 : er_hints_new(detector->image.width, detector->image.height, &detector->hints);
}

ErStatus er_set_hints(ErDetector *detector, const ErImage *hints)
{
    if (!detector || (hints && check_image(hints) != ER_OK))
        return ER_INVALID;
    ErRect whole = {0, 0, detector->image.width, detector->image.height};
    if (!hints)
        return er_hints_of(detector) ? er_replace_hints(&detector->hints, whole, NULL, NULL) : ER_OK;
    if (hints->width != whole.width || hints->height != whole.height)
        return ER_HINTS_SIZE;
    ErStatus status = make_room_for_hints(detector);
    return status == ER_OK ? er_read_whole_hints(&detector->hints, hints, &detector->image) : status;
}

ErStatus er_change_hints(ErDetector *detector, const ErImage *part, int x, int y)
{
    if (!detector || check_image(part) != ER_OK ||
        !er_lies_within((ErRect){x, y, part->width, part->height}, detector->image.width, detector->image.height))
        return ER_INVALID;
    ErStatus status = make_room_for_hints(detector);
    return status == ER_OK ? er_read_part_of_hints(&detector->hints, part, x, y) : status;
}

ErStatus er_read_hints(const ErDetector *detector, ErRect area, uint8_t *out, size_t stride)
{
    if (!detector || !er_lies_within(area, detector->image.width, detector->image.height) || !out ||
        stride < (size_t)area.width)
        return ER_INVALID;
    const ErHints *hints = er_hints_of(detector);
    for (int y = 0; y < area.height; y++, out += stride) {
        memset(out, ER_NO_HINT, area.width);
        for (int x = 0; hints && x < area.width; x++)
            out[x] = (uint8_t)er_hint_at(hints, area.x + x, area.y + y);
    }
    return ER_OK;
}

static bool wants_measures(const ErDetector *detector, const ErJob *job)
{
    return job->control.measure && detector->method->info.iterations > 0;
}

/* A few changed pixels can change how all the others are read. */
static ErStatus open_picture(ErDetector *detector, ErJob *job)
{
    ErPicture before = detector->picture;
    ErStatus status = er_picture_open(&detector->image, job, &detector->picture);
    if (!er_pictures_read_alike(&before, &detector->picture))
        forget_from(detector, ER_STAGE_PICTURE);
    return status;
}

static ErStatus run_next_stage(ErDetector *detector, ErJob *job)
{
    ErStages stages = er_stages_of(detector);
    stages.chosen = &detector->chosen;
    for (int i = 0; detector->next == ER_STAGE_EVIDENCE && er_parameter(i); i++)
        detector->chosen.values[i] = NAN;
    if (detector->next == ER_STAGE_PICTURE)
        return open_picture(detector, job);
    if (detector->next == ER_STAGE_EVIDENCE) {
        stages.changed = detector->changed;
        detector->changed = (ErRect){0};
        return detector->method->gather(&stages, job, &detector->evidence);
    }

    ErHistory *history = &detector->history;
    history->count = detector->options.iterations + 1;
    er_note_chosen(&stages, "iterations", detector->options.iterations);
    if (wants_measures(detector, job)) {
        history->rows = er_allocate_zeroed(history->count, sizeof *history->rows);
        if (!history->rows)
            return ER_NO_MEMORY;
    }
    return detector->method->relax(&stages, job, history, &detector->edges);
}

/* Whether the edges have yet to follow the hints that act on lines. */
static bool needs_correcting(const ErDetector *detector)
{
    return detector->half_corrected ||
           (detector->undo ? detector->hints.changed : detector->hints.present) & ER_LINE_HINTS;
}

static ErStatus correct_edges(ErDetector *detector, ErJob *job)
{
    ErStages stages = er_stages_of(detector);
    stages.hints = &detector->hints;
    er_map_forget(detector->map);
    ErStatus status = detector->method->corrector->correct(&stages, job, detector->edges, &detector->undo);
    detector->half_corrected = status != ER_OK;
    return status;
}

/* The widest pen is a bold outline on paper, whatever the picture's size. */
static void choose_sizes(ErDetector *detector)
{
    ErOptions *options = &detector->options;
    double size = ER_MAX(detector->image.width, detector->image.height);
    if (options->line_width == ER_AUTOMATIC)
        options->line_width =
            ER_MAX(options->result == ER_LINES ? size / 560 * (1 + options->line_variety / 60) : size / 600, 1.5);
    if (options->min_length == ER_AUTOMATIC)
        options->min_length = (int)(size / 70);
    ErStages stages = {.chosen = &detector->chosen};
    er_note_chosen(&stages, "line-width", options->line_width);
    er_note_chosen(&stages, "min-length", options->min_length);
}

ErStatus er_detect(ErDetector *detector, const ErSettings *settings, const ErControl *control)
{
    static const double stage_starts[] = {0, 0.02, 0.35, 1};
    ErOptions options;
    if (!detector || er_unpack_settings(settings, &options) != ER_OK)
        return ER_INVALID;
    if (er_hints_of(detector) && !er_takes_hints(settings))
        return ER_HINTS_METHOD;

    ErJob job = er_job_start(control);
    if (detector->method)
        forget_from(detector, er_first_changed_stage(&detector->settings, settings));
    detector->settings = *settings;
    detector->options = options;
    /* The choice depends on the method, and on the faces in its evidence. */
    if (detector->next <= ER_STAGE_EVIDENCE)
        er_chooser_forget(&detector->chooser, ER_CUTTING_HINTS);
    detector->method = er_method(options.method);
    if (wants_measures(detector, &job) && !detector->history.rows)
        forget_from(detector, ER_STAGE_RELAXATION);

    double skipped = stage_starts[detector->next];
    for (; detector->next < ER_STAGE_RESULT; detector->next++) {
        job.done = ER_MAX(job.done, (stage_starts[detector->next] - skipped) / (1 - skipped));
        job.scale = (stage_starts[detector->next + 1] - stage_starts[detector->next]) / (1 - skipped);
        ErStatus status = run_next_stage(detector, &job);
        if (status != ER_OK) {
            forget_from(detector, detector->next);
            return status;
        }
    }
    ErStatus status = needs_correcting(detector) ? correct_edges(detector, &job) : ER_OK;
    if (status != ER_OK)
        return status;
    er_chooser_forget(&detector->chooser, detector->hints.changed);
    er_forget_hint_changes(&detector->hints);
    choose_sizes(detector);
    er_prepare_map(detector);
    ErStages stages = er_stages_of(detector);
    job.scale = 0;
    return er_chooser_update(&detector->chooser, detector->method, &stages, &job);
}

bool er_detector_ready(const ErDetector *detector)
{
    return detector && detector->next == ER_STAGE_RESULT && !detector->hints.changed && !detector->half_corrected &&
           !detector->chooser.unfinished;
}

int er_measures(const ErDetector *detector, const ErMeasures **rows)
{
    *rows = er_detector_ready(detector) ? detector->history.rows : NULL;
    return *rows ? detector->history.count : 0;
}

double er_chosen(const ErDetector *detector, const char *name)
{
    const ErParameter *parameter = er_parameter(er_find_parameter(name));
    if (!parameter || !er_detector_ready(detector))
        return NAN;
    double set = er_get(&detector->settings, name), chosen = er_get(&detector->chosen, name);
    /* A choice's automatic value is one of its choices, which stands unless the method took another for it. */
    bool automatic = parameter->type == ER_CHOICE ? !isnan(chosen) : parameter->automatic && set == ER_AUTOMATIC;
    return automatic ? chosen : set;
}
