/* Times the core alone, from pixels in memory to a result that is ready to read.
 *
 *     threads RGB-BYTES WIDTH HEIGHT METHOD RESULT
 *
 * Prints the best milliseconds on one thread, the part of those outside parallel loops, the best on two threads,
 * and that again with nothing above AVX2. The linker routes er_parallel() through this file. */
#include "base/job.h"
#include "harness.h"

#include <math.h>

enum { ROUNDS = 5 };

static double in_parallel;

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
    ErImage image = read_rgb(argv[1], atoi(argv[2]), atoi(argv[3]));

    static const ErControl controls[] = {{.threads = 1}, {.threads = 2}, {.threads = 2, .cpu = ER_AVX2}};
    double best[] = {INFINITY, INFINITY, INFINITY}, serial = 0;
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < ER_COUNT(controls); i++) {
            double taken = time_run(&image, &settings, &controls[i]);
            if (i == 0 && taken < best[0])
                serial = taken - in_parallel;
            best[i] = fmin(best[i], taken);
        }
    printf("%.1f %.1f %.1f %.1f\n", best[0], serial, best[1], best[2]);
    free((void *)image.pixels);
    return 0;
}
