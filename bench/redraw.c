/* Times what the core does when a control moves: a new cut through the map, and a view of it that fills a window.
 *
 *     redraw RGB-BYTES WIDTH HEIGHT [SCENE [CONTROL]]
 *
 * Each control goes through its whole range, and each value takes the best of a few tries. A line gives the median and
 * the worst of those in milliseconds, with the whole picture in view and at actual pixels. */
#include "base/arithmetic.h"
#include "harness.h"

#include <string.h>

enum { STEPS = 9, TRIES = 5, VIEW_WIDTH = 1100, VIEW_HEIGHT = 734, BAND_ROWS = 32, ZOOMS = 2 };

typedef struct {
    const char *name;
    struct {
        const char *name;
        double value;
    } settings[7];
    ErResult result;
    bool picks; /* the region in the picture's corner */
    bool keeps; /* what lies under green paint over the middle */
} Scene;

static const Scene scenes[] = {
    {"probability", .result = ER_PROBABILITY},
    {"lines", .result = ER_LINES},
    {"line-art", .result = ER_LINES,
     .settings = {{"line-variety", 50},
                  {"calm", 50},
                  {"declutter", 50},
                  {"solid-marks", 1},
                  {"accents", 25},
                  {"line-width", -1}}},
    {"regions", .result = ER_REGIONS},
    {"paths", .result = ER_PATHS},
    {"loose-paths", .result = ER_PATHS, .settings = {{"path-tolerance", 1}}},
    {"selection", .result = ER_SELECTION},
    {"grown", .result = ER_SELECTION, .settings = {{"offset", 10}}},
    {"picked", .result = ER_SELECTION, .picks = true},
    {"picked-grown", .result = ER_SELECTION, .picks = true, .settings = {{"offset", 10}}},
    {"cut-out", .result = ER_CUT_OUT},
    {"kept-cut-out", .result = ER_CUT_OUT, .keeps = true},
    {"kept-edges", .result = ER_PROBABILITY, .keeps = true},
    {"kept-lines", .result = ER_LINES, .keeps = true},
};

typedef struct {
    const ErDrawing *drawing;
    double zoom;
    ErRect area;
    int channels;
} View;

static ErStatus read_band(void *data, int index, void *scratch)
{
    const View *view = data;
    ErRect band = {view->area.x, view->area.y + index * BAND_ROWS, view->area.width, BAND_ROWS};
    return er_read_view(view->drawing, view->zoom, er_overlap(band, view->area), view->channels, scratch,
                        (size_t)VIEW_WIDTH * view->channels);
}

static double time_view(const ErDrawing *drawing, const ErImage *image, double zoom, int channels)
{
    ErRect whole = {0, 0, (int)(image->width * zoom), (int)(image->height * zoom)};
    ErRect window = {(whole.width - VIEW_WIDTH) / 2, (whole.height - VIEW_HEIGHT) / 2, VIEW_WIDTH, VIEW_HEIGHT};
    View view = {drawing, zoom, er_overlap(whole, window), channels};
    ErJob job = er_job_start(NULL);
    double start = milliseconds();
    ErStatus status = er_parallel(&job, 1, er_round_up(view.area.height, BAND_ROWS) / BAND_ROWS,
                                  4 * VIEW_WIDTH * BAND_ROWS, read_band, &view);
    require(status == ER_OK, er_status_message(status));
    return milliseconds() - start;
}

static ErDrawing *drawing_of(ErDetector *detector, const ErImage *image, const Scene *scene, const ErSettings *settings)
{
    ErDrawing *drawing = NULL;
    ErPaths paths = {0};
    ErStatus status = er_detect(detector, settings, NULL);
    if (status == ER_OK && scene->result == ER_PATHS)
        status = er_trace_paths(detector, NULL, &paths);
    if (status == ER_OK)
        status = scene->result == ER_PATHS ? er_drawing_of_paths(&paths, image->width, image->height, NULL, &drawing)
                                           : er_drawing_new(detector, &(ErPoint){1, 1}, scene->picks, NULL, &drawing);
    require(status == ER_OK, er_status_message(status));
    er_paths_free(&paths);
    return drawing;
}

/* Small values are the usual ones, so they get more of the steps. */
static double value_at(const ErParameter *control, int step)
{
    double share = step / (STEPS - 1.0);
    if (control->type == ER_SWITCH || control->type == ER_CHOICE)
        return step % 2;
    if (control->stage != ER_STAGE_RESULT)
        return control->maximum * share;
    double lowest = control->minimum < 0 ? 0 : control->minimum,
           signed_share = control->minimum < 0 ? 2 * share - 1 : share;
    double value = lowest + (control->maximum - lowest) * signed_share * signed_share * signed_share;
    return control->type == ER_INTEGER ? (int)value : value;
}

static void time_control(ErDetector *detector, const ErImage *image, const Scene *scene, ErSettings settings,
                         const ErParameter *control)
{
    const double zooms[ZOOMS] = {
        ER_MIN(1, ER_MIN((double)VIEW_WIDTH / image->width, (double)VIEW_HEIGHT / image->height)), 1};
    float times[ZOOMS][STEPS];
    for (int turn = 0; turn < TRIES * STEPS; turn++) {
        int step = turn % STEPS;
        er_set(&settings, control->name, value_at(control, step));
        double start = milliseconds();
        ErDrawing *drawing = drawing_of(detector, image, scene, &settings);
        double cut = milliseconds() - start;
        for (int i = 0; i < ZOOMS; i++) {
            float time = (float)(cut + time_view(drawing, image, zooms[i], er_result_channels(scene->result)));
            times[i][step] = turn < STEPS ? time : ER_MIN(times[i][step], time);
        }
        er_drawing_free(drawing);
    }
    printf("%-13s %-15s", scene->name, control->name);
    for (int i = 0; i < ZOOMS; i++) {
        int worst = 0;
        for (int step = 0; step < STEPS; step++)
            worst = times[i][step] > times[i][worst] ? step : worst;
        qsort(times[i], STEPS, sizeof(float), er_compare_floats);
        printf("  %s %5.1f, worst %5.1f at %-6.3g", i ? "actual" : "whole", times[i][STEPS / 2], times[i][STEPS - 1],
               value_at(control, worst));
    }
    printf("\n");
}

static void paint_green(ErDetector *detector, const ErImage *image)
{
    ErImage stroke = {NULL, image->width / 2 + 1, image->height / 2 + 1, 4, ER_U8, 0};
    uint8_t *pixels = er_allocate_pixels(stroke.height, stroke.stride = 4 * (size_t)stroke.width);
    require(pixels, "there is no memory");
    for (size_t i = 0; i < stroke.height * stroke.stride; i++)
        pixels[i] = i % 2 ? 255 : 0;
    stroke.pixels = pixels;
    require(er_change_hints(detector, &stroke, image->width / 4, image->height / 4) == ER_OK, "the paint was refused");
    free(pixels);
}

static void time_scene(ErDetector *detector, const ErImage *image, const Scene *scene, const char *only)
{
    ErSettings settings = er_default_settings();
    er_set(&settings, "result", scene->result);
    er_set_hints(detector, NULL);
    if (scene->keeps)
        paint_green(detector, image);
    for (int i = 0; scene->settings[i].name; i++)
        er_set(&settings, scene->settings[i].name, scene->settings[i].value);
    for (int i = 0; er_parameter(i); i++) {
        const ErParameter *control = er_parameter(i);
        bool quick = (control->results && control->type != ER_COLOUR) || i == er_find_parameter("sensitivity");
        if (quick && er_parameter_applies(control, &settings) && (!only || strcmp(only, control->name) == 0))
            time_control(detector, image, scene, settings, control);
    }
}

int main(int argc, char **argv)
{
    require(argc >= 4 && argc <= 6, "give RGB-BYTES WIDTH HEIGHT [SCENE [CONTROL]]");
    ErImage image = read_rgb(argv[1], atoi(argv[2]), atoi(argv[3]));
    ErDetector *detector;
    require(er_detector_new(&image, &detector) == ER_OK, "the picture is too large");
    for (const Scene *scene = scenes; scene < scenes + ER_COUNT(scenes); scene++)
        if (argc < 5 || strcmp(argv[4], scene->name) == 0)
            time_scene(detector, &image, scene, argc > 5 ? argv[5] : NULL);
    er_detector_free(detector);
    free((void *)image.pixels);
    return 0;
}
