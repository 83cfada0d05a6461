/* Measures what the core promises on any picture: its memory, and how soon it can be cancelled.
 *
 *     limits PICTURE.ppm [NAME VALUE]...
 *
 * Runs on one thread, and counts processor time, so other work on the machine matters little. The picture is a binary
 * PPM without comments. A choice's value is its number. Regions and selections are drawn, and then traced as shapes. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for getrusage() */
#include "edge-relax.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

typedef struct {
    double last, longest, fraction;
} Pauses;

static double milliseconds(void)
{
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

static bool note_pause(void *user, double fraction)
{
    Pauses *pauses = user;
    double now = milliseconds();
    if (now - pauses->last > pauses->longest)
        pauses->longest = now - pauses->last, pauses->fraction = fraction;
    pauses->last = now;
    return true;
}

static double peak_bytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return 1024 * (double)usage.ru_maxrss;
}

static void require(bool condition, const char *complaint)
{
    if (condition)
        return;
    fprintf(stderr, "limits: %s\n", complaint);
    exit(1);
}

static ErImage read_picture(const char *path)
{
    FILE *file = fopen(path, "rb");
    char width[12], height[12];
    require(file && fscanf(file, "P6 %11s %11s 255%*c", width, height) == 2, "that is no binary PPM file");
    ErImage image = {NULL, atoi(width), atoi(height), 3, ER_U8, 3 * (size_t)atoi(width)};
    void *pixels = er_allocate_pixels(image.height, image.stride);
    require(pixels && fread(pixels, image.stride, image.height, file) == (size_t)image.height,
            "the pixels cannot be read");
    fclose(file);
    image.pixels = pixels;
    return image;
}

int main(int argc, char **argv)
{
    require(argc % 2 == 0, "give PICTURE.ppm [NAME VALUE]...");
    ErSettings settings = er_default_settings();
    for (int i = 2; i < argc; i += 2)
        require(er_set(&settings, argv[i], atof(argv[i + 1])) == ER_OK, "a setting is not valid");
    ErImage image = read_picture(argv[1]);
    double pixels = fmax((double)image.width * image.height, 1), own_bytes = peak_bytes(), start = milliseconds();
    Pauses pauses = {.last = start};
    ErControl control = {.threads = 1, .progress = note_pause, .user = &pauses};
    ErDetector *detector = NULL;
    ErDrawing *drawing = NULL;
    ErVectors vectors = {0};
    ErResult result = (ErResult)er_get(&settings, "result");
    ErStatus status = er_detector_new(&image, &detector);
    if (status == ER_OK)
        status = er_detect(detector, &settings, &control);
    if (status == ER_OK && result != ER_PATHS)
        status = er_drawing_new(detector, NULL, 0, &control, &drawing);
    er_drawing_free(drawing);
    if (status == ER_OK && (result == ER_PATHS || result == ER_REGIONS || result == ER_SELECTION))
        status = er_trace_vectors(detector, NULL, 0, &control, &vectors);
    if (status != ER_OK)
        printf("%s\n", er_status_message(status));
    note_pause(&pauses, 1);
    printf("%.0f ms; longest pause %.0f ms, at %.2f; %.1f bytes a pixel, of %.1f announced\n", milliseconds() - start,
           pauses.longest, pauses.fraction, (peak_bytes() - own_bytes) / pixels,
           (double)er_memory_needed(image.width, image.height, &settings) / pixels);
    er_vectors_free(&vectors);
    er_detector_free(detector);
    free((void *)image.pixels);
    return status != ER_OK;
}
