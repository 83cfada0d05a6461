/* `centre-lines` on the shapes that thinning gets wrong. */
#include "inked.h"

#include <math.h>

/* How far the lines stray from the straight one through a point. */
static double straying(const Lines *lines, double x, double y, double angle)
{
    double furthest = 0;
    for (size_t i = 0; i < lines->count; i++)
        furthest = fmax(furthest, fabs((lines->points[i].x - x) * sin(angle) - (lines->points[i].y - y) * cos(angle)));
    return furthest;
}

/* How far a circle strays from the lines. */
static double miss_of_circle(const Lines *lines, double x, double y, double radius)
{
    double furthest = 0;
    for (int i = 0; i < 24; i++)
        furthest = fmax(furthest, distance_to(lines, x + radius * cos(i * 0.262), y + radius * sin(i * 0.262)));
    return furthest;
}

static void stems_stay_straight_to_their_ends(void)
{
    for (int trial = 0; trial < 24; trial++) {
        double angle = trial % 8 == 7 ? 0.7854 : trial % 8 ? 0.37 * trial : 0, width = 6 + trial * 7 % 25;
        double dx = 65 * cos(angle), dy = 65 * sin(angle);
        Canvas canvas = canvas_new(170, 170, 1, PAPER);
        paint_bar(&canvas, 85 - dx, 85 - dy, 85 + dx, 85 + dy, width);
        Lines lines = lines_of(canvas);
        CHECK_WITHIN(lines.strokes, 1, 1);
        CHECK_WITHIN(straying(&lines, 85, 85, angle), 0, 1);
        CHECK_WITHIN(distance_to(&lines, 85 + dx, 85 + dy), 0, 0.6 * width + 2);
        CHECK_WITHIN(distance_to(&lines, 85 - dx, 85 - dy), 0, 0.6 * width + 2);
        lines_free(&lines);
    }
}

static void so_do_stems_that_are_cut_at_a_slant(void)
{
    for (int trial = 0; trial < 8; trial++) {
        double angle = 1.5708 + (trial % 2 ? 1 : -1) * (0.3 + 0.05 * trial), dx = 99 * cos(angle), dy = 99 * sin(angle);
        Canvas canvas = canvas_new(170, 140, 1, PAPER);
        paint_bar(&canvas, 85 - dx, 70 - dy, 85 + dx, 70 + dy, 10 + 2 * trial);
        canvas_paint(&canvas, shape_rectangle, (double[]){0, 0, 170, 15}, PAPER);
        canvas_paint(&canvas, shape_rectangle, (double[]){0, 125, 170, 140}, PAPER);
        Lines lines = lines_of(canvas);
        CHECK_WITHIN(lines.strokes, 1, 1);
        CHECK_WITHIN(straying(&lines, 85, 70, angle), 0, 1);
        lines_free(&lines);
    }
}

static void a_tapered_stroke_is_followed_to_its_point(void)
{
    Canvas canvas = canvas_new(160, 60, 1, PAPER);
    for (int x = 20; x < 140; x++)
        canvas_paint(&canvas, shape_disc, (double[]){x, 30, fmin((140 - x) / 4.0, 7)}, INK);
    Lines lines = lines_of(canvas);
    CHECK_WITHIN(distance_to(&lines, 139, 30), 0, 5);
    lines_free(&lines);
}

static void a_bump_grows_no_spur_but_a_twig_is_kept(void)
{
    for (int trial = 0; trial < 12; trial++) {
        double angle = 0.3 * (trial / 3 % 4), c = cos(angle), s = sin(angle), reach = trial % 3 == 2 ? 26 : 12;
        Canvas canvas = canvas_new(150, 150, 1, PAPER);
        paint_bar(&canvas, 75 - 65 * c, 75 - 65 * s, 75 + 65 * c, 75 + 65 * s, 16);
        if (trial % 3 == 0)
            canvas_paint(&canvas, shape_disc, (double[]){75 + 8 * s, 75 - 8 * c, 4}, INK);
        else
            paint_bar(&canvas, 75, 75, 75 + reach * s, 75 - reach * c, 6);
        Lines lines = lines_of(canvas);
        CHECK_NEAR(lines.strokes, trial % 3 == 2 ? 2 : 1, 0);
        if (trial % 3 < 2)
            CHECK_WITHIN(straying(&lines, 75, 75, angle), 0, 1);
        lines_free(&lines);
    }
}

static void strokes_along_the_border_are_traced(void)
{
    for (int width = 1; width < 20; width += width + 1) {
        Canvas canvas = canvas_new(150, 120, 1, INK);
        canvas_paint(&canvas, shape_rectangle, (double[]){width, width, 150 - width, 120 - width}, PAPER);
        Lines lines = lines_of(canvas);
        double middle = width / 2.0;
        CHECK(lines.strokes == 1 && lines.traced.paths.strokes[0].closed);
        CHECK_WITHIN(fmax(distance_to(&lines, 70, middle), distance_to(&lines, 70, 120 - middle)), 0, 0.7);
        CHECK_WITHIN(fmax(distance_to(&lines, middle, 50), distance_to(&lines, 150 - middle, 50)), 0, 0.7);
        lines_free(&lines);
    }
}

static void a_stroke_that_leaves_the_picture_runs_straight_to_its_border(void)
{
    for (int trial = 0; trial < 12; trial++) {
        double angle = 1.5708 + 0.17 * (trial - 5), dx = 200 * cos(angle), dy = 200 * sin(angle);
        Canvas canvas = canvas_new(200, 80, 1, PAPER);
        paint_bar(&canvas, 100 - dx, 40 - dy, 100 + dx, 40 + dy, 2 + trial * 5 % 11);
        Lines lines = lines_of(canvas);
        CHECK_WITHIN(lines.strokes, 1, 1);
        CHECK_WITHIN(straying(&lines, 100, 40, angle), 0, 1.3);
        CHECK(fills_of(&lines.traced) == 2);
        lines_free(&lines);
    }
}

static void solid_areas_are_outlined(void)
{
    for (int radius = 8; radius < 90; radius += radius) {
        Canvas canvas = canvas_new(220, 150, 1, PAPER);
        canvas_paint(&canvas, shape_disc, (double[]){75.3, 74.6, radius}, INK);
        paint_bar(&canvas, 75, 75, 210, 60, 2.5);
        canvas_add_noise(&canvas, 2, &(Random){radius});
        Lines lines = lines_of(canvas);
        CHECK_WITHIN(miss_of_circle(&lines, 75.3, 74.6, radius), 0, 1.3);
        CHECK_WITHIN(distance_to(&lines, 75.3, 74.6), radius - 1, radius + 1);
        CHECK_WITHIN(distance_to(&lines, 183, 63), 0, 0.5);
        CHECK(fills_of(&lines.traced) == 2);
        lines_free(&lines);
    }
    Canvas canvas = canvas_new(120, 100, 1, PAPER);
    canvas_paint(&canvas, shape_rectangle, (double[]){20, 30, 100, 70}, INK);
    Lines lines = lines_of(canvas);
    CHECK(lines.strokes == 1 && lines.traced.paths.strokes[0].closed);
    CHECK_WITHIN(fmax(distance_to(&lines, 20, 30), distance_to(&lines, 100, 70)), 0, 1);
    lines_free(&lines);
}

/* Its soft edge leaves tones between the ink's and the paper's, wherever it falls on the paper's cells. */
static void a_solid_too_wide_for_the_closing_has_a_whole_and_even_outline(void)
{
    for (int trial = 0; trial < 4; trial++) {
        Canvas canvas = canvas_new(400, 220, 1, PAPER);
        double angle = 0.08 + 0.05 * trial, x = 250 + 1.3 * trial;
        for (int row = 0; row < 220; row++)
            for (int column = 0; column < 400; column++) {
                double inside = (column + 0.5 - x) * cos(angle) - (row + 0.5) * sin(angle);
                *canvas_at(&canvas, column, row) = (uint8_t)(INK + (PAPER - INK) / (1 + exp(1.5 * inside)));
            }
        Lines lines = lines_of(canvas);
        CHECK_WITHIN(lines.strokes, 1, 1);
        CHECK_WITHIN(straying(&lines, x, 0, 1.5708 - angle), 0, 0.7);
        CHECK_NEAR(fills_of(&lines.traced), 2, 0);
        lines_free(&lines);
    }
}

static void a_bold_stroke_among_fine_ones_stays_one_line(void)
{
    for (int width = 12; width <= 108; width *= 3) {
        Random random = {width};
        Canvas canvas = canvas_new(6 * width + 40, 3 * width + 70, 1, PAPER);
        paint_bar(&canvas, 20, 60 + width / 2.0, 20 + 6 * width, 63 + width / 2.0, width);
        for (int i = 0; i < 12; i++) /* a ragged edge */
            canvas_paint(&canvas, shape_disc, (double[]){random_between(&random, 30, 6 * width), 61, 1 + width / 20.0},
                         i % 2 ? INK : PAPER);
        for (int y = 10; y < 40; y += 10)
            paint_bar(&canvas, 10, y, 6 * width, y, 2);
        Lines lines = lines_of(canvas);
        CHECK_WITHIN(lines.strokes, 4, 4);
        CHECK_WITHIN(distance_to(&lines, 20 + 3 * width, 61.5 + width / 2.0), 0, 1 + width / 30.0);
        lines_free(&lines);
    }
}

static void crowded_strokes_stay_apart_beside_bold_ones(void)
{
    Random random = {4};
    Canvas canvas = canvas_new(200, 150, 1, PAPER);
    for (int i = 0; i < 8; i++) {
        paint_bar(&canvas, 10, 12.5 + 6 * i, 190, 12.5 + 6 * i, 3);
        paint_bar(&canvas, 70.5 + 6 * i, 5, 70.5 + 6 * i, 62, 3);
        canvas_paint(&canvas, ring, (double[]){20 + 16 * i, 78, 4.5, 3}, INK);
    }
    paint_bar(&canvas, 10, 105, 190, 105, 14);
    paint_bar(&canvas, 10, 130, 190, 130, 14);
    canvas_add_noise(&canvas, 5, &random);
    Lines lines = lines_of(canvas);
    for (int i = 0; i < 8; i++) {
        CHECK_WITHIN(distance_to(&lines, 40, 12.5 + 6 * i), 0, 0.5);
        CHECK_WITHIN(miss_of_circle(&lines, 20 + 16 * i, 78, 4.5), 0, 1);
    }
    CHECK_WITHIN(distance_to(&lines, 100, 105), 0, 0.5);
    CHECK_NEAR(fills_of(&lines.traced), 1 + 7 * 7 + 8, 0);
    lines_free(&lines);
}

static void smudges_are_left_out_and_a_line_as_faint_is_not(void)
{
    Random random = {6};
    Canvas canvas = canvas_new(200, 160, 1, PAPER);
    canvas_paint(&canvas, shape_rectangle, (double[]){20, 10, 180, 13}, 80);
    canvas_paint(&canvas, shape_rectangle, (double[]){20, 30, 180, 32}, PAPER - 32);
    for (int y = 45; y < 160; y++)
        for (int x = 0; x < 200; x++) {
            double streak = fabs(y - 65.0) / 5, blot = fmax(hypot(x - 100, y - 120) - 14, 0) / 6;
            double smudge = 28 * (exp(-streak * streak / 2) + exp(-blot * blot / 2));
            *canvas_at(&canvas, x, y) -= (uint8_t)fmax(smudge * (1 + 0.2 * random_normal(&random)), 0);
        }
    canvas_add_noise(&canvas, 2, &random);
    Lines lines = lines_of(canvas);
    CHECK_WITHIN(lines.strokes, 2, 2);
    CHECK_WITHIN(distance_to(&lines, 100, 31), 0, 0.7);
    lines_free(&lines);
}

static void an_erased_line_is_left_out_where_it_crosses_a_smear(void)
{
    Random random = {7};
    Canvas canvas = canvas_new(200, 100, 1, PAPER);
    canvas_paint(&canvas, shape_rectangle, (double[]){20, 10, 180, 13}, 100);
    for (int y = 25; y < 100; y++)
        for (int x = 0; x < 200; x++) {
            double line = (y - 60.0) / 3, smear = hypot(x - 100, y - 60) / 22;
            double smudge = 30 * (exp(-line * line / 2) + exp(-smear * smear / 2));
            *canvas_at(&canvas, x, y) -= (uint8_t)fmax(smudge * (1 + 0.1 * random_normal(&random)), 0);
        }
    canvas_add_noise(&canvas, 2, &random);
    Lines lines = lines_of(canvas);
    CHECK_WITHIN(lines.strokes, 1, 1);
    lines_free(&lines);
}

static void ink_on_a_transparent_layer_may_be_dark_or_light(void)
{
    for (int level = 0; level <= 255; level += 255) {
        Canvas cover = canvas_new(200, 130, 1, 0), canvas = canvas_new(200, 130, 2, level);
        canvas_paint(&cover, ring, (double[]){35, 65, 25, 3}, 255);
        canvas_paint(&cover, shape_disc, (double[]){135, 65, 55}, 255);
        for (int i = 0; i < 200 * 130; i++)
            canvas.pixels[2 * i + 1] = cover.pixels[i];
        Lines lines = lines_of(canvas);
        CHECK_WITHIN(lines.strokes, 2, 2);
        CHECK_WITHIN(fmax(miss_of_circle(&lines, 35, 65, 25), miss_of_circle(&lines, 135, 65, 55)), 0, 0.7);
        canvas_free(&cover);
        lines_free(&lines);
    }
}

int main(void)
{
    RUN(stems_stay_straight_to_their_ends);
    RUN(so_do_stems_that_are_cut_at_a_slant);
    RUN(a_tapered_stroke_is_followed_to_its_point);
    RUN(a_bump_grows_no_spur_but_a_twig_is_kept);
    RUN(strokes_along_the_border_are_traced);
    RUN(a_stroke_that_leaves_the_picture_runs_straight_to_its_border);
    RUN(solid_areas_are_outlined);
    RUN(a_solid_too_wide_for_the_closing_has_a_whole_and_even_outline);
    RUN(a_bold_stroke_among_fine_ones_stays_one_line);
    RUN(crowded_strokes_stay_apart_beside_bold_ones);
    RUN(smudges_are_left_out_and_a_line_as_faint_is_not);
    RUN(an_erased_line_is_left_out_where_it_crosses_a_smear);
    RUN(ink_on_a_transparent_layer_may_be_dark_or_light);
    return check_summary();
}
