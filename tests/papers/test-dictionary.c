/* Hancock and Kittler's dictionary, and their probabilistic relaxation against its formula and their claims. */
#include "labels.h"

#include <math.h>
#include <stdio.h>

static ErDictionary dictionary;

static void the_rules_give_181_labellings(void)
{
    static const int expected[] = {1, 16, 48, 108, 8, 0, 0, 0, 0, 0};
    int by_length[ER_WINDOW + 1] = {0};
    for (int i = 0; i < dictionary.count; i++) {
        int length = 0;
        for (int place = 0; place < ER_WINDOW; place++)
            length += dictionary.entries[i][place] != ER_NO_EDGE;
        by_length[length]++;
    }
    CHECK(dictionary.count == 181);
    for (int length = 0; length <= ER_WINDOW; length++)
        CHECK(by_length[length] == expected[length]);
    for (int label = 0; label < ER_LABELS; label++)
        CHECK_NEAR(181 * er_label_frequency(&dictionary, ER_CENTRE, label), label ? 17 : 113, 1e-9);
}

static void plain_dictionary(Window window, double *weights)
{
    for (int i = 0; i < dictionary.count; i++) {
        double product = 1;
        for (int place = 0; place < ER_WINDOW; place++)
            product *= window[place][dictionary.entries[i][place]] / (dictionary.entries[i][place] ? 17 : 113);
        weights[dictionary.entries[i][ER_CENTRE]] += product;
    }
    if (window[ER_CENTRE][ER_NO_EDGE] > 1.5 / 32768)
        return;
    weights[ER_NO_EDGE] = 0;
    for (int arrow = 1; arrow < ER_LABELS; arrow++)
        weights[arrow] += 1e-200 * window[ER_CENTRE][arrow];
}

static void the_fast_support_is_the_literal_sum(void)
{
    check_rule(unsmoothed("dictionary"), plain_dictionary);
}

/* The defaults, first differences without smoothing, and the preset. */
enum { SETUPS = 3 };

static Canvas edges_by(int setup, const Canvas *canvas, int iterations)
{
    ErSettings settings = settings_for("dictionary");
    set(&settings, "smoothing", setup ? 0 : ER_AUTOMATIC);
    set(&settings, "iterations", iterations);
    choose(&settings, "gradient", setup == 2 ? "sobel" : "auto");
    ErImage image = canvas_image(canvas);
    return detect_edges(&image, &settings, NULL);
}

/* A step of `contrast`, so far from its middle, after a Gaussian blur. */
static uint8_t soft_step(double distance, double blur, int contrast)
{
    return (uint8_t)lround(128 + contrast / 2.0 * erf(distance / (blur * sqrt(2))));
}

static void a_soft_step_is_one_whole_line_at_every_angle(void)
{
    enum { SIDE = 48, FIRST = 12, LENGTH = 24 };
    for (int degrees = 0; degrees < 360; degrees += 5)
        for (int i = 0; i < 3 * SETUPS; i++) {
            double across = cos(degrees * acos(-1) / 180), down = sin(degrees * acos(-1) / 180);
            Canvas canvas = canvas_new(SIDE, SIDE, 1, 0);
            for (int y = 0; y < SIDE; y++)
                for (int x = 0; x < SIDE; x++)
                    *canvas_at(&canvas, x, y) =
                        soft_step((x - 23.8) * across + (y - 23.8) * down, 0.6 + i % 3 * 0.5, degrees % 2 ? 130 : 40);
            Canvas edges = edges_by(i / 3, &canvas, ER_AUTOMATIC);
            int found = 0, total = 0;
            for (int along = FIRST; along < FIRST + LENGTH; along++) {
                int before = total;
                for (int k = 0; k < SIDE; k++)
                    total += *(fabs(across) > 0.7 ? canvas_at(&edges, k, along) : canvas_at(&edges, along, k)) >= 128;
                found += total > before;
            }
            if (!CHECK(found >= 0.95 * LENGTH && total <= 1.25 * LENGTH))
                printf("# %d degrees, case %d: %d rows, %d pixels\n", degrees, i, found, total);
            canvas_free(&edges);
            canvas_free(&canvas);
        }
}

static Canvas soft_disc(int radius, double blur, int contrast)
{
    Canvas canvas = canvas_new(100, 100, 1, 0);
    for (int y = 0; y < 100; y++)
        for (int x = 0; x < 100; x++)
            *canvas_at(&canvas, x, y) = soft_step(radius - hypot(x - 49.7, y - 50.1), blur, contrast);
    return canvas;
}

static void a_disc_keeps_its_outline_for_200_iterations(void)
{
    static const double blurs[] = {0.01, 0.4, 1};
    for (int radius = 8; radius < 45; radius += 9)
        for (int i = 0; i < 3 * SETUPS; i++) {
            Canvas canvas = soft_disc(radius, blurs[i % 3], radius % 2 ? 254 : -30);
            Canvas edges = edges_by(i / 3, &canvas, 200);
            /* An 8-connected circle has 4 * sqrt(2) pixels for each of its radius. */
            if (!CHECK_WITHIN(count_edge_pixels(&edges) / (radius * sqrt(32)), 0.95, 1.1))
                printf("# radius %d, case %d\n", radius, i);
            canvas_free(&edges);
            canvas_free(&canvas);
        }
}

static void a_wide_edge_has_no_lines_on_its_flanks(void)
{
    Canvas canvas = soft_disc(30, 3, 130), edges = edges_by(2, &canvas, ER_AUTOMATIC);
    CHECK_WITHIN(count_edge_pixels(&edges) / (30 * sqrt(32)), 0.95, 1.1);
    canvas_free(&edges);
    canvas_free(&canvas);
}

static void noisy_and_broken_outlines_converge_on_a_hard_labelling(void)
{
    Canvas canvas = noisy_discs(150, 120, 8, 4);
    for (int setup = 0; setup < SETUPS; setup++) {
        Canvas early = edges_by(setup, &canvas, ER_AUTOMATIC), late = edges_by(setup, &canvas, 200);
        int undecided = 0;
        for (int i = 0; i < 150 * 120; i++)
            undecided += late.pixels[i] % 255 != 0;
        CHECK_WITHIN(undecided, 0, 0);
        CHECK_WITHIN(count_edge_pixels(&early), 400, 1000);
        CHECK_WITHIN((double)count_edge_pixels(&late) / count_edge_pixels(&early), 0.95, 1.02);
        canvas_free(&early);
        canvas_free(&late);
    }
    canvas_free(&canvas);
}

static void the_threshold_is_the_contrast_at_which_a_line_holds(void)
{
    Canvas canvas = canvas_new(20, 20, 1, 100);
    canvas_paint(&canvas, shape_rectangle, (double[]){10, 0, 20, 20}, 120);
    ErImage image = canvas_image(&canvas);
    for (int threshold = 19; threshold <= 21; threshold += 2) {
        ErSettings settings = unsmoothed("dictionary");
        set(&settings, "threshold", threshold);
        Canvas edges = detect_edges(&image, &settings, NULL);
        CHECK(count_edge_pixels(&edges) == (threshold < 20 ? 20 : 0));
        canvas_free(&edges);
    }
    canvas_free(&canvas);
}

int main(void)
{
    er_compile_dictionary(&dictionary);
    RUN(the_rules_give_181_labellings);
    RUN(the_fast_support_is_the_literal_sum);
    RUN(a_soft_step_is_one_whole_line_at_every_angle);
    RUN(a_disc_keeps_its_outline_for_200_iterations);
    RUN(a_wide_edge_has_no_lines_on_its_flanks);
    RUN(noisy_and_broken_outlines_converge_on_a_hard_labelling);
    RUN(the_threshold_is_the_contrast_at_which_a_line_holds);
    return check_summary();
}
