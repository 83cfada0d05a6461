/* `centre-lines` on the gaps that let a fill leak, and on those between letters, which are meant. */
#include "inked.h"

#include <math.h>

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

int main(void)
{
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
    return check_summary();
}
