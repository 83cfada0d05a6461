#include "labels.h"

#include <math.h>

double label_probability(const Trial *trial, const ErField *field, int x, int y, int label)
{
    if (label == ER_NO_EDGE)
        return fmax(1 - probability_at(trial, field, 0, x, y) - probability_at(trial, field, 1, x, y), 0.25 / 32768);
    int side = (label - 1) / 2;
    return label == er_arrow(side, sign_at(trial, side, x, y) < 0) ? probability_at(trial, field, side, x, y) : 0;
}

void read_window(const Trial *trial, const ErField *field, int x, int y, Window window)
{
    for (int place = 0; place < ER_WINDOW; place++)
        for (int label = 0; label < ER_LABELS; label++)
            window[place][label] = label_probability(trial, field, x + place % 3 - 1, y + place / 3 - 1, label);
}

ErSettings unsmoothed(const char *method)
{
    ErSettings settings = settings_for(method);
    set(&settings, "smoothing", 0);
    set(&settings, "noise", 8);
    return settings;
}

static void check_iteration(Trial *trial, PlainRule rule, int iteration)
{
    ErField *before = trial_relax(trial, iteration - 1), *after = trial_relax(trial, iteration);
    double worst = 0;
    for (int i = 0; i < trial->evidence->width * trial->evidence->height; i++) {
        int x = i % trial->evidence->width, y = i / trial->evidence->width;
        double weights[ER_LABELS] = {0}, sum = 0;
        Window window;
        read_window(trial, before, x, y, window);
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

void check_rule(ErSettings settings, PlainRule rule)
{
    static const int runs[][3] = {{50, 40, 1}, {50, 40, 4}, {1000, 6, 5}, {6, 530, 9}, {1, 9, 2}, {17, 1, 2}};
    for (int i = 0; i < ER_COUNT(runs); i++) {
        Canvas canvas = noisy_discs(runs[i][0], runs[i][1], 8, i);
        Trial trial = trial_of_canvas(&canvas, settings);
        for (trial.control.cpu = ER_BASELINE; trial.control.cpu <= ER_AVX512; trial.control.cpu++)
            check_iteration(&trial, rule, runs[i][2]);
        trial_free(&trial);
        canvas_free(&canvas);
    }
}
