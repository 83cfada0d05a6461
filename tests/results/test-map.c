/* Cuts through the map of `contours`, against what its cracks say at the same sensitivity. */
#include "traced.h"

#include "detector.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 96, HEIGHT = 72, PAPER = 1 };

static const double SENSITIVITIES[] = {50, 100, 0, 72, 31};

/* Soft patches under noise have edges of every strength. */
static Traced faint_and_strong(Random *random)
{
    Canvas canvas = random_patches(WIDTH, HEIGHT, 16, random);
    for (int i = 0; i < WIDTH * HEIGHT * 3; i++)
        canvas.pixels[i] = (uint8_t)(128 + (canvas.pixels[i] - 128) * (i / 3 % WIDTH + 4) / (WIDTH + 4));
    canvas_add_noise(&canvas, 9, random);
    return traced_by("contours", canvas);
}

typedef struct {
    uint16_t right[HEIGHT][WIDTH], below[HEIGHT][WIDTH];
} Cracks;

static void read_cracks(const Traced *traced, Cracks *cracks)
{
    REQUIRE(er_read_cracks(traced->detector, (ErRect){0, 0, WIDTH, HEIGHT}, cracks->right[0], cracks->below[0]) ==
            ER_OK);
}

/* Each pixel gets the first pixel that it reaches without crossing a shown crack. */
static void flood(const Cracks *cracks, int labels[HEIGHT][WIDTH])
{
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        labels[i / WIDTH][i % WIDTH] = i;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < 2 * WIDTH * HEIGHT; i++) {
            int down = i % 2, x = i / 2 % WIDTH, y = i / 2 / WIDTH;
            if (x + !down == WIDTH || y + down == HEIGHT || (down ? cracks->below : cracks->right)[y][x] >= 32768)
                continue;
            int *own = &labels[y][x], *other = &labels[y + down][x + !down];
            changed |= *own != *other;
            *own = *other = ER_MIN(*own, *other);
        }
    }
}

static void regions_are_what_the_shown_cracks_close(void)
{
    Random random = {1};
    Traced traced = faint_and_strong(&random);
    int64_t counts[ER_COUNT(SENSITIVITIES)] = {0};
    for (int s = 0; s < ER_COUNT(SENSITIVITIES); s++) {
        traced_set(&traced, "sensitivity", SENSITIVITIES[s]);
        Canvas means = traced_draw(&traced, ER_REGIONS, NULL, 0, NULL);
        ErDrawing *drawing;
        REQUIRE(er_drawing_new(traced.detector, NULL, 0, NULL, &drawing) == ER_OK);
        static Cracks cracks;
        static int labels[HEIGHT][WIDTH], totals[WIDTH * HEIGHT][2];
        read_cracks(&traced, &cracks);
        flood(&cracks, labels);
        memset(totals, 0, sizeof totals);
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++) {
                int first = labels[y][x], first_y = first / WIDTH;
                int64_t expected = first == y * WIDTH + x
                                       ? counts[s]++
                                       : er_region_under(drawing, (ErPoint){(float)(first % WIDTH), (float)first_y});
                CHECK(er_region_under(drawing, (ErPoint){(float)x, (float)y}) == expected);
                totals[first][0] += *canvas_at(&traced.canvas, x, y);
                totals[first][1]++;
            }
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const int *total = totals[labels[i / WIDTH][i % WIDTH]];
            CHECK_NEAR(means.pixels[3 * i], (double)total[0] / total[1], 0.51);
        }
        er_drawing_free(drawing);
        canvas_free(&means);
    }
    CHECK(counts[1] > counts[0] && counts[0] > counts[2]);
    traced_free(&traced);
}

static void paths_follow_the_shown_cracks_and_no_others(void)
{
    Random random = {2};
    for (int trial = 0; trial < 3; trial++) {
        Traced traced = faint_and_strong(&random);
        for (int s = 0; s < ER_COUNT(SENSITIVITIES); s++) {
            traced_set(&traced, "sensitivity", SENSITIVITIES[s]);
            size_t count, shown = 0, missed = 0;
            ErPoint *points = flatten(traced_paths(&traced, NULL), &count);
            static Cracks cracks;
            static ErPoint middles[2 * WIDTH * HEIGHT];
            read_cracks(&traced, &cracks);
            for (int y = 0; y < HEIGHT; y++)
                for (int x = 0; x < 2 * WIDTH; x++) {
                    int column = x / 2, down = x % 2;
                    if ((down ? cracks.below : cracks.right)[y][column] >= 32768)
                        middles[shown++] = (ErPoint){(float)column + (down ? 0.5f : 1), (float)y + (down ? 1 : 0.5f)};
                }
            for (size_t i = 0; i < count; i += 8)
                CHECK_WITHIN(distance_to_nearest(middles, shown, points[i].x, points[i].y), 0, 3);
            for (size_t i = 0; i < shown; i += 4)
                missed += distance_to_nearest(points, count, middles[i].x, middles[i].y) > 3;
            CHECK(shown > 50 && missed <= 1);
            free(points);
        }
        traced_free(&traced);
    }
}

static void a_new_cut_keeps_the_map(void)
{
    Random random = {3};
    Traced traced = faint_and_strong(&random);
    size_t usual = traced_paths(&traced, NULL)->anchor_count;
    /* Making any part of the map would report progress, and so add to the job. */
    for (int s = 0; s < ER_COUNT(SENSITIVITIES); s++) {
        traced_set(&traced, "sensitivity", SENSITIVITIES[s]);
        REQUIRE(er_detect(traced.detector, &traced.settings, NULL) == ER_OK);
        ErJob job = er_job_start(NULL);
        const ErCurves *curves;
        CHECK(er_map_curves(traced.detector->map, true, &job, 1, &curves) == ER_OK && job.done == 0);
    }
    traced_set(&traced, "iterations", 0);
    CHECK(traced_paths(&traced, NULL)->anchor_count != usual);
    traced_free(&traced);
}

/* What GIMP's canvas shows: the mean light of the pixels, or their mean opacity. */
static double reduced_sample(const Canvas *whole, int x, int y, int channel, int step, bool as_light)
{
    double sum = 0;
    for (int i = 0; i < step * step; i++) {
        const uint8_t *pixel = canvas_at(whole, x * step + i % step, y * step + i / step);
        double level = pixel[channel];
        sum += as_light ? level * level : level;
    }
    return as_light ? sqrt(sum) / step : sum / (step * step);
}

static void check_view(Traced *traced, ErResult result, int channel, bool as_light, double most_error)
{
    enum { STEP = 4 };
    Canvas whole = traced_draw(traced, result, NULL, 0, NULL);
    Canvas view = canvas_new(WIDTH / STEP, HEIGHT / STEP, whole.channels, 0);
    size_t stride = (size_t)view.width * view.channels;
    ErDrawing *drawing;
    REQUIRE(er_drawing_new(traced->detector, NULL, 0, NULL, &drawing) == ER_OK);
    CHECK(er_read_view(drawing, 1.0 / STEP, (ErRect){0, 0, 7, view.height}, view.channels, view.pixels, stride) ==
          ER_OK);
    ErRect rest = {7, 0, view.width - 7, view.height};
    CHECK(er_read_view(drawing, 1.0 / STEP, rest, view.channels, canvas_at(&view, 7, 0), stride) == ER_OK);
    rest.x++;
    CHECK(er_read_view(drawing, 1.0 / STEP, rest, view.channels, view.pixels, stride) == ER_INVALID);
    CHECK(er_read_view(drawing, 2, (ErRect){0, 0, 1, 1}, view.channels, view.pixels, stride) == ER_INVALID);
    double bias = 0, error = 0, count = view.width * view.height;
    for (int y = 0; y < view.height; y++)
        for (int x = 0; x < view.width; x++) {
            double difference = canvas_at(&view, x, y)[channel] - reduced_sample(&whole, x, y, channel, STEP, as_light);
            bias += difference / count;
            error += fabs(difference) / count;
        }
    CHECK_NEAR(bias, 0, most_error / 3);
    CHECK_WITHIN(error, 0, most_error);
    er_drawing_free(drawing);
    canvas_free(&view);
    canvas_free(&whole);
}

static void a_view_looks_like_the_reduced_result(void)
{
    Random random = {4};
    Traced traced = faint_and_strong(&random);
    check_view(&traced, ER_PROBABILITY, 0, true, 2);
    check_view(&traced, ER_REGIONS, 1, false, 2);
    check_view(&traced, ER_LINES, 3, false, 12);
    traced_set(&traced, "background", PAPER);
    check_view(&traced, ER_LINES, 0, true, 9);
    traced_set(&traced, "line-width", 6);
    check_view(&traced, ER_LINES, 0, true, 15);
    traced_free(&traced);
}

/* Few edges are read from the map's spots, which must follow the sensitivity and the paint. */
static void a_view_of_few_edges_follows_each_change(void)
{
    Canvas canvas = canvas_new(WIDTH, HEIGHT, 1, 100), hints = canvas_new(WIDTH, HEIGHT, 4, 0);
    canvas_paint(&canvas, shape_disc, (double[]){26, 30, 18}, 220);
    canvas_paint(&canvas, shape_disc, (double[]){70, 40, 18}, 106);
    Traced traced = traced_by("contours", canvas);
    for (int s = 0; s < ER_COUNT(SENSITIVITIES); s++) {
        traced_set(&traced, "sensitivity", SENSITIVITIES[s]);
        check_view(&traced, ER_PROBABILITY, 0, true, 0.3);
        CHECK(er_map_spots(traced.detector->map, 30));
    }
    static const uint8_t paints[][4] = {{255, 255, 255, 255}, {0, 255, 0, 255}};
    for (int paint = 0; paint < ER_COUNT(paints); paint++) {
        for (int i = 0; i < 100; i++)
            memcpy(canvas_at(&hints, (paint ? 65 : 3) + i % 10, 30 + i / 10), paints[paint], 4);
        ErImage image = canvas_image(&hints);
        REQUIRE(er_set_hints(traced.detector, &image) == ER_OK);
        check_view(&traced, ER_PROBABILITY, 0, true, 0.3);
    }
    canvas_free(&hints);
    traced_free(&traced);
}

static void a_new_tolerance_gives_the_paths_of_a_new_detector(void)
{
    static const double tolerances[] = {2, 0.1, 0.4};
    Traced kept = faint_and_strong(&(Random){5});
    size_t before = traced_paths(&kept, NULL)->anchor_count;
    for (int i = 0; i < ER_COUNT(tolerances); i++) {
        Traced fresh = faint_and_strong(&(Random){5});
        traced_set(&fresh, "path-tolerance", tolerances[i]);
        traced_set(&kept, "path-tolerance", tolerances[i]);
        const ErPaths *wanted = traced_paths(&fresh, NULL), *paths = traced_paths(&kept, NULL);
        REQUIRE(paths->anchor_count == wanted->anchor_count && paths->anchor_count != before);
        for (size_t k = 0; k < paths->anchor_count; k++)
            CHECK(er_same_point(paths->anchors[k].after, wanted->anchors[k].after));
        before = paths->anchor_count;
        traced_free(&fresh);
    }
    traced_free(&kept);
}

static void clipping_keeps_what_is_in_the_mask(void)
{
    Canvas canvas = canvas_new(120, 60, 1, 70), mask = canvas_new(120, 60, 1, 0);
    canvas_paint(&canvas, shape_disc, (double[]){30, 30, 20}, 185);
    canvas_paint(&canvas, shape_disc, (double[]){90, 30, 20}, 185);
    canvas_paint(&mask, shape_rectangle, (double[]){0, 0, 90, 60}, 255);
    Traced traced = traced_as_given(BETWEEN_BANDS, canvas);
    traced_paths(&traced, NULL);
    ErImage image = canvas_image(&mask);
    REQUIRE(er_clip_paths(&traced.paths, &image) == ER_OK);
    for (size_t i = 0; i < traced.paths.stroke_count; i++)
        CHECK(traced.paths.strokes[i].closed == (stroke_end(&traced.paths, i, false).x < 60));
    size_t count;
    ErPoint *points = flatten(&traced.paths, &count);
    CHECK_WITHIN(distance_to_nearest(points, count, 70, 30), 0, 1.5);
    for (size_t i = 0; i < count; i++) {
        CHECK_WITHIN(points[i].x, 0, 90.6);
        CHECK_NEAR(hypotf(points[i].x - (points[i].x < 60 ? 30.0f : 90.0f), points[i].y - 30), 20, 1);
    }
    free(points);
    canvas_free(&mask);
    traced_free(&traced);
}

int main(void)
{
    RUN(regions_are_what_the_shown_cracks_close);
    RUN(paths_follow_the_shown_cracks_and_no_others);
    RUN(a_new_cut_keeps_the_map);
    RUN(a_view_looks_like_the_reduced_result);
    RUN(a_view_of_few_edges_follows_each_change);
    RUN(a_new_tolerance_gives_the_paths_of_a_new_detector);
    RUN(clipping_keeps_what_is_in_the_mask);
    return check_summary();
}
