/* One call into the core: its threads, progress, cancelling and memory. */
#ifndef ER_JOB_H
#define ER_JOB_H

#include "edge-relax.h"

/* Marks a text for translation by the front ends. */
#define N_(text) (text)

#define ER_MIN(a, b) ((a) < (b) ? (a) : (b))
#define ER_MAX(a, b) ((a) > (b) ? (a) : (b))
#define ER_CLAMP(value, low, high) ER_MIN(ER_MAX(value, low), high)
#define ER_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline int er_round_up(int count, int multiple)
{
    return (count + multiple - 1) / multiple * multiple;
}

/* What two areas share; it has no pixels if they do not meet. */
static inline ErRect er_overlap(ErRect a, ErRect b)
{
    int x = ER_MAX(a.x, b.x), y = ER_MAX(a.y, b.y);
    int right = ER_MIN(a.x + a.width, b.x + b.width), bottom = ER_MIN(a.y + a.height, b.y + b.height);
    return (ErRect){x, y, ER_MAX(right - x, 0), ER_MAX(bottom - y, 0)};
}

/* The least area that holds two. One without pixels counts for nothing. */
static inline ErRect er_box_around(ErRect a, ErRect b)
{
    if (!a.width || !a.height || !b.width || !b.height)
        return a.width && a.height ? a : b;
    int x = ER_MIN(a.x, b.x), y = ER_MIN(a.y, b.y);
    return (ErRect){x, y, ER_MAX(a.x + a.width, b.x + b.width) - x, ER_MAX(a.y + a.height, b.y + b.height) - y};
}

typedef struct {
    ErControl control;
    int threads;
    ErCpu cpu;
    double done;  /* the fraction reported so far */
    double scale; /* the fraction that a share of 1 stands for: the current stage's */
} ErJob;

ErJob er_job_start(const ErControl *control);
/* For a task that calls code which takes a job: it has one thread, and reports nothing. */
ErJob er_job_within_task(ErCpu cpu);

/* For serial work: adds a share of the current stage to the progress, and gives ER_CANCELLED if asked to stop.
 * Call it at least every 100 ms, and never from a task. */
ErStatus er_job_advance(ErJob *job, double share);

/* The same without progress, once in so many turns of a quick loop. */
static inline ErStatus er_job_poll(ErJob *job, size_t turn)
{
    return turn % 16384 == 16383 ? er_job_advance(job, 0) : ER_OK;
}

/* Rows are read this many pixels at a time, at most. */
enum { ER_READ_SPAN = 1024 };

/* Vectors that straddle two cache lines are slow. */
enum { ER_ALIGNMENT = 64 };

/* The first aligned byte of a block, which needs ER_ALIGNMENT bytes to spare. */
static inline void *er_aligned(void *block)
{
    return (char *)block + -(uintptr_t)block % ER_ALIGNMENT;
}

/* `scratch` is the thread's own, is aligned, and holds what its last task left. */
typedef ErStatus (*ErTask)(void *data, int index, void *scratch);

/* Runs tasks 0 to count - 1 in any order, and stops at the first failure. A task should take 50 ms at most. */
ErStatus er_parallel(ErJob *job, double share, int count, size_t scratch_bytes, ErTask task, void *data);

/* A picture cut into tiles. The cut never depends on the threads. */
typedef struct {
    int width, height, tile_width, tile_height, across, count;
} ErTiling;

ErTiling er_tiling(int width, int height, int tile_width, int tile_height);
ErRect er_tile(const ErTiling *tiling, int index);
/* The halo stops at the picture's border. */
ErRect er_tile_with_halo(const ErTiling *tiling, int index, int halo);
/* The index of the tile that holds a pixel. */
int er_tile_at(const ErTiling *tiling, int x, int y);
/* As er_parallel() over the tiles, for tasks that change their tile in place and read its surroundings.
 * Tiles that touch never run together, and always in the same order. */
ErStatus er_sweep_tiles(ErJob *job, double share, const ErTiling *tiling, size_t scratch_bytes, ErTask task,
                        void *data);

/* All of the core's memory comes from these three, and goes back through free(). NULL means none is left. */
void *er_allocate(size_t count, size_t size);
void *er_allocate_zeroed(size_t count, size_t size);
/* Makes room for one more item in an array that grows; gives NULL, and keeps the array, if it cannot. */
void *er_grow(void *items, size_t count, size_t *capacity, size_t size);

#endif
