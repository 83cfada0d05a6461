/* A U-Net of 3 by 3 convolutions, in integers. train/network.py is the same network in PyTorch. */
#ifndef ER_NETWORK_H
#define ER_NETWORK_H

#include "base/job.h"

/* One layer after another. Each has
 *   - 64 bytes that begin with its ErMove and its numbers of inputs and outputs;
 *   - a bias for each output, and then a multiplier for each, all little-endian 32-bit integers;
 *   - signed bytes, by block of 16 outputs, row, column, group of 4 inputs, output and input; dot.h limits them. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
} ErWeights;

/* For lines: a deep network for the whole picture, and a light one for its full size. */
extern const ErWeights er_overview_weights, er_close_up_weights;
/* For faces: one that suggests them, and one that places their features. */
extern const ErWeights er_face_finder_weights, er_landmarks_weights;
/* One that tells the subject from its background, and one that tells an eye or a nose from other dark marks. */
extern const ErWeights er_subject_weights, er_eyes_weights;

/* Planes of luma, blue and red as er_picture_colour() gives them, with a margin on every side. */
typedef struct {
    int width, height; /* without the margins; multiples of ER_NETWORK_BLOCK */
    int stride;
    size_t plane_stride;
    float *planes; /* from the margin's corner */
} ErColours;

enum { ER_NETWORK_BLOCK = 16, ER_NETWORK_MARGIN = 6 };

static inline float *er_colour_row(const ErColours *colours, int plane, int y)
{
    return colours->planes + plane * colours->plane_stride + (size_t)(y + ER_NETWORK_MARGIN) * colours->stride +
           ER_NETWORK_MARGIN;
}

/* Bytes by row, cell and channel, with a border one cell wide. */
typedef struct {
    int width, height, channels;
    uint8_t *bytes;
} ErTensor;

static inline uint8_t *er_cell(const ErTensor *tensor, int x, int y)
{
    return tensor->bytes + ((size_t)(y + 1) * (tensor->width + 2) + x + 1) * tensor->channels;
}

size_t er_network_scratch(const ErWeights *weights, int width, int height);

/* The output lies in `scratch`, and each byte is 128 plus 16 times a value. For lines those are log-odds, with a cell
 * for each 2 by 2 pixels, whose channels go by plane, row and column. `gain` multiplies the contrast that the network
 * sees. */
ErStatus er_network_run(const ErWeights *weights, const ErColours *colours, float gain, ErJob *job, double share,
                        uint8_t *scratch, ErTensor *output);

/* The number that one of a network's output bytes stands for. */
static inline float er_output_value(float byte)
{
    return (byte - 128) / 16;
}

#endif
