#include "noise.h"
#include "arithmetic.h"

#include <math.h>
#include <stdlib.h>

enum { PATCH = 28, PATCHES_ALONG = 11, PATCHES = PATCHES_ALONG * PATCHES_ALONG, CHANNELS = 3 };

typedef struct {
    int width, height;
    float values[CHANNELS][PATCH][PATCH];
} Patch;

static float mean_up_to(const float *values, int count, float limit)
{
    float sum = 0;
    int taken = 0;
    for (int i = 0; i < count; i++) {
        int takes = values[i] <= limit;
        sum += values[i] * (float)takes;
        taken += takes;
    }
    return taken ? sum / (float)taken : limit;
}

/* The second difference of a second difference has six times the noise, and is blind to slopes and upright edges.
 * Only its smallest third is used, so that edges may cover the rest of the patch. */
static float noise_at_spacing(const Patch *patch, int channel, int spacing)
{
    const float mean_of_smallest = 0.1869f; /* of a unit normal's sizes, after two cuts at the mean */
    float bends[PATCH][PATCH], sizes[PATCH * PATCH];
    int count = 0, width = patch->width - 2 * spacing;
    for (int y = 0; y < patch->height; y++) {
        const float *row = patch->values[channel][y];
        for (int x = 0; x < width; x++)
            bends[y][x] = (row[x] - row[x + spacing]) + (row[x + 2 * spacing] - row[x + spacing]);
        for (int x = 0; y >= 2 * spacing && x < width; x++)
            sizes[count++] = fabsf(bends[y][x] - 2 * bends[y - spacing][x] + bends[y - 2 * spacing][x]);
    }
    float limit = count ? INFINITY : 0;
    for (int cut = 0; cut < 3; cut++)
        limit = mean_up_to(sizes, count, limit);
    return limit / (6 * mean_of_smallest);
}

static float range_of(const Patch *patch, int channel)
{
    float low = INFINITY, high = -INFINITY;
    for (int y = 0; y < patch->height; y++)
        for (int x = 0; x < patch->width; x++) {
            low = ER_MIN(low, patch->values[channel][y][x]);
            high = ER_MAX(high, patch->values[channel][y][x]);
        }
    return high - low;
}

/* One value for each patch that is not flat: a blank margin says nothing of the rest. */
typedef struct {
    int count;
    float fine[PATCHES], coarse[PATCHES], range[PATCHES];
} Findings;

static void examine(const ErPicture *picture, int x, int y, Findings *findings)
{
    static const float weights[CHANNELS] = {1, ER_BLUE_WEIGHT, ER_RED_WEIGHT};
    Patch patch = {.width = ER_MIN(PATCH, picture->width), .height = ER_MIN(PATCH, picture->height)};
    for (int row = 0; row < patch.height; row++)
        er_picture_colour(picture, x, y + row, patch.width, patch.values[0][row], patch.values[1][row],
                          patch.values[2][row]);
    for (int channel = 0; channel < CHANNELS; channel++) {
        float range = range_of(&patch, channel) * weights[channel];
        Findings *own = &findings[channel];
        if (range > 0) {
            own->fine[own->count] = noise_at_spacing(&patch, channel, 1) * weights[channel];
            own->coarse[own->count] = noise_at_spacing(&patch, channel, 2) * weights[channel];
            own->range[own->count++] = range;
        }
    }
}

static float quantile(float *values, int count, float share)
{
    qsort(values, count, sizeof *values, er_compare_floats);
    return count ? values[(int)(share * (float)(count - 1))] : 0;
}

static int patch_start(int side, int count, int index)
{
    return (int)((int64_t)ER_MAX(side - PATCH, 0) * (2 * index + 1) / (2 * count));
}

ErNoise er_estimate_noise(const ErPicture *picture)
{
    Findings findings[CHANNELS] = {0};
    int across = ER_CLAMP(picture->width / PATCH, 1, PATCHES_ALONG);
    int down = ER_CLAMP(picture->height / PATCH, 1, PATCHES_ALONG);
    for (int i = 0; i < across * down; i++)
        examine(picture, patch_start(picture->width, across, i % across),
                patch_start(picture->height, down, i / across), findings);

    ErNoise noise = {.in_quiet_luma = quantile(findings->fine, findings->count, 0.3f)};
    for (Findings *own = findings; own < findings + CHANNELS; own++) {
        /* Compression and demosaicing hide noise from the fine estimate; fine patterns inflate the coarse one. */
        float fine = quantile(own->fine, own->count, 0.5f), coarse = quantile(own->coarse, own->count, 0.5f);
        noise.in_any_channel = fmaxf(noise.in_any_channel, ER_CLAMP(coarse, fine, 4 * fine));
        noise.range = fmaxf(noise.range, quantile(own->range, own->count, 0.9f));
    }
    return noise;
}
