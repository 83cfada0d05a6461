/* `centre-lines` on hatching, shading and grain, which must be told apart. */
#include "traced.h"

#include <math.h>
#include <stdlib.h>

enum { SIZE = 160, PAPER = 235, INK = 30 };

/* Adds ink to a disc, where a function of the place says how much. */
static void shade(Canvas *canvas, double radius, double (*ink_at)(int, int, Random *))
{
    Random random = {3};
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++)
            if (hypot(x - 80, y - 80) < radius)
                *canvas_at(canvas, x, y) =
                    (uint8_t)fmin(fmax(*canvas_at(canvas, x, y) - ink_at(x, y, &random), 0), 255);
}

/* The share of the places from `first` to `last` on the rows `top`, `top + pitch` and so on, that have a line within a
 * pixel. */
static double share_traced(const Canvas *edges, int first, int last, int top, int bottom, int pitch)
{
    int found = 0, count = 0;
    for (int y = top; y <= bottom; y += pitch)
        for (int x = first; x <= last; x++, count++)
            found +=
                *canvas_at(edges, x, y - 1) > 127 || *canvas_at(edges, x, y) > 127 || *canvas_at(edges, x, y + 1) > 127;
    return (double)found / count;
}

static Canvas edges_of(Canvas canvas)
{
    Traced traced = traced_by("centre-lines", canvas);
    Canvas edges = traced_draw(&traced, ER_PROBABILITY, NULL, 0, NULL);
    traced_free(&traced);
    return edges;
}

static double cross_hatching(int x, int y, Random *random)
{
    return 115 + 45 * cos(1.5708 * y) + 25 * cos(1.2 * x + 0.4 * y) + 12 * random_normal(random);
}

static void a_scan_of_fine_hatching_is_not_melted(void)
{
    Canvas canvas = canvas_new(SIZE, SIZE, 1, PAPER);
    shade(&canvas, 45, cross_hatching);
    for (int y = 4; y < SIZE; y += 4)
        canvas_paint(&canvas, shape_rectangle, (double[]){5, y - 0.2, 28, y + 1.2}, INK);
    Canvas edges = edges_of(canvas);
    CHECK_WITHIN(share_traced(&edges, 55, 105, 56, 104, 4), 0.85, 1);
    CHECK_WITHIN(share_traced(&edges, 8, 25, 8, 150, 4), 0.95, 1);
    canvas_free(&edges);
}

/* More ink than paper, in strokes that waver in strength, around a small bare patch. */
static double woodcut(int x, int y, Random *random)
{
    double wave = fmin(fmax(0.85 + 0.75 * cos(1.2566 * y), 0), 1);
    return x < 36 && y < 36 ? 0 : 50 + 150 * wave + 22 * random_normal(random);
}

static void the_strokes_of_a_dark_woodcut_are_traced(void)
{
    Canvas canvas = canvas_new(SIZE, SIZE, 1, PAPER);
    shade(&canvas, SIZE, woodcut);
    Canvas edges = edges_of(canvas);
    CHECK_WITHIN(share_traced(&edges, 10, 150, 45, 150, 5), 0.95, 1);
    canvas_free(&edges);
}

static double strokes_on_tone(int x, int y, Random *random)
{
    double tone = fmin(30 + 0.9 * y, 125);
    return abs(x - 80) < 36 ? tone + 55 * (y % 24 < 5) + 6 * random_normal(random) : 0;
}

static void strokes_on_shading_are_traced(void)
{
    Canvas canvas = canvas_new(SIZE, SIZE, 1, PAPER);
    shade(&canvas, SIZE, strokes_on_tone);
    Canvas edges = edges_of(canvas);
    CHECK_WITHIN(share_traced(&edges, 52, 108, 98, 146, 24), 0.95, 1);
    CHECK_WITHIN(share_traced(&edges, 52, 108, 86, 134, 24), 0, 0.05);
    canvas_free(&edges);
}

static double streaky_marker(int x, int y, Random *random)
{
    return fabs(hypot(x - 80, y - 80) - 55) < 11 ? 165 + 22 * cos(0.8 * y) + 2 * random_normal(random) : 0;
}

/* Dark grains of two pixels, with bare paper between them. */
static double crayon(int x, int y, Random *unused)
{
    (void)unused;
    Random random = {1 + x / 2 * 7919 + y / 2 * 104729};
    random_normal(&random);
    return fabs(hypot(x - 80, y - 80) - 55) < 5 && random_normal(&random) > 0 ? 190 : 0;
}

static void a_streaky_or_grainy_stroke_is_one_line(void)
{
    for (int trial = 0; trial < 2; trial++) {
        Canvas canvas = canvas_new(SIZE, SIZE, 1, PAPER);
        shade(&canvas, SIZE, trial ? crayon : streaky_marker);
        Traced traced = traced_by("centre-lines", canvas);
        const ErPaths *paths = traced_paths(&traced, NULL);
        if (CHECK_WITHIN(paths->stroke_count, 1, 1))
            CHECK(paths->strokes[0].closed);
        traced_free(&traced);
    }
}

static bool on_large_ring(double x, double y, const double *x_y_radius)
{
    return fabs(hypot(x - x_y_radius[0], y - x_y_radius[1]) - x_y_radius[2]) < 4;
}

/* Small rings too, so that no smoothing makes it all orderly. */
static void sparse_crayon_is_not_left_in_fragments(void)
{
    static const double rings[][3] = {{150, 150, 120}, {105, 115, 24}, {195, 115, 24}, {150, 200, 24}};
    Random random = {5};
    Canvas canvas = canvas_new(300, 300, 1, PAPER);
    for (int i = 0; i < 300 * 300; i++)
        for (int ring = 0, x = i % 300, y = i / 300; ring < 4 && x % 3 == 0 && y % 3 == 0; ring++)
            if (on_large_ring(x, y, rings[ring]) && random_between(&random, 0, 9) < 4)
                for (int j = 0, left = x + random_between(&random, -1, 1), top = y + random_between(&random, -1, 1);
                     j < 4; j++)
                    *canvas_at(&canvas, left + j % 2, top + j / 2) = INK;
    Traced traced = traced_by("centre-lines", canvas);
    CHECK_WITHIN(traced_paths(&traced, NULL)->stroke_count, 4, 16);
    traced_free(&traced);
}

static void small_print_is_not_smoothed_into_its_rows(void)
{
    for (int turned = 0; turned < 2; turned++) {
        Random random = {9};
        Canvas canvas = canvas_new(SIZE, SIZE, 1, PAPER);
        for (int row = 12; row < SIZE - 10; row += 18)
            for (int along = 6; along < SIZE - 6; along += 6) {
                /* Labels on a map run in several directions. */
                bool upright = turned && along > SIZE / 2;
                double x = upright ? SIZE / 2 + 2 + row % 72 : along, y = upright ? along - 77 + row / 84 * 78 : row;
                canvas_paint(&canvas, shape_disc, (double[]){x, y, 2.8}, INK);
                canvas_paint(&canvas, shape_disc, (double[]){x + random_between(&random, -1, 1), y, 1.6}, PAPER);
            }
        Canvas edges = edges_of(canvas);
        CHECK_WITHIN(count_edge_pixels(&edges), 8 * 25 * 8, 8 * 25 * 20);
        canvas_free(&edges);
    }
}

int main(void)
{
    RUN(a_scan_of_fine_hatching_is_not_melted);
    RUN(the_strokes_of_a_dark_woodcut_are_traced);
    RUN(strokes_on_shading_are_traced);
    RUN(a_streaky_or_grainy_stroke_is_one_line);
    RUN(sparse_crayon_is_not_left_in_fragments);
    RUN(small_print_is_not_smoothed_into_its_rows);
    return check_summary();
}
