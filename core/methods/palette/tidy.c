/* A stroke that is thinner than a pixel has the largest share of none, so it is given a row of them. The shares still
 * say how wide it really is. */
#include "palette.h"

#include <string.h>

enum { FAINTEST_STROKE = ER_WHOLE * 3 / 10, MOST_IN_SPECK = 32 };

typedef struct Tidying Tidying;
typedef void (*Mend)(const Tidying *tidying, int x, int y);

struct Tidying {
    const ErLabelling *labelling;
    ErTiling tiling;
    Mend mend;
    float most_masses[ER_MOST_SWATCHES]; /* of a speck of each swatch, whatever it touches */
};

static void relabel(const ErLabelling *labelling, int x, int y, int swatch)
{
    uint8_t *label = &labelling->labels[er_pixel_index(labelling, x, y)];
    if (*label < ER_MIXED)
        labelling->mixes[label - labelling->labels] = (ErMix){{*label}, {ER_WHOLE}};
    *label = (uint8_t)(swatch + ER_MIXED);
}

static bool is_crest(const ErLabelling *labelling, int x, int y, int swatch, int across, int down)
{
    int shares[5];
    for (int i = 0; i < 5; i++)
        shares[i] = er_share_at(labelling, x + (i - 2) * across, y + (i - 2) * down, swatch);
    return shares[2] > shares[1] && shares[2] >= shares[3] && shares[1] + shares[2] + shares[3] >= FAINTEST_STROKE &&
           2 * shares[0] < shares[2] && 2 * shares[4] < shares[2];
}

static void raise_crest(const Tidying *tidying, int x, int y)
{
    const ErLabelling *labelling = tidying->labelling;
    const ErMix *mix = &labelling->mixes[er_pixel_index(labelling, x, y)];
    for (int i = 2; i > 0; i--)
        if (mix->shares[i] >= FAINTEST_STROKE / 2 &&
            (is_crest(labelling, x, y, mix->swatches[i], 1, 0) || is_crest(labelling, x, y, mix->swatches[i], 0, 1)))
            relabel(labelling, x, y, mix->swatches[i]);
}

static int count_near(const ErLabelling *labelling, int x, int y, int swatch)
{
    int count = 0;
    for (int i = 0; i < 25; i++)
        count += er_label_at(labelling, x + i % 5 - 2, y + i / 5 - 2) == swatch;
    return count;
}

/* Pixels that touch only at a corner would be two shapes. Where two colours cross so, the rarer is the stroke. */
static void join_corners(const Tidying *tidying, int x, int y)
{
    const ErLabelling *labelling = tidying->labelling;
    int own = er_label_at(labelling, x, y);
    for (int direction = 1; direction < ER_DIRECTIONS; direction += 2) {
        int far_x = x + er_step_x(direction), far_y = y + er_step_y(direction);
        int beside = er_label_at(labelling, far_x, y), over = er_label_at(labelling, x, far_y);
        if (er_label_at(labelling, far_x, far_y) != own || beside == own || over == own ||
            (beside == over && count_near(labelling, x, y, beside) < count_near(labelling, x, y, own)))
            continue;
        int shares[] = {er_share_at(labelling, far_x, y, own), er_share_at(labelling, x, far_y, own)};
        relabel(labelling, shares[0] > shares[1] ? far_x : x, shares[0] > shares[1] ? y : far_y, own);
    }
}

/* A speck's mass times its contrast is less than this. */
static float most_weight(const ErPalette *palette)
{
    return (float)palette->speck * ER_WHOLE * ER_WHOLE / 2;
}

/* Of the swatches that a speck touches, a bit for each, the most alike. */
static int choose_heir(const ErPalette *palette, int own, uint64_t touching, float *contrast)
{
    int heir = own;
    *contrast = INFINITY;
    for (; touching; touching &= touching - 1) {
        float distance = er_tint_distance(palette->swatches[er_lowest_bit(touching)], palette->swatches[own]);
        heir = distance < *contrast ? er_lowest_bit(touching) : heir;
        *contrast = ER_MIN(*contrast, distance);
    }
    return heir;
}

typedef struct {
    int xs[MOST_IN_SPECK + ER_DIRECTIONS / 2], ys[MOST_IN_SPECK + ER_DIRECTIONS / 2];
    int count, mass;
    uint64_t touching; /* a bit for each swatch, its own too */
} Speck;

/* Gives false as soon as the area has too many pixels, or more than `most_mass`. */
static bool fill_speck(const ErLabelling *labelling, int x, int y, float most_mass, Speck *speck)
{
    uint64_t known[2 * MOST_IN_SPECK + 1] = {0}; /* rows of bits around the first pixel, whose columns wrap round */
    int own = er_label_at(labelling, x, y), count = 1, mass = 0;
    uint64_t touching = 0, *rows = known + MOST_IN_SPECK;
    speck->xs[0] = x, speck->ys[0] = y;
    rows[0] = (uint64_t)1 << x % 64;
    for (int next = 0; next < count; next++) {
        int from_x = speck->xs[next], from_y = speck->ys[next];
        mass += er_share_at(labelling, from_x, from_y, own);
#pragma GCC unroll 4
        for (int direction = 0; direction < ER_DIRECTIONS; direction += 2) {
            int at_x = ER_CLAMP(from_x + er_step_x(direction), 0, labelling->width - 1);
            int at_y = ER_CLAMP(from_y + er_step_y(direction), 0, labelling->height - 1);
            int label = labelling->labels[(size_t)at_y * labelling->width + at_x] % ER_MIXED;
            /* Each neighbour is listed, but counts only if it is a new one of the area's own. */
            uint64_t bit = (uint64_t)(label == own) << (unsigned)at_x % 64;
            speck->xs[count] = at_x, speck->ys[count] = at_y;
            count += (bit & ~rows[at_y - y]) != 0;
            rows[at_y - y] |= bit;
            touching |= (uint64_t)1 << label;
        }
        if (count > MOST_IN_SPECK || (float)mass > most_mass)
            return false;
    }
    speck->count = count, speck->mass = mass, speck->touching = touching;
    return true;
}

static void remove_speck(const Tidying *tidying, int x, int y)
{
    const ErLabelling *labelling = tidying->labelling;
    int own = er_label_at(labelling, x, y);
    /* A speck's first pixel has none of it above, or to the left. */
    if ((y > 0 && er_label_at(labelling, x, y - 1) == own) || (x > 0 && er_label_at(labelling, x - 1, y) == own))
        return;
    Speck speck;
    if (!fill_speck(labelling, x, y, tidying->most_masses[own], &speck))
        return;
    float contrast;
    int heir = choose_heir(&labelling->palette, own, speck.touching & ~((uint64_t)1 << own), &contrast);
    for (int i = 0; i < speck.count && (float)speck.mass * contrast < most_weight(&labelling->palette); i++) {
        relabel(labelling, speck.xs[i], speck.ys[i], heir);
        ErMix *mix = &labelling->mixes[er_pixel_index(labelling, speck.xs[i], speck.ys[i])];
        for (int k = 0; k < 3; k++)
            mix->swatches[k] = (uint8_t)(mix->swatches[k] == own ? heir : mix->swatches[k]);
    }
}

static ErStatus tidy_tile(void *data, int index, void *scratch)
{
    (void)scratch;
    const Tidying *tidying = data;
    const ErLabelling *labelling = tidying->labelling;
    ErRect tile = er_tile(&tidying->tiling, index);
    for (int y = tile.y; y < tile.y + tile.height; y++) {
        const uint8_t *row = labelling->labels + er_pixel_index(labelling, 0, y);
        if (row[tile.x] < ER_MIXED && memcmp(row + tile.x, row + tile.x + 1, tile.width - 1) == 0)
            continue;
        for (int x = tile.x; x < tile.x + tile.width; x++)
            if (row[x] >= ER_MIXED || (tidying->mend != raise_crest && x > 0 && row[x] != row[x - 1]))
                tidying->mend(tidying, x, y);
    }
    return ER_OK;
}

ErStatus er_tidy_labels(ErLabelling *labelling, ErJob *job, double share)
{
    const Mend mends[] = {raise_crest, join_corners, remove_speck};
    /* A tile is wide enough that two specks, one from each side, cannot meet in it. */
    Tidying tidying = {labelling, .tiling = er_tiling(labelling->width, labelling->height, 256, 4 * MOST_IN_SPECK)};
    const ErPalette *palette = &labelling->palette;
    for (int own = 0; own < palette->count; own++) {
        float least_contrast;
        choose_heir(palette, own, (UINT64_MAX >> (64 - palette->count)) & ~((uint64_t)1 << own), &least_contrast);
        tidying.most_masses[own] = most_weight(palette) / least_contrast + 1;
    }
    ErStatus status = ER_OK;
    for (int i = 0; i < ER_COUNT(mends) && status == ER_OK; i++) {
        tidying.mend = mends[i];
        status = er_sweep_tiles(job, share / ER_COUNT(mends), &tidying.tiling, 0, tidy_tile, &tidying);
    }
    return status;
}
