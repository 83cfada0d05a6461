#include "traced.h"

#include "base/bezier.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool tilted_square(double x, double y, const double *x_y_half_angle)
{
    double dx = x - x_y_half_angle[0], dy = y - x_y_half_angle[1], c = cos(x_y_half_angle[3]),
           s = sin(x_y_half_angle[3]);
    return fmax(fabs(dx * c + dy * s), fabs(dy * c - dx * s)) < x_y_half_angle[2];
}

static Canvas picture_of(int size, Shape shape, const double *numbers)
{
    Canvas canvas = canvas_new(size, size, 1, 70);
    canvas_paint(&canvas, shape, numbers, 185);
    return canvas;
}

static bool is_one_ring(const ErPaths *paths)
{
    return CHECK(paths->stroke_count == 1) && CHECK(paths->strokes[0].closed);
}

static void check_square(Traced traced, const double *square, double tolerance)
{
    const ErPaths *paths = traced_paths(&traced, NULL);
    if (is_one_ring(paths) && CHECK(paths->anchor_count == 4)) {
        ErPoint corners[4];
        for (int i = 0; i < 4; i++)
            corners[i] = paths->anchors[i].at;
        for (int i = 0; i < 4; i++) {
            double angle = square[3] + (2 * i + 1) * atan(1), reach = square[2] * sqrt(2);
            CHECK_WITHIN(
                distance_to_nearest(corners, 4, square[0] + reach * cos(angle), square[1] + reach * sin(angle)), 0,
                tolerance);
        }
    }
    traced_free(&traced);
}

static void a_square_takes_four_anchors(void)
{
    for (int half = 1; half < 30; half += 7) {
        double square[] = {40, 40, half, 0};
        check_square(traced_as_given(BETWEEN_BANDS, picture_of(80, tilted_square, square)), square, 1e-4);
    }
    Random random = {1};
    for (int i = 0; i < 16; i++) {
        double square[] = {40 + random_uniform(&random), 40 + random_uniform(&random), 12 + i, 0.1 * i};
        check_square(traced_as_given(BETWEEN_BANDS, picture_of(84, tilted_square, square)), square, 0.5);
    }
}

static void check_disc(Traced traced, const double *disc)
{
    const ErPaths *paths = traced_paths(&traced, NULL);
    is_one_ring(paths);
    CHECK_WITHIN(paths->anchor_count, 2, 10);
    size_t count;
    ErPoint *points = flatten(paths, &count);
    for (size_t i = 0; i < count; i++)
        CHECK_NEAR(hypot(points[i].x - disc[0], points[i].y - disc[1]), disc[2], 0.5);
    free(points);
    traced_free(&traced);
}

static void a_disc_takes_few_anchors(void)
{
    Random random = {2};
    for (int radius = 5; radius < 200; radius += radius / 2) {
        double centre = radius + 8,
               disc[] = {centre + random_uniform(&random), centre, radius + random_uniform(&random)};
        check_disc(traced_as_given(BETWEEN_BANDS, picture_of(2 * radius + 17, shape_disc, disc)), disc);
        if (radius < 20)
            continue;
        Canvas jagged = picture_of(2 * radius + 17, shape_disc, disc);
        for (int i = 0; i < jagged.width * jagged.height; i++)
            jagged.pixels[i] = jagged.pixels[i] < 128 ? 0 : 255;
        check_disc(traced_as_given(BETWEEN_BANDS, jagged), disc);
    }
}

static void a_disc_is_four_quarters_of_a_true_circle(void)
{
    for (int radius = 6; radius < 100; radius *= 2) {
        double disc[] = {radius + 8.3, radius + 7.6, radius + 0.2};
        Traced traced = traced_by("contours", picture_of(2 * radius + 17, shape_disc, disc));
        CHECK(is_one_ring(traced_paths(&traced, NULL)) && traced.paths.anchor_count == 4);
        size_t count;
        ErPoint *points = flatten(&traced.paths, &count);
        for (size_t i = 0; i < count; i++)
            CHECK_NEAR(hypot(points[i].x - disc[0], points[i].y - disc[1]), disc[2], 0.12);
        free(points);
        traced_free(&traced);
    }
}

static bool rounded_square(double x, double y, const double *radius_angle)
{
    double c = cos(radius_angle[1]), s = sin(radius_angle[1]), inner = 40 - radius_angle[0];
    double along = fabs((x - 60.3) * c + (y - 59.8) * s), across = fabs((y - 59.8) * c - (x - 60.3) * s);
    return hypot(fmax(along - inner, 0), fmax(across - inner, 0)) < radius_angle[0];
}

static void the_sides_between_round_corners_are_straight(void)
{
    for (int i = 0; i < 6; i++) {
        Traced traced =
            traced_by(i % 2 ? "palette" : "contours", picture_of(120, rounded_square, (double[]){8 + 2 * i, 0.1 * i}));
        const ErPaths *paths = traced_paths(&traced, NULL);
        int straight = 0;
        for (size_t k = 0; is_one_ring(paths) && k < paths->anchor_count; k++)
            straight += er_is_straight(er_segment_of(paths, paths->strokes, k));
        CHECK(straight == 4);
        traced_free(&traced);
    }
}

static void real_methods_give_such_squares_and_discs(void)
{
    static const char *const methods[] = {"contours", "canny", "palette"};
    for (int i = 0; i < 3; i++) {
        double square[] = {40, 40, 22, 0}, tilted[] = {40.2, 39.7, 22, 0.3}, disc[] = {40.4, 39.8, 30.2};
        check_square(traced_by(methods[i], picture_of(80, tilted_square, square)), square, 0.1);
        check_square(traced_by(methods[i], picture_of(80, tilted_square, tilted)), tilted, 0.5);
        check_disc(traced_by(methods[i], picture_of(80, shape_disc, disc)), disc);
    }
}

static void a_step_is_one_straight_stroke_from_border_to_border(void)
{
    for (int i = 0; i < 12; i++) {
        double step[] = {30.3, 29.6, 0.27 * i};
        Traced traced = traced_as_given(BETWEEN_BANDS, picture_of(60, shape_half_plane, step));
        const ErPaths *paths = traced_paths(&traced, NULL);
        CHECK(paths->stroke_count == 1 && paths->anchor_count == 2);
        for (size_t k = 0; k < paths->anchor_count; k++) {
            ErPoint at = paths->anchors[k].at;
            CHECK_NEAR((at.x - step[0]) * cos(step[2]) + (at.y - step[1]) * sin(step[2]), 0, 0.2);
            CHECK_NEAR(fmaxf(fabsf(at.x - 30), fabsf(at.y - 30)), 30, 1e-3);
        }
        traced_free(&traced);
    }
}

static void strokes_meet_exactly_at_a_junction(void)
{
    Canvas canvas = canvas_new(80, 80, 1, 70);
    canvas_paint(&canvas, shape_half_plane, (double[]){40, 40, 0.4}, 122);
    for (int i = 0; i < 80 * 80; i++)
        canvas.pixels[i] = i / 80 >= 40 ? 250 : canvas.pixels[i] - 32;
    Traced traced = traced_as_given(BETWEEN_BANDS, canvas);
    const ErPaths *paths = traced_paths(&traced, NULL);
    REQUIRE(paths->stroke_count == 2 && paths->anchor_count == 5);
    ErPoint meeting[5];
    int count = 0;
    for (int i = 0; i < 5; i++)
        if (hypotf(paths->anchors[i].at.x - 40, paths->anchors[i].at.y - 40) < 0.3)
            meeting[count++] = paths->anchors[i].at;
    CHECK(count == 2 && meeting[0].x == meeting[1].x && meeting[0].y == meeting[1].y);
    traced_free(&traced);
}

static void a_long_spiral_is_one_whole_stroke(void)
{
    double spiral[] = {250, 250, 6, 245};
    Traced traced = traced_as_given(BETWEEN_BANDS, picture_of(500, shape_spiral, spiral));
    is_one_ring(traced_paths(&traced, NULL));
    size_t count;
    ErPoint *points = flatten(&traced.paths, &count);
    double length = 0;
    for (size_t i = 1; i < count; i++)
        length += hypotf(points[i].x - points[i - 1].x, points[i].y - points[i - 1].y);
    /* Two sides for every turn, so the length is twice the area over the pitch. */
    CHECK_NEAR(length / (2 * 3.1416 * 243.5 * 243.5 / 6), 1, 0.01);
    free(points);
    traced_free(&traced);
}

static double distance_to_cracks(const Canvas *canvas, ErPoint point)
{
    double least = INFINITY;
    for (int y = (int)fmaxf(point.y - 4, 0); y < (int)fminf(point.y + 4, (float)canvas->height); y++)
        for (int x = (int)fmaxf(point.x - 4, 0); x < (int)fminf(point.x + 4, (float)canvas->width); x++) {
            int band = *canvas_at(canvas, x, y) / 64;
            double dx = point.x - (x + 0.5), dy = point.y - (y + 0.5);
            if (x + 1 < canvas->width && *canvas_at(canvas, x + 1, y) / 64 != band)
                least = fmin(least, hypot(dx - 0.5, fmax(fabs(dy) - 0.5, 0)));
            if (y + 1 < canvas->height && *canvas_at(canvas, x, y + 1) / 64 != band)
                least = fmin(least, hypot(dy - 0.5, fmax(fabs(dx) - 0.5, 0)));
        }
    return least;
}

static void paths_lie_on_the_edges_and_cover_them(void)
{
    Random random = {3};
    for (int trial = 0; trial < 60; trial++) {
        int width = random_between(&random, 1, 50), height = random_between(&random, 1, 50);
        Traced traced = traced_as_given(BETWEEN_BANDS, random_patches(width, height, 2 + trial % 12, &random));
        size_t count;
        ErPoint *points = flatten(traced_paths(&traced, NULL), &count);
        for (size_t i = 0; i < count; i += 4)
            if (fminf(points[i].x, points[i].y) > 1e-3 && points[i].x < width - 1e-3 && points[i].y < height - 1e-3)
                CHECK_WITHIN(distance_to_cracks(&traced.canvas, points[i]), 0, 2);
        /* Beside the border, a grazing shape is closed along that instead. */
        for (int y = 2; y < height - 2; y++)
            for (int x = 3; x < width - 2; x++)
                if (*canvas_at(&traced.canvas, x - 1, y) / 64 != *canvas_at(&traced.canvas, x, y) / 64)
                    CHECK_WITHIN(distance_to_nearest(points, count, x, y + 0.5), 0, 2.5);
        free(points);
        traced_free(&traced);
    }
}

static void a_thick_band_of_pixels_is_one_stroke(void)
{
    Canvas canvas = canvas_new(100, 100, 1, 0);
    canvas_paint(&canvas, shape_disc, (double[]){50, 50, 40}, 255);
    canvas_paint(&canvas, shape_disc, (double[]){50, 50, 36.5}, 0);
    canvas_paint(&canvas, shape_rectangle, (double[]){50, 9, 51, 12}, 255);
    Traced traced = traced_as_given(BRIGHT_PIXELS, canvas);
    is_one_ring(traced_paths(&traced, NULL));
    traced_free(&traced);
}

static void short_lines_can_be_left_out(void)
{
    Canvas canvas = canvas_new(100, 60, 1, 0);
    canvas_paint(&canvas, shape_rectangle, (double[]){10, 20, 90, 21}, 255);
    canvas_paint(&canvas, shape_rectangle, (double[]){50, 20, 51, 32}, 255);
    canvas_paint(&canvas, shape_rectangle, (double[]){10, 50, 22, 51}, 255);
    canvas_paint(&canvas, shape_rectangle, (double[]){70, 45, 74, 49}, 255);
    canvas_paint(&canvas, shape_rectangle, (double[]){71, 46, 73, 48}, 0);
    Traced traced = traced_as_given(BRIGHT_PIXELS, canvas);
    CHECK(traced_paths(&traced, NULL)->stroke_count == 4);
    traced_set(&traced, "min-length", 20);
    CHECK(traced_paths(&traced, NULL)->stroke_count == 1);
    traced_set(&traced, "min-length", 100);
    CHECK(traced_paths(&traced, NULL)->stroke_count == 0);
    traced_free(&traced);
}

static void a_higher_tolerance_gives_fewer_anchors(void)
{
    Canvas canvas = canvas_new(300, 30, 1, 70);
    for (int x = 0; x < 300; x++)
        for (int y = 0; y < 30; y++)
            *canvas_at(&canvas, x, y) += (uint8_t)(115 * fmin(fmax(y - 15 - 2 * sin(x / 6.0), 0), 1));
    Traced traced = traced_as_given(BETWEEN_BANDS, canvas);
    size_t usual = traced_paths(&traced, NULL)->anchor_count;
    traced_set(&traced, "path-tolerance", 0.05);
    CHECK(traced_paths(&traced, NULL)->anchor_count > usual);
    traced_set(&traced, "path-tolerance", 4);
    CHECK(traced_paths(&traced, NULL)->anchor_count < usual / 2);
    traced_free(&traced);
}

static void each_stroke_begins_at_the_nearest_end_that_is_left(void)
{
    Random random = {4};
    Traced traced = traced_as_given(BETWEEN_BANDS, random_patches(200, 90, 6, &random));
    const ErPaths *paths = traced_paths(&traced, NULL);
    CHECK(paths->stroke_count > 100);
    ErPoint pen = {0, 0};
    for (size_t i = 0; i < paths->stroke_count; i++) {
        ErPoint start = stroke_end(paths, i, false);
        for (size_t later = i; later < paths->stroke_count; later++) {
            if (paths->strokes[later].closed)
                continue;
            ErPoint ends[] = {stroke_end(paths, later, false), stroke_end(paths, later, true)};
            CHECK(distance_to_nearest(&start, 1, pen.x, pen.y) < distance_to_nearest(ends, 2, pen.x, pen.y) + 1e-3);
        }
        pen = stroke_end(paths, i, true);
    }
    traced_free(&traced);
}

static void what_lies_inside_a_ring_comes_before_it(void)
{
    Canvas plate = canvas_new(240, 120, 1, 0);
    const double discs[][3] = {{60, 60, 55}, {40, 60, 25}, {40, 60, 12}, {90, 60, 10}, {180, 60, 50}, {200, 70, 9}};
    const int around[] = {-1, 0, 1, 0, -1, 4};
    for (int i = 0; i < 6; i++)
        canvas_paint(&plate, shape_disc, discs[i], around[i] < 0 || i == 2 ? 127 : 0);
    Traced traced = traced_as_given(BETWEEN_BANDS, plate);
    const ErPaths *paths = traced_paths(&traced, NULL);
    REQUIRE(paths->stroke_count == 6);
    int turns[6] = {0};
    for (int turn = 0; turn < 6; turn++)
        for (int i = 0; i < 6; i++) {
            ErPoint start = stroke_end(paths, turn, false);
            if (fabs(distance_to_nearest(&start, 1, discs[i][0], discs[i][1]) - discs[i][2]) < 1)
                turns[i] = turn;
        }
    for (int i = 0; i < 6; i++)
        CHECK(around[i] < 0 || turns[i] < turns[around[i]]);
    CHECK(turns[0] == 3); /* one plate is finished before the next is begun */
    traced_free(&traced);
}

static void a_tight_crop_is_closed_along_the_border(void)
{
    for (int size = 40; size < 400; size *= 3)
        for (int crop = 0; crop < 3; crop++) {
            Canvas ring = picture_of(size, shape_disc, (double[]){size / 2.0, size / 2.0, size / 2.0 + 0.6 * crop});
            canvas_paint(&ring, shape_disc, (double[]){size / 2.0, size / 2.0, size / 4.0}, 70);
            Traced traced = traced_as_given(BETWEEN_BANDS, ring);
            const ErPaths *paths = traced_paths(&traced, NULL);
            CHECK(paths->stroke_count == 2 && paths->strokes[0].closed && paths->strokes[1].closed);
            size_t count;
            ErPoint *points = flatten(paths, &count);
            for (size_t i = count / 2; i < count && crop == 0; i++)
                CHECK_NEAR(hypot(points[i].x - size / 2.0, points[i].y - size / 2.0), size / 2.0, 0.6);
            free(points);
            traced_free(&traced);
        }
}

static void what_runs_out_of_the_picture_stays_open(void)
{
    Canvas canvas = picture_of(120, shape_disc, (double[]){60, 10, 30});
    canvas_paint(&canvas, shape_rectangle, (double[]){-5, 70, 125, 73}, 185);
    canvas_paint(&canvas, tilted_square, (double[]){60, 125, 25, 0.8}, 185);
    Traced traced = traced_as_given(BETWEEN_BANDS, canvas);
    const ErPaths *paths = traced_paths(&traced, NULL);
    CHECK(paths->stroke_count == 4);
    for (size_t i = 0; i < paths->stroke_count; i++)
        CHECK(!paths->strokes[i].closed);
    traced_free(&traced);
}

static void threads_and_cpu_change_nothing(void)
{
    for (GivenEdges edges = BETWEEN_BANDS; edges <= BRIGHT_PIXELS; edges++) {
        Random random = {5};
        Traced traced = traced_as_given(edges, random_patches(500, 300, 5, &random));
        ErPaths plain = *traced_paths(&traced, &(ErControl){.threads = 1, .cpu = ER_BASELINE});
        traced.paths = (ErPaths){0};
        const ErPaths *paths = traced_paths(&traced, &(ErControl){.threads = 5});
        REQUIRE(paths->anchor_count == plain.anchor_count && paths->stroke_count == plain.stroke_count);
        CHECK(memcmp((const void *)paths->anchors, plain.anchors, plain.anchor_count * sizeof *plain.anchors) == 0);
        for (size_t i = 0; i < plain.stroke_count; i++)
            CHECK(paths->strokes[i].first == plain.strokes[i].first);
        er_paths_free(&plain);
        traced_free(&traced);
    }
}

int main(void)
{
    RUN(a_square_takes_four_anchors);
    RUN(a_disc_takes_few_anchors);
    RUN(a_disc_is_four_quarters_of_a_true_circle);
    RUN(the_sides_between_round_corners_are_straight);
    RUN(real_methods_give_such_squares_and_discs);
    RUN(a_step_is_one_straight_stroke_from_border_to_border);
    RUN(strokes_meet_exactly_at_a_junction);
    RUN(a_long_spiral_is_one_whole_stroke);
    RUN(paths_lie_on_the_edges_and_cover_them);
    RUN(a_thick_band_of_pixels_is_one_stroke);
    RUN(short_lines_can_be_left_out);
    RUN(a_higher_tolerance_gives_fewer_anchors);
    RUN(each_stroke_begins_at_the_nearest_end_that_is_left);
    RUN(what_lies_inside_a_ring_comes_before_it);
    RUN(a_tight_crop_is_closed_along_the_border);
    RUN(what_runs_out_of_the_picture_stays_open);
    RUN(threads_and_cpu_change_nothing);
    return check_summary();
}
