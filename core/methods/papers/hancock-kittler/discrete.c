/* Hancock and Kittler's discrete relaxation. Labels change one at a time, in a fixed order. */
#include "annealing.h"
#include "arrows.h"
#include "base/arithmetic.h"
#include "congruency.h"
#include "methods/papers/base/relaxation.h"

#include <stdlib.h>
#include <string.h>

enum { TILE_WIDTH = 256, TILE_HEIGHT = 64, RIM = 2, ROW = TILE_WIDTH + 2 * RIM, ROWS = TILE_HEIGHT + 2 * RIM };

/* The odds of a label of probability zero are below this, and all others above. */
enum { IMPOSSIBLE = -20 * ER_LOG_ONE };

/* In the order of the choices of `discrete-rule`. */
enum { HANCOCK_KITTLER, GEMAN };

/* An iteration with annealing visits each pixel so many times. */
enum { ANNEALING_SWEEPS = 12 };

/* The worth of a digit at each place of a window. */
static const int DIGITS[ER_WINDOW] = {1, 5, 25, 125, 625, 3125, 15625, 78125, 390625};

typedef struct {
    const ErOptions *options;
    const ErContrasts *evidence;
    const ErRelaxationKernels *kernels;
    ErField *field;
    ErTiling tiling;
    ErCongruency *congruency;
    int iteration;
    float arrow_gain;
    int lone_odds; /* the odds that an arrow needs with no other within two pixels */
    bool measure;
    ErTally tally;
} Sweep;

typedef struct {
    uint8_t labels[ROWS][ROW];
    int32_t windows[ROWS][ROW]; /* the one around each pixel */
} Buffers;

/* The likeliest label. The field holds the evidence before the first sweep, and 0 or 1 after it. */
static void harden_row(const Sweep *sweep, size_t at, int count, uint8_t *restrict labels)
{
    const ErLevel *upright = sweep->field->levels[ER_RIGHT] + at, *level = sweep->field->levels[ER_BELOW] + at;
    const ErCode *right = sweep->evidence->codes[ER_RIGHT] + at, *below = sweep->evidence->codes[ER_BELOW] + at;
    for (int i = 0; i < count; i++) {
        ErLevel best = ER_MIN(upright[i], level[i]), none = (ErLevel)(ER_CERTAIN - upright[i] - level[i]);
        uint8_t first = (uint8_t)er_arrow(ER_RIGHT, right[i] < 0), second = (uint8_t)er_arrow(ER_BELOW, below[i] < 0);
        uint8_t arrow = upright[i] <= level[i] ? first : second;
        labels[i] = best < none ? arrow : ER_NO_EDGE;
    }
}

/* Beyond the border the picture repeats, which carries on only the arrows that cross it. */
static uint8_t carried(uint8_t label, int side)
{
    return label == er_arrow(side, false) || label == er_arrow(side, true) ? label : ER_NO_EDGE;
}

static void load_labels(const Sweep *sweep, ErRect tile, Buffers *buffers)
{
    int width = sweep->evidence->width, height = sweep->evidence->height, columns = tile.width + 2 * RIM;
    int first = ER_MAX(RIM - tile.x, 0), end = ER_MIN(columns, width - tile.x + RIM);
    for (int row = 0; row < tile.height + 2 * RIM; row++) {
        int y = tile.y - RIM + row;
        uint8_t *labels = buffers->labels[row];
        harden_row(sweep, (size_t)ER_CLAMP(y, 0, height - 1) * width + tile.x - RIM + first, end - first,
                   labels + first);
        for (int i = 0; i < first; i++)
            labels[i] = carried(labels[first], ER_BELOW);
        for (int i = end; i < columns; i++)
            labels[i] = carried(labels[end - 1], ER_BELOW);
        for (int i = 0; (y < 0 || y >= height) && i < columns; i++)
            labels[i] = carried(labels[i], ER_RIGHT);
    }
}

static void number_windows(const uint8_t *restrict above, int count, int32_t *restrict windows)
{
    for (int x = 1; x <= count; x++) {
        uint8_t rows[3];
        for (int row = 0; row < 3; row++) {
            const uint8_t *labels = above + row * ROW + x;
            rows[row] = (uint8_t)(labels[-1] + labels[0] * DIGITS[1] + labels[1] * DIGITS[2]);
        }
        windows[x] = rows[0] + rows[1] * DIGITS[3] + rows[2] * DIGITS[6];
    }
}

/* The window in which the pixel has that place. */
ER_INLINE int32_t *window_holding(int32_t *own, int place)
{
    return own - (place / 3 - 1) * ROW - (place % 3 - 1);
}

static int score_new_context(ErCongruency *congruency, int32_t *own, int change)
{
    int score = 0;
    for (int place = 0; place < ER_WINDOW; place++)
        score += er_score_window(congruency, *window_holding(own, place) + change * DIGITS[place]);
    return score;
}

/* Over the nine windows that hold a pixel, were its label to change by so much. */
ER_INLINE int score_context(ErCongruency *congruency, int32_t *own, int change)
{
    int score = 0, unknown = 0;
    for (int place = 0; place < ER_WINDOW; place++) {
        int known = er_known_score(congruency, *window_holding(own, place) + change * DIGITS[place]);
        score += known;
        unknown |= known - 1;
    }
    return unknown >= 0 ? score : score_new_context(congruency, own, change);
}

/* A pixel's fixed evidence for its two arrows against no edge, each probability over its prior. */
typedef struct {
    int16_t log_odds[TILE_WIDTH][ER_SIDES];
} Odds;

static void weigh_row(const Sweep *sweep, size_t at, int count, Odds *restrict odds)
{
    const ErCode *right = sweep->evidence->codes[ER_RIGHT] + at, *below = sweep->evidence->codes[ER_BELOW] + at;
    const float least = -0.5f / ER_CERTAIN, gain = sweep->arrow_gain;
    for (int i = 0; i < count; i++) {
        float upright = fabsf(er_probability(er_decode(right[i]))), level = fabsf(er_probability(er_decode(below[i])));
        float scale = gain / ER_MAX(1 - upright - level, least);
        odds->log_odds[i][ER_RIGHT] = (int16_t)(int32_t)(er_logarithm(upright * scale) * ER_LOG_ONE);
        odds->log_odds[i][ER_BELOW] = (int16_t)(int32_t)(er_logarithm(level * scale) * ER_LOG_ONE);
    }
}

typedef struct {
    int sweep;
    float temperature; /* 0 takes the best label */
} Heat;

ER_INLINE void relabel(const Sweep *sweep, Heat heat, size_t at, const int16_t *log_odds, uint8_t *label, int32_t *own)
{
    int old = *label, best = ER_NO_EDGE, best_score = score_context(sweep->congruency, own, -old);
    int labels[1 + ER_SIDES] = {ER_NO_EDGE}, scores[1 + ER_SIDES] = {best_score}, count = 1;
    for (int side = 0; side < ER_SIDES; side++) {
        if (log_odds[side] <= IMPOSSIBLE)
            continue;
        int arrow = labels[count] = er_arrow(side, sweep->evidence->codes[side][at] < 0);
        int score = scores[count++] = log_odds[side] + score_context(sweep->congruency, own, arrow - old);
        bool better = score > best_score;
        best = better ? arrow : best;
        best_score = better ? score : best_score;
    }
    if (heat.temperature > 0)
        best = labels[er_sample(scores, count, heat.temperature, er_chance(sweep->options->seed, heat.sweep, at))];
    if (best == old)
        return;
    for (int place = 0; place < ER_WINDOW; place++)
        *window_holding(own, place) += (best - old) * DIGITS[place];
    *label = (uint8_t)best;
}

ER_INLINE void relabel_row(const Sweep *sweep, Heat heat, size_t at, int count, uint8_t *labels, int32_t *windows)
{
    Odds odds;
    weigh_row(sweep, at, count, &odds);
    /* A lone arrow that falls further short than this is drawn less than once in 3000 times. */
    int lone_odds = sweep->lone_odds - (int)(8 * ER_LOG_ONE * heat.temperature);
    int columns[TILE_WIDTH], possible = 0;
    for (int x = 0; x < count; x++) {
        columns[possible] = x;
        possible += ER_MAX(odds.log_odds[x][ER_RIGHT], odds.log_odds[x][ER_BELOW]) > IMPOSSIBLE;
    }
    for (int i = 0; i < possible; i++) {
        int x = columns[i];
        int32_t *own = windows + x;
        bool alone = !(own[-ROW - 1] | own[-ROW + 1] | own[ROW - 1] | own[ROW + 1]);
        if (!alone | (ER_MAX(odds.log_odds[x][ER_RIGHT], odds.log_odds[x][ER_BELOW]) > lone_odds))
            relabel(sweep, heat, at + x, odds.log_odds[x], labels + x, own);
    }
}

static void store_row(const Sweep *sweep, const uint8_t *labels, size_t at, int count, int64_t *sums)
{
    for (int side = 0; side < ER_SIDES; side++) {
        ErLevel levels[TILE_WIDTH], *stored = sweep->field->levels[side] + at;
        for (int i = 0; i < count; i++)
            levels[i] = carried(labels[i], side) ? ER_CERTAIN : 0;
        if (sweep->measure)
            sweep->kernels->tally(levels, stored, sweep->evidence->codes[side] + at, count, sums);
        memcpy(stored, levels, count * sizeof *levels);
    }
}

ER_INLINE void relabel_rows(const Sweep *sweep, Heat heat, ErRect tile, Buffers *buffers)
{
    for (int y = 0; y < tile.height; y++)
        relabel_row(sweep, heat, (size_t)(tile.y + y) * sweep->evidence->width + tile.x, tile.width,
                    buffers->labels[RIM + y] + RIM, buffers->windows[RIM + y] + RIM);
}

static void anneal(const Sweep *sweep, ErRect tile, Buffers *buffers)
{
    int done = (sweep->iteration - 1) * ANNEALING_SWEEPS, last = sweep->options->iterations * ANNEALING_SWEEPS;
    for (int k = done + 1; k <= done + ANNEALING_SWEEPS; k++)
        relabel_rows(sweep, (Heat){k, er_temperature(k, last)}, tile, buffers);
}

static ErStatus relabel_tile(void *data, int index, void *scratch)
{
    Sweep *sweep = data;
    Buffers *buffers = scratch;
    ErRect tile = er_tile(&sweep->tiling, index);
    load_labels(sweep, tile, buffers);
    for (int row = 1; row <= tile.height + 2; row++)
        number_windows(buffers->labels[row - 1], tile.width + 2, buffers->windows[row]);
    if (sweep->options->discrete_rule == GEMAN)
        anneal(sweep, tile, buffers);
    else
        relabel_rows(sweep, (Heat){0}, tile, buffers);
    int64_t sums[ER_MEASURES] = {0};
    for (int y = 0; y < tile.height; y++) {
        size_t at = (size_t)(tile.y + y) * sweep->evidence->width + tile.x;
        store_row(sweep, buffers->labels[RIM + y] + RIM, at, tile.width, sums);
    }
    er_add_to_tally(&sweep->tally, sums);
    return ER_OK;
}

static ErStatus run_sweep(Sweep *sweep, const ErDictionary *dictionary, float error, ErJob *job, double share)
{
    sweep->congruency = er_allocate_zeroed(1, sizeof *sweep->congruency);
    if (!sweep->congruency)
        return ER_NO_MEMORY;
    er_congruency_start(sweep->congruency, dictionary, error);
    int32_t blank[3][ROW] = {0};
    sweep->lone_odds = score_context(sweep->congruency, &blank[1][1], 0) -
                       score_context(sweep->congruency, &blank[1][1], ER_ARROW_DOWN) - ER_WINDOW;
    ErStatus status = er_sweep_tiles(job, share, &sweep->tiling, sizeof(Buffers), relabel_tile, sweep);
    free(sweep->congruency);
    return status;
}

/* It falls by the same factor in each sweep. */
static float error_probability(const ErOptions *options, int iteration)
{
    float first = (float)options->first_error, last = (float)ER_MIN(options->last_error, options->first_error);
    float progress = options->iterations > 1 ? (float)(iteration - 1) / (float)(options->iterations - 1) : 0;
    return first * er_decay(er_logarithm(first / last) * progress);
}

static ErStatus gather(const ErStages *stages, ErJob *job, void **evidence)
{
    static const ErArrowNeeds needs = {
        .balance = ER_LN_2, .largest = 5, .margin = 1, .streaks = 1.5f, .widest = 1, .sharpening = 1, .diagonal = 1};
    return er_gather_arrows(stages, &needs, job, evidence);
}

static ErStatus relax(const ErStages *stages, ErJob *job, ErHistory *history, void **edges)
{
    const ErOptions *options = stages->options;
    double share = 1.0 / (options->iterations + 1);
    ErStatus status = er_start_field(stages, job, share, history, edges);

    ErDictionary dictionary;
    er_compile_dictionary(&dictionary);
    Sweep sweep = {.options = options,
                   .evidence = stages->evidence,
                   .kernels = ER_PICK_KERNELS(job->cpu, er_relaxation_kernels),
                   .field = *edges,
                   .tiling = er_tiling(stages->picture->width, stages->picture->height, TILE_WIDTH, TILE_HEIGHT),
                   .arrow_gain = er_arrow_gain(&dictionary),
                   .measure = history->rows || options->settle > 0};
    for (int iteration = 1; status == ER_OK && iteration < history->count; iteration++) {
        sweep.iteration = iteration;
        status = run_sweep(&sweep, &dictionary, error_probability(options, iteration), job, share);
        if (er_record_tally(stages, &sweep.tally, iteration, history))
            history->count = iteration + 1;
    }
    return status;
}

const ErMethod er_discrete_method = {
    .info = {.choice = {"discrete", N_("Discrete relaxation"),
                        N_("Mends and removes edge pixels until they form smooth lines, by Hancock and Kittler")},
             .from_papers = true,
             .iterations = 4},
    ER_ARROW_STAGES,
    .gather = gather,
    .relax = relax,
};
