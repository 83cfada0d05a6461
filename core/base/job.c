#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for madvise() */
#include "job.h"

#include <stdatomic.h>
#include <stdlib.h>

#ifdef _OPENMP
#include <omp.h>
#else
#define omp_get_max_threads() 1
#define omp_get_thread_num() 0
#endif

#ifdef __linux__
#include <sys/auxv.h>
#include <sys/mman.h>
#endif

enum { MOST_THREADS = 256, LARGE_ARRAY_BYTES = 1 << 16 };

/* The processors that slow down for AVX-512 are the ones without VBMI. */
static ErCpu best_cpu(void)
{
#ifdef ER_X86_LEVELS
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2"))
        return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                       __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi") &&
                       __builtin_cpu_supports("avx512vnni")
                   ? ER_AVX512
                   : ER_AVX2;
#elif defined(ER_ARM_LEVELS)
    if (getauxval(AT_HWCAP) & HWCAP_ASIMDDP)
        return ER_ARM_DOT_PRODUCT;
#endif
    return ER_BASELINE;
}

ErJob er_job_start(const ErControl *control)
{
    ErJob job = {.control = control ? *control : (ErControl){0}, .cpu = best_cpu(), .scale = 1};
    job.threads = job.control.threads > 0 ? job.control.threads : omp_get_max_threads();
    job.threads = ER_MIN(job.threads, MOST_THREADS);
    if (job.control.cpu != ER_ANY_CPU)
        job.cpu = ER_MIN(job.cpu, job.control.cpu);
    return job;
}

ErJob er_job_within_task(ErCpu cpu)
{
    return (ErJob){.threads = 1, .cpu = cpu};
}

static ErStatus report(const ErJob *job, double share)
{
    double fraction = ER_MIN(job->done + share * job->scale, 1);
    return !job->control.progress || job->control.progress(job->control.user, fraction) ? ER_OK : ER_CANCELLED;
}

ErStatus er_job_advance(ErJob *job, double share)
{
    job->done += share * job->scale;
    return report(job, 0);
}

typedef struct {
    int count, lanes;
    atomic_int taken[MOST_THREADS], started;
} Queue;

/* Each thread begins with a lane of tasks of its own, and then helps in the others. Neighbouring tasks fill the same
 * huge pages, which two threads would both clear. Gives -1 when none is left. */
static int take_task(Queue *queue, int thread, int *lanes_done)
{
    for (; *lanes_done < queue->lanes; ++*lanes_done) {
        int64_t lane = (thread + *lanes_done) % queue->lanes;
        int64_t index = lane * queue->count / queue->lanes + queue->taken[lane]++;
        if (index < (lane + 1) * queue->count / queue->lanes)
            return (int)index;
    }
    return -1;
}

ErStatus er_parallel(ErJob *job, double share, int count, size_t scratch_bytes, ErTask task, void *data)
{
    Queue queue = {.count = count, .lanes = job->threads};
    atomic_int failure = ER_OK;
#ifdef _OPENMP
#pragma omp parallel num_threads(job->threads) if (count > 1)
#endif
    {
        void *block = NULL;
        int thread = omp_get_thread_num(), lanes_done = 0;
        for (int index; failure == ER_OK && (index = take_task(&queue, thread, &lanes_done)) >= 0;) {
            int started = queue.started++;
            if (!block && scratch_bytes)
                block = er_allocate(scratch_bytes + ER_ALIGNMENT, 1);
            void *scratch = block ? er_aligned(block) : NULL;
            ErStatus status = scratch || !scratch_bytes ? task(data, index, scratch) : ER_NO_MEMORY;
            if (status == ER_OK && thread == 0)
                status = report(job, share * started / count);
            if (status != ER_OK)
                failure = (int)status;
        }
        free(block);
    }
    return failure == ER_OK ? er_job_advance(job, share) : (ErStatus)failure;
}

ErTiling er_tiling(int width, int height, int tile_width, int tile_height)
{
    int across = (width + tile_width - 1) / tile_width, down = (height + tile_height - 1) / tile_height;
    return (ErTiling){width, height, tile_width, tile_height, across, across * down};
}

ErRect er_tile(const ErTiling *tiling, int index)
{
    int x = index % tiling->across * tiling->tile_width, y = index / tiling->across * tiling->tile_height;
    return (ErRect){x, y, ER_MIN(tiling->tile_width, tiling->width - x),
                    ER_MIN(tiling->tile_height, tiling->height - y)};
}

ErRect er_tile_with_halo(const ErTiling *tiling, int index, int halo)
{
    ErRect tile = er_tile(tiling, index);
    int x = ER_MAX(tile.x - halo, 0), y = ER_MAX(tile.y - halo, 0);
    return (ErRect){x, y, ER_MIN(tile.x + tile.width + halo, tiling->width) - x,
                    ER_MIN(tile.y + tile.height + halo, tiling->height) - y};
}

int er_tile_at(const ErTiling *tiling, int x, int y)
{
    return y / tiling->tile_height * tiling->across + x / tiling->tile_width;
}

/* The tiles of one of the four colours in a 2x2 pattern. */
typedef struct {
    const ErTiling *tiling;
    int column, row, across;
    ErTask task;
    void *data;
} Colour;

static ErStatus run_tile(void *data, int index, void *scratch)
{
    const Colour *colour = data;
    int column = index % colour->across * 2 + colour->column, row = index / colour->across * 2 + colour->row;
    return colour->task(colour->data, row * colour->tiling->across + column, scratch);
}

ErStatus er_sweep_tiles(ErJob *job, double share, const ErTiling *tiling, size_t scratch_bytes, ErTask task, void *data)
{
    ErStatus status = ER_OK;
    for (int i = 0; i < 4 && status == ER_OK; i++) {
        Colour colour = {tiling, i % 2, i / 2, (tiling->across + 1 - i % 2) / 2, task, data};
        int count = colour.across * ((tiling->count / tiling->across + 1 - colour.row) / 2);
        status = er_parallel(job, share * count / tiling->count, count, scratch_bytes, run_tile, &colour);
    }
    return status;
}

/* Faulting a large plane in by small pages takes longer than most kernels that fill it. */
static void *with_huge_pages(void *block, size_t bytes)
{
#ifdef MADV_HUGEPAGE
    const size_t huge_page = (size_t)2 << 20;
    if (block && bytes >= 2 * huge_page) {
        size_t skipped = -(uintptr_t)block % huge_page;
        madvise((char *)block + skipped, (bytes - skipped) / huge_page * huge_page, MADV_HUGEPAGE);
    }
#else
    (void)bytes;
#endif
    return block;
}

static void *reallocate(void *block, size_t count, size_t size)
{
    return count <= PTRDIFF_MAX / size ? realloc(block, ER_MAX(count * size, 1)) : NULL;
}

void *er_allocate(size_t count, size_t size)
{
    return with_huge_pages(reallocate(NULL, count, size), count * size);
}

void *er_allocate_pixels(size_t rows, size_t stride)
{
    return er_allocate(rows, ER_MAX(stride, 1));
}

void *er_allocate_zeroed(size_t count, size_t size)
{
    return with_huge_pages(calloc(ER_MAX(count, 1), size), count * size);
}

void *er_grow(void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    /* The room that is left over counts towards er_memory_needed(). */
    size_t larger = count + count / (count * size < LARGE_ARRAY_BYTES ? 2 : 8) + 256;
    items = reallocate(items, larger, size);
    if (items)
        *capacity = larger;
    return items;
}

void er_rest_threads(void)
{
#ifdef _OPENMP
    omp_pause_resource_all(omp_pause_soft);
#endif
}
