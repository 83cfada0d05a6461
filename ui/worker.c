#include "worker.h"

#include "memory-check.h"
#include "painting.h"
#include "procedure-config.h"

#include <stdatomic.h>

enum { BRIEF_MICROSECONDS = 28000 };

typedef struct {
    ErSettings settings;
    GArray *points;
    gboolean measure;
} Request;

/* While a request runs, the thread owns it, the hidden frame, the error and the detector. */
struct Worker {
    const Subject *subject;
    WorkerDone done;
    void *user;
    GThreadPool *thread;
    GAsyncQueue *finished; /* holds the running request once it is done */
    Request *running, *waiting;
    Backdrop backdrop;
    Frame frames[2];
    int shown;
    GError *error;
    uint64_t memory_granted; /* the most that any request so far has needed */
    atomic_bool cancelled, has_backdrop;
    atomic_int thousandths;
};

static void request_free(Request *request)
{
    g_clear_pointer(&request->points, g_array_unref);
    g_free(request);
}

static void start_waiting_request(Worker *worker)
{
    if (worker->running || !worker->waiting)
        return;
    worker->running = g_steal_pointer(&worker->waiting);
    worker->frames[worker->shown].detector = NULL;
    worker->cancelled = false;
    worker->thousandths = 0;
    succeeded(painting_apply(worker->subject->painting, worker->subject, &worker->running->settings), &worker->error);
    g_thread_pool_push(worker->thread, worker->running, NULL);
}

static gboolean deliver(gpointer data)
{
    Worker *worker = data;
    g_async_queue_pop(worker->finished);
    g_autoptr(GError) error = g_steal_pointer(&worker->error);
    g_clear_pointer(&worker->running, request_free);
    if (!error) {
        worker->shown = !worker->shown;
        worker->done(worker->user, &worker->frames[worker->shown], NULL);
    } else if (!worker->waiting) {
        worker->done(worker->user, NULL, error);
    }
    start_waiting_request(worker);
    return G_SOURCE_REMOVE;
}

static bool note_progress(void *user, double fraction)
{
    Worker *worker = user;
    worker->thousandths = (int)(1000 * fraction);
    return !worker->cancelled;
}

static gboolean check_extra_memory(Worker *worker, const ErSettings *settings, GError **error)
{
    const ErImage *image = &worker->subject->image;
    /* The picture's smaller copies, and the frame on show, which takes less than a byte a pixel. */
    uint64_t frames = (uint64_t)image->width * image->height * (1 + image->channels);
    uint64_t needed = er_memory_needed(image->width, image->height, settings) + frames;
    if (needed > worker->memory_granted && !check_memory(image->width, image->height, settings, frames, error))
        return FALSE;
    worker->memory_granted = MAX(worker->memory_granted, needed);
    return TRUE;
}

static gboolean make_frame(Worker *worker, const Request *request, GError **error)
{
    if (!check_extra_memory(worker, &request->settings, error))
        return FALSE;
    if (!worker->has_backdrop && !succeeded(backdrop_make(&worker->backdrop, worker->subject), error))
        return FALSE;
    worker->has_backdrop = true;
    ErControl control = {.measure = request->measure, .progress = note_progress, .user = worker};
    Frame *hidden = &worker->frames[!worker->shown];
    return succeeded(frame_make(hidden, worker->subject, &request->settings, request->points, &control), error);
}

static void run_request(gpointer request, gpointer data)
{
    Worker *worker = data;
    if (!worker->error)
        make_frame(worker, request, &worker->error);
    g_idle_add_full(G_PRIORITY_DEFAULT, deliver, worker, NULL);
    g_async_queue_push(worker->finished, request);
    er_rest_threads();
}

Worker *worker_new(const Subject *subject, WorkerDone done, void *user)
{
    Worker *worker = g_new0(Worker, 1);
    worker->subject = subject;
    worker->done = done;
    worker->user = user;
    worker->finished = g_async_queue_new();
    worker->thread = g_thread_pool_new(run_request, worker, 1, TRUE, NULL);
    return worker;
}

void worker_free(Worker *worker)
{
    worker->cancelled = true;
    g_thread_pool_free(worker->thread, TRUE, TRUE);
    g_idle_remove_by_data(worker);
    g_async_queue_unref(worker->finished);
    g_clear_pointer(&worker->running, request_free);
    g_clear_pointer(&worker->waiting, request_free);
    g_clear_error(&worker->error);
    backdrop_clear(&worker->backdrop);
    frame_clear(&worker->frames[0]);
    frame_clear(&worker->frames[1]);
    g_free(worker);
}

void worker_request(Worker *worker, const ErSettings *settings, GArray *points, gboolean measure)
{
    g_clear_pointer(&worker->waiting, request_free);
    worker->waiting = g_memdup2(&(Request){*settings, points, measure}, sizeof(Request));
    worker->cancelled = true;
    start_waiting_request(worker);
}

void worker_wait_briefly(Worker *worker)
{
    gpointer request = worker->running ? g_async_queue_timeout_pop(worker->finished, BRIEF_MICROSECONDS) : NULL;
    if (request)
        g_async_queue_push(worker->finished, request);
}

gboolean worker_busy(const Worker *worker)
{
    return worker->running || worker->waiting;
}

double worker_progress(const Worker *worker)
{
    return worker->waiting ? 0 : worker->thousandths / 1000.0;
}

const Backdrop *worker_backdrop(const Worker *worker)
{
    return worker->has_backdrop ? &worker->backdrop : NULL;
}
