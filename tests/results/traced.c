#include "traced.h"

#include "detector.h"

#include <math.h>
#include <stdlib.h>

static int level_at(const ErStages *stages, int x, int y)
{
    const ErImage *image = &stages->picture->image;
    const uint8_t *row = (const uint8_t *)image->pixels + ER_MIN(y, image->height - 1) * image->stride;
    return row[ER_MIN(x, image->width - 1) * image->channels];
}

static void read_bands(const ErStages *stages, int x, int y, int count, uint16_t *right, uint16_t *below)
{
    for (int i = 0; i < count; i++) {
        int band = level_at(stages, x + i, y) / 64;
        right[i] = band == level_at(stages, x + i + 1, y) / 64 ? 32767 : 32768;
        below[i] = band == level_at(stages, x + i, y + 1) / 64 ? 0 : 65535;
    }
}

static void read_bright(const ErStages *stages, int x, int y, int count, uint16_t *out)
{
    for (int i = 0; i < count; i++)
        out[i] = (uint16_t)(level_at(stages, x + i, y) * 257);
}

static const ErMethod given_methods[] = {
    [BETWEEN_BANDS] = {.info.on_cracks = true, .read_cracks = read_bands},
    [BRIGHT_PIXELS] = {.read_pixels = read_bright},
};

static Traced opened(Canvas canvas, ErSettings settings)
{
    Traced traced = {.canvas = canvas, .settings = settings};
    ErImage image = canvas_image(&canvas);
    REQUIRE(er_detector_new(&image, &traced.detector) == ER_OK);
    return traced;
}

Traced traced_by(const char *method, Canvas canvas)
{
    return opened(canvas, settings_for(method));
}

Traced traced_as_given(GivenEdges edges, Canvas canvas)
{
    Traced traced = opened(canvas, er_default_settings());
    ErDetector *detector = traced.detector;
    ErJob job = er_job_start(NULL);
    REQUIRE(er_picture_open(&detector->image, &job, &detector->picture) == ER_OK);
    detector->method = &given_methods[edges];
    detector->next = ER_STAGE_RESULT;
    return traced;
}

void traced_free(Traced *traced)
{
    er_paths_free(&traced->paths);
    er_detector_free(traced->detector);
    canvas_free(&traced->canvas);
}

void traced_set(Traced *traced, const char *name, double value)
{
    REQUIRE(er_set(&traced->settings, name, value) == ER_OK);
}

static void prepare(Traced *traced, ErResult result, const ErControl *control)
{
    ErDetector *detector = traced->detector;
    traced_set(traced, "result", result);
    if (detector->method == &given_methods[BETWEEN_BANDS] || detector->method == &given_methods[BRIGHT_PIXELS]) {
        REQUIRE(er_unpack_settings(&traced->settings, &detector->options) == ER_OK);
        er_prepare_map(detector);
    } else {
        REQUIRE(er_detect(detector, &traced->settings, control) == ER_OK);
    }
    /* So that each call makes the map with its own threads and CPU level. */
    if (control)
        er_map_forget(detector->map);
}

const ErPaths *traced_paths(Traced *traced, const ErControl *control)
{
    prepare(traced, ER_PATHS, control);
    er_paths_free(&traced->paths);
    REQUIRE(er_trace_paths(traced->detector, control, &traced->paths) == ER_OK);
    return &traced->paths;
}

Canvas traced_draw(Traced *traced, ErResult result, const ErPoint *points, size_t count, const ErControl *control)
{
    prepare(traced, result, control);
    Canvas out = canvas_new(traced->canvas.width, traced->canvas.height, er_result_channels(result), 1);
    REQUIRE(er_draw(traced->detector, points, count, control, out.pixels, (size_t)out.width * out.channels) == ER_OK);
    return out;
}

Canvas random_patches(int width, int height, int size, Random *random)
{
    Canvas canvas = canvas_new(width, height, 3, 0);
    for (int patch = 0; patch < 1 + width * height / (size * size); patch++) {
        int left = random_between(random, -size, width - 1), top = random_between(random, -size, height - 1);
        int side = random_between(random, 1, 2 * size), colour = random_between(random, 0, 0xFFFFFF);
        for (int y = ER_MAX(top, 0); y < ER_MIN(top + side, height); y++)
            for (int x = ER_MAX(left, 0); x < ER_MIN(left + side, width); x++)
                if (patch % 2 || hypot(2 * (x - left) - side, 2 * (y - top) - side) < side)
                    for (int c = 0; c < 3; c++)
                        canvas_at(&canvas, x, y)[c] = (uint8_t)(colour >> 8 * c);
    }
    return canvas;
}

static double apart(ErPoint a, ErPoint b)
{
    return hypot((double)a.x - b.x, (double)a.y - b.y);
}

/* With no room for the points, it only counts them. */
static size_t flatten_segment(const ErAnchor *from, const ErAnchor *to, ErPoint *points)
{
    const ErPoint controls[] = {from->at, from->after, to->before, to->at};
    int pieces = 1;
    for (int i = 0; i < 3; i++)
        pieces += (int)(8 * apart(controls[i], controls[i + 1]));
    for (int i = 0; points && i <= pieces; i++) {
        double t = (double)i / pieces, s = 1 - t, x = 0, y = 0;
        const double weights[] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
        for (int k = 0; k < 4; k++) {
            x += weights[k] * controls[k].x;
            y += weights[k] * controls[k].y;
        }
        points[i] = (ErPoint){(float)x, (float)y};
    }
    return pieces + 1;
}

static size_t flatten_into(const ErPaths *paths, ErPoint *points)
{
    size_t count = 0;
    for (size_t s = 0; s < paths->stroke_count; s++) {
        const ErStroke *stroke = &paths->strokes[s];
        const ErAnchor *anchors = paths->anchors + stroke->first;
        for (size_t i = 1; i < stroke->count + stroke->closed; i++)
            count +=
                flatten_segment(&anchors[i - 1], &anchors[i < stroke->count ? i : 0], points ? points + count : NULL);
    }
    return count;
}

ErPoint *flatten(const ErPaths *paths, size_t *count)
{
    ErPoint *points = calloc(flatten_into(paths, NULL) + 1, sizeof *points);
    REQUIRE(points);
    *count = flatten_into(paths, points);
    return points;
}

double distance_to_nearest(const ErPoint *points, size_t count, double x, double y)
{
    double least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        double square = (points[i].x - x) * (points[i].x - x) + (points[i].y - y) * (points[i].y - y);
        least = ER_MIN(least, square);
    }
    return sqrt(least);
}

ErPoint stroke_end(const ErPaths *paths, size_t stroke, bool last)
{
    const ErStroke *own = &paths->strokes[stroke];
    return paths->anchors[own->first + (last && !own->closed ? own->count - 1 : 0)].at;
}

ErPoint *flatten_stroke(const ErVectors *vectors, size_t stroke, size_t *count)
{
    return flatten(&(ErPaths){vectors->paths.strokes + stroke, vectors->paths.anchors, 1, 0}, count);
}

double area_of(const ErVectors *vectors, const ErShape *shape)
{
    double area = 0;
    for (size_t stroke = shape->first, count; stroke < shape->first + shape->count; stroke++) {
        CHECK(vectors->paths.strokes[stroke].closed);
        ErPoint *points = flatten_stroke(vectors, stroke, &count);
        for (size_t i = 1; i < count; i++)
            area += ((double)points[i - 1].x * points[i].y - (double)points[i].x * points[i - 1].y) / 2;
        free(points);
    }
    return area;
}
