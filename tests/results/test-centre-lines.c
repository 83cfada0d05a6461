#include "traced.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 160, RADIUS = 55, LIGHT_INK = 2 };

static const double CENTRE_X = 80.3, CENTRE_Y = 79.6;

typedef struct {
    double width, gap;  /* of the ring; the gap is on its right */
    double paper, ink;  /* levels */
    double dimming;     /* the share of the light that is lost from left to right */
    double shadow;      /* the share that is lost beyond a sharp, slanting edge */
    double noise, pits; /* the standard deviations of the paper, and of the ink as a share of it */
} Drawing;

static bool ring(double x, double y, const double *width_gap)
{
    return fabs(hypot(x - CENTRE_X, y - CENTRE_Y) - RADIUS) < width_gap[0] / 2 &&
           !(x > CENTRE_X && fabs(y - CENTRE_Y) < width_gap[1] / 2);
}

static Traced scan(Drawing drawing)
{
    Random random = {7};
    Canvas canvas = canvas_new(SIZE, SIZE, 1, 0);
    canvas_paint(&canvas, ring, (double[]){drawing.width, drawing.gap}, 255);
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++) {
            uint8_t *pixel = canvas_at(&canvas, x, y);
            double cover = fmin(*pixel / 255.0 * (1 + drawing.pits * random_normal(&random)), 1);
            double light = (1 - drawing.dimming * x / SIZE) * (2 * x + y > 250 ? 1 - drawing.shadow : 1);
            *pixel = (uint8_t)fmin((drawing.paper + (drawing.ink - drawing.paper) * cover) * light + 0.5, 255);
        }
    canvas_add_noise(&canvas, drawing.noise, &random);
    return traced_by("centre-lines", canvas);
}

static void check_ring(Drawing drawing, double tolerance)
{
    Traced traced = scan(drawing);
    const ErPaths *paths = traced_paths(&traced, NULL);
    if (CHECK_WITHIN(paths->stroke_count, 1, 1))
        CHECK(paths->strokes[0].closed);
    size_t count;
    ErPoint *points = flatten(paths, &count);
    double furthest = 0;
    for (size_t i = 0; i < count; i++)
        furthest = fmax(furthest, fabs(hypot(points[i].x - CENTRE_X, points[i].y - CENTRE_Y) - RADIUS));
    CHECK_WITHIN(furthest, 0, tolerance);
    Canvas edges = traced_draw(&traced, ER_PROBABILITY, NULL, 0, NULL);
    CHECK(count_fills(&edges) == 2);
    CHECK_WITHIN(count_edge_pixels(&edges), 300, 380);
    canvas_free(&edges);
    free(points);
    traced_free(&traced);
}

static void follows_the_middle_of_thin_and_thick_strokes(void)
{
    for (int width = 1; width < 30; width += 1 + width / 2)
        check_ring((Drawing){.width = width, .paper = 240, .ink = 20}, 0.4 + 0.01 * width);
}

static void finds_light_ink_on_a_dark_ground(void)
{
    check_ring((Drawing){.width = 1.5, .paper = 30, .ink = 120, .dimming = 0.4, .noise = 3}, 0.5);
    check_ring((Drawing){.width = 12, .paper = 0, .ink = 255}, 0.5);
}

static void ignores_uneven_light(void)
{
    check_ring((Drawing){.width = 3, .paper = 250, .ink = 150, .dimming = 0.7, .noise = 2}, 0.5);
    check_ring((Drawing){.width = 3, .paper = 240, .ink = 40, .shadow = 0.35, .noise = 2}, 1);
}

static void sees_pencil_through_noise_and_grain(void)
{
    check_ring((Drawing){.width = 2, .paper = 220, .ink = 175, .noise = 8}, 0.8);
    check_ring((Drawing){.width = 4, .paper = 190, .ink = 60, .noise = 25}, 0.8);
    check_ring((Drawing){.width = 9, .paper = 235, .ink = 110, .noise = 2, .pits = 0.5}, 1);
}

static void ignores_grain_on_paper_that_is_burnt_out(void)
{
    Random random = {5};
    Traced traced = scan((Drawing){.width = 3, .paper = 255, .ink = 195});
    for (int y = 0; y < SIZE; y += 2)
        for (int x = 0; x < SIZE; x += 2) {
            int grain = (int)fmax(6 * random_normal(&random) - 3, 0);
            for (int i = 0; i < 4; i++)
                *canvas_at(&traced.canvas, x + i % 2, y + i / 2) -= (uint8_t)grain;
        }
    CHECK_WITHIN(traced_paths(&traced, NULL)->stroke_count, 1, 1);
    traced_free(&traced);
}

static void ignores_the_grain_of_shading(void)
{
    Random random = {5};
    Traced traced = scan((Drawing){.width = 4, .paper = 255, .ink = 130});
    for (int y = 0; y < SIZE; y += 2)
        for (int x = 0; x < SIZE; x += 2) {
            double depth = fmin(fmax(2.0 * (x - 70), 0), 60) * (1 + 0.08 * random_normal(&random));
            for (int i = 0; i < 4 && hypot(x - CENTRE_X, y - CENTRE_Y) < RADIUS; i++) {
                uint8_t *pixel = canvas_at(&traced.canvas, x + i % 2, y + i / 2);
                *pixel = (uint8_t)fmin(*pixel, 255 - depth);
            }
        }
    Canvas edges = traced_draw(&traced, ER_PROBABILITY, NULL, 0, NULL);
    CHECK_WITHIN(count_fills(&edges), 2, 2);
    CHECK_WITHIN(count_edge_pixels(&edges), 300, 380);
    canvas_free(&edges);
    traced_free(&traced);
}

static void bare_paper_has_no_lines(void)
{
    for (int noise = 0; noise < 30; noise += 1 + noise) {
        Traced traced = scan((Drawing){.paper = 200, .dimming = 0.5, .shadow = noise % 3 * 0.3, .noise = noise});
        CHECK_WITHIN(traced_paths(&traced, NULL)->stroke_count, 0, 0);
        traced_free(&traced);
    }
}

static bool closes(Drawing drawing, const char *name, double value)
{
    Traced traced = scan(drawing);
    traced_set(&traced, name, value);
    const ErPaths *paths = traced_paths(&traced, NULL);
    bool closed = paths->stroke_count == 1 && paths->strokes[0].closed;
    traced_free(&traced);
    return closed;
}

static void relaxation_bridges_small_gaps_only(void)
{
    for (int width = 1; width < 12; width += 3)
        check_ring((Drawing){.width = width, .gap = 7, .paper = 240, .ink = 20, .noise = 2}, 1);
    Drawing narrow = {.width = 3, .gap = 6, .paper = 240, .ink = 20}, wide = narrow;
    wide.gap = 26;
    CHECK(closes(narrow, "iterations", 1));
    CHECK(!closes(narrow, "iterations", 0));
    CHECK(!closes(narrow, "max-gap", 0));
    CHECK(!closes(wide, "max-gap", ER_AUTOMATIC));
    CHECK(closes(wide, "max-gap", 35));
    CHECK(!closes(narrow, "ink", LIGHT_INK));
}

static void a_stroke_that_stops_short_of_another_reaches_it(void)
{
    Canvas canvas = canvas_new(100, 100, 1, 255);
    canvas_paint(&canvas, shape_rectangle, (double[]){0, 20, 100, 23}, 0);
    canvas_paint(&canvas, shape_rectangle, (double[]){48, 26, 51, 100}, 0);
    Traced traced = traced_by("centre-lines", canvas);
    Canvas edges = traced_draw(&traced, ER_PROBABILITY, NULL, 0, NULL);
    CHECK(count_fills(&edges) == 3);
    CHECK(traced_paths(&traced, NULL)->stroke_count == 2);
    canvas_free(&edges);
    traced_free(&traced);
}

/* The ticks cut the line into arcs that are too short to earn a bridge. */
static void a_gap_is_sealed_among_stipple(void)
{
    for (int seed = 1; seed <= 12; seed++) {
        Random random = {seed};
        Canvas canvas = canvas_new(100, 100, 1, 255);
        for (int i = 0; i < 160; i++) {
            int x = 50 + (int)(14 * random_normal(&random)), y = 50 + (int)(14 * random_normal(&random));
            if (abs(x - 49) > 4)
                canvas_paint(&canvas, shape_rectangle, (double[]){x, y, x + 1, y + 4}, 0);
        }
        for (int half = 0; half < 2; half++) {
            canvas_paint(&canvas, shape_rectangle, (double[]){48, 52 * half, 51, 48 + 52 * half}, 0);
            canvas_paint(&canvas, shape_rectangle, (double[]){42, 36 + 26 * half, 57, 38 + 26 * half}, 0);
        }
        Traced traced = traced_by("centre-lines", canvas);
        Canvas chosen = traced_draw(&traced, ER_SELECTION, &(ErPoint){2, 2}, 1, NULL);
        CHECK(*canvas_at(&chosen, 2, 2) == 255 && *canvas_at(&chosen, 97, 2) == 0);
        canvas_free(&chosen);
        traced_free(&traced);
    }
}

static void a_dot_is_kept_and_dust_is_not(void)
{
    Traced traced = scan((Drawing){.width = 4, .paper = 240, .ink = 20});
    canvas_paint(&traced.canvas, shape_disc, (double[]){80, 80, 2.5}, 20);
    *canvas_at(&traced.canvas, 60, 70) = *canvas_at(&traced.canvas, 8, 9) = 20;
    const ErPaths *paths = traced_paths(&traced, NULL);
    if (CHECK(paths->stroke_count == 2)) {
        ErPoint dot = stroke_end(paths, paths->strokes[0].closed ? 1 : 0, false);
        CHECK_WITHIN(distance_to_nearest(&dot, 1, 80, 80), 0, 1.2);
    }
    traced_free(&traced);
}

static void sensitivity_finds_fainter_strokes(void)
{
    Traced traced = scan((Drawing){.width = 4, .paper = 240, .ink = 20, .noise = 0.5});
    canvas_paint(&traced.canvas, shape_rectangle, (double[]){50, 65, 110, 68}, 200);
    canvas_paint(&traced.canvas, shape_rectangle, (double[]){50, 90, 110, 93}, 234);
    for (int i = 0; i < 3; i++) {
        traced_set(&traced, "sensitivity", 50 * i);
        CHECK_NEAR(traced_paths(&traced, NULL)->stroke_count, 1 + i, 0);
    }
    traced_free(&traced);
}

static void the_measures_show_it_settle(void)
{
    Traced traced = scan((Drawing){.width = 2, .gap = 6, .paper = 220, .ink = 185, .noise = 8});
    traced_set(&traced, "iterations", 10);
    traced_paths(&traced, &(ErControl){.measure = true});
    const ErMeasures *rows;
    REQUIRE(er_measures(traced.detector, &rows) == 11);
    CHECK(rows[0].entropy > 0 && rows[0].inconsistency == 0 && rows[0].drift == 0);
    CHECK(rows[1].inconsistency > 1 && rows[1].drift == rows[1].inconsistency);
    CHECK(rows[10].inconsistency < rows[1].inconsistency / 1000);
    traced_free(&traced);
}

static void threads_and_cpu_change_nothing(void)
{
    Canvas results[2];
    for (int i = 0; i < 2; i++) {
        Random random = {3};
        Traced traced = traced_by("centre-lines", random_patches(500, 300, 4, &random));
        traced_set(&traced, "sensitivity", 90);
        results[i] = traced_draw(&traced, ER_SELECTION, NULL, 0,
                                 &(ErControl){.threads = 1 + 4 * i, .cpu = i ? ER_ANY_CPU : ER_BASELINE});
        traced_free(&traced);
    }
    CHECK(count_edge_pixels(&results[0]) > 5000);
    CHECK(memcmp(results[0].pixels, results[1].pixels, 500 * 300) == 0);
    canvas_free(&results[0]);
    canvas_free(&results[1]);
}

int main(void)
{
    RUN(follows_the_middle_of_thin_and_thick_strokes);
    RUN(finds_light_ink_on_a_dark_ground);
    RUN(ignores_uneven_light);
    RUN(sees_pencil_through_noise_and_grain);
    RUN(ignores_grain_on_paper_that_is_burnt_out);
    RUN(ignores_the_grain_of_shading);
    RUN(bare_paper_has_no_lines);
    RUN(relaxation_bridges_small_gaps_only);
    RUN(a_stroke_that_stops_short_of_another_reaches_it);
    RUN(a_gap_is_sealed_among_stipple);
    RUN(a_dot_is_kept_and_dust_is_not);
    RUN(sensitivity_finds_fainter_strokes);
    RUN(the_measures_show_it_settle);
    RUN(threads_and_cpu_change_nothing);
    return check_summary();
}
