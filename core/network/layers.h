/* The network's kernels. Each makes one row of its output. */
#ifndef ER_NETWORK_LAYERS_H
#define ER_NETWORK_LAYERS_H

#include "base/kernels.h"
#include "network.h"

/* What happens to a layer's input first. Going up doubles it, and averages it with the last input that went down. */
typedef enum { ER_STAY, ER_DOWN, ER_UP } ErMove;

enum {
    ER_FEATURES = 16,
    ER_FEATURE_ZERO = 128,
    ER_OUTPUT_BLOCK = 16,
    ER_MOST_CHANNELS = 160,
    ER_MULTIPLIER_BITS = 22,
    ER_OVERRUN = 16 * ER_MOST_CHANNELS /* a convolution may read this many bytes past a tensor's end */
};

/* An output is (sum + bias) * multiplier >> ER_MULTIPLIER_BITS, kept within a byte. */
typedef struct {
    ErMove move;
    int inputs, outputs;
    int32_t biases[ER_MOST_CHANNELS], multipliers[ER_MOST_CHANNELS];
    int32_t limits[ER_MOST_CHANNELS]; /* the least sums that give 255 */
    const int8_t *weights;
} ErLayer;

static inline void er_set_output(ErLayer *layer, int output, int32_t bias, int32_t multiplier)
{
    layer->biases[output] = bias;
    layer->multipliers[output] = multiplier;
    layer->limits[output] = ((255 << ER_MULTIPLIER_BITS) - 1) / multiplier + 1;
}

/* Reads the layer at `offset`, and moves that on. Gives false at the end. */
bool er_next_layer(const ErWeights *weights, size_t *offset, ErLayer *layer);

typedef struct {
    void (*convolve)(const ErLayer *layer, const ErTensor *in, const ErTensor *out, int y);
    void (*halve)(const ErTensor *in, const ErTensor *out, int y);
    void (*double_into)(const ErTensor *in, const ErTensor *skip, int y);
} ErLayerKernels;

typedef struct {
    void (*describe)(const ErColours *colours, float gain, const ErTensor *out, int y);
} ErFeatureKernels;

ER_DECLARE_KERNELS(ErLayerKernels, er_layer_kernels);
ER_DECLARE_KERNELS(ErFeatureKernels, er_feature_kernels);

#endif
