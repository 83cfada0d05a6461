/* The kernels of `crack` against the paper's formulas, written out plainly. */
#include "methods/papers/hanson-riseman-glazer/crack.h"
#include "trial.h"

#include <math.h>

/* `step` counts cracks across the edge. */
static double contrast_at(const Canvas *canvas, int side, int x, int y, int step)
{
    int dx = side == ER_RIGHT, dy = side == ER_BELOW;
    return grey_at(canvas, x + dx * (step + 1), y + dy * (step + 1)) - grey_at(canvas, x + dx * step, y + dy * step);
}

static double range_around(const Canvas *canvas, int radius, int side, int x, int y)
{
    double low = 1, high = 0;
    for (int dy = -radius; dy <= radius + (side == ER_BELOW); dy++)
        for (int dx = -radius; dx <= radius + (side == ER_RIGHT); dx++) {
            double grey = grey_at(canvas, x + dx, y + dy);
            low = ER_MIN(low, grey);
            high = ER_MAX(high, grey);
        }
    return high - low;
}

static double plain_initial(const Canvas *canvas, int radius, bool collect, int side, int x, int y)
{
    double own = contrast_at(canvas, side, x, y, 0), sum = 0, moment = 0, largest = 0;
    int first = 0, last = 0;
    while (collect && own * contrast_at(canvas, side, x, y, first - 1) > 0)
        first--;
    while (collect && own * contrast_at(canvas, side, x, y, last + 1) > 0)
        last++;
    if (own == 0 || last - first >= ER_LONGEST_RUN)
        return 0;
    for (int i = first; i <= last; i++) {
        double size = fabs(contrast_at(canvas, side, x, y, i));
        sum += size;
        moment += size * i;
        largest = fmax(largest, size);
    }
    double centre = moment / sum - (last - first == 1 && largest < 0.505 * sum ? 0.15 : 0);
    return fmax(0, 1 - fabs(centre) / 4) * fabs(own) / largest *
           fmin(1, sum / (0.5 * range_around(canvas, radius, side, x, y)));
}

static void check_initial(const Canvas *canvas, int window, bool collect)
{
    ErSettings settings = settings_for("crack");
    set(&settings, "window", window);
    set(&settings, "collect", collect);
    Trial trial = trial_of_canvas(canvas, settings);
    ErField *field = trial_relax(&trial, 0);
    double worst = 0;
    int wrong_signs = 0;
    for (int i = 0; i < canvas->width * canvas->height * ER_SIDES; i++) {
        int side = i % ER_SIDES, x = i / ER_SIDES % canvas->width, y = i / ER_SIDES / canvas->width;
        double plain = plain_initial(canvas, window / 2, collect, side, x, y), own = contrast_at(canvas, side, x, y, 0);
        worst = fmax(worst, fabs(probability_at(&trial, field, side, x, y) - plain));
        wrong_signs += sign_at(&trial, side, x, y) != (own > 0) - (own < 0);
    }
    CHECK_WITHIN(worst, 0, 1e-4);
    CHECK(wrong_signs == 0);
    er_field_free(field);
    trial_free(&trial);
}

static void initial_probabilities_match_for_every_window(void)
{
    Canvas canvas = noisy_discs(37, 29, 3, 1);
    for (int window = 3; window <= 31; window += 2)
        check_initial(&canvas, window, window % 4 == 3);
    canvas_free(&canvas);
}

static void runs_of_any_length_cross_tiles(void)
{
    for (int length = ER_LONGEST_RUN - 1; length <= ER_LONGEST_RUN + 1; length++) {
        Canvas canvas = canvas_new(length % 2 ? 300 : 70, length % 2 ? 70 : 300, 1, 0);
        for (int i = 0; i < canvas.width * canvas.height; i++)
            canvas.pixels[i] = (uint8_t)((i % canvas.width + i / canvas.width) % (length + 1) * 7);
        check_initial(&canvas, 5, true);
        canvas_free(&canvas);
    }
}

typedef struct {
    const Trial *trial;
    const ErField *field;
    int side, x, y;
} Crack;

/* In the frame of a crack below its pixel; one to the right is its transpose. */
static double neighbour(Crack crack, int side, int dx, int dy)
{
    if (crack.side == ER_RIGHT)
        return probability_at(crack.trial, crack.field, !side, crack.x + dy, crack.y + dx);
    return probability_at(crack.trial, crack.field, side, crack.x + dx, crack.y + dy);
}

static void edges_at_end(Crack crack, int end, double *edges)
{
    edges[0] = neighbour(crack, ER_RIGHT, end - 1, 0);
    edges[1] = neighbour(crack, ER_RIGHT, end - 1, 1);
    edges[2] = neighbour(crack, ER_BELOW, 2 * end - 1, 0);
}

/* A parallel crack's probability, if it has the same sign. */
static double rival(Crack crack, int step)
{
    int other = sign_at(crack.trial, crack.side, crack.x + step * !crack.side, crack.y + step * crack.side);
    return other * sign_at(crack.trial, crack.side, crack.x, crack.y) > 0 ? neighbour(crack, ER_BELOW, 0, step) : 0;
}

/* Equation 3: the sum over the 64 states of the six other edges. */
static double plain_support(Crack crack, const double *conditionals)
{
    static const int contexts[3][3] = {{ER_V00, ER_V01, ER_V02}, {ER_V01, ER_V11, ER_V12}, {ER_V02, ER_V12, ER_V22}};
    double ends[2][3] = {0}, f = 0;
    for (int end = 0; end < 2; end++) {
        double edges[3];
        edges_at_end(crack, end, edges);
        for (int state = 0; state < 8; state++) {
            double chance = 1;
            int count = 0;
            for (int i = 0; i < 3; i++) {
                chance *= state >> i & 1 ? edges[i] : 1 - edges[i];
                count += state >> i & 1;
            }
            ends[end][ER_MIN(count, 2)] += chance;
        }
    }
    for (int i = 0; i < 9; i++)
        f += conditionals[contexts[i / 3][i % 3]] * ends[0][i / 3] * ends[1][i % 3];
    return f;
}

static double plain_context(Crack crack, const ErOptions *options)
{
    double p = neighbour(crack, ER_BELOW, 0, 0), off = (1 - rival(crack, -1)) * (1 - rival(crack, 1));
    double f = options->rule == ER_FORMULATION_A
                   ? p * plain_support(crack, (double[]){0, 1, 0, 1, 1, 1}) +
                         (1 - p) * plain_support(crack, (double[]){0, 0, 0, 1, 1, 0})
                   : plain_support(crack, (double[]){options->v00, options->v01, options->v02, options->v11,
                                                     options->v12, options->v22});
    return f * (options->suppression_factor * (1 - off) + off);
}

static double plain_update(const ErOptions *options, double p, double f)
{
    f = ER_CLAMP(f, 0, 1);
    double whole = p * f + (1 - p) * (1 - f);
    return options->rule == ER_FORMULATION_B && whole > 0 ? p * f / whole : f;
}

/* Each rule rises with f, so the rounding of f bounds the result even next to 0 / 0. */
static void check_iteration(Trial *trial, int iteration)
{
    const double rounding = 4e-4;
    ErOptions options;
    REQUIRE(er_unpack_settings(&trial->settings, &options) == ER_OK);
    ErField *before = trial_relax(trial, iteration - 1), *after = trial_relax(trial, iteration);
    int width = trial->evidence->width, height = trial->evidence->height, wrong = 0;
    for (int i = 0; i < width * height * ER_SIDES; i++) {
        Crack crack = {trial, before, i % ER_SIDES, i / ER_SIDES % width, i / ER_SIDES / width};
        double p = neighbour(crack, ER_BELOW, 0, 0), f = plain_context(crack, &options);
        double got = er_probability(after->levels[crack.side][i / ER_SIDES]);
        if (crack.side == ER_RIGHT ? crack.x == width - 1 : crack.y == height - 1)
            wrong += got != 0;
        else
            wrong += got < plain_update(&options, p, f - rounding) - 1e-4 ||
                     got > plain_update(&options, p, f + rounding) + 1e-4;
    }
    CHECK_WITHIN(wrong, 0, 0);
    er_field_free(before);
    er_field_free(after);
}

static void every_rule_matches_for_random_conditionals(void)
{
    static const char *const names[] = {"v00", "v01", "v02", "v11", "v12", "v22", "suppression-factor"};
    Random random = {2};
    for (int i = 0; i < 60; i++) {
        Canvas canvas = noisy_discs(random_between(&random, 1, 40), random_between(&random, 1, 20), 6, i);
        ErSettings settings = settings_for("crack");
        set(&settings, "rule", i % 3);
        for (int k = 0; k < ER_COUNT(names); k++)
            set(&settings, names[k], i % 2 ? random_uniform(&random) : random_between(&random, 0, 1));
        Trial trial = trial_of_canvas(&canvas, settings);
        trial.control.cpu = ER_BASELINE + i / 6 % 3;
        check_iteration(&trial, random_between(&random, 1, 25));
        trial_free(&trial);
        canvas_free(&canvas);
    }
}

static void fused_iterations_match_across_tiles_and_passes(void)
{
    static const int sizes[][2] = {{1030, 24}, {40, 560}}, iterations[] = {1, 12, 20, 21, 43};
    for (int i = 0; i < ER_COUNT(sizes); i++) {
        Canvas canvas = noisy_discs(sizes[i][0], sizes[i][1], 2, 3);
        ErSettings settings = settings_for("crack");
        set(&settings, "v01", 0.4);
        Trial trial = trial_of_canvas(&canvas, settings);
        for (int k = 0; k < ER_COUNT(iterations); k++)
            check_iteration(&trial, iterations[k]);
        trial_free(&trial);
        canvas_free(&canvas);
    }
}

/* The vertex type of the greatest confidence, or -1 where two tie. */
static int pragers_vertex(Crack crack, int end)
{
    double edges[3];
    edges_at_end(crack, end, edges);
    double a = fmax(fmax(edges[0], edges[1]), edges[2]), c = fmin(fmin(edges[0], edges[1]), edges[2]);
    double b = edges[0] + edges[1] + edges[2] - a - c, m = fmax(a, 0.4);
    double confidences[] = {(m - a) * (m - b) * (m - c), a * (m - b) * (m - c), a * b * (m - c), a * b * c};
    int best = 0, ties = 0;
    for (int type = 1; type < 4; type++)
        best = confidences[type] > confidences[best] ? type : best;
    for (int type = 0; type < 4; type++)
        ties += confidences[type] > 0.999 * confidences[best];
    return ties == 1 ? best : -1;
}

static void pragers_rule_steps_by_the_likeliest_vertex_types(void)
{
    static const int steps[4][4] = {{-1, 0, -1, -1}, {0, 1, 1, 1}, {-1, 1, 0, 0}, {-1, 1, 0, 0}};
    for (int i = 0; i < 6; i++) {
        Canvas canvas = noisy_discs(50, 40, 5, i);
        ErSettings settings = settings_for("crack");
        choose(&settings, "rule", "prager");
        set(&settings, "suppress", i % 2);
        Trial trial = trial_of_canvas(&canvas, settings);
        trial.control.cpu = ER_BASELINE + i % 3;
        ErField *before = trial_relax(&trial, i), *after = trial_relax(&trial, i + 1);
        int wrong = 0, checked = 0;
        for (int k = 0; k < 49 * 39 * ER_SIDES; k++) {
            Crack crack = {&trial, before, k % ER_SIDES, k / ER_SIDES % 49, k / ER_SIDES / 49};
            int one = pragers_vertex(crack, 0), other = pragers_vertex(crack, 1);
            if (one < 0 || other < 0)
                continue;
            double p = neighbour(crack, ER_BELOW, 0, 0);
            int step = i % 2 && fmax(rival(crack, -1), rival(crack, 1)) > p ? -1 : steps[one][other];
            wrong += probability_at(&trial, after, crack.side, crack.x, crack.y) != ER_CLAMP(p + step / 8.0, 0, 1);
            checked++;
        }
        CHECK(wrong == 0 && checked > 3000);
        er_field_free(before);
        er_field_free(after);
        trial_free(&trial);
        canvas_free(&canvas);
    }
}

int main(void)
{
    RUN(initial_probabilities_match_for_every_window);
    RUN(runs_of_any_length_cross_tiles);
    RUN(every_rule_matches_for_random_conditionals);
    RUN(pragers_rule_steps_by_the_likeliest_vertex_types);
    RUN(fused_iterations_match_across_tiles_and_passes);
    return check_summary();
}
