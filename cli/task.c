#include "task.h"

#include "output-file.h"
#include "report.h"
#include "save.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ErDetector, er_detector_free)

typedef struct {
    Task *task;
    const Workplace *place;
    Input input;
    guint page;
    GString *measures;
} Work;

void note_progress(Task *task, double share)
{
    progress_advance(share - task->reported);
    task->reported = share;
}

static bool note_detection(void *data, double fraction)
{
    const Work *work = data;
    note_progress(work->task, (work->page + 0.1 + 0.7 * fraction) / work->input.pages->len);
    return true;
}

static const char *input_name(const Work *work)
{
    return g_str_equal(work->task->input, "-") ? "standard input" : work->task->input;
}

static gboolean blame_page(GError **error, const Work *work)
{
    g_autofree char *page = g_strdup_printf("%s, page %u", input_name(work), work->page + 1);
    return blame(error, work->input.pages->len > 1 ? page : input_name(work));
}

static gboolean blame_output(GError **error, const char *path)
{
    return blame(error, g_str_equal(path, "-") ? "standard output" : path);
}

static gboolean check_points(const GArray *points, const ErImage *image, GError **error)
{
    for (guint i = 0; i < points->len; i++) {
        ErPoint point = g_array_index(points, ErPoint, i);
        if (point.x > (float)image->width || point.y > (float)image->height)
            return fail(error, "The point %d,%d is outside its %d x %d pixels", (int)point.x, (int)point.y,
                        image->width, image->height);
    }
    return TRUE;
}

static gboolean check_room(const Picture *picture, const Workplace *place, GError **error)
{
    const ErSettings *settings = &place->recipe->settings;
    if (!place->memory_share)
        return picture_check(picture, settings, error);
    return er_memory_needed(picture->image->Xsize, picture->image->Ysize, settings) + picture_bytes(picture) <=
               place->memory_share ||
           fail(error, "%s", er_status_message(ER_NO_MEMORY));
}

static gboolean check_name(const Work *work, const char *output, GError **error)
{
    return check_name_is_free(work->place->plan, work->place->recipe, output, work->page, error);
}

static gboolean process_page(Work *work, const char *output, GError **error)
{
    const Recipe *recipe = work->place->recipe;
    g_auto(Picture) picture = {0};
    if (!picture_open(&picture, &work->input, work->page, error) || !check_room(&picture, work->place, error))
        return blame_page(error, work);
    /* A wrong output is reported before the work. */
    if (output && !check_name(work, output, error))
        return blame_page(error, work);
    if (output && !output_file_check(output, error))
        return blame_output(error, output);

    g_autoptr(ErDetector) detector = NULL;
    ErControl control = {work->place->threads, .measure = recipe->measures, .progress = note_detection, .user = work};
    if (!picture_decode(&picture, error) || !check_points(recipe->points, &picture.pixels, error) ||
        !hints_check_size(&recipe->hints, &picture.pixels, error) ||
        !check_status(er_detector_new(&picture.pixels, &detector), &picture, recipe, error) ||
        !check_status(er_set_hints(detector, hints_pixels(&recipe->hints)), &picture, recipe, error) ||
        !check_status(er_detect(detector, &recipe->settings, &control), &picture, recipe, error))
        return blame_page(error, work);
    append_measures(detector, work->measures);
    if (!output)
        return TRUE;

    g_auto(OutputFile) file = {0};
    control.progress = NULL;
    if (!output_file_open(&file, output, error) ||
        !save_result(detector, &picture, recipe, &control, file.draft, error))
        return blame_output(error, output);
    /* A file may have taken the name in the meantime. */
    if (!check_name(work, output, error))
        return blame_page(error, work);
    return output_file_commit(&file, error) || blame_output(error, output);
}

/* Returns FALSE. */
static gboolean give_up(const Work *work, GError **error)
{
    if (!work->place->memory_share)
        report("%s", (*error)->message);
    g_clear_error(error);
    return FALSE;
}

static gboolean process_pages(Work *work)
{
    g_autoptr(GError) error = NULL;
    guint pages = work->input.pages->len;
    gboolean done = TRUE;
    for (work->page = 0; work->page < pages && (done || !work->place->memory_share); work->page++) {
        g_autofree char *output = output_of_page(work->task, work->place->recipe, work->page, pages);
        if (work->task->output && !output) {
            fail(&error, "%s: Only the first of its %u pages went into the stream; name a file, or use --format pnm",
                 input_name(work), pages);
            return give_up(work, &error);
        }
        if (!process_page(work, output, &error))
            done = give_up(work, &error);
    }
    return done;
}

static gboolean save_measures(const GString *rows, const char *path, GError **error)
{
    g_auto(OutputFile) file = {0};
    if (!output_file_open(&file, path, error))
        return FALSE;
    fputs(rows->str, file.draft);
    return output_file_commit(&file, error);
}

static gboolean process_input(Work *work)
{
    const Recipe *recipe = work->place->recipe;
    g_autoptr(GError) error = NULL;
    if (!input_open(&work->input, work->task->input, &error))
        return blame(&error, input_name(work)) || give_up(work, &error);
    if (recipe->skip_finished && is_finished(work->task, recipe, work->input.pages->len))
        return TRUE;
    if (recipe->measures && !output_file_check(recipe->measures, &error))
        return blame_output(&error, recipe->measures) || give_up(work, &error);
    if (!process_pages(work))
        return FALSE;
    return !recipe->measures || save_measures(work->measures, recipe->measures, &error) ||
           blame_output(&error, recipe->measures) || give_up(work, &error);
}

gboolean run_task(Task *task, const Workplace *place)
{
    g_autoptr(GString) measures = g_string_new(MEASURES_HEADING);
    Work work = {task, place, .measures = measures};
    gboolean done = process_input(&work);
    input_close(&work.input);
    return done;
}
