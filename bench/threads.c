/* Times the core alone, from pixels in memory to a result that is ready to read.
 *
 *     threads RGB-BYTES WIDTH HEIGHT METHOD RESULT
 *
 * Prints the best milliseconds on one thread, the part of those outside parallel loops, the best on two threads,
 * and that again with nothing above AVX2. The linker routes er_parallel() through this file. */
#include "base/job.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 5 };

static double in_parallel;

static double milliseconds(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
ErStatus __real_er_parallel(ErJob *job, double share, int count, size_t scratch_bytes, ErTask task, void *data);

ErStatus __wrap_er_parallel(ErJob *job, double share, int count, size_t scratch_bytes, ErTask task, void *data)
{
    double start = milliseconds();
    ErStatus status = __real_er_parallel(job, share, count, scratch_bytes, task, data);
    in_parallel += count > 1 ? milliseconds() - start : 0;
    return status;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void require(bool condition, const char *complaint)
{
    if (condition)
        return;
    fprintf(stderr, "threads: %s\n", complaint);
    exit(1);
}

static double time_run(const ErImage *image, const ErSettings *settings, const ErControl *control)
{
    ErDetector *detector;
    ErDrawing *drawing = NULL;
    ErPaths paths = {0};
    in_parallel = 0;
    double start = milliseconds();
    ErStatus status = er_detector_new(image, &detector);
    if (status == ER_OK)
        status = er_detect(detector, settings, control);
    if (status == ER_OK)
        status = er_get(settings, "result") == ER_PATHS ? er_trace_paths(detector, control, &paths)
                                                        : er_drawing_new(detector, NULL, 0, control, &drawing);
    double taken = milliseconds() - start;
    require(status == ER_OK, er_status_message(status));
    er_paths_free(&paths);
    er_drawing_free(drawing);
    er_detector_free(detector);
    return taken;
}

int main(int argc, char **argv)
{
    ErSettings settings = er_default_settings();
    require(argc == 6 && er_choose(&settings, "method", argv[4]) == ER_OK &&
                er_choose(&settings, "result", argv[5]) == ER_OK,
            "give RGB-BYTES WIDTH HEIGHT METHOD RESULT");
    int width = atoi(argv[2]), height = atoi(argv[3]);
    size_t stride = 3 * (size_t)width;
    void *pixels = er_allocate_pixels(height, stride);
    FILE *file = fopen(argv[1], "rb");
    require(pixels && file && fread(pixels, stride, height, file) == (size_t)height, "the pixels cannot be read");
    fclose(file);

    static const ErControl controls[] = {{.threads = 1}, {.threads = 2}, {.threads = 2, .cpu = ER_AVX2}};
    double best[] = {INFINITY, INFINITY, INFINITY}, serial = 0;
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < ER_COUNT(controls); i++) {
            double taken = time_run(&(ErImage){pixels, width, height, 3, ER_U8, stride}, &settings, &controls[i]);
            if (i == 0 && taken < best[0])
                serial = taken - in_parallel;
            best[i] = fmin(best[i], taken);
        }
    printf("%.1f %.1f %.1f %.1f\n", best[0], serial, best[1], best[2]);
    free(pixels);
    return 0;
}
