/* Discrete relaxation against its formulas, with and without annealing. */
#include "labels.h"
#include "methods/papers/hancock-kittler/annealing.h"
#include "methods/papers/hancock-kittler/congruency.h"

#include <math.h>
#include <string.h>

static ErDictionary dictionary;

static void initial_probabilities_follow_the_noise_model(void)
{
    Random random = {1};
    Canvas canvas = canvas_new(300, 20, 1, 128);
    canvas_add_noise(&canvas, 3, &random);
    Trial trial = trial_of_canvas(&canvas, unsmoothed("discrete"));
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
    Trial trial = trial_of_canvas(&canvas, unsmoothed("discrete"));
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

static void the_sampler_draws_from_the_gibbs_distribution(void)
{
    enum { DRAWS = 20000 };
    const int scores[] = {40 * ER_LOG_ONE, 42 * ER_LOG_ONE, 39 * ER_LOG_ONE};
    const double weights[] = {1, exp(1), exp(-0.5)};
    /* Chances must be even along each of their three arguments. */
    for (int varied = 0; varied < 3; varied++) {
        int counts[3] = {0};
        for (int i = 0; i < DRAWS; i++)
            counts[er_sample(scores, 3, 2, er_chance(varied == 0 ? i : 0, varied == 1 ? i : 1, varied == 2 ? i : 5))]++;
        for (int k = 0; k < 3; k++)
            CHECK_NEAR((double)counts[k] / DRAWS, weights[k] / (weights[0] + weights[1] + weights[2]), 0.012);
    }
}

static Labels relaxed(const Canvas *canvas, const char *rule, int seed, double *log_posterior)
{
    ErSettings settings = unsmoothed("discrete");
    choose(&settings, "discrete-rule", rule);
    set(&settings, "seed", seed);
    Trial trial = trial_of_canvas(canvas, settings);
    ErField *initial = trial_relax(&trial, 0), *field = trial_relax(&trial, 4);
    Labels labels = likeliest_labels(&trial, field);
    *log_posterior = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE, label = labels.labels[y + RIM][x + RIM];
        *log_posterior += log(label_probability(&trial, initial, x, y, label) / (label ? 17 : 113));
        /* Every third pixel's nine windows are all the windows, once each. */
        if (x % 3 == 1 && y % 3 == 1)
            *log_posterior += log(plain_context(&labels, x, y, 0.02 / 0.98));
    }
    er_field_free(initial);
    er_field_free(field);
    trial_free(&trial);
    return labels;
}

static void annealing_follows_its_seed_to_a_likelier_labelling(void)
{
    double gain = 0;
    int changed = 0;
    for (int seed = 0; seed < 6; seed++) {
        Canvas canvas = noisy_discs(SIDE, SIDE, 8, seed);
        double greedy, annealed;
        relaxed(&canvas, "hancock-kittler", 0, &greedy);
        Labels other = relaxed(&canvas, "geman", seed + 1, &annealed),
               first = relaxed(&canvas, "geman", seed, &annealed);
        Labels again = relaxed(&canvas, "geman", seed, &annealed);
        CHECK(memcmp(&first, &again, sizeof first) == 0);
        changed += memcmp(&first, &other, sizeof first) != 0;
        gain += annealed - greedy;
        canvas_free(&canvas);
    }
    CHECK_WITHIN(changed, 4, 6);
    CHECK_WITHIN(gain, 30, INFINITY);
}

int main(void)
{
    er_compile_dictionary(&dictionary);
    RUN(initial_probabilities_follow_the_noise_model);
    RUN(discrete_takes_the_best_label_for_each_pixel_in_turn);
    RUN(the_sampler_draws_from_the_gibbs_distribution);
    RUN(annealing_follows_its_seed_to_a_likelier_labelling);
    return check_summary();
}
