/* K-means over a coarse histogram, so that the time hardly grows with the number of colours. */
#include "limit.h"

#include <math.h>
#include <stdlib.h>

enum { CELLS = 1 << 16, MOST_COLOURS = 256, MOST_AUTOMATIC = 32, ROUNDS = 4 };

/* An automatic palette takes a colour that is this far from the others, unless there is too little of it: the squared
 * distance times its share of the weight must reach the second figure. */
static const float PLAINLY_DIFFERENT = 40, LEAST_GAIN = 2;

typedef struct {
    double sums[4], weight;
} Sum;

typedef struct {
    Sum sum;
    float mean[4], distance; /* squared, to the nearest of the palette */
    int nearest;
} Bin;

typedef struct {
    uint32_t *bin_of_cell; /* one more than its index, or 0 */
    Bin *bins;
    int bin_count, size;
    float palette[MOST_COLOURS][4];
} Clustering;

static int cell_of(ErColour colour)
{
    const uint8_t *samples = colour.samples;
    return (samples[3] < 255) << 15 | samples[0] >> 3 << 10 | samples[1] >> 3 << 5 | samples[2] >> 3;
}

static void mean_of(const Sum *sum, float *mean)
{
    for (int c = 0; c < 4; c++)
        mean[c] = (float)(sum->sums[c] / sum->weight);
}

static void offer(Clustering *clustering, int index)
{
    for (Bin *bin = clustering->bins; bin < clustering->bins + clustering->bin_count; bin++) {
        float distance = 0;
        for (int c = 0; c < 4; c++)
            distance += (bin->mean[c] - clustering->palette[index][c]) * (bin->mean[c] - clustering->palette[index][c]);
        if (index == 0 || distance < bin->distance) {
            bin->distance = distance;
            bin->nearest = index;
        }
    }
}

/* Each new colour is the one that is worst served so far. The root of the weight gives small, vivid things a chance. */
static void seed(Clustering *clustering, int most)
{
    double total = 0;
    for (Bin *bin = clustering->bins; bin < clustering->bins + clustering->bin_count; bin++) {
        mean_of(&bin->sum, bin->mean);
        bin->distance = 1e6f;
        total += bin->sum.weight;
    }
    bool automatic = most == ER_AUTOMATIC;
    for (; clustering->size < (automatic ? MOST_AUTOMATIC : most); clustering->size++) {
        const Bin *worst = NULL;
        double most_need = 0;
        for (const Bin *bin = clustering->bins; bin < clustering->bins + clustering->bin_count; bin++) {
            double squared_need = bin->sum.weight * bin->distance * bin->distance;
            if (squared_need > most_need && (!automatic || (bin->distance > PLAINLY_DIFFERENT * PLAINLY_DIFFERENT &&
                                                            bin->distance * bin->sum.weight > LEAST_GAIN * total))) {
                most_need = squared_need;
                worst = bin;
            }
        }
        if (!worst)
            return;
        memcpy(clustering->palette[clustering->size], worst->mean, sizeof worst->mean);
        offer(clustering, clustering->size);
    }
}

static void move_to_means(Clustering *clustering)
{
    Sum sums[MOST_COLOURS] = {0};
    for (const Bin *bin = clustering->bins; bin < clustering->bins + clustering->bin_count; bin++) {
        for (int c = 0; c < 4; c++)
            sums[bin->nearest].sums[c] += bin->sum.sums[c];
        sums[bin->nearest].weight += bin->sum.weight;
    }
    for (int i = 0; i < clustering->size; i++)
        if (sums[i].weight > 0)
            mean_of(&sums[i], clustering->palette[i]);
}

static ErStatus cluster(Clustering *clustering, ErColour *colours, const float *weights, uint32_t count, int most,
                        ErJob *job)
{
    ErStatus status = ER_OK;
    for (uint32_t i = 0; i < count && status == ER_OK; status = er_job_poll(job, i++)) {
        uint32_t *number = &clustering->bin_of_cell[cell_of(colours[i])];
        if (colours[i].samples[3] == 0)
            continue;
        *number = *number ? *number : (uint32_t)++clustering->bin_count;
        Sum *sum = &clustering->bins[*number - 1].sum;
        for (int c = 0; c < 4; c++)
            sum->sums[c] += (double)weights[i] * colours[i].samples[c];
        sum->weight += weights[i];
    }
    seed(clustering, most);
    for (int round = 0; round < ROUNDS && status == ER_OK; round++) {
        for (int i = 0; round > 0 && i < clustering->size; i++)
            offer(clustering, i);
        move_to_means(clustering);
        status = er_job_advance(job, 0);
    }
    for (uint32_t i = 0; i < count && status == ER_OK; status = er_job_poll(job, i++)) {
        if (colours[i].samples[3] == 0)
            continue;
        const float *mean =
            clustering->palette[clustering->bins[clustering->bin_of_cell[cell_of(colours[i])] - 1].nearest];
        for (int c = 0; c < 4; c++)
            colours[i].samples[c] = (uint8_t)(mean[c] + 0.5f);
    }
    return status;
}

ErStatus er_limit_colours(ErColour *colours, const float *weights, uint32_t count, int most, ErJob *job, int *found)
{
    Clustering clustering = {.bin_of_cell = er_allocate_zeroed(CELLS, sizeof(uint32_t)),
                             .bins = er_allocate_zeroed(ER_MIN(count, CELLS), sizeof(Bin))};
    ErStatus status = clustering.bin_of_cell && clustering.bins
                          ? cluster(&clustering, colours, weights, count, ER_MIN(most, MOST_COLOURS), job)
                          : ER_NO_MEMORY;
    if (found)
        *found = clustering.size;
    free(clustering.bin_of_cell);
    free(clustering.bins);
    return status;
}
