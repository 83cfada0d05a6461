/* Hancock and Kittler's dictionary, and the three rules on their labels against the literal formulas. */
#include "papers/hancock-kittler/arrows.h"
#include "trial.h"

#include <math.h>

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

static double label_probability(const Trial *trial, const ErField *field, int x, int y, int label)
{
    if (label == ER_NO_EDGE)
        return fmax(1 - probability_at(trial, field, 0, x, y) - probability_at(trial, field, 1, x, y), 0.25 / 32768);
    int side = (label - 1) / 2;
    return label == er_arrow(side, sign_at(trial, side, x, y) < 0) ? probability_at(trial, field, side, x, y) : 0;
}

static Trial unsmoothed(const Canvas *canvas, const char *method)
{
    ErSettings settings = settings_for(method);
    set(&settings, "smoothing", 0);
    set(&settings, "noise", 8);
    return trial_of_canvas(canvas, settings);
}

static void initial_probabilities_follow_the_noise_model(void)
{
    Random random = {1};
    Canvas canvas = canvas_new(300, 20, 1, 128);
    canvas_add_noise(&canvas, 3, &random);
    Trial trial = unsmoothed(&canvas, "dictionary");
    ErField *field = trial_relax(&trial, 0);
    double worst = 0;
    for (int i = 0; i < 300 * 20; i++) {
        int x = i % 300, y = i / 300;
        double c[] = {grey_at(&canvas, x + 1, y) - grey_at(&canvas, x, y),
                      grey_at(&canvas, x, y + 1) - grey_at(&canvas, x, y)};
        double edge = 1 - exp(-(c[0] * c[0] + c[1] * c[1] - c[0] * c[1]) / (3 * pow(8.0 / 255, 2)));
        for (int side = 0; side < ER_SIDES; side++) {
            double p = c[side] == 0 ? 0 : edge * fabs(c[side]) / (fabs(c[0]) + fabs(c[1]));
            double got = label_probability(&trial, field, x, y, er_arrow(side, c[side] < 0));
            worst = fmax(worst, fabs(got - (p < 1.0 / 256 ? 0 : p)));
        }
    }
    CHECK_WITHIN(worst, 0, 1e-4);
    er_field_free(field);
    trial_free(&trial);
    canvas_free(&canvas);
}

typedef void (*PlainRule)(double window[ER_WINDOW][ER_LABELS], double *weights);

static void plain_dictionary(double window[ER_WINDOW][ER_LABELS], double *weights)
{
    for (int i = 0; i < dictionary.count; i++) {
        double product = 1;
        for (int place = 0; place < ER_WINDOW; place++)
            product *= window[place][dictionary.entries[i][place]];
        weights[dictionary.entries[i][ER_CENTRE]] += product;
    }
}

static double compatibilities[ER_LABELS][ER_WINDOW][ER_LABELS];

static void plain_pairwise(double window[ER_WINDOW][ER_LABELS], double *weights)
{
    for (int label = 0; label < ER_LABELS; label++) {
        double q = 0;
        for (int place = 0; place < ER_WINDOW; place++)
            for (int other = 0; place != ER_CENTRE && other < ER_LABELS; other++)
                q += compatibilities[label][place][other] * window[place][other] / 8;
        weights[label] = window[ER_CENTRE][label] * (1 + q);
    }
}

static void check_iteration(Trial *trial, PlainRule rule, int iteration)
{
    ErField *before = trial_relax(trial, iteration - 1), *after = trial_relax(trial, iteration);
    double worst = 0;
    for (int i = 0; i < trial->evidence->width * trial->evidence->height; i++) {
        int x = i % trial->evidence->width, y = i / trial->evidence->width;
        double window[ER_WINDOW][ER_LABELS], weights[ER_LABELS] = {0}, sum = 0;
        for (int k = 0; k < ER_WINDOW * ER_LABELS; k++)
            window[k % 9][k / 9] = label_probability(trial, before, x + k % 3 - 1, y + k % 9 / 3 - 1, k / 9);
        rule(window, weights);
        for (int label = 0; label < ER_LABELS; label++)
            sum += weights[label];
        for (int label = 1; label < ER_LABELS; label++)
            worst = fmax(worst, fabs(label_probability(trial, after, x, y, label) - weights[label] / sum));
    }
    CHECK_WITHIN(worst, 0, 1e-4);
    er_field_free(before);
    er_field_free(after);
}

static void check_rule(const char *method, PlainRule rule)
{
    static const int runs[][3] = {{50, 40, 1}, {50, 40, 4}, {1000, 6, 5}, {6, 530, 9}, {1, 9, 2}, {17, 1, 2}};
    for (int i = 0; i < ER_COUNT(runs); i++) {
        Canvas canvas = noisy_discs(runs[i][0], runs[i][1], 8, i);
        Trial trial = unsmoothed(&canvas, method);
        for (trial.control.cpu = ER_BASELINE; trial.control.cpu <= ER_AVX512; trial.control.cpu++)
            check_iteration(&trial, rule, runs[i][2]);
        trial_free(&trial);
        canvas_free(&canvas);
    }
}

static void the_fast_support_is_the_literal_sum(void)
{
    check_rule("dictionary", plain_dictionary);
}

static void pairwise_is_rosenfeld_hummel_and_zuckers_rule(void)
{
    for (int i = 0; i < ER_LABELS * ER_WINDOW * ER_LABELS; i++) {
        int label = i / ER_LABELS / ER_WINDOW, place = i / ER_LABELS % ER_WINDOW, other = i % ER_LABELS;
        compatibilities[label][place][other] = er_compatibility(&dictionary, label, place, other);
        CHECK_WITHIN(compatibilities[label][place][other], -1, 1 + 1e-9);
    }
    /* An arrow is helped by one ahead of it, and hindered by one beside it and by blank surroundings. */
    CHECK(compatibilities[ER_ARROW_RIGHT][5][ER_ARROW_RIGHT] > 0);
    CHECK(compatibilities[ER_ARROW_RIGHT][1][ER_ARROW_RIGHT] < 0);
    CHECK(compatibilities[ER_ARROW_RIGHT][5][ER_NO_EDGE] < 0);
    check_rule("pairwise", plain_pairwise);
}

enum { SIDE = 24, RIM = 2 };

typedef struct {
    int labels[SIDE + 2 * RIM][SIDE + 2 * RIM];
} Labels;

static double plain_context(const Labels *labels, int x, int y, double a)
{
    double powers[ER_WINDOW + 1] = {1}, product = 1;
    for (int k = 1; k <= ER_WINDOW; k++)
        powers[k] = powers[k - 1] * a;
    for (int window = 0; window < ER_WINDOW; window++) {
        double sum = 0;
        for (int i = 0; i < dictionary.count; i++) {
            int mismatches = 0;
            for (int place = 0; place < ER_WINDOW; place++)
                mismatches += dictionary.entries[i][place] !=
                              labels->labels[y + window / 3 + place / 3][x + window % 3 + place % 3];
            sum += powers[mismatches];
        }
        product *= sum;
    }
    return product;
}

static Labels likeliest_labels(const Trial *trial, const ErField *field)
{
    Labels labels = {0};
    for (int y = -RIM; y < SIDE + RIM; y++)
        for (int x = -RIM; x < SIDE + RIM; x++) {
            int *best = &labels.labels[y + RIM][x + RIM];
            for (int label = 1; label < ER_LABELS; label++)
                if (label_probability(trial, field, x, y, label) > label_probability(trial, field, x, y, *best))
                    *best = label;
        }
    return labels;
}

/* Each choice is judged among the labels that the sweep really had, so that a near tie spoils nothing after it. */
static void discrete_takes_the_best_label_for_each_pixel_in_turn(void)
{
    Random random = {5};
    Canvas canvas = canvas_new(SIDE, SIDE, 1, 100);
    canvas_paint(&canvas, shape_disc, (double[]){12, 12, 7}, 125);
    canvas_add_noise(&canvas, 8, &random);
    Trial trial = unsmoothed(&canvas, "discrete");
    ErField *initial = trial_relax(&trial, 0), *swept = trial_relax(&trial, 1);
    Labels labels = likeliest_labels(&trial, initial), after = likeliest_labels(&trial, swept);
    int changed = 0, worse = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE, *own = &labels.labels[y + RIM][x + RIM],
            chosen = after.labels[y + RIM][x + RIM];
        double scores[ER_LABELS], best = 0;
        changed += *own != chosen;
        for (*own = 0; *own < ER_LABELS; ++*own) {
            scores[*own] = label_probability(&trial, initial, x, y, *own) / (*own ? 17 : 113) *
                           plain_context(&labels, x, y, 0.2 / 0.8);
            best = fmax(best, scores[*own]);
        }
        *own = chosen;
        worse += scores[chosen] < 0.97 * best;
    }
    CHECK_WITHIN(changed, 30, SIDE * SIDE);
    CHECK_WITHIN(worse, 0, 0);
    er_field_free(initial);
    er_field_free(swept);
    trial_free(&trial);
    canvas_free(&canvas);
}

int main(void)
{
    er_compile_dictionary(&dictionary);
    RUN(the_rules_give_181_labellings);
    RUN(initial_probabilities_follow_the_noise_model);
    RUN(the_fast_support_is_the_literal_sum);
    RUN(pairwise_is_rosenfeld_hummel_and_zuckers_rule);
    RUN(discrete_takes_the_best_label_for_each_pixel_in_turn);
    return check_summary();
}
