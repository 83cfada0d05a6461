/* A stroke that is thinner than a pixel has the largest share of none, so it is given a row of them. The shares still
 * say how wide it really is. */
#include "palette.h"

#include <string.h>

enum { FAINTEST_STROKE = ER_WHOLE * 3 / 10, MOST_IN_SPECK = 32 };

typedef void (*Mend)(const ErLabelling *labelling, int x, int y);

typedef struct {
    const ErLabelling *labelling;
    ErTiling tiling;
    Mend mend;
} Tidying;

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

static void raise_crest(const ErLabelling *labelling, int x, int y)
{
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
static void join_corners(const ErLabelling *labelling, int x, int y)
{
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

/* Of the swatches that a speck touches, the most alike. */
static int choose_heir(const ErPalette *palette, int own, const int *touching, float *contrast)
{
    int heir = own;
    *contrast = INFINITY;
    for (int swatch = 0; swatch < palette->count; swatch++) {
        float distance =
            touching[swatch] ? er_tint_distance(palette->swatches[swatch], palette->swatches[own]) : INFINITY;
        heir = distance < *contrast ? swatch : heir;
        *contrast = ER_MIN(*contrast, distance);
    }
    return heir;
}

static void remove_speck(const ErLabelling *labelling, int x, int y)
{
    /* A speck's first pixel has none of it above, or to the left. */
    if ((y > 0 && er_label_at(labelling, x, y - 1) == er_label_at(labelling, x, y)) ||
        (x > 0 && er_label_at(labelling, x - 1, y) == er_label_at(labelling, x, y)))
        return;
    int xs[MOST_IN_SPECK] = {x}, ys[MOST_IN_SPECK] = {y}, count = 1, own = er_label_at(labelling, x, y), mass = 0;
    int touching[ER_MOST_SWATCHES] = {0};
    for (int next = 0; next < count; next++) {
        mass += er_share_at(labelling, xs[next], ys[next], own);
        for (int direction = 0; direction < ER_DIRECTIONS; direction += 2) {
            int at_x = ER_CLAMP(xs[next] + er_step_x(direction), 0, labelling->width - 1);
            int at_y = ER_CLAMP(ys[next] + er_step_y(direction), 0, labelling->height - 1);
            int label = er_label_at(labelling, at_x, at_y), known = 0;
            if (label != own) {
                touching[label]++;
                continue;
            }
            while (known < count && (xs[known] != at_x || ys[known] != at_y))
                known++;
            if (known == MOST_IN_SPECK)
                return;
            xs[known] = at_x;
            ys[known] = at_y;
            count += known == count;
        }
    }
    float contrast;
    int heir = choose_heir(&labelling->palette, own, touching, &contrast);
    for (int i = 0; i < count && (float)mass * contrast < (float)labelling->palette.speck * ER_WHOLE * ER_WHOLE / 2;
         i++) {
        relabel(labelling, xs[i], ys[i], heir);
        ErMix *mix = &labelling->mixes[er_pixel_index(labelling, xs[i], ys[i])];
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
                tidying->mend(labelling, x, y);
    }
    return ER_OK;
}

ErStatus er_tidy_labels(ErLabelling *labelling, ErJob *job, double share)
{
    const Mend mends[] = {raise_crest, join_corners, remove_speck};
    /* A tile is wide enough that two specks, one from each side, cannot meet in it. */
    Tidying tidying = {labelling, .tiling = er_tiling(labelling->width, labelling->height, 256, 4 * MOST_IN_SPECK)};
    ErStatus status = ER_OK;
    for (int i = 0; i < ER_COUNT(mends) && status == ER_OK; i++) {
        tidying.mend = mends[i];
        status = er_sweep_tiles(job, share / ER_COUNT(mends), &tidying.tiling, 0, tidy_tile, &tidying);
    }
    return status;
}
