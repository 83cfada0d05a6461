/* Decoding and encoding use one core each, so files run side by side where memory allows. Those that are too
 * large for that, or that fail, then run one at a time, when the memory and libvips' message are theirs alone. */
#include "batch.h"

#include "libvips.h"
#include "memory-check.h"
#include "report.h"
#include "task.h"

#include <stdatomic.h>

typedef struct {
    GArray *tasks;
    Workplace place;
    int workers;
    atomic_int next, unfinished;
} Batch;

static gboolean run_beside_others(Task *task, Batch *batch)
{
    Workplace place = batch->place;
    int unfinished = batch->unfinished;
    place.threads /= MIN(batch->workers, unfinished);
    /* A pipe could not be read a second time. */
    return g_file_test(task->input, G_FILE_TEST_IS_REGULAR) && run_task(task, &place);
}

static void *work(void *data)
{
    Batch *batch = data;
    for (int i = batch->next++; i < (int)batch->tasks->len; i = batch->next++) {
        Task *task = &g_array_index(batch->tasks, Task, i);
        task->done = run_beside_others(task, batch);
        note_progress(task, task->done);
        batch->unfinished--;
    }
    return NULL;
}

static void run_side_by_side(Batch *batch)
{
    batch->place.memory_share = memory_at_hand() / 2 / batch->workers + 1;
    vips_concurrency_set(batch->place.threads / batch->workers);
    g_autoptr(GPtrArray) helpers = g_ptr_array_new();
    for (int i = 1; i < batch->workers; i++) {
        GThread *helper = g_thread_try_new("batch", work, batch, NULL);
        if (helper)
            g_ptr_array_add(helpers, helper);
    }
    work(batch);
    for (guint i = 0; i < helpers->len; i++)
        g_thread_join(helpers->pdata[i]);
    vips_concurrency_set(batch->place.threads);
}

int run_batch(const Plan *plan, const Recipe *recipe, int threads)
{
    int count = (int)plan->tasks->len, failures = 0;
    progress_start(count);
    const Workplace alone = {plan, recipe, .threads = threads};
    Batch batch = {plan->tasks, alone, .workers = MIN(threads, count), .unfinished = count};
    if (batch.workers > 1)
        run_side_by_side(&batch);

    for (int i = 0; i < count; i++) {
        Task *task = &g_array_index(plan->tasks, Task, i);
        failures += !task->done && !run_task(task, &alone);
        note_progress(task, 1);
    }
    progress_clear();
    return failures;
}
