/* The worked numbers of the 1980 paper. */
#include "trial.h"

enum { SIZE = 12, MIDDLE = 5 };

/* With the conditionals of figure 12. */
static ErSettings crack_by(const char *rule)
{
    ErSettings settings = settings_for("crack");
    choose(&settings, "rule", rule);
    set(&settings, "sensitivity", 25);
    return settings;
}

/* The initial probabilities along rows that all hold these levels. */
static void check_profile(ErSettings settings, const int *levels, int count, const double *expected)
{
    Canvas canvas = canvas_new(count, 3, 1, 0);
    for (int i = 0; i < 3 * count; i++)
        canvas.pixels[i] = (uint8_t)levels[i % count];
    Trial trial = trial_of_canvas(&canvas, settings);
    ErField *field = trial_relax(&trial, 0);
    for (int x = 0; x < count - 1; x++) {
        CHECK_NEAR(probability_at(&trial, field, ER_RIGHT, x, 1), expected[x], 0.001);
        CHECK(probability_at(&trial, field, ER_BELOW, x, 1) == 0);
    }
    er_field_free(field);
    trial_free(&trial);
    canvas_free(&canvas);
}

static void equation_1_scales_by_half_the_range(void)
{
    ErSettings settings = settings_for("crack");
    set(&settings, "collect", 0);
    check_profile(settings, (int[]){0, 0, 10, 40, 100, 100}, 6, (double[]){0, 0.2, 0.6, 1, 0});
    set(&settings, "contrast-scale", 1);
    check_profile(settings, (int[]){0, 0, 10, 40, 100, 100}, 6, (double[]){0, 0.1, 0.3, 0.6, 0});
}

static void a_flat_window_gives_zero(void)
{
    check_profile(settings_for("crack"), (int[]){77, 77, 77, 77}, 4, (double[]){0, 0, 0});
}

/* Each profile ends in a fall that makes the range 100. */
static void figure_6_collects_gradients(void)
{
    ErSettings settings = settings_for("crack");
    set(&settings, "window", 21);
    check_profile(settings, (int[]){50, 55, 65, 75, 85, 95, 100, 0}, 8,
                  (double[]){0.188, 0.625, 0.875, 0.875, 0.625, 0.188, 1});
    check_profile(settings_for("crack"), (int[]){50, 85, 100, 0}, 4, (double[]){0.925, 0.354, 1});
}

static Trial uniform_field(ErSettings settings, double q)
{
    set(&settings, "suppress", 0);
    Trial trial = trial_of_size(100, 100, settings);
    for (int i = 0; i < 100 * 100 * ER_SIDES; i++)
        trial_set(&trial, i % ER_SIDES, i / ER_SIDES % 100, i / ER_SIDES / 100, q);
    return trial;
}

/* With a conditional of 1 for one context and 0 for the rest, the basic rule gives that context's probability. */
static void figure_15_has_these_vertex_probabilities(void)
{
    static const char *const names[] = {"v00", "v01", "v02", "v11", "v12", "v22"};
    const double none = 0.512, one = 0.384, more = 0.104;
    const double expected[] = {none * none, 2 * none * one, 2 * none * more, one * one, 2 * one * more, more * more};
    for (int context = 0; context < 6; context++) {
        ErSettings settings = crack_by("basic");
        for (int i = 0; i < 6; i++)
            set(&settings, names[i], i == context);
        Trial trial = uniform_field(settings, 0.2);
        CHECK_NEAR(relax_once(&trial, ER_BELOW, 50, 50), expected[context], 0.0003);
        trial_free(&trial);
    }
}

static void figure_15_lifts_a_faint_field(void)
{
    ErSettings settings = crack_by("basic");
    set(&settings, "v01", 0.5);
    set(&settings, "v22", 0.5);
    Trial trial = uniform_field(settings, 0.2);
    CHECK_NEAR(relax_once(&trial, ER_RIGHT, 50, 50), 0.429, 0.001);
    ErField *field = trial_relax(&trial, 40);
    CHECK_NEAR(probability_at(&trial, field, ER_RIGHT, 50, 50), 0.663, 0.001);
    er_field_free(field);
    /* The paper's sum leaves out V22. */
    set(&trial.settings, "v22", 0);
    CHECK_NEAR(relax_once(&trial, ER_RIGHT, 50, 50), 0.424, 0.001);
    trial_free(&trial);
}

static Trial loop_of(ErSettings settings, double q)
{
    Trial trial = trial_of_size(SIZE, SIZE, settings);
    for (int i = 3; i <= 8; i++)
        for (int side = 0; side < ER_SIDES; side++) {
            trial_set(&trial, side, side ? i : 2, side ? 2 : i, q);
            trial_set(&trial, side, side ? i : 8, side ? 8 : i, -q);
        }
    return trial;
}

static void figure_13_diffuses_a_loop(void)
{
    static const double qs[] = {0.3, 0.8, 1}, ws[] = {0.25, 0.5, 0.67};
    for (int i = 0; i < 9; i++) {
        double q = qs[i / 3], w = ws[i % 3];
        ErSettings settings = crack_by("basic");
        set(&settings, "v01", w);
        Trial trial = loop_of(settings, q);
        CHECK_NEAR(relax_once(&trial, ER_BELOW, MIDDLE, 2), q * q * (1 - 2 * w) + 2 * w * q, 0.0003);
        CHECK_NEAR(relax_once(&trial, ER_RIGHT, MIDDLE, 2), 2 * w * q * (1 - q), 0.0003);
        trial_free(&trial);
    }
}

static void sensitivity_drives_v01_unless_that_is_set(void)
{
    static const double v01s[] = {0, 0.25, 0.6, 0.67, 0.75};
    Trial trial = loop_of(crack_by("basic"), 0.5);
    for (int i = 0; i < ER_COUNT(v01s); i++) {
        set(&trial.settings, "sensitivity", 25 * i);
        CHECK_NEAR(relax_once(&trial, ER_RIGHT, MIDDLE, 2), v01s[i] / 2, 0.0003);
    }
    set(&trial.settings, "v01", 0.4);
    CHECK_NEAR(relax_once(&trial, ER_RIGHT, MIDDLE, 2), 0.2, 0.0003);
    trial_free(&trial);
}

/* A crack of q bridges a certain line and one of a half. */
static double bridge_after(const char *rule, double q)
{
    Trial trial = trial_of_size(SIZE, SIZE, crack_by(rule));
    for (int y = 0; y < SIZE; y++) {
        trial_set(&trial, ER_RIGHT, MIDDLE - 1, y, 1);
        trial_set(&trial, ER_RIGHT, MIDDLE, y, -0.5);
    }
    trial_set(&trial, ER_BELOW, MIDDLE, MIDDLE, q);
    double p = relax_once(&trial, ER_BELOW, MIDDLE, MIDDLE);
    trial_free(&trial);
    return p;
}

static void figures_21_and_22_update_a_bridge(void)
{
    static const double before[] = {0, 0.03, 0.25, 0.5, 0.75, 0.97, 1},
                        after[] = {0, 0.033, 0.269, 0.525, 0.768, 0.973, 1};
    for (int i = 0; i < ER_COUNT(before); i++) {
        CHECK_NEAR(bridge_after("a", before[i]), 0.5 + 0.25 * before[i], 0.0003);
        CHECK_NEAR(bridge_after("b", before[i]), after[i], 0.0006);
    }
}

static void only_a_parallel_edge_of_the_same_sign_suppresses(void)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        Trial trial = trial_of_size(SIZE, SIZE, crack_by("basic"));
        for (int y = 0; y < SIZE; y++) {
            trial_set(&trial, ER_RIGHT, MIDDLE - 1, y, 0.5 * sign);
            trial_set(&trial, ER_RIGHT, MIDDLE, y, 1);
            trial_set(&trial, ER_RIGHT, MIDDLE + 1, y, 0.6 * sign);
        }
        double on = sign > 0 ? 1 - 0.5 * 0.4 : 0;
        CHECK_NEAR(relax_once(&trial, ER_RIGHT, MIDDLE, MIDDLE), 0.5 * on + 1 - on, 0.0003);
        set(&trial.settings, "suppression-factor", 0.1);
        CHECK_NEAR(relax_once(&trial, ER_RIGHT, MIDDLE, MIDDLE), 0.1 * on + 1 - on, 0.0003);
        set(&trial.settings, "suppress", 0);
        CHECK(relax_once(&trial, ER_RIGHT, MIDDLE, MIDDLE) == 1);
        trial_free(&trial);
    }
}

static void a_certain_loop_is_a_fixed_point_and_a_gap_closes(void)
{
    Trial trial = loop_of(settings_for("crack"), 1);
    trial.control.measure = true;
    er_field_free(trial_relax(&trial, 30));
    CHECK(trial.measures[30].drift == 0 && trial.measures[30].entropy == 0);

    trial_set(&trial, ER_BELOW, MIDDLE, 2, 0);
    ErField *field = trial_relax(&trial, 30);
    CHECK(probability_at(&trial, field, ER_BELOW, MIDDLE, 2) == 1);
    CHECK(trial.measures[1].inconsistency == 1 && trial.measures[30].drift == 1);
    er_field_free(field);
    trial_free(&trial);
}

int main(void)
{
    RUN(equation_1_scales_by_half_the_range);
    RUN(a_flat_window_gives_zero);
    RUN(figure_6_collects_gradients);
    RUN(figure_15_has_these_vertex_probabilities);
    RUN(figure_15_lifts_a_faint_field);
    RUN(figure_13_diffuses_a_loop);
    RUN(sensitivity_drives_v01_unless_that_is_set);
    RUN(figures_21_and_22_update_a_bridge);
    RUN(only_a_parallel_edge_of_the_same_sign_suppresses);
    RUN(a_certain_loop_is_a_fixed_point_and_a_gap_closes);
    return check_summary();
}
