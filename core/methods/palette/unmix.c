/* A pixel that is not plainly one swatch is a mix of those around it, and perhaps of one more, a thin stroke's. */
#include "window.h"

#include <string.h>

enum { UNSURE = 255, REACH = ER_WINDOW_HALO - ER_WINDOW_BLIND, MOST_AROUND = 4 };

/* What a mix pays, beside its distance from the pixel, for a swatch that is not around, and for a third one. */
static const float STRANGER = 10, THIRD = 3;

typedef struct {
    ErWindow window;
    uint8_t sure[ER_WINDOW_PLANE]; /* each pixel's swatch, or UNSURE */
} Scratch;

typedef struct {
    const ErPicture *picture;
    ErLabelling *labelling;
    ErTiling tiling;
} Unmixing;

typedef struct {
    int count, swatches[MOST_AROUND];
    float costs[ER_MOST_SWATCHES];
} Around;

typedef struct {
    int swatches[3];
    float shares[3], cost;
} Guess;

static int nearest_swatch(const ErPalette *palette, ErTint tint, float *distance)
{
    int nearest = 0;
    float least = INFINITY;
    for (int i = 0; i < palette->count; i++) {
        ErTint miss = er_tint_minus(tint, palette->swatches[i]);
        nearest = er_tint_dot(miss, miss) < least ? i : nearest;
        least = ER_MIN(least, er_tint_dot(miss, miss));
    }
    *distance = sqrtf(least);
    return nearest;
}

static void find_sure(const ErPalette *palette, ErRect tile, Scratch *scratch)
{
    const ErWindow *window = &scratch->window;
    for (int y = -REACH; y < tile.height + REACH; y++)
        for (int at = er_window_index(-REACH, y), end = at + tile.width + 2 * REACH, length; at < end; at += length) {
            length = er_run_in_window(window, at, end);
            float distance = INFINITY;
            bool full = window->kinds[at] <= ER_FULL || palette->crisp;
            int nearest = full ? nearest_swatch(palette, er_tint_at(window, at), &distance) : UNSURE;
            bool sure = window->kinds[at] == ER_CORE || distance < 2 * (float)palette->grain;
            memset(scratch->sure + at, sure ? nearest : UNSURE, length);
        }
}

/* The first sure pixel in each direction. A swatch costs more the further off it is. */
static Around look_around(const Scratch *scratch, int index, int swatches)
{
    Around around = {0};
    for (int i = 0; i < swatches; i++)
        around.costs[i] = STRANGER;
    for (unsigned steps = 1, open = 255; steps <= REACH && open; steps++)
        for (unsigned left = open; left; left &= left - 1) {
            int direction = er_lowest_bit(left);
            int swatch =
                scratch->sure[index + (int)steps * (er_step_x(direction) + er_step_y(direction) * ER_WINDOW_PITCH)];
            if (swatch == UNSURE)
                continue;
            open &= ~(1U << direction);
            if (around.costs[swatch] == STRANGER && around.count < MOST_AROUND) {
                around.costs[swatch] = (float)(steps - 1);
                around.swatches[around.count++] = swatch;
            }
        }
    return around;
}

static ErTint miss_of(const ErPalette *palette, ErTint tint, const Guess *guess)
{
    for (int i = 0; i < 3; i++)
        tint = er_tint_along(tint, palette->swatches[guess->swatches[i]], -guess->shares[i]);
    return tint;
}

ER_INLINE void consider(const ErPalette *palette, const Around *around, ErTint tint, Guess guess, Guess *best)
{
    ErTint miss = miss_of(palette, tint, &guess);
    if (er_tint_dot(miss, miss) >= best->cost * best->cost)
        return;
    for (int i = 0; i < 3; i++) {
        /* Of two strangers that fit, the stronger needs the smaller share, and fits the rest of its stroke too. */
        float cost = around->costs[guess.swatches[i]];
        guess.cost += guess.shares[i] <= 0 ? 0 : cost < STRANGER ? cost : cost + 4 * guess.shares[i];
    }
    guess.cost += sqrtf(er_tint_dot(miss, miss));
    if (guess.cost < best->cost)
        *best = guess;
}

static void consider_three(const ErPalette *palette, const Around *around, ErTint tint, Guess guess, Guess *best)
{
    ErTint origin = palette->swatches[guess.swatches[0]], target = er_tint_minus(tint, origin);
    ErTint u = er_tint_minus(palette->swatches[guess.swatches[1]], origin);
    ErTint v = er_tint_minus(palette->swatches[guess.swatches[2]], origin);
    float uu = er_tint_dot(u, u), uv = er_tint_dot(u, v), vv = er_tint_dot(v, v), determinant = uu * vv - uv * uv;
    /* Three in a line have no one answer. */
    if (determinant < 0.01f * uu * vv + 1)
        return;
    guess.shares[1] = (vv * er_tint_dot(target, u) - uv * er_tint_dot(target, v)) / determinant;
    guess.shares[2] = (uu * er_tint_dot(target, v) - uv * er_tint_dot(target, u)) / determinant;
    guess.shares[0] = 1 - guess.shares[1] - guess.shares[2];
    if (guess.shares[0] > 0 && guess.shares[1] > 0 && guess.shares[2] > 0)
        consider(palette, around, tint, guess, best);
}

/* Mixes a swatch with each one and each two of the first `count` that are around. */
static void consider_with(const ErPalette *palette, const Around *around, int count, int swatch, ErTint tint,
                          Guess *best)
{
    for (int i = 0; i < count; i++) {
        int first = around->swatches[i];
        float share = er_tint_share(tint, palette->swatches[first], palette->swatches[swatch]);
        consider(palette, around, tint, (Guess){{first, swatch, swatch}, {1 - share, share, 0}, 0}, best);
        for (int k = 0; k < i && best->cost > THIRD; k++)
            consider_three(palette, around, tint, (Guess){{first, around->swatches[k], swatch}, .cost = THIRD}, best);
    }
}

static Guess best_guess(const ErPalette *palette, Around around, ErTint tint)
{
    float distance;
    if (around.count == 0)
        around.swatches[around.count++] = nearest_swatch(palette, tint, &distance);
    Guess best = {.cost = INFINITY};
    for (int i = 0; i < around.count; i++)
        consider_with(palette, &around, i + 1, around.swatches[i], tint, &best);
    /* A stranger helps only if it lies about as far as the pixel, or further, in the way that the best mix misses. */
    ErTint miss = miss_of(palette, tint, &best);
    float least = er_tint_dot(miss, tint) - 0.2f * er_tint_dot(miss, miss);
    for (int swatch = 0; swatch < palette->count && best.cost > STRANGER; swatch++)
        if (er_tint_dot(miss, palette->swatches[swatch]) >= least)
            consider_with(palette, &around, around.count, swatch, tint, &best);
    return best;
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

static ErStatus unmix_tile(void *data, int index, void *room)
{
    const Unmixing *unmixing = data;
    const ErLabelling *labelling = unmixing->labelling;
    const ErPalette *palette = &labelling->palette;
    Scratch *scratch = room;
    ErRect tile = er_tile(&unmixing->tiling, index);
    er_read_window(unmixing->picture, tile, palette->grain, &scratch->window);
    find_sure(palette, tile, scratch);
    for (int y = 0; y < tile.height; y++) {
        uint8_t *row = labelling->labels + er_pixel_index(labelling, tile.x, tile.y + y), *end = row + tile.width;
        memcpy(row, scratch->sure + er_window_index(0, y), tile.width);
        for (uint8_t *label = row; (label = memchr(label, UNSURE, end - label)); label++) {
            int at = er_window_index((int)(label - row), y);
            ErMix mix =
                mix_of(best_guess(palette, look_around(scratch, at, palette->count), er_tint_at(&scratch->window, at)));
            labelling->mixes[label - labelling->labels] = mix;
            *label = mix.swatches[0] + ER_MIXED;
        }
    }
    return ER_OK;
}

ErStatus er_unmix(const ErPicture *picture, ErJob *job, double share, ErLabelling *labelling)
{
    Unmixing unmixing = {picture, labelling,
                         er_tiling(picture->width, picture->height, ER_WINDOW_WIDTH, ER_WINDOW_HEIGHT)};
    return er_parallel(job, share, unmixing.tiling.count, sizeof(Scratch), unmix_tile, &unmixing);
}
