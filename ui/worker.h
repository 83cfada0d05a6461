/* Works out frames off the main thread. A newer request cancels the older. */
#ifndef UI_WORKER_H
#define UI_WORKER_H

#include "frame.h"

typedef struct Worker Worker;

/* Called on the main thread with a new frame, or an error. Each frame lasts until the next call. */
typedef void (*WorkerDone)(void *user, Frame *frame, const GError *error);

/* The subject's detector is the worker's until that is freed. */
Worker *worker_new(const Subject *subject, WorkerDone done, void *user);
void worker_free(Worker *worker);

/* Takes over the points, which may be NULL. */
void worker_request(Worker *worker, const ErSettings *settings, GArray *points, gboolean measure);
/* Holds up the main loop for less than two frames, so that a quick result is painted together with its slider. */
void worker_wait_briefly(Worker *worker);
gboolean worker_busy(const Worker *worker);
double worker_progress(const Worker *worker);
/* NULL until it is ready, which is before the first frame. */
const Backdrop *worker_backdrop(const Worker *worker);

#endif
