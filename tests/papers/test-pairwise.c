/* The three rules on pairs of labels, against their formulas. */
#include "labels.h"
#include "methods/papers/hancock-kittler/rules.h"

#include <math.h>

static ErDictionary dictionary;
static double compatibilities[ER_LABELS][ER_WINDOW][ER_LABELS];

static ErSettings take_rule(const char *name, ErPairwiseFormula formula)
{
    for (int i = 0; i < ER_LABELS * ER_WINDOW * ER_LABELS; i++) {
        int label = i / ER_LABELS / ER_WINDOW, place = i / ER_LABELS % ER_WINDOW, other = i % ER_LABELS;
        compatibilities[label][place][other] = er_compatibility(&dictionary, formula, label, place, other);
    }
    /* An arrow is helped by one ahead of it, more than by one beside it or by blank surroundings. */
    double neutral = formula == ER_PELEG;
    CHECK(compatibilities[ER_ARROW_RIGHT][5][ER_ARROW_RIGHT] > neutral);
    CHECK(compatibilities[ER_ARROW_RIGHT][1][ER_ARROW_RIGHT] < neutral);
    CHECK(compatibilities[ER_ARROW_RIGHT][5][ER_NO_EDGE] <= neutral);
    ErSettings settings = unsmoothed("pairwise");
    choose(&settings, "pairwise-rule", name);
    return settings;
}

static double support_from(Window window, int place, int label)
{
    double sum = 0;
    for (int other = 0; other < ER_LABELS; other++)
        sum += compatibilities[label][place][other] * window[place][other];
    return sum;
}

static double mean_support(Window window, int label)
{
    double q = 0;
    for (int place = 0; place < ER_WINDOW; place++)
        q += place == ER_CENTRE ? 0 : support_from(window, place, label) / 8;
    return q;
}

static void plain_rosenfeld(Window window, double *weights)
{
    for (int label = 0; label < ER_LABELS; label++)
        weights[label] = window[ER_CENTRE][label] * (1 + mean_support(window, label));
}

static void rosenfeld_hummel_and_zucker_add_the_supports(void)
{
    check_rule(take_rule("rosenfeld", ER_ROSENFELD), plain_rosenfeld);
}

static void plain_peleg(Window window, double *weights)
{
    for (int label = 0; label < ER_LABELS; label++) {
        weights[label] = window[ER_CENTRE][label];
        for (int place = 0; place < ER_WINDOW; place++)
            weights[label] *= place == ER_CENTRE ? 1 : fmax(support_from(window, place, label), 1e-3);
    }
}

static void peleg_multiplies_them(void)
{
    check_rule(take_rule("peleg", ER_PELEG), plain_peleg);
}

/* The projection finds by bisection the one amount by which all must fall. */
static void plain_berthod_faugeras(Window window, double *weights)
{
    double moved[ER_LABELS], low = -2, high = 2;
    for (int label = 0; label < ER_LABELS; label++)
        moved[label] = window[ER_CENTRE][label] > 0 ? window[ER_CENTRE][label] + 4 * mean_support(window, label) : -9;
    for (int i = 0; i < 24; i++) {
        double fall = (low + high) / 2, sum = 0;
        for (int label = 0; label < ER_LABELS; label++)
            sum += weights[label] = fmax(moved[label] - fall, 0);
        *(sum > 1 ? &low : &high) = fall;
    }
}

static void berthod_and_faugeras_follow_the_projected_gradient(void)
{
    check_rule(take_rule("berthod-faugeras", ER_BERTHOD_FAUGERAS), plain_berthod_faugeras);
}

static void each_of_their_steps_raises_the_criterion(void)
{
    Canvas canvas = noisy_discs(60, 50, 10, 7);
    Trial trial = trial_of_canvas(&canvas, take_rule("berthod-faugeras", ER_BERTHOD_FAUGERAS));
    double previous = -INFINITY;
    for (int iteration = 0; iteration < 12; iteration++) {
        ErField *field = trial_relax(&trial, iteration);
        double criterion = 0;
        for (int i = 0; i < 60 * 50; i++) {
            Window window;
            read_window(&trial, field, i % 60, i / 60, window);
            for (int label = 0; label < ER_LABELS; label++)
                criterion += window[ER_CENTRE][label] * mean_support(window, label);
        }
        CHECK(criterion > previous);
        previous = criterion;
        er_field_free(field);
    }
    trial_free(&trial);
    canvas_free(&canvas);
}

int main(void)
{
    er_compile_dictionary(&dictionary);
    RUN(rosenfeld_hummel_and_zucker_add_the_supports);
    RUN(peleg_multiplies_them);
    RUN(berthod_and_faugeras_follow_the_projected_gradient);
    RUN(each_of_their_steps_raises_the_criterion);
    return check_summary();
}
