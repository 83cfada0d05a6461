/* Times what the core does for each stroke of a hint's brush, as more and more of them cover a picture.
 *
 *     strokes RGB-BYTES WIDTH HEIGHT METHOD [THREADS]
 *
 * Prints, for each hint, the median and the most milliseconds until the probabilities follow a stroke, and the median
 * that the lines then take. A stroke is a tenth of the picture long. */
#include "base/arithmetic.h"
#include "harness.h"

#include <string.h>

enum { STROKES = 15 };

/* A slanting band through an area of RGBA hints. */
static void paint(uint8_t *hints, int width, ErRect area, int breadth, ErHint hint)
{
    uint32_t colour = er_hint_info(hint)->colour;
    for (int y = 0; y < area.height; y++)
        for (int x = y; x < y + breadth; x++)
            memcpy(hints + 4 * ((size_t)(area.y + y) * width + area.x + x),
                   (uint8_t[]){(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour, 255}, 4);
}

static void time_hint(ErDetector *detector, const ErImage *image, const ErSettings *settings, const ErControl *control,
                      ErHint hint)
{
    int width = image->width, length = ER_MIN(width, image->height) / 10;
    int breadth = hint >= ER_HINT_MORE ? length : length / 16 + 1;
    uint8_t *hints = er_allocate_zeroed((size_t)width * image->height, 4);
    require(hints && er_set_hints(detector, NULL) == ER_OK && er_detect(detector, settings, control) == ER_OK,
            "no edges");
    float edges[STROKES], lines[STROKES];
    for (int i = 0; i < STROKES; i++) {
        ErRect area = {(width - 2 * length) / 5 * (i % 5), (image->height - length) / 3 * (i / 5) + i % 5 * length / 2,
                       length + breadth, length};
        paint(hints, width, area, breadth, hint);
        ErImage part = {
            hints + 4 * ((size_t)area.y * width + area.x), area.width, area.height, 4, ER_U8, 4 * (size_t)width};
        ErDrawing *drawing;
        double start = milliseconds();
        require(er_change_hints(detector, &part, area.x, area.y) == ER_OK &&
                    er_detect(detector, settings, control) == ER_OK,
                "the stroke failed");
        edges[i] = (float)(milliseconds() - start);
        require(er_drawing_new(detector, NULL, 0, control, &drawing) == ER_OK, "no lines");
        lines[i] = (float)(milliseconds() - start) - edges[i];
        er_drawing_free(drawing);
    }
    qsort(edges, STROKES, sizeof *edges, er_compare_floats);
    qsort(lines, STROKES, sizeof *lines, er_compare_floats);
    printf("%-8s median %6.1f  most %6.1f  lines %6.1f\n", er_hint_info(hint)->choice.name, edges[STROKES / 2],
           edges[STROKES - 1], lines[STROKES / 2]);
    free(hints);
}

int main(int argc, char **argv)
{
    ErSettings settings = er_default_settings();
    require((argc == 5 || argc == 6) && er_choose(&settings, "method", argv[4]) == ER_OK,
            "give RGB-BYTES WIDTH HEIGHT METHOD [THREADS]");
    er_set(&settings, "result", ER_LINES);
    ErImage image = read_rgb(argv[1], atoi(argv[2]), atoi(argv[3]));
    ErControl control = {.threads = argc == 6 ? atoi(argv[5]) : 0};
    ErDetector *detector;
    require(er_detector_new(&image, &detector) == ER_OK, "no detector");
    for (ErHint hint = ER_HINT_KEEP; hint <= ER_HINT_LESS; hint++)
        time_hint(detector, &image, &settings, &control, hint);
    er_detector_free(detector);
    free((void *)image.pixels);
    return 0;
}
