/* What the benchmarks of the core share. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include "edge-relax.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static inline double milliseconds(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static inline void require(bool condition, const char *complaint)
{
    if (condition)
        return;
    fprintf(stderr, "%s\n", complaint);
    exit(1);
}

/* From a file of bare bytes. Free the pixels. */
static inline ErImage read_rgb(const char *name, int width, int height)
{
    size_t stride = 3 * (size_t)width;
    void *pixels = er_allocate_pixels(height, stride);
    FILE *file = fopen(name, "rb");
    require(pixels && file && fread(pixels, stride, height, file) == (size_t)height, "the pixels cannot be read");
    fclose(file);
    return (ErImage){pixels, width, height, 3, ER_U8, stride};
}

#endif
