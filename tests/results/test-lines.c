#include "traced.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PAPER = 1 };

static void lines_are_the_paths_drawn_with_a_round_pen(void)
{
    static const double widths[] = {0.3, 1, 2.5, 9, 50};
    Random random = {1};
    for (int trial = 0; trial < 10; trial++) {
        double width = widths[trial % 5];
        Traced traced = traced_as_given(trial % 2 ? BRIGHT_PIXELS : BETWEEN_BANDS, random_patches(56, 40, 14, &random));
        traced_set(&traced, "line-width", width);
        size_t count;
        ErPoint *points = flatten(traced_paths(&traced, NULL), &count);
        Canvas lines = traced_draw(&traced, ER_LINES, NULL, 0, &(ErControl){.threads = 3});
        Canvas mask = traced_draw(&traced, ER_SELECTION, NULL, 0, &(ErControl){.threads = 1});
        for (int y = 0; y < lines.height; y++)
            for (int x = 0; x < lines.width; x++) {
                double cover = (fmax(width, 1) + 1) / 2 - distance_to_nearest(points, count, x + 0.5, y + 0.5);
                CHECK_NEAR(canvas_at(&lines, x, y)[3] / 255.0, fmin(fmax(cover, 0), 1) * fmin(width, 1), 0.1);
                CHECK(canvas_at(&lines, x, y)[3] == *canvas_at(&mask, x, y));
            }
        free(points);
        canvas_free(&lines);
        canvas_free(&mask);
        traced_free(&traced);
    }
}

static Traced upright_step(void)
{
    Canvas canvas = canvas_new(20, 10, 1, 0);
    canvas_paint(&canvas, shape_rectangle, (double[]){10, 0, 20, 10}, 255);
    return traced_as_given(BETWEEN_BANDS, canvas);
}

static void lines_take_their_colour_and_background(void)
{
    Traced traced = upright_step();
    traced_set(&traced, "line-colour", 0x1040C0);
    traced_set(&traced, "line-width", 3);
    Canvas clear = traced_draw(&traced, ER_LINES, NULL, 0, NULL);
    CHECK(memcmp(canvas_at(&clear, 7, 0), (uint8_t[]){16, 64, 192, 0, 16, 64, 192, 128, 16, 64, 192, 255}, 12) == 0);
    traced_set(&traced, "background", PAPER);
    Canvas paper = traced_draw(&traced, ER_LINES, NULL, 0, NULL);
    CHECK(memcmp(canvas_at(&paper, 7, 9), (uint8_t[]){255, 255, 255, 255, 135, 159, 223, 255, 16, 64, 192, 255}, 12) ==
          0);
    canvas_free(&clear);
    canvas_free(&paper);
    traced_free(&traced);
}

static void a_line_of_the_usual_width_holds_a_bucket_fill(void)
{
    Canvas canvas = canvas_new(90, 90, 1, 70);
    canvas_paint(&canvas, shape_disc, (double[]){45.2, 44.7, 37.4}, 185);
    canvas_paint(&canvas, shape_rectangle, (double[]){30, 30, 60, 60}, 70);
    Traced traced = traced_as_given(BETWEEN_BANDS, canvas);
    Canvas mask = traced_draw(&traced, ER_SELECTION, NULL, 0, NULL);
    CHECK(count_fills(&mask) == 3);
    canvas_free(&mask);
    traced_free(&traced);
}

static bool refuse(void *user, double fraction)
{
    (void)user;
    (void)fraction;
    return false;
}

static void wrong_calls_are_refused(void)
{
    Traced traced = upright_step();
    uint8_t out[20 * 10 * 4];
    traced_paths(&traced, NULL);
    CHECK(er_draw(traced.detector, NULL, 0, NULL, out, 80) == ER_INVALID);
    Canvas lines = traced_draw(&traced, ER_LINES, NULL, 0, NULL);
    CHECK(er_draw(traced.detector, NULL, 0, NULL, out, 79) == ER_INVALID);
    CHECK(er_draw(traced.detector, NULL, 1, NULL, out, 80) == ER_INVALID);
    CHECK(er_draw(traced.detector, NULL, 0, NULL, NULL, 80) == ER_INVALID);
    CHECK(er_draw(NULL, NULL, 0, NULL, out, 80) == ER_INVALID);
    CHECK(er_draw(traced.detector, NULL, 0, &(ErControl){.progress = refuse}, out, 80) == ER_CANCELLED);
    ErPaths paths;
    CHECK(er_trace_paths(NULL, NULL, &paths) == ER_INVALID && !paths.strokes);
    CHECK(er_trace_paths(traced.detector, &(ErControl){.progress = refuse}, &paths) == ER_CANCELLED && !paths.strokes);
    canvas_free(&lines);
    traced_free(&traced);
}

int main(void)
{
    RUN(lines_are_the_paths_drawn_with_a_round_pen);
    RUN(lines_take_their_colour_and_background);
    RUN(a_line_of_the_usual_width_holds_a_bucket_fill);
    RUN(wrong_calls_are_refused);
    return check_summary();
}
