/* Decoding and encoding use one core each, so files run side by side where memory allows. Those that are too
 * large for that, or that fail, then run one at a time, when the memory and libvips' message are theirs alone. */
#include "batch.h"

#include "memory-check.h"
#include "output-file.h"
#include "report.h"
#include "save.h"

#include <stdatomic.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ErDetector, er_detector_free)

typedef struct {
    GArray *tasks;
    const Recipe *recipe;
    int threads, workers;
    uint64_t memory_share;
    atomic_int next, unfinished;
} Batch;

static void note_progress(Task *task, double share)
{
    progress_advance(share - task->reported);
    task->reported = share;
}

static bool note_detection(void *task, double fraction)
{
    note_progress(task, 0.1 + 0.7 * fraction);
    return true;
}

static const char *shown_name(const char *path, const char *stream)
{
    return g_str_equal(path, "-") ? stream : path;
}

static gboolean blame_input(GError **error, const Task *task)
{
    return blame(error, shown_name(task->input, "standard input"));
}

static gboolean blame_output(GError **error, const char *path)
{
    return blame(error, shown_name(path, "standard output"));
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

static gboolean process(Task *task, Picture *picture, const Recipe *recipe, int threads, GError **error)
{
    /* The outputs are opened first, so that a wrong path is reported before the work. */
    g_auto(OutputFile) output = {0}, measures = {0};
    if (task->output && !output_file_open(&output, task->output, error))
        return blame_output(error, task->output);
    if (recipe->measures && !output_file_open(&measures, recipe->measures, error))
        return blame_output(error, recipe->measures);

    g_autoptr(ErDetector) detector = NULL;
    ErControl control = {threads, .measure = recipe->measures, .progress = note_detection, .user = task};
    if (!picture_decode(picture, error) || !check_points(recipe->points, &picture->pixels, error) ||
        !check_status(er_detector_new(&picture->pixels, &detector), picture, recipe, error) ||
        !check_status(er_detect(detector, &recipe->settings, &control), picture, recipe, error))
        return blame_input(error, task);

    control.progress = NULL;
    if (task->output &&
        !(save_result(detector, picture, recipe, &control, output.draft, error) && output_file_commit(&output, error)))
        return blame_output(error, task->output);
    if (!recipe->measures)
        return TRUE;
    save_measures(detector, measures.draft);
    return output_file_commit(&measures, error) || blame_output(error, recipe->measures);
}

static gboolean run_alone(Task *task, const Batch *batch, GError **error)
{
    g_auto(Picture) picture = {0};
    if (!picture_open(&picture, task->input, error) || !picture_check(&picture, &batch->recipe->settings, error))
        return blame_input(error, task);
    return process(task, &picture, batch->recipe, batch->threads, error);
}

static gboolean run_beside_others(Task *task, Batch *batch)
{
    const ErSettings *settings = &batch->recipe->settings;
    g_auto(Picture) picture = {0};
    /* A pipe could not be read a second time. */
    if (!g_file_test(task->input, G_FILE_TEST_IS_REGULAR) || !picture_open(&picture, task->input, NULL) ||
        er_memory_needed(picture.image->Xsize, picture.image->Ysize, settings) + picture_bytes(&picture) >
            batch->memory_share)
        return FALSE;
    int unfinished = batch->unfinished;
    return process(task, &picture, batch->recipe, batch->threads / MIN(batch->workers, unfinished), NULL);
}

static void *work(void *data)
{
    Batch *batch = data;
    for (int i = batch->next++; i < (int)batch->tasks->len; i = batch->next++) {
        Task *task = &g_array_index(batch->tasks, Task, i);
        if (task->done)
            continue;
        task->done = run_beside_others(task, batch);
        note_progress(task, task->done);
        batch->unfinished--;
    }
    return NULL;
}

static void run_side_by_side(Batch *batch)
{
    batch->memory_share = memory_at_hand() / 2 / batch->workers;
    vips_concurrency_set(batch->threads / batch->workers);
    g_autoptr(GPtrArray) helpers = g_ptr_array_new();
    for (int i = 1; i < batch->workers; i++) {
        GThread *helper = g_thread_try_new("batch", work, batch, NULL);
        if (helper)
            g_ptr_array_add(helpers, helper);
    }
    work(batch);
    for (guint i = 0; i < helpers->len; i++)
        g_thread_join(helpers->pdata[i]);
    vips_concurrency_set(batch->threads);
}

int run_batch(GArray *tasks, const Recipe *recipe, int threads)
{
    int unfinished = 0, failures = 0;
    for (guint i = 0; i < tasks->len; i++)
        unfinished += !g_array_index(tasks, Task, i).done;
    progress_start(unfinished);
    Batch batch = {tasks, recipe, threads, .workers = MIN(threads, unfinished), .unfinished = unfinished};
    if (batch.workers > 1)
        run_side_by_side(&batch);

    for (guint i = 0; i < tasks->len; i++) {
        Task *task = &g_array_index(tasks, Task, i);
        g_autoptr(GError) error = NULL;
        if (task->done)
            continue;
        if (!run_alone(task, &batch, &error)) {
            report("%s", error->message);
            failures++;
        }
        note_progress(task, 1);
    }
    progress_clear();
    return failures;
}
