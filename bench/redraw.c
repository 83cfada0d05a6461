/* Times what the core does when a slider moves: a new cut through the map, and a view of it that fills a window.
 *
 *     redraw RGB-BYTES WIDTH HEIGHT
 *
 * Prints, for each result and each of its sliders, the milliseconds of the first drawing, and the medians of the later
 * ones and their views. */
#include "base/arithmetic.h"
#include "harness.h"

enum { STEPS = 21, VIEW_WIDTH = 1100, BAND_ROWS = 64 };

typedef struct {
    const ErDrawing *drawing;
    double zoom;
    ErTiling bands;
    int channels;
} View;

static ErStatus read_band(void *data, int index, void *scratch)
{
    const View *view = data;
    return er_read_view(view->drawing, view->zoom, er_tile(&view->bands, index), view->channels, scratch,
                        (size_t)VIEW_WIDTH * view->channels);
}

static ErDrawing *drawing_of(ErDetector *detector, const ErImage *image, const ErSettings *settings)
{
    ErDrawing *drawing = NULL;
    ErPaths paths = {0};
    ErStatus status = er_detect(detector, settings, NULL);
    bool traced = er_get(settings, "result") == ER_PATHS;
    if (status == ER_OK && traced)
        status = er_trace_paths(detector, NULL, &paths);
    if (status == ER_OK)
        status = traced ? er_drawing_of_paths(&paths, image->width, image->height, NULL, &drawing)
                        : er_drawing_new(detector, &(ErPoint){1, 1}, 1, NULL, &drawing);
    require(status == ER_OK, er_status_message(status));
    er_paths_free(&paths);
    return drawing;
}

static double median(float *times)
{
    qsort(times, STEPS, sizeof *times, er_compare_floats);
    return times[STEPS / 2];
}

static void time_result(const ErImage *image, ErSettings settings, const char *name, const ErParameter *slider)
{
    ErDetector *detector;
    ErResult result = (ErResult)er_get(&settings, "result");
    require(er_detector_new(image, &detector) == ER_OK && er_detect(detector, &settings, NULL) == ER_OK, "no edges");
    double start = milliseconds();
    er_drawing_free(drawing_of(detector, image, &settings));
    double first = milliseconds() - start;

    double zoom = ER_MIN(1, (double)VIEW_WIDTH / ER_MAX(image->width, image->height));
    ErTiling bands = er_tiling((int)(image->width * zoom), (int)(image->height * zoom), VIEW_WIDTH, BAND_ROWS);
    float cuts[STEPS], views[STEPS];
    for (int step = 0; step < STEPS; step++) {
        double value = er_get(&settings, slider->name), stride = slider->maximum > 10 ? 1 : 0.05;
        er_set(&settings, slider->name, step || value < 40 ? ER_MIN(ER_MAX(value, 0) + stride, slider->maximum) : 40);
        start = milliseconds();
        ErDrawing *drawing = drawing_of(detector, image, &settings);
        cuts[step] = (float)(milliseconds() - start);
        ErJob job = er_job_start(NULL);
        ErStatus status = er_parallel(&job, 1, bands.count, 4 * VIEW_WIDTH * BAND_ROWS, read_band,
                                      &(View){drawing, zoom, bands, er_result_channels(result)});
        require(status == ER_OK, er_status_message(status));
        views[step] = (float)(milliseconds() - start) - cuts[step];
        er_drawing_free(drawing);
    }
    printf("%-12s %-15s first %6.1f  cut %5.1f  view %5.1f\n", name, slider->name, first, median(cuts), median(views));
    er_detector_free(detector);
}

static void time_sliders(const ErImage *image, ErSettings settings, const char *name)
{
    for (int i = 0; er_parameter(i); i++) {
        const ErParameter *slider = er_parameter(i);
        bool own = slider->stage == ER_STAGE_RESULT && (slider->type == ER_REAL || slider->type == ER_INTEGER);
        if ((own || i == er_find_parameter("sensitivity")) && er_parameter_applies(slider, &settings))
            time_result(image, settings, name, slider);
    }
}

int main(int argc, char **argv)
{
    require(argc == 4, "give RGB-BYTES WIDTH HEIGHT");
    ErImage image = read_rgb(argv[1], atoi(argv[2]), atoi(argv[3]));
    const ErParameter *results = er_parameter(er_find_parameter("result"));
    ErSettings settings = er_default_settings();
    for (int result = 0; results->choice(result); result++) {
        er_set(&settings, "result", result);
        time_sliders(&image, settings, results->choice(result)->name);
    }
    static const char *const styles[] = {"line-variety", "calm", "declutter"};
    for (int i = 0; i < ER_COUNT(styles); i++)
        er_set(&settings, styles[i], 50);
    er_set(&settings, "solid-marks", 1);
    er_set(&settings, "line-width", ER_AUTOMATIC);
    er_set(&settings, "result", ER_LINES);
    time_sliders(&image, settings, "line art");
    free((void *)image.pixels);
    return 0;
}
