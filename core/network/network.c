#include "layers.h"

#include <string.h>

enum { HEADER_BYTES = 64, MOST_LEVELS = 5, TASK_BYTES = 1 << 16 };

static int32_t word_at(const uint8_t *bytes, int index)
{
    bytes += 4 * index;
    return (int32_t)(bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24);
}

bool er_next_layer(const ErWeights *weights, size_t *offset, ErLayer *layer)
{
    if (*offset >= weights->size)
        return false;
    const uint8_t *header = weights->bytes + *offset, *words = header + HEADER_BYTES;
    layer->move = (ErMove)word_at(header, 0);
    layer->inputs = word_at(header, 1);
    layer->outputs = word_at(header, 2);
    for (int i = 0; i < layer->outputs; i++)
        er_set_output(layer, i, word_at(words, i), word_at(words, layer->outputs + i));
    layer->weights = (const int8_t *)words + 8 * layer->outputs;
    *offset += HEADER_BYTES + (8 + 9 * (size_t)layer->inputs) * layer->outputs;
    return true;
}

/* Each level of the U has two buffers, which its layers write in turn. The one that goes down is kept for the way up.
 */
static void plan_buffers(const ErWeights *weights, int width, int height, size_t bytes[MOST_LEVELS])
{
    ErLayer layer;
    memset(bytes, 0, MOST_LEVELS * sizeof *bytes);
    for (size_t offset = 0, level = 0; er_next_layer(weights, &offset, &layer);) {
        level = (level + (layer.move == ER_DOWN) - (layer.move == ER_UP)) % MOST_LEVELS;
        size_t cells = (size_t)((width / 2 >> level) + 2) * ((height / 2 >> level) + 2);
        size_t needed = cells * ER_MAX(layer.inputs, layer.outputs) + ER_OVERRUN;
        bytes[level] = ER_MAX(bytes[level], needed + -needed % ER_ALIGNMENT);
    }
}

size_t er_network_scratch(const ErWeights *weights, int width, int height)
{
    size_t bytes[MOST_LEVELS], total = 0;
    plan_buffers(weights, width, height, bytes);
    for (int level = 0; level < MOST_LEVELS; level++)
        total += 2 * bytes[level];
    return total;
}

typedef enum { DESCRIBE, HALVE, DOUBLE, CONVOLVE } Operation;

typedef struct {
    ErCpu cpu;
    const ErColours *colours;
    float gain;
    ErLayer layer;
    Operation operation;
    ErTensor in, out;
    int task_rows;
} Pass;

static void make_row(const Pass *pass, int y)
{
    const ErLayerKernels *kernels = ER_PICK_KERNELS(pass->cpu, er_layer_kernels);
    if (pass->operation == DESCRIBE)
        ER_PICK_KERNELS(pass->cpu, er_feature_kernels)->describe(pass->colours, pass->gain, &pass->out, y);
    else if (pass->operation == HALVE)
        kernels->halve(&pass->in, &pass->out, y);
    else if (pass->operation == DOUBLE)
        kernels->double_into(&pass->in, &pass->out, y);
    else
        kernels->convolve(&pass->layer, &pass->in, &pass->out, y);
}

/* The tasks' rows count from the top border. */
static ErStatus make_rows(void *data, int index, void *scratch)
{
    (void)scratch;
    const Pass *pass = data;
    const ErTensor *out = &pass->out;
    int zero = pass->operation == DESCRIBE ? ER_FEATURE_ZERO : 0, first = index * pass->task_rows - 1;
    for (int y = first; y < ER_MIN(first + pass->task_rows, out->height + 1); y++) {
        bool inside = y >= 0 && y < out->height;
        memset(er_cell(out, -1, y), zero, (size_t)(inside ? 1 : out->width + 1) * out->channels);
        memset(er_cell(out, out->width, y), zero, out->channels);
        if (inside)
            make_row(pass, y);
    }
    return ER_OK;
}

/* Makes `out` from the last pass's output. */
static ErStatus run_pass(Pass *pass, Operation operation, ErTensor out, ErJob *job)
{
    pass->operation = operation;
    pass->in = pass->out;
    pass->out = out;
    pass->task_rows = TASK_BYTES / (out.width * out.channels) + 1;
    return er_parallel(job, 0, (out.height + 1) / pass->task_rows + 1, 0, make_rows, pass);
}

typedef struct {
    ErTensor newest;
    uint8_t *spare;
} Level;

static ErTensor next_tensor(Level *level, int channels)
{
    uint8_t *bytes = level->spare;
    level->spare = level->newest.bytes;
    level->newest.bytes = bytes;
    level->newest.channels = channels;
    return level->newest;
}

ErStatus er_network_run(const ErWeights *weights, const ErColours *colours, float gain, ErJob *job, double share,
                        uint8_t *scratch, ErTensor *output)
{
    size_t bytes[MOST_LEVELS];
    Level levels[MOST_LEVELS], *level = levels;
    plan_buffers(weights, colours->width, colours->height, bytes);
    for (int i = 0; i < MOST_LEVELS; scratch += 2 * bytes[i++])
        levels[i] = (Level){{colours->width / 2 >> i, colours->height / 2 >> i, 0, scratch}, scratch + bytes[i]};

    Pass pass = {.cpu = job->cpu, .colours = colours, .gain = gain};
    ErStatus status = run_pass(&pass, DESCRIBE, next_tensor(level, ER_FEATURES), job);
    for (size_t offset = 0, done = 0; status == ER_OK && er_next_layer(weights, &offset, &pass.layer); done = offset) {
        if (pass.layer.move == ER_DOWN)
            status = run_pass(&pass, HALVE, next_tensor(++level, pass.layer.inputs), job);
        else if (pass.layer.move == ER_UP)
            status = run_pass(&pass, DOUBLE, (--level)->newest, job);
        if (status == ER_OK)
            status = run_pass(&pass, CONVOLVE, next_tensor(level, pass.layer.outputs), job);
        if (status == ER_OK)
            status = er_job_advance(job, share * (double)(offset - done) / (double)weights->size);
    }
    *output = pass.out;
    return status;
}
