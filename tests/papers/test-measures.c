/* Entropy, inconsistency and drift, and the stop that rests on them. */
#include "trial.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 1000, HEIGHT = 12 };

static const char *const METHODS[] = {"crack", "dictionary", "discrete", "pairwise"};

static ErMeasures plain_measures(const ErField *initial, const ErField *previous, const ErField *field)
{
    ErMeasures sums = {0};
    for (int side = 0; side < ER_SIDES; side++)
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            double p = er_probability(field->levels[side][i]);
            sums.entropy -= p > 0 ? p * log(p) : 0;
            sums.inconsistency += pow(p - er_probability(previous->levels[side][i]), 2);
            sums.drift += pow(p - er_probability(initial->levels[side][i]), 2);
        }
    return sums;
}

/* A constant label-error probability makes a short run of `discrete` the start of a long one. */
static Trial measured_trial(const Canvas *canvas, const char *method)
{
    ErSettings settings = settings_for(method);
    set(&settings, "last-error", 0.2);
    set(&settings, "smoothing", 0);
    Trial trial = trial_of_canvas(canvas, settings);
    trial.control.measure = true;
    return trial;
}

static void measures_are_the_plain_sums(void)
{
    static const int iterations[] = {0, 1, 6, 21};
    Canvas canvas = noisy_discs(WIDTH, HEIGHT, 8, 1);
    for (int method = 0; method < ER_COUNT(METHODS); method++) {
        Trial trial = measured_trial(&canvas, METHODS[method]), unmeasured = trial;
        unmeasured.control.measure = false;
        er_field_free(trial_relax(&trial, 22));
        CHECK(trial.measure_count == 23 && trial.measures[0].entropy > 100 && trial.measures[1].inconsistency > 1);
        ErField *initial = trial_relax(&unmeasured, 0);
        for (int i = 0; i < ER_COUNT(iterations); i++) {
            ErField *previous = trial_relax(&unmeasured, ER_MAX(iterations[i] - 1, 0));
            ErField *field = trial_relax(&unmeasured, iterations[i]);
            ErMeasures plain = plain_measures(initial, previous, field), got = trial.measures[iterations[i]];
            CHECK_NEAR(got.entropy, plain.entropy, 0.01);
            CHECK_NEAR(got.inconsistency, plain.inconsistency, 1e-6);
            CHECK_NEAR(got.drift, plain.drift, 1e-6);
            er_field_free(previous);
            er_field_free(field);
        }
        er_field_free(initial);
        trial_free(&trial);
    }
    canvas_free(&canvas);
}

static void relaxation_stops_at_the_first_settled_iteration(void)
{
    Canvas canvas = noisy_discs(WIDTH, HEIGHT, 8, 2);
    for (int method = 0; method < ER_COUNT(METHODS); method++) {
        Trial trial = measured_trial(&canvas, METHODS[method]);
        er_field_free(trial_relax(&trial, 12));
        double tolerance = trial.measures[7].inconsistency + 0.01;
        int first = 1;
        while (trial.measures[first].inconsistency >= tolerance)
            first++;
        ErField *expected = trial_relax(&trial, first);

        set(&trial.settings, "settle", tolerance * 1e6 / (WIDTH * HEIGHT));
        trial.control.measure = false;
        ErField *settled = trial_relax(&trial, 100);
        CHECK(trial.measure_count == first + 1);
        CHECK(memcmp(settled->levels[0], expected->levels[0], sizeof(ErLevel) * WIDTH * HEIGHT) == 0);
        er_field_free(expected);
        er_field_free(settled);
        trial_free(&trial);
    }
    canvas_free(&canvas);
}

int main(void)
{
    RUN(measures_are_the_plain_sums);
    RUN(relaxation_stops_at_the_first_settled_iteration);
    return check_summary();
}
