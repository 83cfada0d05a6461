/* Sure pixels are found a block of them at a time, and a mix is tried with a block of swatches at a time. */
#include "unmix.h"

#include <string.h>

enum { UNSURE = 255, REACH = ER_WINDOW_HALO - ER_WINDOW_BLIND, MOST_AROUND = 4, BLOCK = 16 };

/* What a mix pays, beside its distance from the pixel, for a swatch that is not around, and for a third one. */
static const float STRANGER = 10, THIRD = 3;

/* The palette by channel. */
typedef struct {
    float levels[4][ER_MOST_SWATCHES];
    int count;
} Swatches;

typedef struct {
    int count, swatches[MOST_AROUND];
    float costs[ER_MOST_SWATCHES];
} Around;

/* For each swatch, the cheapest mix of it with one or two of those around. */
typedef struct {
    float costs[ER_MOST_SWATCHES], shares[2][ER_MOST_SWATCHES]; /* of the second and third */
    int32_t firsts[ER_MOST_SWATCHES], seconds[ER_MOST_SWATCHES];
} Guesses;

typedef struct {
    int swatches[3];
    float shares[3];
} Guess;

ER_INLINE ErTint tint_of(const Swatches *swatches, int index)
{
    const float(*levels)[ER_MOST_SWATCHES] = swatches->levels;
    return (ErTint){{levels[0][index], levels[1][index], levels[2][index], levels[3][index]}};
}

static void find_sure_in_block(const ErPalette *palette, const ErWindow *window, int first, uint8_t *restrict sure)
{
    float levels[4][BLOCK], least[BLOCK];
    int32_t nearest[BLOCK] = {0}, kinds[BLOCK];
    for (int i = 0; i < BLOCK; i++) {
        for (int c = 0; c < 4; c++)
            levels[c][i] = window->planes[c][first + i];
        kinds[i] = window->kinds[first + i];
        least[i] = INFINITY;
    }
    for (int swatch = 0; swatch < palette->count; swatch++) {
        ErTint tint = palette->swatches[swatch];
#pragma GCC unroll 1
        for (int i = 0; i < BLOCK; i++) {
            ErTint miss = er_tint_minus((ErTint){{levels[0][i], levels[1][i], levels[2][i], levels[3][i]}}, tint);
            float squared = er_tint_dot(miss, miss);
            nearest[i] = squared < least[i] ? swatch : nearest[i];
            least[i] = ER_MIN(least[i], squared);
        }
    }
    int last_full = palette->crisp ? ER_CORNER_PIXEL : ER_FULL;
    float reach = 2 * (float)palette->grain;
#pragma omp simd
    for (int i = 0; i < BLOCK; i++) {
        bool plain = (kinds[i] == ER_CORE) | ((kinds[i] <= last_full) & (sqrtf(least[i]) < reach));
        nearest[i] = plain ? nearest[i] : UNSURE;
    }
    for (int i = 0; i < BLOCK; i++)
        sure[i] = (uint8_t)nearest[i];
}

/* The last block of a row may run on into the next row's margin. */
static void find_sure(const ErPalette *palette, ErRect tile, ErUnmixScratch *scratch)
{
    for (int y = -REACH; y < tile.height + REACH; y++)
        for (int x = -REACH; x < tile.width + REACH; x += BLOCK) {
            int at = er_window_index(x, y);
            if (x > -REACH && er_repeats_in_window(&scratch->window, at, BLOCK))
                memset(scratch->sure + at, scratch->sure[at - 1], BLOCK);
            else
                find_sure_in_block(palette, &scratch->window, at, scratch->sure + at);
        }
}

/* The first sure pixel in each direction. A swatch costs more the further off it is. */
static void look_around(const ErUnmixScratch *scratch, int index, Around *around)
{
    around->count = 0;
    for (int i = 0; i < ER_MOST_SWATCHES; i++)
        around->costs[i] = STRANGER;
    for (unsigned steps = 1, open = 255; steps <= REACH && open && around->count < MOST_AROUND; steps++) {
        uint8_t seen[ER_DIRECTIONS];
        unsigned met = 0;
#pragma GCC unroll 8
        for (int direction = 0; direction < ER_DIRECTIONS; direction++) {
            seen[direction] =
                scratch->sure[index + (int)steps * (er_step_x(direction) + er_step_y(direction) * ER_WINDOW_PITCH)];
            met |= (unsigned)(seen[direction] != UNSURE) << direction;
        }
        for (unsigned left = met & open; left; left &= left - 1) {
            int swatch = seen[er_lowest_bit(left)];
            if (around->costs[swatch] == STRANGER && around->count < MOST_AROUND) {
                around->costs[swatch] = (float)(steps - 1);
                around->swatches[around->count++] = swatch;
            }
        }
        open &= ~met;
    }
}

/* Of two strangers that fit, the stronger needs the smaller share, and fits the rest of its stroke too. */
ER_INLINE float cost_of(float cost, float share)
{
    float paid = cost < STRANGER ? cost : cost + 4 * share;
    return share > 0 ? paid : 0;
}

ER_INLINE void offer(Guesses *restrict best, int swatch, float cost, int first, int second, float second_share,
                     float third_share)
{
    bool better = cost < best->costs[swatch];
    best->firsts[swatch] = better ? first : best->firsts[swatch];
    best->seconds[swatch] = better ? second : best->seconds[swatch];
    best->shares[0][swatch] = better ? second_share : best->shares[0][swatch];
    best->shares[1][swatch] = better ? third_share : best->shares[1][swatch];
    best->costs[swatch] = ER_MIN(cost, best->costs[swatch]);
}

ER_INLINE void offer_pair(const Swatches *swatches, const Around *around, ErTint tint, int first, int swatch,
                          Guesses *restrict best)
{
    ErTint from = tint_of(swatches, first), to = tint_of(swatches, swatch);
    float share = er_tint_share(tint, from, to);
    ErTint miss = er_tint_along(er_tint_along(tint, from, share - 1), to, -share);
    float cost = cost_of(around->costs[first], 1 - share) + cost_of(around->costs[swatch], share);
    offer(best, swatch, cost + sqrtf(er_tint_dot(miss, miss)), first, swatch, share, 0);
}

ER_INLINE void offer_three(const Swatches *swatches, const Around *around, ErTint tint, int first, int second,
                           int swatch, Guesses *restrict best)
{
    ErTint origin = tint_of(swatches, first), target = er_tint_minus(tint, origin);
    ErTint u = er_tint_minus(tint_of(swatches, second), origin), v = er_tint_minus(tint_of(swatches, swatch), origin);
    float uu = er_tint_dot(u, u), uv = er_tint_dot(u, v), vv = er_tint_dot(v, v), determinant = uu * vv - uv * uv;
    float of_second = (vv * er_tint_dot(target, u) - uv * er_tint_dot(target, v)) / determinant;
    float of_third = (uu * er_tint_dot(target, v) - uv * er_tint_dot(target, u)) / determinant;
    float of_first = 1 - of_second - of_third;
    ErTint miss = er_tint_along(er_tint_along(target, u, -of_second), v, -of_third);
    float cost = THIRD + cost_of(around->costs[first], of_first) + cost_of(around->costs[second], of_second) +
                 cost_of(around->costs[swatch], of_third) + sqrtf(er_tint_dot(miss, miss));
    /* Three in a line have no one answer. */
    bool fits = (determinant >= 0.01f * uu * vv + 1) & (of_first > 0) & (of_second > 0) & (of_third > 0);
    offer(best, swatch, fits ? cost : INFINITY, first, second, of_second, of_third);
}

static void try_mixes(const Swatches *swatches, const Around *around, ErTint tint, Guesses *restrict best)
{
    for (int swatch = 0; swatch < ER_MOST_SWATCHES; swatch++)
        best->costs[swatch] = INFINITY;
    for (int start = 0; start < swatches->count; start += BLOCK)
        for (int i = 0; i < around->count; i++) {
#pragma GCC unroll 1
            for (int lane = 0; lane < BLOCK; lane++)
                offer_pair(swatches, around, tint, around->swatches[i], start + lane, best);
            for (int k = 0; k < i; k++)
#pragma GCC unroll 1
                for (int lane = 0; lane < BLOCK; lane++)
                    offer_three(swatches, around, tint, around->swatches[i], around->swatches[k], start + lane, best);
        }
}

static Guess guess_with(const Guesses *best, int swatch)
{
    float second = best->shares[0][swatch], third = best->shares[1][swatch];
    return (Guess){{best->firsts[swatch], best->seconds[swatch], swatch}, {1 - second - third, second, third}};
}

/* The first of those with the least value. Floats that are not negative sort as their bits do. */
ER_INLINE int least_of(const float values[ER_MOST_SWATCHES])
{
    int32_t bits[ER_MOST_SWATCHES], least = INT32_MAX, first = ER_MOST_SWATCHES;
    memcpy(bits, values, sizeof bits);
    for (int i = 0; i < ER_MOST_SWATCHES; i++)
        least = ER_MIN(least, bits[i]);
    for (int i = 0; i < ER_MOST_SWATCHES; i++) {
        int32_t index = bits[i] == least ? i : ER_MOST_SWATCHES;
        first = ER_MIN(first, index);
    }
    return first;
}

static int nearest_swatch(const Swatches *swatches, ErTint tint)
{
    float squared[ER_MOST_SWATCHES];
    for (int i = 0; i < ER_MOST_SWATCHES; i++) {
        ErTint miss = er_tint_minus(tint, tint_of(swatches, i));
        squared[i] = i < swatches->count ? er_tint_dot(miss, miss) : INFINITY;
    }
    return least_of(squared);
}

static Guess best_guess(const Swatches *swatches, Around *around, ErTint tint, Guesses *best)
{
    if (around->count == 0)
        around->swatches[around->count++] = nearest_swatch(swatches, tint);
    try_mixes(swatches, around, tint, best);
    int nearby = around->swatches[0];
    for (int i = 1; i < around->count; i++)
        nearby = best->costs[around->swatches[i]] < best->costs[nearby] ? around->swatches[i] : nearby;
    Guess guess = guess_with(best, nearby);
    if (best->costs[nearby] <= STRANGER)
        return guess;

    /* A stranger helps only if it lies about as far as the pixel, or further, in the way that the best mix misses. */
    ErTint miss = tint;
    for (int i = 0; i < 3; i++)
        miss = er_tint_along(miss, tint_of(swatches, guess.swatches[i]), -guess.shares[i]);
    float least = er_tint_dot(miss, tint) - 0.2f * er_tint_dot(miss, miss), costs[ER_MOST_SWATCHES];
    for (int i = 0; i < ER_MOST_SWATCHES; i++) {
        float cost = best->costs[i];
        bool helps = (i < swatches->count) & (er_tint_dot(miss, tint_of(swatches, i)) >= least);
        costs[i] = helps ? cost : INFINITY;
    }
    int stranger = least_of(costs);
    return costs[stranger] < best->costs[nearby] ? guess_with(best, stranger) : guess;
}

static ErMix mix_of(Guess guess)
{
    ErMix mix;
    for (int i = 0; i < 3; i++) {
        int largest = guess.shares[1] > guess.shares[0];
        largest = guess.shares[2] > guess.shares[largest] ? 2 : largest;
        mix.swatches[i] = (uint8_t)guess.swatches[largest];
        mix.shares[i] = (uint8_t)(guess.shares[largest] * ER_WHOLE + 0.5f);
        guess.shares[largest] = 0;
    }
    return mix;
}

static void unmix(const ErLabelling *labelling, ErRect tile, ErUnmixScratch *scratch)
{
    const ErPalette *palette = &labelling->palette;
    Swatches swatches = {.count = palette->count};
    for (int i = 0; i < 4 * palette->count; i++)
        swatches.levels[i % 4][i / 4] = palette->swatches[i / 4].levels[i % 4];
    Guesses best = {0};
    find_sure(palette, tile, scratch);
    for (int y = 0; y < tile.height; y++) {
        uint8_t *row = labelling->labels + er_pixel_index(labelling, tile.x, tile.y + y), *end = row + tile.width;
        memcpy(row, scratch->sure + er_window_index(0, y), tile.width);
        for (uint8_t *label = row; (label = memchr(label, UNSURE, end - label)); label++) {
            int at = er_window_index((int)(label - row), y);
            Around around;
            look_around(scratch, at, &around);
            ErMix mix = mix_of(best_guess(&swatches, &around, er_tint_at(&scratch->window, at), &best));
            labelling->mixes[label - labelling->labels] = mix;
            *label = mix.swatches[0] + ER_MIXED;
        }
    }
}

const ErUnmixKernels ER_KERNELS(er_unmix_kernels) = {unmix};
