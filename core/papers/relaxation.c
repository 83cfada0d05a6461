/* A pass takes each tile through many iterations at once. Rows move down a pipeline in which each iteration
 * keeps only its last three, so the work stays in the cache; a rim around the tile is computed and dropped. */
#include "relaxation.h"

#include <stdatomic.h>
#include <string.h>

enum { DEPTH = 20, TILE_WIDTH = ER_SPAN - 2 * DEPTH, TILE_HEIGHT = 400, FIXED_ROWS = DEPTH + 3 };

typedef struct {
    const ErEvidence *evidence;
    const ErRule *rule;
    const ErRelaxationKernels *kernels;
    ErTiling tiling;
    const ErField *from; /* NULL for the evidence */
    ErField *to;
    int done, depth; /* iterations before the pass, and in it */
    bool measure;
    _Atomic int64_t sums[DEPTH + 1][ER_MEASURES];
} Pass;

typedef struct {
    ErStateRow state[DEPTH + 1][3];
    ErFixedRow fixed[FIXED_ROWS];
} Buffers;

typedef struct {
    const Pass *pass;
    Buffers *buffers;
    ErRect tile;
    int left, count, end; /* the picture's column at ER_MARGIN, how many are held, and where their blocks end */
    int64_t sums[DEPTH + 1][ER_MEASURES];
} Pipeline;

static ErStateRow *state_row(const Pipeline *line, int stage, int y)
{
    return &line->buffers->state[stage][(y + 1) % 3];
}

static ErFixedRow *fixed_row(const Pipeline *line, int y)
{
    return &line->buffers->fixed[(y + 1) % FIXED_ROWS];
}

/* Beyond the border the picture repeats: an edge that meets it goes on, and none runs along it. */
static void repeat_ends(const Pipeline *line, float *right, float *below)
{
    int last = ER_MARGIN + line->count - 1;
    right[ER_MARGIN - 1] = right[last + 1] = 0;
    if (line->left + line->count == line->pass->evidence->width)
        right[last] = 0;
    below[ER_MARGIN - 1] = below[ER_MARGIN];
    below[last + 1] = below[last];
}

static void finish_row(const Pipeline *line, ErStateRow *row, int y)
{
    if (y < 0 || y >= line->pass->evidence->height - 1)
        memset(row->p[ER_BELOW], 0, (line->end + 1) * sizeof(float));
    repeat_ends(line, row->p[ER_RIGHT], row->p[ER_BELOW]);
}

static void load_traits(const Pipeline *line, size_t at, ErFixedRow *fixed)
{
    for (int trait = 0; trait < ER_TRAITS; trait++) {
        for (int side = 0; side < ER_SIDES; side++)
            for (int i = 0; i < line->count; i++)
                fixed->traits[side][trait][ER_MARGIN + i] = line->pass->evidence->traits[side][trait][at + i];
        repeat_ends(line, fixed->traits[ER_RIGHT][trait], fixed->traits[ER_BELOW][trait]);
    }
}

static void load_row(const Pipeline *line, int y)
{
    const Pass *pass = line->pass;
    const ErEvidence *evidence = pass->evidence;
    size_t at = (size_t)ER_CLAMP(y, 0, evidence->height - 1) * evidence->width + line->left;
    ErFixedRow *fixed = fixed_row(line, y);
    ErStateRow *row = state_row(line, 0, y);
    for (int side = 0; side < ER_SIDES; side++) {
        float *p = row->p[side] + ER_MARGIN;
        pass->kernels->decode(evidence->codes[side] + at, line->count, fixed->sign[side] + ER_MARGIN, p);
        if (pass->measure)
            memcpy(fixed->initial.p[side] + ER_MARGIN, p, line->count * sizeof *p);
        if (pass->from)
            pass->kernels->load(pass->from->levels[side] + at, line->count, pass->done == pass->rule->restart, p);
    }
    if (evidence->traits[0][0])
        load_traits(line, at, fixed);
    repeat_ends(line, fixed->sign[ER_RIGHT], fixed->sign[ER_BELOW]);
    finish_row(line, row, y);
}

static void repeat_row(const Pipeline *line, int stage, int from, int y)
{
    ErStateRow *row = state_row(line, stage, y);
    memcpy(row->p[ER_RIGHT], state_row(line, stage, from)->p[ER_RIGHT], (line->end + 1) * sizeof(float));
    finish_row(line, row, y);
}

static void step_row(const Pipeline *line, int stage, int y)
{
    if (y == line->pass->evidence->height) {
        repeat_row(line, stage, y - 1, y);
        return;
    }
    ErRows rows;
    for (int i = 0; i < 3; i++) {
        rows.state[i] = state_row(line, stage - 1, y - 1 + i);
        rows.fixed[i] = fixed_row(line, y - 1 + i);
    }
    const ErRule *rule = line->pass->rule;
    rule->step(rule->constants, &rows, ER_MARGIN, line->end, state_row(line, stage, y));
    finish_row(line, state_row(line, stage, y), y);
    if (y == 0)
        repeat_row(line, stage, 0, -1);
}

static void record_row(Pipeline *line, int stage, int y)
{
    const Pass *pass = line->pass;
    int first = ER_MARGIN + line->tile.x - line->left, count = line->tile.width;
    for (int side = 0; side < ER_SIDES; side++) {
        const float *p = state_row(line, stage, y)->p[side] + first;
        if (pass->measure)
            pass->kernels->tally(p, state_row(line, ER_MAX(stage - 1, 0), y)->p[side] + first,
                                 fixed_row(line, y)->initial.p[side] + first, count, line->sums[stage]);
        if (stage == pass->depth)
            pass->kernels->store(p, count, pass->to->levels[side] + (size_t)y * pass->evidence->width + line->tile.x);
    }
}

static void clear_buffers(const Pipeline *line)
{
    size_t bytes = (line->end + ER_MARGIN) * sizeof(float);
    float(*rows)[ER_ROW] = (float(*)[ER_ROW])line->buffers;
    for (size_t i = 0; i < sizeof(Buffers) / sizeof *rows; i++)
        memset(rows[i], 0, bytes);
}

static ErStatus relax_tile(void *data, int index, void *scratch)
{
    Pass *pass = data;
    ErRect tile = er_tile(&pass->tiling, index);
    int depth = pass->depth, bottom = tile.y + tile.height;
    Pipeline line = {.pass = pass, .buffers = er_align(scratch), .tile = tile, .left = ER_MAX(tile.x - depth, 0)};
    line.count = ER_MIN(tile.x + tile.width + depth, pass->evidence->width) - line.left;
    line.end = ER_MARGIN + (line.count + ER_BLOCK - 1) / ER_BLOCK * ER_BLOCK;
    clear_buffers(&line);

    for (int front = ER_MAX(tile.y - depth, -1); front < bottom + depth; front++)
        for (int stage = 0, y = front; stage <= depth; stage++, y--) {
            if (y > pass->evidence->height || y < tile.y - (depth - stage) || (stage > 0 && y < 0))
                continue;
            if (stage == 0)
                load_row(&line, y);
            else
                step_row(&line, stage, y);
            if (y >= tile.y && y < bottom && (pass->measure || stage == depth))
                record_row(&line, stage, y);
        }

    for (int stage = 0; pass->measure && stage <= depth; stage++)
        for (int i = 0; i < ER_MEASURES; i++)
            pass->sums[stage][i] += line.sums[stage][i];
    return ER_OK;
}

static ErStatus run_pass(Pass *pass, ErJob *job, double share)
{
    for (int stage = 0; stage <= DEPTH; stage++)
        for (int i = 0; i < ER_MEASURES; i++)
            pass->sums[stage][i] = 0;
    return er_parallel(job, share, pass->tiling.count, sizeof(Buffers) + ER_ALIGNMENT, relax_tile, pass);
}

static ErMeasures measures_of(Pass *pass, int stage)
{
    _Atomic int64_t *sums = pass->sums[stage];
    return (ErMeasures){(double)sums[ER_ENTROPY] / ER_TALLY_ONE, (double)sums[ER_INCONSISTENCY] / ER_TALLY_ONE,
                        (double)sums[ER_DRIFT] / ER_TALLY_ONE};
}

/* Runs the next pass. If the field settles within it, lowers `last` and runs it again as far as that. */
static ErStatus advance(Pass *pass, const ErOptions *options, ErJob *job, ErHistory *history, int *last)
{
    int restart = pass->rule->restart < *last ? pass->rule->restart : 0;
    pass->depth = ER_MIN((pass->done < restart ? restart : *last) - pass->done, DEPTH);
    ErStatus status = run_pass(pass, job, *last ? (double)pass->depth / *last : 1);
    for (int stage = pass->done ? 1 : 0; status == ER_OK && stage <= pass->depth; stage++) {
        ErMeasures measures = measures_of(pass, stage);
        if (history->rows)
            history->rows[pass->done + stage] = measures;
        if (pass->done + stage > restart && er_has_settled(&measures, pass->evidence, options)) {
            *last = pass->done + stage;
            if (stage < pass->depth) {
                pass->depth = stage;
                status = run_pass(pass, job, 0);
            }
        }
    }
    pass->done += pass->depth;
    return status;
}

ErStatus er_relax_field(const ErStages *stages, const ErRule *rule, ErJob *job, ErHistory *history, void **field)
{
    const ErEvidence *evidence = stages->evidence;
    Pass pass = {.evidence = evidence,
                 .rule = rule,
                 .kernels = ER_PICK_KERNELS(job->avx2, er_relaxation_kernels),
                 .tiling = er_tiling(evidence->width, evidence->height, TILE_WIDTH, TILE_HEIGHT),
                 .measure = history->rows || stages->options->settle > 0};
    int last = stages->options->iterations;
    void *spare = NULL;
    ErStatus status;
    do {
        status = spare ? ER_OK : er_field_new(evidence, &spare);
        pass.from = *field;
        pass.to = spare;
        if (status == ER_OK)
            status = advance(&pass, stages->options, job, history, &last);
        spare = *field;
        *field = pass.to;
    } while (status == ER_OK && pass.done < last);
    er_field_free(spare);
    history->count = last + 1;
    return status;
}
