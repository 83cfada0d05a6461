/* `centre-lines` on the shapes that thinning gets wrong, and on the gaps that let a fill leak. */
#include "traced.h"

#include <math.h>
#include <stdlib.h>

enum { PAPER = 240, INK = 20 };

/* From one point to another, with a width, and square ends. */
static bool bar(double x, double y, const double *n)
{
    double dx = n[2] - n[0], dy = n[3] - n[1], length = hypot(dx, dy);
    double along = ((x - n[0]) * dx + (y - n[1]) * dy) / length;
    return along >= 0 && along <= length && fabs((x - n[0]) * dy - (y - n[1]) * dx) / length < n[4] / 2;
}

static void paint_bar(Canvas *canvas, double x0, double y0, double x1, double y1, double width)
{
    canvas_paint(canvas, bar, (double[]){x0, y0, x1, y1, width}, INK);
}

static bool ring(double x, double y, const double *x_y_radius_width)
{
    const double *n = x_y_radius_width;
    return fabs(hypot(x - n[0], y - n[1]) - n[2]) < n[3] / 2;
}

/* A picture's paths, and points along them. */
typedef struct {
    Traced traced;
    size_t strokes, count;
    ErPoint *points;
} Lines;

static Lines lines_of(Canvas canvas)
{
    Lines lines = {.traced = traced_by("centre-lines", canvas)};
    const ErPaths *paths = traced_paths(&lines.traced, NULL);
    lines.strokes = paths->stroke_count;
    lines.points = flatten(paths, &lines.count);
    return lines;
}

static void lines_free(Lines *lines)
{
    free(lines->points);
    traced_free(&lines->traced);
}

static double distance_to(const Lines *lines, double x, double y)
{
    return distance_to_nearest(lines->points, lines->count, x, y);
}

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

static int fills_of(Traced *traced)
{
    Canvas edges = traced_draw(traced, ER_PROBABILITY, NULL, 0, NULL);
    int fills = count_fills(&edges);
    canvas_free(&edges);
    return fills;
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

/* A box, whose top is drawn in a way that leaves a gap of three pixels. */
static Canvas box_with_gap(int kind)
{
    Canvas canvas = canvas_new(150, 150, 1, PAPER);
    paint_bar(&canvas, 20, 130, 130, 130, 3);
    paint_bar(&canvas, 20, 131, 20, 49, 3);
    paint_bar(&canvas, 130, 131, 130, 49, 3);
    paint_bar(&canvas, 20, 50, 80, 50, 3);
    if (kind == 0) { /* two ends that overshoot each other */
        paint_bar(&canvas, 130, 50, 100, 44, 3);
        paint_bar(&canvas, 100, 44, 60, 44, 3);
    } else if (kind == 1) { /* an end that turns away, towards another further off */
        paint_bar(&canvas, 130, 50, 88, 50, 3);
        paint_bar(&canvas, 88, 51, 84, 41, 3);
        paint_bar(&canvas, 74, 16, 69, 3, 3);
    } else if (kind == 2) { /* two corners, and no end */
        paint_bar(&canvas, 80, 51, 60, 20, 3);
        paint_bar(&canvas, 130, 50, 86, 50, 3);
        paint_bar(&canvas, 86, 51, 106, 20, 3);
    } else { /* a stub too short to point anywhere */
        paint_bar(&canvas, 130, 50, 86, 50, 3);
        paint_bar(&canvas, 86, 20, 86, 80, 3);
        paint_bar(&canvas, 78, 51, 78, 45, 3);
    }
    return canvas;
}

static bool is_one_fill(Traced *traced, ErPoint one, int x, int y)
{
    Canvas mask = traced_draw(traced, ER_SELECTION, &one, 1, NULL);
    bool same = *canvas_at(&mask, x, y) > 127;
    canvas_free(&mask);
    return same;
}

static void a_small_gap_of_any_shape_closes_at_every_max_gap(void)
{
    const double gaps[] = {ER_AUTOMATIC, 5, 12, 50};
    for (int kind = 0; kind < 4; kind++) {
        Traced traced = traced_by("centre-lines", box_with_gap(kind));
        for (int i = 0; i < 4; i++) {
            traced_set(&traced, "max-gap", gaps[i]);
            CHECK_NEAR(is_one_fill(&traced, (ErPoint){70, 110}, 5, 5) * (1 + kind), 0, 0);
        }
        traced_set(&traced, "max-gap", 0);
        CHECK(is_one_fill(&traced, (ErPoint){70, 110}, 5, 5));
        traced_free(&traced);
    }
}

/* Two small rooms in a larger drawing, whose wall is broken by four pixels anywhere from its middle to its foot. */
static void a_gap_between_small_areas_closes_however_bold_the_wall(void)
{
    Random random = {8};
    for (int trial = 0; trial < 40; trial++) {
        double width = 2 + trial % 10, half = 20 + width, top = 40 - half / 2, foot = 40 + half / 2;
        double gap = random_between(&random, 40, foot - width / 2 - 2), lean = random_between(&random, -4, 4);
        Canvas canvas = canvas_new(420, 80, 1, PAPER);
        paint_bar(&canvas, 50 + half, 40, 410, 40, width);
        paint_bar(&canvas, 50 + lean, top, 50 - lean, foot, width);
        canvas_paint(&canvas, shape_rectangle, (double[]){30, gap - 2, 70, gap + 2}, PAPER);
        for (int side = -1; side <= 1; side += 2) {
            paint_bar(&canvas, 50 - half, 40 + side * half / 2, 50 + half, 40 + side * half / 2, width);
            paint_bar(&canvas, 50 + side * half, top - width / 2, 50 + side * half, foot + width / 2, width);
        }
        Traced traced = traced_by("centre-lines", canvas);
        traced_set(&traced, "max-gap", trial < 20 ? ER_AUTOMATIC : trial < 30 ? 5 : 50);
        CHECK_NEAR(fills_of(&traced), 3, 0);
        traced_free(&traced);
    }
}

/* Neither side of the gap has an end or a corner, only a bump whose spur is pruned. */
static void a_gap_between_two_bumps_closes(void)
{
    Canvas canvas = canvas_new(560, 80, 1, PAPER);
    for (int side = -1; side <= 1; side += 2) {
        paint_bar(&canvas, 0, 40 + 13 * side, 560, 40 + 13 * side, 12);
        paint_bar(&canvas, 60, 40 + 13 * side, 60, 40 + 2 * side, 6);
    }
    Traced traced = traced_by("centre-lines", canvas);
    CHECK_NEAR(fills_of(&traced), 4, 0);
    traced_free(&traced);
}

/* Each end of the wall has a nearer line beside it, and is too crooked for a bridge. */
static void an_end_is_sealed_past_its_neighbour(void)
{
    Canvas canvas = canvas_new(80, 200, 1, PAPER);
    for (int side = -1; side <= 1; side += 2) {
        double x = 40 + 2 * side;
        paint_bar(&canvas, x, 100 + 2 * side, x, 100 + 100 * side, 2);
        paint_bar(&canvas, x, 100 + 16 * side, x + 10 * side, 100 + 16 * side, 2);
        paint_bar(&canvas, x + 4 * side, 100 + 16 * side, x + 4 * side, 100 + 2 * side, 2);
    }
    Traced traced = traced_by("centre-lines", canvas);
    CHECK_NEAR(fills_of(&traced), 2, 0);
    traced_free(&traced);
}

/* Three rings cross the picture, and pass within a few pixels of each other with no end or corner. */
static void a_fill_holds_at_a_smooth_neck_where_no_line_is_drawn(void)
{
    for (int trial = 0; trial < 8; trial++) {
        double width = 2 + trial * 3 % 8, gap = trial < 6 ? 2 + trial % 3 : 12, radius = 30 - (width + gap) / 2;
        Canvas canvas = canvas_new(120, 90, 1, PAPER);
        for (int x = 0; x <= 120; x += 60)
            canvas_paint(&canvas, ring, (double[]){x, 45, radius, width}, INK);
        Traced traced = traced_by("centre-lines", canvas);
        traced_set(&traced, "max-gap", trial % 2 ? ER_AUTOMATIC : trial % 4 ? 5 : 50);
        CHECK(is_one_fill(&traced, (ErPoint){30, 5}, 30, 85) == (gap > 4));
        CHECK_NEAR(traced_paths(&traced, NULL)->stroke_count, 3, 0);
        traced_set(&traced, "max-gap", 0);
        CHECK(is_one_fill(&traced, (ErPoint){30, 5}, 30, 85));
        traced_free(&traced);
    }
}

static void a_fill_holds_at_a_dotted_line(void)
{
    for (int radius = 2; radius < 6; radius++) {
        Canvas canvas = canvas_new(130, 130, 1, PAPER);
        for (int i = 0, count = 283 / (2 * radius + 4) + 1; i < count; i++) {
            double angle = 6.2832 * i / count;
            canvas_paint(&canvas, shape_disc, (double[]){65 + 45 * cos(angle), 65 + 45 * sin(angle), radius}, INK);
        }
        Traced traced = traced_by("centre-lines", canvas);
        CHECK(!is_one_fill(&traced, (ErPoint){65, 65}, 5, 5));
        CHECK(is_one_fill(&traced, (ErPoint){65, 65}, 65, 102));
        traced_free(&traced);
    }
}

/* No ball could roll far between its dots. */
static void a_fill_holds_round_a_crowded_area(void)
{
    Canvas canvas = canvas_new(200, 110, 1, PAPER);
    for (int x = 50; x < 200; x += 100) {
        canvas_paint(&canvas, ring, (double[]){x, 55, 47, 3}, INK);
    }
    canvas_paint(&canvas, shape_rectangle, (double[]){0, 100, 200, 103}, INK);
    for (int y = 75; y < 100; y += 10)
        for (int x = 60; x < 140; x += 10)
            if (hypot(x - 50, y - 55) > 52 && hypot(x - 150, y - 55) > 52)
                canvas_paint(&canvas, shape_disc, (double[]){x, y, 2}, INK);
    Traced traced = traced_by("centre-lines", canvas);
    CHECK(!is_one_fill(&traced, (ErPoint){100, 5}, 105, 90));
    traced_free(&traced);
}

static void the_paper_between_rows_of_small_print_is_one_fill(void)
{
    Canvas canvas = canvas_new(200, 110, 1, PAPER);
    for (int y = 30; y < 80; y += 10)
        for (int x = 25; x < 180; x += y % 20 == 0 ? 154 : 11)
            canvas_paint(&canvas, ring, (double[]){x, y, 3, 1.6}, INK);
    Traced traced = traced_by("centre-lines", canvas);
    CHECK(is_one_fill(&traced, (ErPoint){5, 5}, 100, 40) && is_one_fill(&traced, (ErPoint){5, 5}, 100, 60));
    traced_free(&traced);
}

/* The numerals and the line together part the picture, so only their being letters keeps them apart. */
static void numerals_in_a_dimension_line_keep_their_shapes(void)
{
    Canvas canvas = canvas_new(300, 80, 1, PAPER);
    paint_bar(&canvas, 0, 48, 124, 48, 2);
    paint_bar(&canvas, 171, 42, 300, 42, 2);
    for (int x = 128; x < 150; x += 14) {
        paint_bar(&canvas, x, 32, x + 11, 32, 3);
        paint_bar(&canvas, x + 10, 32, x + 1, 50, 3);
    }
    canvas_paint(&canvas, ring, (double[]){161, 41, 6, 3}, INK);
    Lines lines = lines_of(canvas);
    CHECK_NEAR(lines.strokes, 5, 0);
    CHECK_NEAR(fills_of(&lines.traced), 2, 0);
    CHECK(!is_one_fill(&lines.traced, (ErPoint){50, 5}, 50, 75));
    lines_free(&lines);
}

static void serifs_in_line_are_not_bridged(void)
{
    Canvas canvas = canvas_new(150, 70, 1, PAPER);
    for (int x = 25; x < 130; x += 24) {
        paint_bar(&canvas, x, 15, x, 55, 4);
        paint_bar(&canvas, x - 11, 15, x + 11, 15, 3);
        paint_bar(&canvas, x - 11, 55, x + 11, 55, 3);
    }
    Traced traced = traced_by("centre-lines", canvas);
    CHECK_NEAR(fills_of(&traced), 1, 0);
    traced_free(&traced);
}

/* A scan's blur leaves the paper between them half inked. */
static void letters_that_nearly_touch_are_not_joined(void)
{
    Canvas canvas = canvas_new(125, 40, 1, PAPER);
    for (int x = 10; x < 100; x += 11) {
        paint_bar(&canvas, x + 4, 12, x + 4, 28, 2);
        for (int y = 11; y < 30; y += 16) {
            canvas_paint(&canvas, shape_rectangle, (double[]){x, y, x + 9, y + 2}, INK);
            canvas_paint(&canvas, shape_rectangle, (double[]){x + 9, y, x + 11, y + 2}, 150);
        }
    }
    Traced traced = traced_by("centre-lines", canvas);
    CHECK_NEAR(fills_of(&traced), 1, 0);
    traced_free(&traced);
}

static void letters_a_few_pixels_apart_are_not_joined(void)
{
    Canvas canvas = canvas_new(140, 50, 1, PAPER);
    for (int i = 0; i < 6; i++) {
        paint_bar(&canvas, 15 + 18 * i, 15, 15 + 18 * i, 36, 2);
        paint_bar(&canvas, 14 + 18 * i, 35, 29 + 18 * i, 35, 2);
        paint_bar(&canvas, 14 + 18 * i, 16, 27 + 18 * i, 22, 2);
    }
    Lines lines = lines_of(canvas);
    CHECK(fills_of(&lines.traced) == 1);
    CHECK_WITHIN(distance_to(&lines, 30, 23), 2, 4);
    lines_free(&lines);
}

static void nor_are_large_bold_ones(void)
{
    Canvas canvas = canvas_new(200, 80, 1, PAPER);
    for (int x = 20; x < 180; x += 32) {
        paint_bar(&canvas, x, 15, x, 65, 8);
        paint_bar(&canvas, x - 4, 19, x + 24, 19, 8);
        paint_bar(&canvas, x - 4, 61, x + 24, 61, 8);
    }
    Traced traced = traced_by("centre-lines", canvas);
    CHECK_NEAR(fills_of(&traced), 1, 0);
    traced_free(&traced);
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
    RUN(a_small_gap_of_any_shape_closes_at_every_max_gap);
    RUN(a_gap_between_small_areas_closes_however_bold_the_wall);
    RUN(a_gap_between_two_bumps_closes);
    RUN(an_end_is_sealed_past_its_neighbour);
    RUN(a_fill_holds_at_a_smooth_neck_where_no_line_is_drawn);
    RUN(a_fill_holds_at_a_dotted_line);
    RUN(a_fill_holds_round_a_crowded_area);
    RUN(the_paper_between_rows_of_small_print_is_one_fill);
    RUN(numerals_in_a_dimension_line_keep_their_shapes);
    RUN(serifs_in_line_are_not_bridged);
    RUN(letters_that_nearly_touch_are_not_joined);
    RUN(letters_a_few_pixels_apart_are_not_joined);
    RUN(nor_are_large_bold_ones);
    RUN(ink_on_a_transparent_layer_may_be_dark_or_light);
    return check_summary();
}
