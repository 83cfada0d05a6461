/* A pass takes each tile through many iterations at once. Rows move down a pipeline in which each iteration
 * keeps only its last three, so the work stays in the cache; a rim around the tile is computed and dropped.
 * A block whose surroundings the last iteration left alone is copied. */
#include "relaxation.h"

#include <stdatomic.h>
#include <string.h>

enum { DEPTH = ER_MOST_DEPTH, TILE_WIDTH = ER_SPAN - 2 * DEPTH, TILE_HEIGHT = 512, FIXED_ROWS = DEPTH + 3 };

typedef struct {
    const ErContrasts *evidence;
    const ErRule *rule;
    const ErRelaxationKernels *kernels;
    ErTiling tiling;
    const ErField *from; /* NULL for the evidence */
    ErField *to;
    int done, depth; /* iterations before the pass, and in it */
    bool measure;
    ErTally tallies[DEPTH + 1];
} Pass;

typedef struct {
    ErStateRow state[DEPTH + 1][3];
    ErFixedRow fixed[FIXED_ROWS];
} Buffers;

typedef struct {
    const Pass *pass;
    Buffers *buffers;
    ErRect tile;
    int left, count, end; /* the picture's column at ER_ROW_MARGIN, how many are held, and where their blocks end */
    ErBlocks all;
    uint64_t changed[DEPTH + 1][3];
    int64_t sums[DEPTH + 1][ER_MEASURES];
} Pipeline;

static int slot(int y)
{
    return (y + 1) % 3;
}

static ErStateRow *state_row(const Pipeline *line, int stage, int y)
{
    return &line->buffers->state[stage][slot(y)];
}

static ErFixedRow *fixed_row(const Pipeline *line, int y)
{
    return &line->buffers->fixed[(y + 1) % FIXED_ROWS];
}

/* Beyond the border the picture repeats: an edge that meets it goes on, and none runs along it. */
static void repeat_ends(const Pipeline *line, int16_t *right, int16_t *below)
{
    int last = ER_ROW_MARGIN + line->count - 1;
    right[ER_ROW_MARGIN - 1] = right[last + 1] = 0;
    if (line->left + line->count == line->pass->evidence->width)
        right[last] = 0;
    below[ER_ROW_MARGIN - 1] = below[ER_ROW_MARGIN];
    below[last + 1] = below[last];
}

static void finish_row(const Pipeline *line, ErStateRow *row, int y)
{
    if (y < 0 || y >= line->pass->evidence->height - 1)
        memset(row->p[ER_BELOW], 0, (line->end + 1) * sizeof(ErLevel));
    repeat_ends(line, row->p[ER_RIGHT], row->p[ER_BELOW]);
}

static void copy_row(const Pipeline *line, const ErStateRow *from, ErStateRow *to)
{
    for (int side = 0; side < ER_SIDES; side++)
        memcpy(to->p[side], from->p[side], (line->end + ER_ROW_MARGIN) * sizeof(ErLevel));
}

static void load_traits(const Pipeline *line, size_t at, ErFixedRow *fixed)
{
    for (int trait = 0; trait < ER_TRAITS; trait++) {
        for (int side = 0; side < ER_SIDES; side++) {
            const uint8_t *values = line->pass->evidence->traits[side][trait] + at;
            for (int i = 0; i < line->count; i++)
                fixed->traits[side][trait][ER_ROW_MARGIN + i] = values[i];
        }
        repeat_ends(line, fixed->traits[ER_RIGHT][trait], fixed->traits[ER_BELOW][trait]);
    }
}

static void load_row(Pipeline *line, int y)
{
    const Pass *pass = line->pass;
    const ErContrasts *evidence = pass->evidence;
    size_t at = (size_t)ER_CLAMP(y, 0, evidence->height - 1) * evidence->width + line->left;
    ErFixedRow *fixed = fixed_row(line, y);
    ErStateRow *row = state_row(line, 0, y);
    for (int side = 0; side < ER_SIDES; side++) {
        ErLevel *p = row->p[side] + ER_ROW_MARGIN;
        pass->kernels->decode(evidence->codes[side] + at, line->count, fixed->sign[side] + ER_ROW_MARGIN, p);
        if (pass->from)
            pass->kernels->load(pass->from->levels[side] + at, line->count, pass->done == pass->rule->restart, p);
    }
    if (evidence->traits[0][0])
        load_traits(line, at, fixed);
    repeat_ends(line, fixed->sign[ER_RIGHT], fixed->sign[ER_BELOW]);
    finish_row(line, row, y);
    line->changed[0][slot(y)] = UINT64_MAX;
}

static void repeat_row(Pipeline *line, int stage, int from, int y)
{
    copy_row(line, state_row(line, stage, from), state_row(line, stage, y));
    finish_row(line, state_row(line, stage, y), y);
    line->changed[stage][slot(y)] = line->changed[stage][slot(from)];
}

static const ErBlocks *blocks_to_update(const Pipeline *line, int stage, ErBlocks *some)
{
    const uint64_t *changed = line->changed[stage - 1];
    uint64_t stirred = changed[0] | changed[1] | changed[2];
    if (stirred == UINT64_MAX)
        return &line->all;
    int count = 0;
    for (int x = ER_ROW_MARGIN; x < line->end && stirred; x += ER_BLOCK, stirred >>= 1) {
        some->starts[count] = x;
        count += (int)(stirred & 1);
    }
    some->count = count;
    return some;
}

static void step_row(Pipeline *line, int stage, int y)
{
    const Pass *pass = line->pass;
    ErRows rows;
    for (int i = 0; i < 3; i++) {
        rows.state[i] = state_row(line, stage - 1, y - 1 + i);
        rows.fixed[i] = fixed_row(line, y - 1 + i);
    }
    ErBlocks some;
    const ErBlocks *blocks = blocks_to_update(line, stage, &some);
    ErStateRow *row = state_row(line, stage, y);
    if (blocks->count < line->all.count)
        copy_row(line, rows.state[1], row);
    pass->rule->step(pass->rule->constants, &rows, blocks, row);
    finish_row(line, row, y);
    bool compare = pass->done + stage > pass->rule->restless && stage < pass->depth;
    line->changed[stage][slot(y)] = compare ? pass->kernels->changes(rows.state[1], row, blocks) : UINT64_MAX;
    if (y == 0)
        repeat_row(line, stage, 0, -1);
}

static void record_row(Pipeline *line, int stage, int y)
{
    const Pass *pass = line->pass;
    int first = ER_ROW_MARGIN + line->tile.x - line->left, count = line->tile.width;
    size_t at = (size_t)y * pass->evidence->width + line->tile.x;
    for (int side = 0; side < ER_SIDES; side++) {
        const ErLevel *p = state_row(line, stage, y)->p[side] + first;
        if (pass->measure)
            pass->kernels->tally(p, state_row(line, ER_MAX(stage - 1, 0), y)->p[side] + first,
                                 pass->evidence->codes[side] + at, count, line->sums[stage]);
        if (stage == pass->depth)
            memcpy(pass->to->levels[side] + at, p, count * sizeof *p);
    }
}

static void start_pipeline(Pipeline *line)
{
    int depth = line->pass->depth;
    line->left = ER_MAX(line->tile.x - depth, 0);
    line->count = ER_MIN(line->tile.x + line->tile.width + depth, line->pass->evidence->width) - line->left;
    line->end = ER_ROW_MARGIN + er_round_up(line->count, ER_BLOCK);
    for (int x = ER_ROW_MARGIN; x < line->end; x += ER_BLOCK)
        line->all.starts[line->all.count++] = x;
    memset(line->buffers, 0, sizeof *line->buffers);
}

static ErStatus relax_tile(void *data, int index, void *scratch)
{
    Pass *pass = data;
    ErRect tile = er_tile(&pass->tiling, index);
    Pipeline line = {.pass = pass, .buffers = scratch, .tile = tile};
    start_pipeline(&line);

    int depth = pass->depth, bottom = tile.y + tile.height, height = pass->evidence->height;
    for (int front = ER_MAX(tile.y - depth, -1); front < bottom + depth; front++)
        for (int stage = 0, y = front; stage <= depth; stage++, y--) {
            if (y > height || y < tile.y - (depth - stage) || (stage > 0 && y < 0))
                continue;
            if (stage == 0)
                load_row(&line, y);
            else if (y == height)
                repeat_row(&line, stage, y - 1, y);
            else
                step_row(&line, stage, y);
            if (y >= tile.y && y < bottom && (pass->measure || stage == depth))
                record_row(&line, stage, y);
        }

    for (int stage = 0; pass->measure && stage <= depth; stage++)
        er_add_to_tally(&pass->tallies[stage], line.sums[stage]);
    return ER_OK;
}

void er_add_to_tally(ErTally *tally, const int64_t *sums)
{
    for (int i = 0; i < ER_MEASURES; i++)
        tally->sums[i] += sums[i];
}

bool er_record_tally(const ErStages *stages, ErTally *tally, int iteration, ErHistory *history)
{
    double sums[ER_MEASURES];
    for (int i = 0; i < ER_MEASURES; i++)
        sums[i] = (double)atomic_exchange(&tally->sums[i], 0) / ER_TALLY_ONE;
    if (history->rows)
        history->rows[iteration] = (ErMeasures){sums[ER_ENTROPY], sums[ER_INCONSISTENCY], sums[ER_DRIFT]};
    return sums[ER_INCONSISTENCY] * 1e6 < stages->options->settle * stages->picture->width * stages->picture->height;
}

static ErStatus run_pass(Pass *pass, ErJob *job, double share)
{
    return er_parallel(job, share, pass->tiling.count, sizeof(Buffers), relax_tile, pass);
}

/* Runs the next pass. If the field settles within it, lowers `last` and runs it again as far as that. */
static ErStatus advance(Pass *pass, const ErStages *stages, ErJob *job, ErHistory *history, int *last)
{
    int restart = pass->rule->restart < *last ? pass->rule->restart : 0;
    pass->depth = ER_MIN((pass->done < restart ? restart : *last) - pass->done, pass->rule->depth);
    ErStatus status = run_pass(pass, job, *last ? (double)pass->depth / *last : 1);
    for (int stage = pass->done ? 1 : 0; status == ER_OK && stage <= pass->depth; stage++) {
        int iteration = pass->done + stage;
        if (er_record_tally(stages, &pass->tallies[stage], iteration, history) && iteration > restart) {
            *last = iteration;
            if (stage < pass->depth) {
                pass->depth = stage;
                status = run_pass(pass, job, 0);
            }
        }
    }
    pass->done += pass->depth;
    return status;
}

static Pass first_pass(const ErStages *stages, const ErRule *rule, const ErJob *job, const ErHistory *history)
{
    const ErContrasts *evidence = stages->evidence;
    return (Pass){.evidence = evidence,
                  .rule = rule,
                  .kernels = ER_PICK_KERNELS(job->cpu, er_relaxation_kernels),
                  .tiling = er_tiling(evidence->width, evidence->height, TILE_WIDTH, TILE_HEIGHT),
                  .measure = history->rows || stages->options->settle > 0};
}

ErStatus er_start_field(const ErStages *stages, ErJob *job, double share, ErHistory *history, void **field)
{
    Pass pass = first_pass(stages, NULL, job, history);
    ErStatus status = er_field_new(pass.evidence, field);
    pass.to = *field;
    status = status == ER_OK ? run_pass(&pass, job, share) : status;
    er_record_tally(stages, pass.tallies, 0, history);
    return status;
}

ErStatus er_relax_field(const ErStages *stages, const ErRule *rule, ErJob *job, ErHistory *history, void **field)
{
    Pass pass = first_pass(stages, rule, job, history);
    int last = stages->options->iterations;
    void *spare = NULL;
    ErStatus status;
    do {
        status = spare ? ER_OK : er_field_new(pass.evidence, &spare);
        pass.from = *field;
        pass.to = spare;
        if (status == ER_OK)
            status = advance(&pass, stages, job, history, &last);
        spare = *field;
        *field = pass.to;
    } while (status == ER_OK && pass.done < last);
    er_field_free(spare);
    history->count = last + 1;
    return status;
}
