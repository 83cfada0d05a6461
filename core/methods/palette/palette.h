/* Flat artwork as a few colours. A pixel on an edge is a mix of them, whose shares say where in it the edge lies. */
#ifndef ER_PALETTE_H
#define ER_PALETTE_H

#include "map/graph.h"

enum { ER_MOST_SWATCHES = 64, ER_MIXED = 128, ER_WHOLE = 255 };

/* Red, green and blue on white paper, and opacity, each of 255. Anti-aliasing mixes all four alike. */
typedef struct {
    float levels[4];
} ErTint;

static inline ErTint er_tint_minus(ErTint a, ErTint b)
{
    for (int c = 0; c < 4; c++)
        a.levels[c] -= b.levels[c];
    return a;
}

static inline ErTint er_tint_along(ErTint from, ErTint way, float share)
{
    for (int c = 0; c < 4; c++)
        from.levels[c] += share * way.levels[c];
    return from;
}

static inline float er_tint_dot(ErTint a, ErTint b)
{
    return (a.levels[0] * b.levels[0] + a.levels[1] * b.levels[1]) +
           (a.levels[2] * b.levels[2] + a.levels[3] * b.levels[3]);
}

static inline float er_tint_distance(ErTint a, ErTint b)
{
    ErTint difference = er_tint_minus(a, b);
    return sqrtf(er_tint_dot(difference, difference));
}

/* The share of `to` in the mix of two tints that is nearest to a third. */
static inline float er_tint_share(ErTint tint, ErTint from, ErTint to)
{
    ErTint way = er_tint_minus(to, from);
    float share = er_tint_dot(er_tint_minus(tint, from), way) / (er_tint_dot(way, way) + 1e-6f);
    return ER_CLAMP(share, 0, 1);
}

typedef struct {
    int grain;     /* pixels that differ by no more than this in every channel are even */
    float spacing; /* swatches are at least this far apart */
    int speck;     /* an area of fewer pixels is none, where its contrast is half of ER_WHOLE */
    bool crisp;    /* the picture has no anti-aliasing */
    int count;
    ErTint swatches[ER_MOST_SWATCHES];
} ErPalette;

/* Three swatches, the one with the largest share first. */
typedef struct {
    uint8_t swatches[3], shares[3];
} ErMix;

typedef struct {
    ErPalette palette;
    int width, height;
    uint8_t *labels; /* each pixel's swatch, plus ER_MIXED if it has a mix */
    ErMix *mixes;
} ErLabelling;

/* For these two, a pixel beyond the picture's border stands for the nearest one within it. */
static inline size_t er_pixel_index(const ErLabelling *labelling, int x, int y)
{
    return (size_t)ER_CLAMP(y, 0, labelling->height - 1) * labelling->width + ER_CLAMP(x, 0, labelling->width - 1);
}

static inline int er_label_at(const ErLabelling *labelling, int x, int y)
{
    return labelling->labels[er_pixel_index(labelling, x, y)] % ER_MIXED;
}

/* Of ER_WHOLE. */
static inline int er_share_at(const ErLabelling *labelling, int x, int y, int swatch)
{
    size_t index = er_pixel_index(labelling, x, y);
    if (labelling->labels[index] < ER_MIXED)
        return labelling->labels[index] == swatch ? ER_WHOLE : 0;
    int share = 0;
    for (int i = 0; i < 3; i++)
        share += labelling->mixes[index].swatches[i] == swatch ? labelling->mixes[index].shares[i] : 0;
    return share;
}

/* Fills in a palette that has its grain, spacing and speck. */
ErStatus er_choose_swatches(const ErPicture *picture, ErJob *job, double share, ErPalette *palette);
/* Gives each pixel its mix, and the label of the largest share. */
ErStatus er_unmix(const ErPicture *picture, ErJob *job, double share, ErLabelling *labelling);
/* Changes labels so that thin strokes are whole, and specks gone. */
ErStatus er_tidy_labels(ErLabelling *labelling, ErJob *job, double share);
/* Sets each node's shift and blur. */
ErStatus er_place_by_shares(const ErLabelling *labelling, ErJob *job, double share, ErGraph *graph);

#endif
