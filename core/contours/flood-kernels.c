/* The watershed: each pixel belongs to the basin that it drains into. */
#include "basins.h"
#include "listing.h"

enum { T = ER_TILE };

/* A row of the surface that water runs down, with walls around the tile. */
typedef struct {
    float sideways[T + 1], below[T];
} Relief;

/* Where there is only texture or noise, the guide's smooth slope takes over from the gradient.
 * That leaves far fewer basins, and opens no gap. */
static void blend_with_guide(const ErEvidence *evidence, const float *restrict guide, int step, int count,
                             float *restrict heights)
{
    float most_noise = 1.6f * evidence->unit;
    if (evidence->photograph)
        for (int i = 0; i < count; i++) {
            float odds = 0.5f * (guide[i] + guide[i + step]), trust = ER_CLAMP((odds + 3.2f) * 0.45f, 0, 1);
            heights[i] = odds + 2 * trust * er_rough_log2(1 + heights[i] * 128);
        }
    else
        for (int i = 0; i < count; i++) {
            float unrest = 0.5f * (guide[i] + guide[i + step]), excess = heights[i] - 1.5f * ER_MIN(unrest, most_noise);
            heights[i] = unrest + 2 * ER_MAX(excess, 0);
        }
}

static void shape_row(const ErEvidence *evidence, const ErBasins *basins, int y, int width, int height, Relief *relief)
{
    relief->sideways[0] = relief->sideways[width] = INFINITY;
    memcpy(relief->sideways + 1, basins->right[y], (width - 1) * sizeof(float));
    for (int x = 0; x < width; x++)
        relief->below[x] = y + 1 < height ? basins->below[y][x] : INFINITY;
    blend_with_guide(evidence, basins->guide[y], 1, width - 1, relief->sideways + 1);
    if (y + 1 < height)
        blend_with_guide(evidence, basins->guide[y], T, width, relief->below);
}

/* Each pixel drains across its lowest crack. Ties go left and up, so that the only loops are pairs.
 * A flat area drains up, so that the pixels of a row need not wait for each other. */
static void drain_row(const Relief *restrict above, const Relief *restrict row, int first, int count,
                      uint16_t *restrict targets)
{
    for (int i = 0; i < count; i++) {
        float left = row->sideways[i], up = above->below[i], right = row->sideways[i + 1], down = row->below[i];
        int back = (up < left) | ((up == 0) & (left == 0)) ? -T : -1, forth = down < right ? T : 1;
        targets[i] = (uint16_t)(first + i + (ER_MIN(right, down) < ER_MIN(left, up) ? forth : back));
    }
}

static void find_lowest(const float *restrict above, const float *restrict right, const float *restrict below,
                        int count, float *restrict lowest)
{
    for (int i = 0; i < count; i++) {
        float upright = ER_MIN(above[i], below[i]);
        lowest[i] = ER_MIN(upright, right[i]);
    }
    for (int i = 1; i < count; i++)
        lowest[i] = ER_MIN(lowest[i], right[i - 1]);
}

static void drain(const ErEvidence *evidence, int width, int height, ErBasins *basins)
{
    Relief rows[2];
    for (int x = 0; x < width; x++)
        rows[1].below[x] = INFINITY;
    for (int y = 0; y < height; y++) {
        shape_row(evidence, basins, y, width, height, &rows[y % 2]);
        drain_row(&rows[!(y % 2)], &rows[y % 2], y * T, width, basins->labels + y * T);
        find_lowest(basins->below[ER_MAX(y - 1, 0)], basins->right[y], basins->below[y], width, basins->lowest[y]);
    }
    /* The first of a pair that drain into each other is the basin's root. */
    for (int y = 0; y < height; y++) {
        const uint16_t *restrict target = basins->labels + y * T, *restrict under =
                                                                      y + 1 < height ? target + T : target;
        uint16_t *restrict parents = basins->parents + y * T;
        for (int x = 0; x < width - 1; x++) {
            uint16_t at = (uint16_t)(y * T + x), to = target[x];
            bool pair =
                ((to == (uint16_t)(at + 1)) & (target[x + 1] == at)) | ((to == (uint16_t)(at + T)) & (under[x] == at));
            parents[x] = pair ? at : to;
        }
        int last = width - 1, at = y * T + last;
        parents[last] = target[last] == at + T && under[last] == at ? (uint16_t)at : target[last];
    }
    if (width == 1 && height == 1)
        basins->parents[0] = 0;
}

static uint16_t root_of(uint16_t *parents, uint16_t at)
{
    while (parents[at] != parents[parents[at]])
        at = parents[at] = parents[parents[at]];
    return parents[at];
}

/* Unites the basins on the two sides of a row's flat cracks, the other side being `step` places on. */
static void unite_across(const float *restrict gradients, int first, int step, int count, uint16_t *parents)
{
    uint8_t apart[ER_LISTED], places[ER_LISTED];
    for (int x = 0; x < count; x++)
        apart[x] = (gradients[x] < 1e-5f) & (parents[first + x] != parents[first + x + step]);
    int found = er_list_set(apart, count, places);
    for (int i = 0; i < found; i++) {
        uint16_t a = root_of(parents, parents[first + places[i]]),
                 b = root_of(parents, parents[first + places[i] + step]);
        parents[ER_MAX(a, b)] = ER_MIN(a, b);
    }
}

/* A flat area is one basin, whichever way its ties drain. */
static void unite_flats(int width, int height, ErBasins *basins)
{
    for (int y = 0; y < height; y++) {
        unite_across(basins->right[y], y * T, 1, width - 1, basins->parents);
        if (y + 1 < height)
            unite_across(basins->below[y], y * T, T, width, basins->parents);
    }
}

/* Numbers the roots in order. Returns how many there are. */
static int number_roots(int width, int height, const uint16_t *restrict parents, uint16_t *restrict labels)
{
    int count = 0;
    for (int y = 0; y < height; y++) {
        uint8_t roots[ER_LISTED], places[ER_LISTED];
        for (int x = 0; x < width; x++)
            roots[x] = parents[y * T + x] == (uint16_t)(y * T + x);
        int found = er_list_set(roots, width, places);
        for (int i = 0; i < found; i++)
            labels[y * T + places[i]] = (uint16_t)count++;
    }
    return count;
}

static int flood(const ErEvidence *evidence, int width, int height, ErBasins *basins)
{
    uint16_t *parents = basins->parents, *labels = basins->labels;
    drain(evidence, width, height, basins);
    /* A sweep each way shortens nearly every path to one step, without a branch. */
    for (int y = height - 1; y >= 0; y--)
        for (int at = y * T + width - 1; at >= y * T; at--)
            parents[at] = parents[parents[at]];
    for (int y = 0; y < height; y++)
        for (int at = y * T; at < y * T + width; at++)
            parents[at] = parents[parents[parents[at]]];
    unite_flats(width, height, basins);

    int count = number_roots(width, height, parents, labels);
    for (int y = 0; y < height; y++)
        for (int at = y * T; at < y * T + width; at++)
            labels[at] = labels[root_of(parents, parents[at])];
    return count;
}

const ErFloodKernels ER_KERNELS(er_flood_kernels) = {flood};
