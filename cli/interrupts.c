#include "interrupts.h"

#include "recipe.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <stdatomic.h>

/* A thread has at most a draft and a copy of its input. */
static _Atomic(const char *) paths[2 * MOST_THREADS];
static atomic_bool interrupted;

static void delete_and_end(int number)
{
    interrupted = true;
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        const char *path = paths[i];
        if (path)
            g_unlink(path); /* NOLINT(bugprone-signal-handler): this is unlink(), which is safe here */
    }
    signal(number, SIG_DFL);
    raise(number); /* NOLINT(bugprone-signal-handler): POSIX allows it */
}

void catch_interrupts(void)
{
    static const int numbers[] = {
        SIGINT,
        SIGTERM,
#ifdef G_OS_UNIX
        SIGHUP,
        SIGPIPE,
#endif
    };
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        if (signal(numbers[i], delete_and_end) == SIG_IGN)
            signal(numbers[i], SIG_IGN);
}

/* Once the handler has started on another thread, this one must neither make a file nor free a name. */
static void exchange(const char *old, const char *new)
{
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        if (atomic_compare_exchange_strong(&paths[i], &(const char *){old}, new))
            break;
    while (interrupted)
        g_usleep(G_USEC_PER_SEC);
}

void delete_if_interrupted(const char *path)
{
    exchange(NULL, path);
}

void keep_if_interrupted(const char *path)
{
    exchange(path, NULL);
}
