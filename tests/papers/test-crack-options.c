/* What the 1980 paper proposes and does not build. */
#include "trial.h"

#include <stdlib.h>
#include <string.h>

static void a_restart_goes_on_from_the_greater_of_first_and_last(void)
{
    Canvas canvas = noisy_discs(60, 50, 4, 1);
    Trial trial = trial_of_canvas(&canvas, settings_for("crack"));
    Trial by_hand = trial_of_canvas(&canvas, settings_for("crack"));
    ErField *first = trial_relax(&trial, 0), *last = trial_relax(&trial, 6), *plain = trial_relax(&trial, 7);
    for (int i = 0; i < 60 * 50 * ER_SIDES; i++) {
        int side = i % ER_SIDES, x = i / ER_SIDES % 60, y = i / ER_SIDES / 60;
        double p = ER_MAX(probability_at(&trial, first, side, x, y), probability_at(&trial, last, side, x, y));
        if (sign_at(&trial, side, x, y))
            trial_set(&by_hand, side, x, y, sign_at(&trial, side, x, y) * ER_MAX(p, 1e-9));
    }
    set(&trial.settings, "restart", 6);
    ErField *restarted = trial_relax(&trial, 7), *expected = trial_relax(&by_hand, 1), *early = trial_relax(&trial, 6);
    int unlike_expected = 0, unlike_plain = 0;
    for (int i = 0; i < 60 * 50; i++) {
        unlike_expected += abs(restarted->levels[0][i] - expected->levels[0][i]) > 300;
        unlike_plain += abs(restarted->levels[0][i] - plain->levels[0][i]) > 300;
    }
    CHECK_WITHIN(unlike_expected, 0, 3);
    CHECK_WITHIN(unlike_plain, 500, 3000);
    CHECK(memcmp(early->levels[0], last->levels[0], sizeof(ErLevel) * 60 * 50) == 0);
    ErField *fields[] = {first, last, plain, restarted, expected, early};
    for (int i = 0; i < ER_COUNT(fields); i++)
        er_field_free(fields[i]);
    trial_free(&trial);
    trial_free(&by_hand);
    canvas_free(&canvas);
}

/* The support for an upright crack in row 1, whose own profile is 40, 40, 100, 100, 100. */
static double support_between(const uint8_t *other_rows, const char *option, double weight)
{
    Canvas canvas = canvas_new(5, 3, 1, 0);
    for (int y = 0; y < 3; y++)
        memcpy(canvas_at(&canvas, 0, y), y == 1 ? (uint8_t[]){40, 40, 100, 100, 100} : other_rows, 5);
    ErSettings settings = settings_for("crack");
    choose(&settings, "rule", "basic");
    set(&settings, "v01", 0.25);
    set(&settings, option, weight);
    Trial trial = trial_of_canvas(&canvas, settings);
    memset(trial.evidence->codes[ER_BELOW], 0, sizeof(ErCode) * 15);
    for (int y = 0; y < 3; y++)
        trial_set(&trial, ER_RIGHT, 1, y, 0.5);
    double f = relax_once(&trial, ER_RIGHT, 1, 1);
    trial_free(&trial);
    canvas_free(&canvas);
    return f;
}

static void a_neighbour_of_another_width_supports_less(void)
{
    static const uint8_t sharp[] = {40, 40, 100, 100, 100}, soft[] = {40, 60, 80, 100, 100};
    CHECK_NEAR(support_between(sharp, "width-support", 1), 0.375, 0.001);
    CHECK_NEAR(support_between(soft, "width-support", 0), 0.375, 0.001);
    /* Widths of 1 and 3 halve each neighbour. */
    CHECK_NEAR(support_between(soft, "width-support", 1), 0.25 * 0.25 + 2 * 0.25 * 0.25 * 0.75, 0.005);
}

static void a_neighbour_between_like_regions_supports_more(void)
{
    static const uint8_t like[] = {40, 40, 100, 100, 100}, unlike[] = {150, 150, 210, 210, 210};
    CHECK_NEAR(support_between(like, "region-support", 1), 0.75 * 0.75 + 2 * 0.25 * 0.75 * 0.25, 0.001);
    CHECK_NEAR(support_between(unlike, "region-support", 0), 0.375, 0.001);
    CHECK_NEAR(support_between(unlike, "region-support", 1), 0, 0.001);
}

static void noise_units_keep_the_outline_and_drop_the_noise(void)
{
    Random random = {1};
    Canvas canvas = canvas_new(120, 120, 1, 100);
    canvas_paint(&canvas, shape_rectangle, (double[]){30, 30, 90, 90}, 150);
    canvas_add_noise(&canvas, 8, &random);
    ErImage image = canvas_image(&canvas);
    ErSettings settings = settings_for("crack");
    Canvas as_written = detect_edges(&image, &settings, NULL);
    set(&settings, "noise-units", 1);
    Canvas mended = detect_edges(&image, &settings, NULL);
    CHECK_WITHIN(count_edge_pixels(&as_written), 0.4 * 120 * 120, 120 * 120);
    CHECK_WITHIN(count_edge_pixels(&mended), 225, 250);
    canvas_free(&as_written);
    canvas_free(&mended);
    canvas_free(&canvas);
}

/* An H whose bar makes two junctions, and a ring. */
static Canvas drawing_of(int channels, double pen)
{
    Canvas canvas = canvas_new(200, 100, channels, 255);
    canvas_paint(&canvas, shape_rectangle, (double[]){20, 10, 20 + pen, 90}, 0);
    canvas_paint(&canvas, shape_rectangle, (double[]){70, 10, 70 + pen, 90}, 0);
    canvas_paint(&canvas, shape_rectangle, (double[]){20, 50, 70, 50 + pen}, 0);
    canvas_paint(&canvas, shape_disc, (double[]){140, 50, 35.5 + pen}, 0);
    canvas_paint(&canvas, shape_disc, (double[]){140, 50, 35}, 255);
    /* With alpha, black ink lies on transparent black. */
    for (int i = 0; channels == 2 && i < 200 * 100; i++) {
        canvas.pixels[2 * i + 1] = 255 - canvas.pixels[2 * i];
        canvas.pixels[2 * i] = 0;
    }
    return canvas;
}

static void a_drawing_gives_the_papers_conditionals(void)
{
    for (int i = 0; i < 4; i++) {
        Canvas canvas = drawing_of(1 + i % 2, i < 2 ? 1 : 5);
        ErImage image = canvas_image(&canvas);
        ErSettings settings = settings_for("crack");
        set(&settings, "v00", 0.5);
        set(&settings, "v02", 0.5);
        set(&settings, "v11", 0.5);
        set(&settings, "v12", 0.5);
        CHECK(er_count_conditionals(&image, &settings) == ER_OK);
        CHECK(er_get(&settings, "v00") == 0 && er_get(&settings, "v02") == 0);
        CHECK(er_get(&settings, "v01") == 0.25);
        CHECK(er_get(&settings, "v11") == 1 && er_get(&settings, "v12") == 1);
        CHECK_WITHIN(er_get(&settings, "v22"), 0, 0.1);
        canvas_free(&canvas);
    }
}

static void a_blank_or_missing_drawing_is_refused(void)
{
    Canvas canvas = canvas_new(20, 20, 3, 0);
    ErImage image = canvas_image(&canvas);
    ErSettings settings = settings_for("crack");
    CHECK(er_count_conditionals(&image, &settings) == ER_INVALID);
    CHECK(er_count_conditionals(NULL, &settings) == ER_INVALID);
    CHECK(er_count_conditionals(&image, NULL) == ER_INVALID);
    CHECK(er_get(&settings, "v01") == ER_AUTOMATIC);
    canvas_free(&canvas);
}

int main(void)
{
    RUN(a_restart_goes_on_from_the_greater_of_first_and_last);
    RUN(a_neighbour_of_another_width_supports_less);
    RUN(a_neighbour_between_like_regions_supports_more);
    RUN(noise_units_keep_the_outline_and_drop_the_noise);
    RUN(a_drawing_gives_the_papers_conditionals);
    RUN(a_blank_or_missing_drawing_is_refused);
    return check_summary();
}
